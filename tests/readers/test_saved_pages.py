import pytest
from builders import E, codes

import linksift
from linksift import extract

PAGE = f"<nav><a href={E}/menu>Menu</a> {E}/typed</nav><main><a href={E}/story>Story</a></main>"
SAVED_FROM = f"<!doctype html>\n<!-- saved from url=(0025){E}/news/ -->\n"


def mhtml(*pages):
    parts = "".join(f"--b\nContent-Type: text/html\n\n{page}\n" for page in pages)
    return f"MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n{parts}--b--\n".encode()


@pytest.mark.parametrize("holding", [mhtml])
def test_select_and_skip_apply_to_each_page_and_one_match_is_enough(holding):
    data = holding("<p>Cover", PAGE)
    for result in (extract(data, select="main"), extract(data, skip="nav")):
        assert (result.urls, codes(result)) == ([f"{E}/story"], [])
    assert codes(extract(data, select="article")) == [("no-match", None)]


@pytest.mark.parametrize(
    ("base", "url"),
    [
        ("", f"{E}/news/a"),
        ("<base href=old/>", f"{E}/news/old/a"),
        ("<base href=//example.org>", "https://example.org/a"),
    ],
)
def test_the_address_that_a_page_was_saved_from_is_a_declared_base(base, url):
    page = f"{SAVED_FROM}{base}<a href=a>"
    assert extract(page, trust_document_base=True).urls == [url]
    assert (extract(page).urls, codes(extract(page))) == ([], [("untrusted-base", None)])


@pytest.mark.parametrize(
    "page",
    [
        "<!-- saved from url=(0014)about:internet --><a href=a>",
        f"<script>'{SAVED_FROM}'</script><a href=a>",
        f"{SAVED_FROM}<a href={E}/a>",
    ],
)
def test_a_saved_from_comment_that_says_nothing_of_use_is_passed_over(page):
    assert codes(extract(page, format="html")) == []


def test_check_goes_by_the_files_and_not_by_where_a_page_was_saved_from(tree):
    tree({"index.html": f"{SAVED_FROM}<a href=gone.html>"})
    assert [finding.rule for finding in linksift.check("index.html")] == ["missing-file"]
