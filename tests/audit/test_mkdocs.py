"""MkDocs with its successors, themes and plugins."""

import pytest

from linksift import check

FILE, ANCHOR = "missing-file", "missing-anchor"


def test_zensical_follows_every_relative_link_from_the_sources_folder(verdicts):
    page = '[a](b/) [b](../b/) <a href="b.md#b">c</a> <img src="c.png"> <img src="../c.png"> <video poster="../d.png">'
    files = {"docs/g/a.md": page, "docs/g/index.md": "[a](./b/)", "docs/g/b.md": "# B"}
    files |= {"zensical.toml": "[project]\nsite_name = 't'", "docs/g/c.png": "", "docs/g/d.png": ""}
    assert verdicts(files) == {"../b/": FILE, "../c.png": FILE}


@pytest.mark.parametrize(("listed", "broken"), [("", "#tada-go-c"), ("markdown_extensions = []", "#go")])
def test_zensical_has_extensions_until_some_are_listed(verdicts, listed, broken):
    page = "## :tada: Go (c)\n## `f(c)`\n[a](#go) [b](#tada-go-c) [c](#fc)"
    assert verdicts({"zensical.toml": f"[project]\nsite_name = 't'\n{listed}", "docs/a.md": page}) == {broken: ANCHOR}


@pytest.mark.parametrize(("base", "folder"), [("$config_dir/p", "p"), ("$docs_dir/p", "docs/p"), ("", "docs/g")])
def test_snippets_begin_where_the_relative_tag_says(verdicts, base, folder):
    config = f"markdown_extensions:\n- pymdownx.snippets:\n    base_path: !relative {base}\n"
    files = {"properdocs.yaml": config, "docs/g/a.md": '--8<-- "b.txt"\n\n--8<-- "c.txt"', f"{folder}/b.txt": ""}
    assert verdicts(files) == {"c.txt": FILE}


def test_a_listing_has_an_anchor_for_each_tag_in_use(verdicts):
    files = {
        "mkdocs.yml": "plugins:\n- material/tags: {tags_hierarchy: true}",
        "docs/tags.md": "<!-- material/tags -->\n\n[a](#tag:sea) [b](#tag:sea/high-tide) [c](#tag:all) [d](#tag:sky)",
        "docs/a.md": "---\ntags: [Sea/High tide]\n---\n[a](#tag:sea/high-tide)",
        "docs/.meta.yml": "tags: [all]",
    }
    assert verdicts(files) == {"#tag:sky": ANCHOR, "#tag:sea/high-tide": ANCHOR}


def test_every_blog_counts_also_within_a_group(verdicts):
    config = "plugins:\n- blog\n- group:\n    plugins:\n    - blog: {blog_dir: news}"
    found = verdicts({"mkdocs.yml": config, "docs/index.md": "[a](blog/2027/) [b](news/2027/) [c](log/2027/)"})
    assert found == {"blog/2027/": "generated pages", "news/2027/": "generated pages", "log/2027/": FILE}


def test_captions_are_numbered_by_type(verdicts):
    page = "A\n/// table-caption\n    attrs: {id: own}\nB\n///\n\nC\n/// figure-caption\nD\n///\n\n"
    page += "[a](#own) [b](#__figure-caption_1) [c](#__figure-caption_2)"
    files = {"mkdocs.yml": "markdown_extensions: [pymdownx.blocks.caption]", "docs/a.md": page}
    assert verdicts(files) == {"#__figure-caption_2": ANCHOR}


@pytest.mark.parametrize(("own", "broken"), [("{toc: {permalink: true}}", "#a-b"), ("[toc]", "#a_b")])
def test_inherited_mappings_merge_and_lists_replace(verdicts, own, broken):
    files = {"base.yml": "markdown_extensions: {toc: {separator: _}}", "docs/a.md": "# A B\n[a](#a_b) [b](#a-b)"}
    assert verdicts(files | {"mkdocs.yml": f"INHERIT: base.yml\nmarkdown_extensions: {own}"}) == {broken: ANCHOR}


def test_a_readme_gives_way_to_an_index(verdicts):
    files = dict.fromkeys(("mkdocs.yml", "docs/a/README.md", "docs/a/index.md", "docs/b/README.md"), "")
    assert verdicts(files | {"docs/c.md": "[a](a/README.md) [b](b/README.md)"}) == {"a/README.md": FILE}


def test_indentation_in_a_figure_is_code_only_among_blocks_at_the_top(verdicts):
    page = '<figure markdown>\n    ![](a.png)\n</figure>\n\n<figure markdown="span">\n    ![](b.png)\n</figure>\n\n'
    page += "!!! note\n\n    <figure markdown>\n        ![](c.png)\n    </figure>\n"
    assert verdicts({"mkdocs.yml": "", "docs/a.md": page}) == {"b.png": FILE, "c.png": FILE}


def test_assets_come_from_the_docs_the_custom_dir_or_the_theme(verdicts):
    config = """
theme: {name: material, custom_dir: own, logo: gone.svg, favicon: assets/images/favicon.png}
extra_css: ["a.css?v=2", b.css, assets/stylesheets/gone.css, "https://example.org/c.css"]
extra_javascript: [{path: gone.mjs, type: module}]
"""
    assert verdicts({"mkdocs.yml": config, "docs/a.md": "", "docs/a.css": "", "own/b.css": ""}) == {
        **dict.fromkeys(("gone.svg", "assets/stylesheets/gone.css", "gone.mjs"), FILE),
        "assets/images/favicon.png": "files of the theme",
    }


def test_an_unknown_theme_or_a_hook_may_supply_an_asset(verdicts):
    files = {"a/mkdocs.yml": "theme: harbour\nextra_css: [a.css]", "a/docs/a.md": "", "b/docs/a.md": ""}
    files |= {"b/mkdocs.yml": "hooks: [h.py]\nextra_css: [b.css]", "b/h.py": "write('b.css')"}
    assert verdicts(files) == {"a.css": "files of the theme", "b.css": "written by a build"}


def test_a_redirect_must_lead_to_a_page_and_its_anchor(verdicts):
    maps = "{1.md: a.md#a, 2.md: a.md#b, 3.md: gone.md, 4.md: 1.md, 5.md: 'https://example.org/a.md'}"
    files = {"mkdocs.yml": f"plugins:\n- redirects:\n    redirect_maps: {maps}", "docs/a.md": "# A"}
    assert verdicts(files) == {"a.md#b": ANCHOR, "gone.md": FILE, "1.md": FILE}


def test_a_destination_may_have_spaces_and_brackets(tree):
    tree({"mkdocs.yml": "", "docs/a.md": "![a](my shot (1).png) ![b](my shot (2).png)", "docs/my shot (1).png": ""})
    assert [(each.rule, each.location.column) for each in check(".")] == [(FILE, 28)]
