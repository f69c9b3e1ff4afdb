"""`extract_urls` gives what `extract` does, and the ordinary verdict is the general one."""

import gzip
from unittest.mock import patch

import pytest
from builders import everything
from hypothesis import given
from hypothesis import strategies as st

from linksift import LimitError, Limits, LinksiftError, Policy, extract, extract_urls
from linksift._pipeline import extraction, sifting


def made_of(pieces, at_most=20):
    return st.lists(st.sampled_from(pieces.split("¦")), min_size=1, max_size=at_most).map("".join)


def numbered(page):
    """Each `§` becomes a number of its own, so that the order of the links shows."""
    return "".join(f"{piece}{number}" for number, piece in enumerate(page.split("§")))


REFERENCES = st.tuples(
    st.sampled_from(["https://example.com/", "http://", "/", "/", "//", ""]),
    made_of("a¦b.example¦/¦/¦.¦..¦%2e¦?utm_id=1¦#¦@¦:80¦\\¦\t¦é¦'¦xn--¦A", 5),
).map("".join)
TEXTS = made_of(
    "https://example.com/§ ¦http://a.example¦www.example.org/§¦example.net¦ann@example.com¦ftp://¦/a¦ ¦\n¦,¦<¦>¦|¦"
    "&amp;¦\\_¦\\/¦[.]¦[label]¦é"
).map(numbered)
PAGES = made_of(
    "<a href=/§>¦<a href=/§>x</a>¦<A\nHREF='§?é&amp;'>¦<area href=//b.example/§>¦<a href>¦<a name=x>¦"
    "</a>¦x¦<p>¦<b>¦</b>¦"
    "<table><td><a href=/§></td>¦<TABLE>¦<td>¦</td>¦</table>¦<template>¦<template shadowrootmode=open>¦</template>¦"
    "<svg><a xlink:href=/§></a></svg>¦<svg><base href=/§/></svg>¦<base href=/§/>¦<svg>¦<select>¦<script>¦</script>¦"
    "<!--¦-->¦<a ¦<b ¦<a href=/§<a/b>¦<a <a = href=/§>¦<a href='/§<a b'>¦<i title='¦'>¦<title/>¦"
    "<!-- saved from url=(0022)https://example.com/a/ -->¦https://example.com/§ ¦<img src=/§>"
).map(numbered)
RARE_OPTIONS = [
    *({name: True} for name in ("bare_domains", "emails", "refang", "resources", "unlinked", "trust_document_base")),
    *({name: True} for name in ("strip_tracking", "strip_query", "strip_fragment", "unwrap")),
    *({"source": f"a.{extension}"} for extension in ("csv", "xml", "tex", "adoc", "xhtml")),
    *({"limits": Limits(**{name: 3})} for name in ("max_links", "max_depth")),
    {"limits": Limits(max_url_length=22)},
    {"assume_scheme": None},
    {"join_lines": False},
    {"encoding": "windows-1252"},
    {"policy": Policy(deny_domains=["example.com"])},
    {"select": "td"},
    {"skip": "td"},
    {"only": "article"},
]
OPTIONS = st.just({}) | st.sampled_from(RARE_OPTIONS)
BASES = st.sampled_from(["https://example.com/a/b?c/d#e", "http://example.com:81/", "ftp://example.com/", None])
FORMS = st.sampled_from(
    [str, str.encode, lambda text: text.encode("utf-8-sig"), lambda text: gzip.compress(text.encode(), mtime=0)]
)


def outcome(function):
    try:
        return function()
    except LinksiftError as error:
        return type(error), str(error)


def assert_same(content, **options):
    assert outcome(lambda: extract_urls(content, **options)) == outcome(lambda: extract(content, **options).urls)


@given(TEXTS, FORMS, OPTIONS)
def test_the_urls_of_a_text_are_those_of_its_result(text, form, options):
    assert_same(form(text), format="text", **options)


@given(PAGES, FORMS, BASES, OPTIONS)
def test_the_urls_of_a_page_are_those_of_its_result(page, form, base, options):
    assert_same(form(page), format="html", base_url=base, **options)
    assert_same(page, format="html", base_url="https://example.com/")


@given(st.lists(REFERENCES, max_size=8), BASES, OPTIONS)
def test_the_ordinary_verdict_is_the_general_one(references, base, options):
    page = "".join(f'<a href="{reference}"></a>' for reference in references)

    def found():
        return everything(extract(page, format="html", base_url=base, **options))

    quick = outcome(found)
    with patch.object(sifting, "_shortcut", return_value=lambda reference: None):
        assert outcome(found) == quick


@pytest.mark.parametrize("format", ["text", "html"])
def test_an_ordinary_document_needs_no_result(format):
    with patch.object(extraction, "read_whole", side_effect=AssertionError):
        assert extract_urls('<a href="https://example.com/">', format=format) == ["https://example.com/"]


def test_an_anchor_that_the_parser_moves_out_of_a_table_keeps_its_turn():
    page = "<a href=1></a><table><td><a href=2></a></td><a href=3></a></table><a href=4></a>"
    assert extract_urls(page, format="html", base_url="https://example.com/") == [
        f"https://example.com/{number}" for number in "1234"
    ]


@pytest.mark.parametrize(
    "page",
    ["<a href=x><object>" * 200 + "word " * 10_000, "<div>" * 10_001, "<a " + "a " * 2000 + ">"],
    ids=["labels", "nesting", "attributes with the mark"],
)
def test_a_costly_page_is_refused_even_if_only_its_urls_are_wanted(page):
    with pytest.raises(LimitError, match="max_depth"):
        extract_urls(page, format="html")
