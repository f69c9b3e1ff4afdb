import gzip
from contextlib import suppress

import ada_url
import pytest
from builders import FIXTURES, E, everything
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

import linksift
from linksift import extract, rewrite

OLD = f"{E}/old"
OPTIONS = {"resources": True, "base_url": f"{E}/a/b"}
# In these, anything can be written.
ESCAPED_PLACES = [
    ("html", f'<a href="{OLD}" id="a">a</a>'),
    ("html", f"<a href='{OLD}' id=a>a</a>"),
    ("html", f"<a href={OLD} id=a>a</a>"),
    ("html", "<a href id=a>a</a>"),
    ("html", f'<iframe srcdoc="<a href=&quot;{OLD}&quot;>a</a>"></iframe>'),
    ("markdown", f'a ` $ [a]({OLD} "title") b'),
    ("markdown", f"[a](<{OLD}>) b"),
    ("markdown", "[a]() b"),
    ("markdown", f"[a] and [a]\n\n[a]: {OLD} 'title'\n"),
    ("markdown", f'| a | b |\n|---|---|\n| [a]({OLD}) | <a href="{OLD}">b</a> |\n'),
]
OTHER_PLACES = [
    ("html", f'<img srcset="{OLD} 1x, {OLD} 2x">'),
    ("html", f"<p style=\"background: url('{OLD}')\"><style>b {{ background: url({OLD}) }}</style>"),
    ("html", f'<script type="application/ld+json">{{"url": "{OLD}"}}</script><p>'),
    ("html", f'<script>state = {{"a": "{OLD}", b: [\'{OLD}\', `{OLD}`]}}</script><p>'),
    ("html", f"""<script>JSON.parse('["{OLD}"]'); JSON.parse("[\\"{OLD}\\"]")</script><p>"""),
    ("html", f"""<p data-a='["{OLD}"]' data-b="[&quot;{OLD}&quot;]" data-href={OLD} data-bg="url({OLD})">"""),
    ("html", f"""<p onclick="location.href='{OLD}'" id=a><p onclick='window.open("{OLD}")' id=b>"""),
    ("markdown", f"> <{OLD}> and {OLD}."),
    ("text", f"See {OLD}, ({OLD}) or <{OLD}>."),
]
SIGNS = st.sampled_from([*"a/ \"'<>()[]|`$&#;,.*_=?%é。\n", "&amp;", "&copy", "</script>", "-->", "](x)"])
DESTINATIONS = st.tuples(st.sampled_from([f"{E}/", "", "../"]), st.lists(SIGNS, max_size=6).map("".join)).map("".join)


def meaning(reference):
    with suppress(ValueError):
        return ada_url.join_url(OPTIONS["base_url"], reference)
    return reference


def shape(format, text):
    """The elements and the names of their attributes, by another parser than the one that rewrites."""
    html = MarkdownIt("commonmark").enable("table").render(text) if format == "markdown" else text
    # CommonMark knows no bare URLs, so it takes `_a_` within one for emphasis.
    elements = LexborHTMLParser(html).css(":not(em, strong)" if text.startswith("> <") else "*")
    return [(node.tag, *node.attributes) for node in elements]


def check_reads_back(format, text, destination):
    rewritten = rewrite(text, lambda link: destination, format=format, **OPTIONS)
    before, after = (everything(extract(each, format=format, **OPTIONS)) for each in (text, rewritten))
    assert [found.url for found in after] == [meaning(destination)] * len(before)
    assert format == "text" or shape(format, rewritten) == shape(format, text)


@pytest.mark.parametrize(("format", "text"), ESCAPED_PLACES)
@given(destination=DESTINATIONS)
def test_what_is_written_reads_back_and_stays_in_its_place(format, text, destination):
    check_reads_back(format, text, destination)


@pytest.mark.parametrize(("format", "text"), OTHER_PLACES)
@given(destination=DESTINATIONS)
def test_elsewhere_it_reads_back_or_is_an_error(format, text, destination):
    check_reads_back(format, text, f"{E}/a b/é?c=1&d=2")
    with suppress(linksift.LinksiftError):
        check_reads_back(format, text, destination)


@pytest.mark.parametrize("destination", ["relative.html", f"{E}/ends.", "https://"])
def test_an_error_names_the_file_and_the_place(destination):
    with pytest.raises(ValueError, match=r"^a\.txt: .* at line 2, column 5"):
        rewrite(f"{E}/kept\nSee {OLD}", lambda link: destination if link.url == OLD else None, source="a.txt")


def test_every_occurrence_is_offered_and_a_definition_once():
    offered, text = [], f"[a] [a] [b](b.md) <ftp://example.com> ![c](c.png)\n\n[a]: {OLD}"
    assert rewrite(text, lambda link: offered.append(link.original)) is text
    assert offered == [OLD, "b.md", "ftp://example.com"]


@pytest.mark.parametrize(
    ("source", "before", "after"),
    [
        ("a.html", '<a href="a?b=1&c=2">', f'<a href="{E}/d_e?f=1&amp;g">'),
        ("a.md", "[a](a.md)", f"[a]({E}/d_e?f=1&g)"),
        ("a.json", r'"https:\/\/example.org"', r'"https:\/\/example.com\/d_e?f=1&g"'),
        ("a.xml", f"<map>{OLD}</map>", f"<map>{E}/d_e?f=1&amp;g</map>"),
        ("a.tex", rf"\href{{{OLD}}}{{a}}", rf"\href{{{E}/d\_e?f=1\&g}}{{a}}"),
    ],
)
def test_each_syntax_gets_its_own_escapes(source, before, after):
    assert rewrite(before, lambda link: f"{E}/d_e?f=1&g", source=source) == after


@pytest.mark.parametrize(
    ("start", "encoding"),
    [
        (b"\xef\xbb\xbf", "utf-8"),
        (b"\xff\xfe", "utf-16-le"),
        (b"", "cp1252"),
        ("ééééé ".encode() + b"\xe2\x82 \xff", "utf-8"),
        ("é\n".encode() + b"\xe9" * 9 + b"\n", "ascii"),
        ("潮見表".encode("iso2022_jp"), "ascii"),
    ],
)
@pytest.mark.parametrize("format", ["text", "markdown"])
def test_all_other_bytes_stay(start, encoding, format):
    def saved(url):
        return start + f"<{url}> café\r\n{url}\rend".encode(encoding, "ignore")

    assert rewrite(saved(OLD), lambda link: f"{E}/new", format=format) == saved(f"{E}/new")


def test_a_legacy_page_gets_no_character_that_it_cannot_hold():
    page = b"<meta charset=latin1><a href=a>\xe9</a>"
    assert rewrite(page, lambda link: "я?é") == b"<meta charset=latin1><a href=%D1%8F?%C3%A9>\xe9</a>"


@pytest.mark.parametrize(
    "data", [(FIXTURES / "links.doc").read_bytes(), gzip.compress(OLD.encode())], ids=["doc", "gzip"]
)
def test_other_formats_are_refused(data):
    with pytest.raises(linksift.UnsupportedFormatError, match="can be rewritten"):
        rewrite(data, lambda link: None)


ELSEWHERE = '<base href="https://example.org/d/">'


@pytest.mark.parametrize("written", ["a", "/a", "?a", "#a", "", "//example.net/a", f"{E}/a"])
@pytest.mark.parametrize("base", ["http://example.org/d/", "//example.org", "/d/"])
@pytest.mark.parametrize("around", ["{}", '<iframe srcdoc="{}"></iframe>'])
def test_making_links_absolute_moves_none_whatever_the_base(around, base, written):
    page = around.format(f"<base href='{base}'><a href='{{}}'>a</a>")
    in_a_browser = ada_url.join_url(ada_url.join_url(OPTIONS["base_url"], base), written)
    assert rewrite(page.format(written), lambda link: link.url, format="html", **OPTIONS) == page.format(in_a_browser)


def test_the_policy_judges_where_a_link_leads_under_a_base_on_another_site():
    page, policy = f'{ELSEWHERE}<a href="a"><a href="{E}/b">', linksift.Policy(same_site=True)
    cleaned = rewrite(page, lambda link: "about:blank" if link.reason else None, policy=policy, **OPTIONS)
    assert cleaned == page.replace('"a"', '"about:blank"')


def test_a_relative_destination_may_not_take_a_link_to_the_site_of_an_untrusted_base():
    page = f'{ELSEWHERE}<a href="{E}/a">'
    with pytest.raises(ValueError, match=r"would lead to 'https://example\.org/b' .* line 1"):
        rewrite(page, lambda link: "/b", **OPTIONS)
    assert rewrite(page, lambda link: "/b", trust_document_base=True, **OPTIONS) == f'{ELSEWHERE}<a href="/b">'


@pytest.mark.parametrize("options", [OPTIONS, {}])
def test_a_relative_link_may_change_within_the_site_that_it_led_to(options):
    page = f'{ELSEWHERE}<a href="a">'
    assert rewrite(page, lambda link: {"a": "b"}[link.original], **options) == f'{ELSEWHERE}<a href="b">'
