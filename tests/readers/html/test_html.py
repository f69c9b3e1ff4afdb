import pytest
from builders import everything, marked, spans

from linksift import LimitError, Limits, extract
from linksift._readers.html.parsing import parse_page, roots_of

BASE = "https://example.com/"

LINKS = [
    "<a href=\"⟦x⟧\">x</a><A\r\nHREF = '⟦x⟧'><area href=⟦y⟧><a/href=⟦z⟧>",
    '<a data-href="x" title="href=y" href="⟦?a&amp;b⟧" href="second"><a href="⟦⟧"><a name=n>',
    "<!-- <a href=x> --><script>'<a href=x>'</script><textarea><a href=x></textarea><template><a href=x></template>",
    '<p title="<a href=x>"><b <a href=x><a href="⟦x?<a href=y>⟧">',
    "<p><a href=⟦x⟧>cloned<p>into<p>three</a>",
    "<table><tr><td><a href=⟦x⟧>in</a></td></tr><a href=⟦y⟧>pushed out</a></table>",
    '<svg><a href="⟦x⟧"/><a xlink:href="⟦y⟧"/></svg><a xlink:href="no">',
    "<body><noscript><a href=⟦x⟧></a></noscript><img src=x> https://example.com/ <a href='cut",
]
RESOURCES = [
    '<img src="⟦a.png⟧" srcset="⟦/w_1,h_2/b.png⟧ 1x,⟦c.png⟧, ⟦d&amp;e.png⟧ 2x"><img src="">',
    '<link rel=stylesheet href=⟦a.css⟧><script src=⟦a.js⟧></script><iframe src="⟦f⟧"></iframe>',
    "<video poster=⟦p⟧ src=⟦v⟧><source src=⟦s⟧><track src=⟦t⟧></video><object data=⟦o⟧></object><form action=⟦go⟧>",
    """<meta http-equiv=Refresh content="0; URL='⟦next⟧'">""",
    '<meta name=x content="0; url=no"><meta http-equiv=refresh content=5>',
]
UNLINKED = [
    "<p>See ⟦https://example.com/?a&amp;b⟧.</p><p>⟦www.example.com/<wbr>long⟧</p>next &lt;⟦https://example.com/c⟧&gt;",
    "<a href=⟦x⟧>https://example.com/label</a><script>'https://example.com'</script><!-- https://example.com -->",
    "<style>a{b:url(https://example.com)}</style><p title='https://example.com'><template>https://example.com",
]


@pytest.mark.parametrize(
    ("sample", "options"),
    [(each, {}) for each in LINKS]
    + [(each, {"resources": True}) for each in RESOURCES]
    + [(each, {"unlinked": True}) for each in UNLINKED],
)
def test_finds_the_marked_destinations(sample, options):
    page, expected = marked(sample)
    assert spans(extract(page, format="html", **options)) == expected


def test_entities_in_attributes_follow_the_browser():
    page = '<a href=" /a?x=1&amp;y=2&copy=3&#47;\n">'
    assert extract(page, base_url=BASE).urls == ["https://example.com/a?x=1&y=2&copy=3/"]


def test_kinds_of_resources():
    found = extract("<img src=a alt=A><link rel=Icon href=b><a href=c>", resources=True).relative
    assert [(each.kind, each.text, each.rel) for each in found] == [
        ("image", "A", set()),
        ("resource", "", {"icon"}),
        ("link", "", set()),
    ]


@pytest.mark.parametrize(
    ("page", "label"),
    [
        ("<a href=x> two\n <b>words</b> </a>", "two words"),
        ("<a href=x title=T><img alt=''><img alt=Logo></a>", "Logo"),
        ("<a href=x title=T aria-label=Close></a>", "Close"),
        ("<a href=x><svg><style>.a{fill:red}</style></svg>Home</a>", "Home"),
        ("<a href=x><textarea><a href=y></textarea></a>", "<a href=y>"),
        ("<a href=x>" + "y" * 2000, "y" * 1000),
    ],
)
def test_the_label(page, label):
    assert extract(page).relative[0].text == label


def test_a_frame_may_declare_a_base_of_its_own():
    frames = (f'<iframe srcdoc="<base href={base}><a href=a>"></iframe>' for base in ("two/", "//example.org/"))
    result = extract(f"<base href=/one/>{''.join(frames)}<a href=a>", format="html", base_url=BASE, resources=True)
    assert [each.url for each in result.occurrences] == [f"{BASE}one/two/a", f"{BASE}one/a", f"{BASE}one/a"]
    assert [each.code for each in result.warnings] == ["untrusted-base"]


def test_only_the_first_html_base_counts():
    page = "<svg><base href='/svg/'/></svg><base target=x><base href=/one/><base href=/two/><a href=a>"
    assert extract(page, format="html", base_url=BASE).urls == ["https://example.com/one/a"]


@pytest.mark.parametrize(
    ("head", "codec", "options", "expected"),
    [
        ("<meta charset=iso-8859-1>", "cp1252", {}, "%E2%82%AC?%80"),
        ("<!-- <meta charset=koi8-r> -->" + " " * 2000 + "<meta charset=gb2312>", "gb18030", {}, "%E2%82%AC?%A2%E3"),
        ('<meta http-equiv=Content-Type content="text/html; charset=iso-8859-15">', "latin9", {}, "%E2%82%AC?%A4"),
        ("<meta charset=utf-8>", "cp1252", {"content_type": "text/html; charset=latin1"}, "%E2%82%AC?%80"),
        ('<meta name=about content="charset=koi8-r"><meta charset=utf-16>', "utf-8", {}, "%E2%82%AC?%E2%82%AC"),
        ("<meta charset=koi8-r>", "utf-8-sig", {}, "%E2%82%AC?%E2%82%AC"),
    ],
)
def test_decodes_and_encodes_queries_like_a_browser(head, codec, options, expected):
    page = f'{head}<a href="€?€">'.encode(codec)
    assert extract(page, format="html", base_url=BASE, **options).urls == [BASE + expected]


COSTLY = {
    "deep nesting": "<div>" * 100_000,
    "nesting that end tags do not undo": "<span><div></span>" * 20_000,
    "unclosed formatting": "<p>" + "".join(f"<b a={n}>" for n in range(1000)) + "<p>x" * 1300,
    "a long anchor in every paragraph": '<p><a href="' + ">" * 60_000 + '">' + "<p>x" * 9000,
    "stray end tags": "<span>" * 9000 + "</x>" * 100_000,
    "many attributes": "<p " + " ".join(f'a{n}=">"' for n in range(100_000)) + ">",
    "attributes added to the body": "".join(f"<body a{n}=1>" for n in range(9000)),
    "text in nested anchors": "<svg>" + "<a href=x>" * 4000 + "y " * 200_000,
    "elements in nested anchors": "<a href=x><object>" * 4000 + "<i></i>" * 50_000,
}
SLOPPY = {
    "cells": "<table>" + "<tr><td><font size=1>x<td><b>y" * 6000,
    "paths": "<svg>" + "<path/>" * 30_000 + "</svg>",
    "options": "<select>" + "<option>x" * 30_000 + "</select>",
    "items": "<ul>" + "<li><span>x" * 15_000,
    "paragraphs": "<p><font color=red>x" * 15_000,
    "headings": "<h1>a<h2>b" * 8000,
    "bases": "<svg>" + "<g>" * 3000 + "<base href=x />" * 9000 + "</svg>",
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_page_that_would_take_quadratic_work_is_refused(name):
    with pytest.raises(LimitError, match="max_depth"):
        extract(COSTLY[name], format="html")


@pytest.mark.parametrize("name", SLOPPY)
def test_a_large_sloppy_page_is_read(name):
    assert [found.url for found in everything(extract(SLOPPY[name] + "<a href=end>", format="html"))] == ["end"]


def test_a_long_table_passes_the_guard_and_hides_nothing_from_it():
    rows = '<tr><td class="a"><a href="https://example.com/">a</a></td><td><b>b</td></tr>' * 20
    limits = Limits(max_depth=50)
    assert len(extract(f"<table>{rows * 100}", format="html", limits=limits).occurrences) == 2000
    with pytest.raises(LimitError, match="nested too deeply"):
        extract(f"<table>{rows}<tr><td>{'<div>' * 60}{rows}", format="html", limits=limits)


def test_a_shadow_root_declared_in_svg_is_an_ordinary_element():
    page = "<svg><template shadowrootmode=open><a href='https://example.com/'>"
    assert extract(page, format="html").urls == ["https://example.com/"]
    nested = "<svg><template shadowrootmode=open><desc><template shadowrootmode=open>" * 5
    assert len(roots_of(parse_page(nested))) == 1 + 5
