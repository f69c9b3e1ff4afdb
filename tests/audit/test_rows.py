"""The generators of the table, wikis, and the setting `routes`."""

import json

import pytest

from linksift import check
from linksift._cli import main

FILE, ANCHOR = "missing-file", "missing-anchor"


def test_mintlify_serves_pages_folders_redirects_and_snippets(verdicts):
    config = {
        "navigation": {"pages": ["guide/start", "guide/unlisted", "GET /users"]},
        "redirects": [{"source": "/old", "destination": "/guide/start"}],
    }
    page = (
        "[a](/guide) [b](/old) [c](start.md#shared) [d](/guide/start#step-one) [e](/gone) [f](#absent)\n\n"
        '<Step title="Step one" />\n\n<Snippet file="part.mdx" />\n'
    )
    files = {"docs.json": json.dumps(config), "guide/start.mdx": page, "snippets/part.mdx": "## Shared\n"}
    assert verdicts(files | {"b.mdx": '<Snippet file="lost.mdx" />\n'}) == {
        **dict.fromkeys(("/guide/unlisted", "/gone", "lost.mdx"), FILE),
        "#absent": ANCHOR,
    }


def test_zola_has_links_to_sources_and_slugified_urls(verdicts):
    page = "[a](@/blog/2026-01-02-High_Tide.md#ebb) [b](/blog/high-tide/) [c](/was/) [d](@/gone.md) [e](/blog/low/)"
    assert verdicts(
        {
            "config.toml": 'base_url = "https://example.com"',
            "content/_index.md": page,
            "content/blog/2026-01-02-High_Tide.md": '+++\naliases = ["was"]\n+++\n## Ebb\n',
            "content/Sea_Map/index.md": "![a](map.png) ![b](lost.png)",
            "content/Sea_Map/index.fr.md": "![a](map.png) [b](/fr/sea-map/)",
            "content/Sea_Map/map.png": "",
            "templates/page.html": "<a href=\"' ~ page.permalink ~ '\">a</a>",
        }
    ) == dict.fromkeys(("@/gone.md", "/blog/low/", "lost.png"), FILE) | {"templates/page.html": "not-judged"}


def test_docfx_has_a_top_uids_and_tables_of_contents(verdicts):
    page = "[a](~/b.md) [b](../b.html) [c](~/gone.md) [d](xref:docs.b#part) @docs.b @docs.c [e](xref:System.String)"
    assert verdicts(
        {
            "docfx.json": "{}",
            "deep/a.md": page,
            "b.md": "---\nuid: docs.b\n---\n## Part\n",
            "toc.yml": "- name: B\n  href: b.md\n- name: C\n  href: lost.md # old\n",
        }
    ) == {"~/gone.md": FILE, "lost.md": FILE, "docs.c": ANCHOR, "xref:System.String": "generated pages"}


def test_a_wiki_names_a_page_in_any_folder_and_case(verdicts):
    files = {"Home.md": "[a](set-up#tools) [[How|Set up]] [[Lost page]] [b](Gone)", "_Sidebar.md": "[[Home]]"}
    assert verdicts(files | {"more/Set-Up.md": "## Tools"}) == {"Lost page": FILE, "Gone": FILE}


ROUTED = {
    "content/docs/a.mdx": "[a](/docs/b#own) [b](/docs/gone) ![c](/logo.png) ![d](/lost.png) [e](/pricing) [f](./b)",
    "content/docs/b/index.md": "## Title [#own]\n",
    "public/logo.png": "",
}


def test_routes_say_nothing_of_pages_outside_them(verdicts):
    assert verdicts(ROUTED, routes={"/docs/": "content/docs", "/": "public"}) == {
        "/docs/gone": FILE,
        "/lost.png": FILE,
        "/pricing": "generated pages",
    }


def test_the_summary_suggests_a_route_until_one_is_given(tree, capsys):
    tree({"content/a.md": "[a](/docs/a) [b](/docs/gone) " * 3})
    assert main(["check"]) == 0
    assert "--route" in capsys.readouterr().err
    assert main(["check", "--route", "/docs=content"]) == 1
    assert "--route" not in capsys.readouterr().err


def test_stored_routes_count_from_their_file(tree, monkeypatch, capsys):
    tree({".git/HEAD": "", "linksift.toml": 'routes = {"/docs/" = "content/docs"}'} | ROUTED)
    monkeypatch.chdir("content")
    assert main(["check"]) == 1
    assert [line for line in capsys.readouterr().out.splitlines() if "/docs/gone" not in line] == []


@pytest.mark.parametrize("routes", [{"docs": "."}, {"/docs/": "absent"}])
def test_a_route_needs_a_path_and_a_folder(tree, routes):
    tree({"a.md": ""})
    with pytest.raises(ValueError, match="routes"):
        check(".", routes=routes)
