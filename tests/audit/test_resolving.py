"""What holds under every generator, and under none."""

import json

import pytest

from linksift import LinksiftError, check

MISSING, NO_ANCHOR = "missing-file", "missing-anchor"


def notebook(*cells, kind="markdown"):
    cells = [{"cell_type": kind, "metadata": {}, "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": cells, "nbformat": 4}, indent=1)


def test_without_a_generator_a_leading_slash_is_judged_only_as_a_files_path(verdicts):
    page = "[a](/docs/a.md) [b](/docs/gone.md) ![c](/logo.svg) ![d](/gone.svg) [e](/pricing) [f](/v1.2) [g](/a.html)"
    assert verdicts({"docs/a.md": page, "public/logo.svg": ""}) == {
        "/docs/gone.md": MISSING,
        "/gone.svg": MISSING,
        **dict.fromkeys(("/pricing", "/v1.2", "/a.html"), "a leading / and no known generator"),
    }


def test_root_wins_over_the_generator_and_leaves_no_doubt(verdicts):
    files = {"mkdocs.yml": "site_url: https://example.com/x/", "docs/a.md": "[a](/b) [b](/pricing)", "www/b.html": ""}
    assert verdicts(files, "docs", root="www") == {"/pricing": MISSING}


def test_urls_into_the_own_site_are_judged_from_its_pages_and_from_the_readme(verdicts):
    site = "https://example.com/harbour/"
    readme = f"<{site}a/#tides> <{site}a/#tide> <{site}gone/> <https://example.com/harbourmaster/>"
    files = {"mkdocs.yml": "", "docs/a.md": f"# Tides\n[a]({site}lost/)", "README.md": readme}
    assert verdicts(files) == {}
    assert verdicts(files, site_url=site) == {
        f"{site}a/#tide": NO_ANCHOR,
        f"{site}gone/": MISSING,
        f"{site}lost/": MISSING,
    }


def test_urls_to_files_of_the_default_branch_are_judged(verdicts):
    repo, raw = "https://github.com/example/harbour", "https://raw.githubusercontent.com/example/harbour"
    good = [f"{repo}/blob/main/a.md#tides", f"{repo}/tree/HEAD/", f"{repo}/blob/v1/gone.md", f"{repo}/issues/1"]
    bad = {f"{repo}/blob/main/a.md#tide": NO_ANCHOR, f"{repo}/blob/master/gone": MISSING, f"{raw}/main/x.png": MISSING}
    assert verdicts({"a.md": "# Tides\n" + " ".join([*good, *bad])}, repo_url=repo) == bad


@pytest.mark.parametrize("key", ["site_url", "repo_url"])
def test_an_own_url_must_be_a_web_address(tree, key):
    with pytest.raises(ValueError, match=key):
        check(tree({"a.md": ""}), **{key: "ftp://example.com/"})


def test_a_target_that_git_ignores_is_written_by_a_build(verdicts):
    files = {".gitignore": "api/\n*.pdf\n!kept.pdf", "a.md": "[a](api/x.md) [b](book.pdf) [c](kept.pdf) [d](apis/x.md)"}
    built = dict.fromkeys(("api/x.md", "book.pdf"), "written by a build")
    assert verdicts(files) == built | {"kept.pdf": MISSING, "apis/x.md": MISSING}


def test_an_ignored_folder_that_is_checked_excuses_nothing_inside_it(verdicts):
    files = {".gitignore": "_site", "_site/index.html": '<a href="/gone/">a</a>'}
    assert verdicts(files, "_site") == {"/gone/": MISSING}


def test_an_empty_submodule_is_not_judged(verdicts, tmp_path):
    (tmp_path / "lib").mkdir()
    files = {".gitmodules": '[submodule "lib"]\n\tpath = lib\n', "a.md": "[a](lib/README.md)"}
    assert verdicts(files) == {"lib/README.md": "in a submodule that is not checked out"}


def test_dot_github_is_read_but_not_its_templates_nor_other_hidden_folders(verdicts):
    templates, hidden = (".github/ISSUE_TEMPLATE/bug.md", ".github/pull_request_template.md"), (".venv", "node_modules")
    files = dict.fromkeys([*templates, *(f"{each}/a.md" for each in hidden)], "[a](skipped)")
    files[".github/CONTRIBUTING.md"] = "[a](gone.md)"
    assert verdicts(files) == {"gone.md": MISSING} | dict.fromkeys(templates, "not-judged")


def test_a_notebooks_finding_points_into_its_json(tree):
    text = notebook("# Café & co", 'Say "é"\n[a](#Café-&-co) [b](#café--co) [c](#cafe) [d](a.ipynb#Café-&-co)')
    tree({"a.ipynb": text})
    [finding] = check(".")
    assert (finding.rule, text[finding.location.start : finding.location.end]) == (NO_ANCHOR, "#cafe")


def test_code_cells_are_not_read_and_a_cell_ends_its_own_fence(verdicts):
    files = {"a.ipynb": notebook("x[0](y.md)", kind="code"), "b.ipynb": notebook("```\nopen", "[a](gone.md)")}
    assert verdicts(files) == {"gone.md": MISSING}


def test_a_damaged_notebook_is_unread_in_a_folder_and_an_error_when_named(verdicts):
    assert verdicts({"a.ipynb": '{"cells": [', "a.md": ""}) == {"a.ipynb": "not-judged"}
    with pytest.raises(LinksiftError, match=r"a\.ipynb"):
        check("a.ipynb")


def test_a_token_for_the_readers_own_machine_is_no_secret(verdicts):
    hosts = ("localhost:8888", "127.0.0.1", "[::1]", "localhost.example.com")
    page = " ".join(f"<http://{host}/?token=k7Qw2Zr9Lm4X>" for host in hosts)
    assert verdicts({"a.md": page}) == {"http://localhost.example.com/?token=***": "secret"}


@pytest.mark.parametrize(
    "page",
    ["$f[x](y)$ and $a[i][j]$", "$$\nf[x](y)\n$$", "[a][b]\n\n[b]: {{ site.url }}/x", "[a]({% url 'x' %}) [b](${x})"],
)
def test_math_and_templates_are_not_broken_links(tree, page):
    assert check(tree({"a.md": page})) == []


def test_prices_are_not_math(verdicts):
    assert verdicts({"a.md": "From $5 for [a](gone.md) to $10"}) == {"gone.md": MISSING}


def test_a_fragment_is_tried_as_written_and_then_decoded(verdicts):
    page = '<i id="a%20b"></i><i id="c d"></i><a href="#a%20b">a</a><a href="#c%20d">b</a><a href="#a b">c</a>'
    assert verdicts({"a.html": page}) == {"#a b": NO_ANCHOR}


def test_only_a_templates_tag_in_an_id_excuses_other_fragments(verdicts):
    page = '<i id="GET /{name}"></i><i id="row-{{ n }}"></i><a href="#row-1">a</a><a href="#GET /x">b</a>'
    assert verdicts({"a.html": page}) == {"#row-1": "generated anchors", "#GET /x": NO_ANCHOR}


def test_a_bracket_that_voids_definitions_is_reported_once_at_its_own_line(tree):
    tree({"a.md": "[a][one] [b][two] [c][three]\n\n[one]: a.md\n[x[0]]: a.md\n[two]: a.md\n[three]: a.md\n"})
    [finding] = check("a.md")
    assert (finding.rule, finding.location.line) == ("undefined-reference", 4)
    assert "voids" in finding.message


def test_a_good_link_is_unchecked_where_a_slip_in_it_would_pass(verdicts):
    files = {
        "mkdocs.yml": "plugins: [blog]",
        "docs/blog/index.md": "",
        "docs/blog/x.md": "",
        "docs/index.md": "[a](blog/x/)",
    }
    assert list(verdicts(files)) == ["blog/x/"]


@pytest.mark.parametrize(
    "declared",
    [
        {"_redirects": "/old /a/ 301\n/v1/* /:splat\n/* /404.html 404"},
        {"netlify.toml": '[[redirects]]\nfrom="/old"\nto="/a/"\n[[redirects]]\nfrom="/v1/*"\nto="/:splat"'},
        {
            "vercel.json": '{"redirects": [{"source": "/old", "destination": "/a/"},'
            ' {"source": "/v1/:rest*", "destination": "/:rest*"}]}'
        },
    ],
)
def test_a_hosts_redirects_are_followed(verdicts, declared):
    files = {"mkdocs.yml": "site_url: https://example.com", "docs/a.md": "# A\n[a](/old#a) [b](/v1/a/) [c](/v1/b/)"}
    assert verdicts(files | declared) == {"/v1/b/": MISSING}


def test_a_built_site_below_an_unknown_base_path_asks_for_site_url(verdicts):
    files = {"dist/index.html": '<a href="/x/a/">a</a> <a href="/x/b/">b</a>', "dist/a/index.html": ""}
    assert set(verdicts(files, "dist").values()) == {"below a base path; give site-url"}
    assert verdicts(files, "dist", site_url="https://example.com/x/") == {"/x/b/": MISSING}


def test_an_applications_source_is_not_taken_for_a_built_site(verdicts):
    files = {"site/index.html": '<a href="/login">a</a>', "site/package.json": "{}"}
    assert verdicts(files, "site") == {"/login": "a leading / and no known generator"}
    assert verdicts(files, "site", site="html") == {"/login": MISSING}


def test_an_include_from_outside_the_repository_is_not_opened(tree):
    page = "{{#include ../../outside.md}}\n[a](#private)"
    tree({"outside.md": "# Private", "r/.git/HEAD": "", "r/book.toml": "", "r/src/a.md": page})
    reasons = [each.message.rpartition(": ")[2] for each in check("r", enable_rules=["not-judged"])]
    assert reasons == ["includes from outside the repository", "generated anchors"]


@pytest.mark.parametrize("slip", ["#xection-500-of-the-guide", "#section-500-of-the-guid", "#section-500of-the-guide"])
def test_a_hint_is_found_among_many_similar_headings(tree, slip):
    tree({"a.md": "".join(f"# Section {number} of the guide\n" for number in range(1000)) + f"[a]({slip})"})
    assert check("a.md")[0].message.endswith("did you mean `#section-500-of-the-guide`?")


@pytest.mark.parametrize(
    ("marker", "anchor"),
    [
        ({".gitbook.yaml": ""}, "id-1.-set-up-v2.0"),
        ({"docs/SUMMARY.md": ""}, "1.-set-up-v2.0"),
        ({"docs/index.html": "<script>window.$docsify = {}</script>"}, "_1-set-up-v20"),
        ({"docs/_sidebar.md": ""}, "_1-set-up-v20"),
        ({"docs/.vitepress/config.js": "export default {markdown: {anchor: {slugify: own}}}"}, "1_Set_up_v2_0"),
        ({"docs/.vitepress/config.js": "export default {markdown: make(1, 2)}"}, "1_Set_up_v2_0"),
        ({"mkdocs.yml": "markdown_extensions: [toc: {slugify: own}]"}, "1_Set_up_v2_0"),
    ],
)
def test_an_anchor_of_unknown_style_is_compared_by_its_letters_and_digits(verdicts, marker, anchor):
    page = f"## 1. Set up v2.0\n\n[a](#{anchor}) [b](#2-set-up-v20)"
    assert verdicts(marker | {"docs/README.md": page, "docs/a.md": page}) == {"#2-set-up-v20": "missing-anchor"}
