import re

import ada_url
from builders import everything
from fuzz.invariants import check_text
from hypothesis import assume, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from linksift import Policy, extract, extract_urls
from linksift._urls.parsing import has_scheme, parse


def made_of(pieces):
    return st.lists(st.sampled_from(pieces.split("¦")), min_size=3, max_size=30).map("".join)


PROSE = made_of(
    "https://¦http://¦www.¦example.com¦evil.example¦127.1¦a¦é¦中¦.¦/¦?¦#¦@¦:¦(¦)¦[¦]¦'¦,¦ ¦\n¦\r¦（¦"
    "[.]¦hxxp://¦\\/¦\ud800¦\0¦%2e"
)
HTML = made_of(
    "<a href=x>¦<a href='y&amp;z'>¦<A\r\nHREF=\"w\">¦<a/href=v>¦<a ¦<area href=u>¦</a>¦<p>¦<b>¦</b>¦"
    "<table>¦<td>¦<svg>¦"
    '<script>¦</script>¦<!--¦-->¦<textarea>¦<template>¦<i title=¦<i title="¦"¦>¦é¦\n¦<select>'
)
MARKDOWN = made_of(
    "[¦]¦![¦](¦)¦(¦[a](b)¦[r]¦[t][r]¦![i](j)¦[a](<c d> 't')¦\n[r]: /def\n¦<x:y>¦"
    "`¦``¦\\¦\n¦\r\n¦\n\n¦> ¦- ¦1. ¦\t¦    ¦# ¦"
    "```¦\n- a¦\n* [a](b)\n¦\n\n# a\n\n¦[`c`](d)¦===¦*¦é¦ ¦<b>¦<!--¦-->¦&amp;"
)
SWITCHES = st.fixed_dictionaries(
    dict.fromkeys(("bare_domains", "emails", "refang", "unlinked", "resources"), st.booleans())
)


@given(st.text() | PROSE | HTML | MARKDOWN, st.sampled_from([None, "text", "html", "markdown"]), SWITCHES)
def test_any_string_gives_a_result_with_exact_spans(text, format, switches):
    assert check_text(text, format, **switches).format in ("text", "html", "markdown")


@given(PROSE, SWITCHES)
def test_an_accepted_host_passes_the_policy(text, switches):
    policy = Policy(allow_domains=["example.com"], allow_private=False, schemes=["http", "https"])
    for host in check_text(f"https://example.com{text}", "text", policy=policy, **switches).hosts:
        assert f".{host.rstrip('.')}".endswith(".example.com")


@given(made_of("&¦=¦?¦#¦utm_a¦gclid¦ref¦id¦%20¦+¦x"))
def test_stripping_twice_equals_stripping_once(query):
    def stripped(url):
        return extract_urls(f'<a href="{url.replace("&", "&amp;")}">', strip_tracking=True, strip_params=["id"])[0]

    once = stripped(f"https://example.com/?{query}")
    assert stripped(once) == once


@given(HTML)
def test_locating_html_links_never_changes_which_are_found(page):
    unmarked = {node.attributes["href"] or "" for node in LexborHTMLParser(page).css("a[href], area[href]")}
    assert {found.url for found in everything(check_text(page, "html"))} == unmarked


@given(MARKDOWN)
def test_locating_markdown_links_finds_what_the_stock_parser_finds(text):
    # There the library leaves the specification: `[r](` at the end of a block, a backslash at the end of a line.
    assume(not re.search(r"(?m)\]\([\s#]*$|\\[\r\n\t]", text))
    stock = MarkdownIt("commonmark", {"maxNesting": 100})
    stock.normalizeLink = str
    tokens = [token for block in stock.parse(text) for token in block.children or ()]
    expected = [token.attrs["src" if token.type == "image" else "href"] for token in tokens if token.attrs]
    found = [each.url for each in everything(extract(text, format="markdown", resources=True))]
    assert sorted(found) == sorted(url.replace("\\", "%5C") for url in expected)


@given(
    start=st.sampled_from(
        ["https://a.example", "http://xn--a.b-.c", "https://a.0x1", "http://a..b", "https://A.b", ""]
    ),
    rest=st.lists(st.sampled_from([*"/.?#a%'@:;|\\^ ", "%2e", "..", "//"]), max_size=8).map("".join),
    base=st.sampled_from([None, "https://u:p@example.com:81/a/b?c", "ftp://example.com/a"]),
)
def test_a_reference_that_needs_no_parsing_is_what_the_parser_would_give(start, rest, base):
    for reference in (f"{start}/{rest}", f"a{rest}", f"#{rest}"):
        try:
            expected = ada_url.join_url(base or "about:blank", reference) if base or has_scheme(reference) else None
        except ValueError:
            expected = None
        assert parse(reference, base) == expected
