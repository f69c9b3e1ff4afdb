"""Scope, context and resources of a page."""

import pickle

import pytest
from builders import FIXTURES, E, everything, marked, spans

import linksift
from linksift import Limits, Policy, extract

PAGE = """<!doctype html><title>Harbour</title>
<nav><a href="/home">Home</a></nav>
<article><h1>Tides</h1><script>var hidden;</script>
<p>Read the <a href="/tables" class="more" download><b>tide</b> tables</a> first, or www.example.com/typed.</p>
<div role="complementary"><img src="/chart.png"> <a href="/ad">Ad</a></div></article>
<p><a href="/last">Last</a>"""


def paths(page=PAGE, **options):
    return [url.partition(".com")[2] for url in extract(page, base_url=E, **options).urls]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"select": "article"}, ["/tables", "/ad"]),
        ({"select": "a.more, nav"}, ["/home", "/tables"]),
        ({"skip": "nav, [role=complementary]"}, ["/tables", "/last"]),
        ({"select": "article", "skip": "p", "resources": True, "unlinked": True}, ["/chart.png", "/ad"]),
        ({"select": "article p", "unlinked": True}, ["/tables", "/typed"]),
    ],
)
def test_select_and_skip_keep_exact_places(options, expected):
    assert paths(**options) == expected
    for found in extract(PAGE, base_url=E, **options).occurrences:
        assert PAGE[found.location.start : found.location.end] == found.original


def test_a_selector_without_a_match_is_a_warning_and_other_formats_ignore_it():
    assert [each.code for each in extract(PAGE, select="main").warnings] == ["no-match"]
    assert paths(f'<a href="{E}/a">a</a>', format="markdown", select="main") == ["/a"]


@pytest.mark.parametrize("selector", ["a[", "", "a::text", "//a"])
def test_a_bad_selector_is_an_error(selector):
    with pytest.raises(ValueError, match="skip takes a CSS selector"):
        extract("no page", skip=selector)


def test_a_link_knows_its_element_and_region():
    result = extract(PAGE, base_url=E, context=True, resources=True, unlinked=True)
    assert [(found.element, found.region) for found in result.occurrences] == [
        ("a", "nav"),
        ("a", "main"),
        ("p", "main"),
        ("img", "aside"),
        ("a", "aside"),
        ("a", None),
    ]
    tables = result.occurrences[1]
    assert tables.attributes == {"href": "/tables", "class": "more", "download": ""}
    assert tables.context == "Home Tides Read the tide tables first, or www.example.com/typed. Ad Last"
    assert {tables.attributes} == {pickle.loads(pickle.dumps(result)).occurrences[1].attributes}
    with pytest.raises(TypeError):
        tables.attributes["href"] = "/"


def test_without_context_the_fields_are_none():
    found = extract(PAGE, base_url=E).occurrences[0]
    assert (found.context, found.element, found.attributes, found.region) == (None,) * 4


@pytest.mark.parametrize(
    "kind", ["txt", "md", "html", "pdf", "docx", "odt", "rtf", "eml", "epub", "ipynb", "xlsx", "rss"]
)
def test_every_format_gives_a_context(kind):
    found = linksift.extract_file(FIXTURES / f"links.{kind}", context=True).occurrences
    assert all((each.text or each.url.rpartition("/")[2]) in each.context for each in found)
    assert kind in ("xlsx", "rss") or "The " in found[0].context


@pytest.mark.parametrize("word", ["harbour ", "港"])
def test_a_long_context_is_cut_on_both_sides_and_between_words(word):
    (found,) = extract(f"{word * 500} {E}/a {word * 500}", context=True).occurrences
    before, after = found.context.split(f"{E}/a")
    assert 280 < len(found.context) <= 300
    assert abs(len(before) - len(after)) < 20
    assert (before + after).replace(word.strip(), "").strip() == ""


def test_a_record_never_shows_a_neighbours_secret():
    (record,) = extract(f"{E}/a and https://bob:hunter2@example.org/", context=True).records()
    assert record["context"] == f"{E}/a and https://***@example.org/"


@pytest.mark.parametrize(
    "sample",
    [
        '<div title="a" style="color: red; background: url(&quot;⟦a.png⟧&quot;)"></div>',
        "<style>@import '⟦a.css⟧'; /* url(no) */ b { content: 'url(no)' }</style>",
        "<style>@namespace url(no); b { fill: url(#no); cursor: url( ⟦b.cur⟧ ) }</style>",
        "<style>b { background: image-set('⟦a.png⟧' 1x type('image/png'), url(⟦b.png⟧) 2x) }</style>",
        '<img data-src="⟦a.png⟧" data-srcset="⟦b.png⟧ 1x, ⟦c.png⟧ 2x" data-lazy="true"><table background="⟦d.gif⟧">',
        '<iframe srcdoc="<a href=&quot;⟦a?b&amp;amp;c⟧&quot;>a</a><img src=⟦d.png⟧>"></iframe>',
        f'<meta property="og:image" content="⟦/a.png⟧"><meta name="twitter:url" content="⟦{E}⟧">',
        '<meta property="og:title" content="a/b"><meta property="og:image:width" content="5">',
        '<script type="application/ld+json">{"@context": "https://example.org", "name": "a/b", "logo": "⟦/a.png⟧",'
        ' "offer": "https://schema.org/InStock", "sameAs": ["⟦https:\\/\\/example.com⟧"],}</script>',
        '<!--[if mso]><v:roundrect href="⟦a⟧"><v:fill src="⟦b.png⟧"/></v:roundrect><![endif]--><!-- <img src=no> -->',
    ],
)
def test_resources_are_found_at_their_places(sample):
    page, expected = marked(sample)
    assert spans(extract(page, format="html", resources=True)) == expected
    assert everything(extract(page, format="html")) == []


def test_escapes_in_styles_and_frames_are_undone():
    page = r"""<style>b { background: url(a\)\62 .png) }</style><iframe srcdoc="<a href='c?d&amp;amp;e'>">"""
    assert paths(page, resources=True) == ["/a)b.png", "/c?d&e"]


def test_frames_nest_only_so_deep():
    with pytest.raises(linksift.LimitError, match="max_nesting"):
        extract("""<iframe srcdoc="<iframe srcdoc='a'>">""", resources=True, limits=Limits(max_nesting=1))


def test_a_style_sheet_has_resources():
    css = f"/* {E}/licence */ @font-face {{ font-family: a; src: url(a.woff) }} b {{ background: url({E}/b.png) }}"
    found = extract(css, source="a.css", base_url=E, resources=True).occurrences
    assert [(each.url.removeprefix(E), each.kind) for each in found] == [
        ("/licence", "bare"),
        ("/a.woff", "resource"),
        ("/b.png", "image"),
    ]
    assert paths(css, content_type="text/css") == ["/licence", "/b.png"]


def test_a_declared_shadow_root_is_shown_and_another_template_is_not():
    page = '<main><template shadowrootmode="open"><a href="/a"></a><template><a href="/b"></a></template></template>'
    assert paths(page, select="main") == ["/a"]


def test_xhtml_may_close_any_tag_by_itself():
    page = '<html><head><title/><script src="/s.js"/></head><body><a href="/a">a</a> www.example.com/b</body></html>'
    assert paths(page, source="a.xhtml", resources=True, unlinked=True) == ["/s.js", "/a", "/b"]
    assert paths(f'<?xml version="1.0"?>{page}') == paths(page, content_type="application/xhtml+xml") == ["/a"]


def test_extensions_are_denied_by_the_end_of_the_path():
    text = f"{E}/a.PDF?x {E}/a.tar.gz {E}/a.pdf;jsessionid=1 {E}/a.gz {E}/?a.pdf {E}/a.pdf/ https://example.pdf"
    result = extract(text, policy=Policy(deny_extensions=[".pdf", "TAR.gz"]))
    assert ([each.reason for each in result.rejected], len(result.urls)) == (["extension"] * 3, 4)
    with pytest.raises(ValueError, match="deny_extensions"):
        Policy(deny_extensions=["*.pdf"])


def test_an_error_names_the_base_where_there_is_no_source():
    with pytest.raises(linksift.UnsupportedFormatError, match=f"^{E}/a.png: "):
        extract(b"\x89PNG\r\n\x1a\n", base_url=f"{E}/a.png")


def test_amps_media_are_resources():
    page = '<amp-img src=a srcset="b 2x"></amp-img><amp-video src=c poster=d></amp-video><amp-iframe src=e>'
    found = extract(page, format="html", resources=True).relative
    assert [each.kind for each in found] == ["image", "image", "resource", "image", "resource"]
