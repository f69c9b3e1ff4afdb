from linksift._cli import main

FILE, ANCHOR = "missing-file", "missing-anchor"
PAGES = {"README.md": "## Start :id=go", "guide/b.md": "## Ebb {docsify-ignore}", "guide/map.png": ""}


def site(page, config=""):
    return PAGES | {"index.html": f"<script>window.$docsify = {{\n{config}\n}}</script>", "guide/a.md": page}


def test_a_link_to_a_page_is_followed_from_the_top_and_an_image_from_its_folder(verdicts):
    page = "[a](guide/b) [b](/guide/b.md) [c](b.md) [d](guide/lost) [e](/) ![f](map.png) ![g](lost.png)"
    assert verdicts(site(page, "// relativePath: true")) == dict.fromkeys(("b.md", "guide/lost", "lost.png"), FILE)


def test_relative_path_makes_links_count_from_their_folder(verdicts):
    assert verdicts(site("[a](b.md) [b](../README) [c](lost)", "relativePath: true")) == {"lost": FILE}


def test_a_route_and_an_id_are_a_path_and_an_anchor(verdicts):
    page = '[a](guide/b?id=ebb) [b](guide/b?id=flood) [c](/#go) <a href="#/guide/b">d</a> <a href="#/lost?id=x">e</a>'
    assert verdicts(site(page)) == {"guide/b?id=flood": ANCHOR, "#/lost?id=x": FILE}


def test_an_alias_spares_only_the_links_that_it_may_match(verdicts):
    found = verdicts(site("[a](changelog.md) [b](lost.md)", "alias: {'.*?/changelog': 'https://example.com/a.md'}"))
    assert found == {"changelog.md": "routes that the configuration computes", "lost.md": FILE}


def test_an_anchor_on_the_cover_belongs_to_another_page(verdicts):
    assert verdicts(site("") | {"_coverpage.md": "[a](#go)"}) == {"#go": "relative to a page that includes this one"}


def test_a_fix_keeps_a_link_counting_from_the_top(tree, tmp_path):
    tree({".git/HEAD": ""} | site("[a](guide/B.md)"))
    assert main(["check", ".", "--fix"]) == 0
    assert (tmp_path / "guide/a.md").read_text() == "[a](guide/b.md)"
