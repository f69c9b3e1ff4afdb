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


def test_mintlify_checks_the_paths_in_its_configuration(verdicts):
    config = {
        "favicon": "lost.svg",
        "logo": {"light": "/logo.svg", "dark": "/dark.svg", "href": "https://example.com"},
        "navigation": {"tabs": [{"href": "/a"}, {"href": "/gone"}, {"root": "rootless", "pages": ["a"]}]},
        "redirects": [{"source": "/b", "destination": "/moved"}, {"source": "/c/:x*", "destination": "/d/:x*"}],
    }
    broken = ("/lost.svg", "/dark.svg", "/gone", "/rootless", "/moved")
    assert verdicts({"docs.json": json.dumps(config), "a.mdx": "", "logo.svg": ""}) == dict.fromkeys(broken, FILE)


ZOLA, DRAFT = 'base_url = "https://example.com"\n', "+++\ndraft = true\n+++\n"


def test_zola_publishes_no_draft_and_nothing_below_one(verdicts):
    files = {
        "config.toml": ZOLA,
        "content/_index.md": "[a](@/a.md) [b](/a/) [c](@/soon/b.md) [d](/soon/b/) [e](/data/)",
        "content/data.md": "+++\nrender = false\n+++\n",
        "content/a.md": DRAFT + "[a](@/soon/_index.md) [b](../)",
        "content/soon/_index.md": DRAFT,
        "content/soon/b.md": "",
    }
    assert verdicts(files) == dict.fromkeys(("@/a.md", "/a/", "@/soon/b.md", "/soon/b/", "/data/"), FILE)


def test_zola_serves_each_language_with_its_own_pages_and_taxonomies(verdicts):
    files = {
        "config.toml": ZOLA + '[languages.pt-BR]\ntaxonomies = [{name = "Marés"}]',
        "content/_index.md": "[a](/pt-BR/acao/) [b](/pt-BR/b/) [c](/pt-BR/mares/x/) [d](/mares/x/) [e](/b-fr/)",
        "content/Ação.pt-BR.md": "",
        "content/b.fr.md": "",
    }
    assert verdicts(files) == {"/pt-BR/b/": FILE, "/mares/x/": FILE, "/pt-BR/mares/x/": "generated pages"}


def test_zola_leaves_open_only_the_names_that_it_spells_out(verdicts):
    page = "## Marée\n## Done 🎉\n[a](#maree) [b](#done-tada) [c](#absent) [d](/ru/more/) [e](/gone/)"
    files = {"config.toml": ZOLA, "content/_index.md": page, "content/ru/море.md": ""}
    assert verdicts(files) == {
        "#done-tada": "generated anchors",
        "#absent": ANCHOR,
        "/ru/more/": "generated pages",
        "/gone/": FILE,
    }


@pytest.mark.parametrize(
    ("setting", "url"),
    [("", "/high-tide/"), ('paths = "safe"', "/High_Tide/"), ("paths_keep_dates = true", "/2026-01-02-high-tide/")],
)
def test_zola_slugifies_as_its_settings_say(verdicts, setting, url):
    urls = {"/high-tide/", "/High_Tide/", "/2026-01-02-high-tide/"}
    page = " ".join(f"[a]({each})" for each in urls)
    files = {"config.toml": f"{ZOLA}[slugify]\n{setting}", "content/2026-01-02-High_Tide.md": page}
    assert verdicts(files) == dict.fromkeys(urls - {url}, FILE)


def test_zola_checks_the_images_of_a_shortcode_that_opens_files(verdicts):
    page = '{{ pic(a="map.png", b="lost.png", c="far.png") }} {{ remote(a="cdn.png") }} {{/* pic(a="shown.png") */}}'
    files = {"config.toml": ZOLA, "templates/shortcodes/pic.html": "{{ get_url(path=a) }}", "content/a/index.md": page}
    found = verdicts(files | {"content/a/map.png": "", "static/pics/far.png": ""}, "content")
    assert found == {"lost.png": FILE, **dict.fromkeys(("far.png", "cdn.png"), "a shortcode's argument")}


def test_zola_has_links_to_sources_and_slugified_urls(verdicts):
    page = "[a](@/blog/2026-01-02-High_Tide.md#ebb) [b](/blog/high-tide/) [c](/was/) [d](@/gone.md) [e](/blog/low/)"
    assert verdicts(
        {
            "config.toml": 'base_url = "https://example.com"\n[languages.fr]',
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


@pytest.mark.parametrize(
    ("code", "verdict"),
    [("src/Sea/*.csproj", ANCHOR), ("src/Sea/bin/Release/Sea.dll", ANCHOR), ("lib/Sea.dll", "generated pages")],
)
def test_docfx_misses_no_uid_that_code_may_have(verdicts, code, verdict):
    files = {
        "docs/docfx.json": json.dumps({"metadata": [{"src": [{"src": "..", "files": [code]}]}]}),
        "docs/a.md": "---\nuid: Sea.Guide\n---\n@Sea.Tide @Sea.Kept @Sea.Gone",
        "docs/kept.yml": "items:\n- uid: Sea.Kept\n",
        "src/Sea/All.cs": "namespace Sea; public class Tide {}",
    }
    assert verdicts(files) == {"Sea.Tide": "generated pages", "Sea.Kept": "generated pages", "Sea.Gone": verdict}


def test_docfx_checks_where_a_page_redirects(verdicts):
    files = {f"old/{name}.md": f"---\nredirect_url: ../{name}.html#part\n---\n" for name in "abc"}
    files |= {"docfx.json": "{}", "a.md": "## Part", "b.md": ""}
    assert verdicts(files) == {"../b.html#part": ANCHOR, "../c.html#part": FILE}


def test_a_wiki_checks_links_that_lead_back_into_it(verdicts, monkeypatch):
    wiki = "https://github.com/sea/tide/wiki"
    monkeypatch.setattr("linksift._audit.project.project.remotes_of", lambda top: ["https://github.com/sea/tide.wiki"])
    page = f"[b]({wiki}/Home) [c]({wiki}/Gone) [d]({wiki}/Home/_history) [e](../wiki/Lost) [f](../issues)"
    assert verdicts({"Home.md": page, "_Sidebar.md": ""}) == {
        f"{wiki}/Gone": FILE,
        "../wiki/Lost": FILE,
        "../issues": "repository pages",
    }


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


def test_routes_allow_for_the_habits_of_common_generators(verdicts):
    good = "/guide/start", "/shop", "/own/", "/guide/named", "b", "../b/#done", "/logo.png"
    files = {
        "content/1.guide/2.start.md": " ".join(f"[a]({each})" for each in (*good, "../gone/")),
        "content/1.guide/b.md": "---\npermalink: /own/\nslug: named\n---\n## Done :tada:",
        "content/(sale)/shop/page.mdx": "",
        "public/logo.png": "",
    }
    assert verdicts(files, routes={"/": "content"}) == {"../gone/": FILE}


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
