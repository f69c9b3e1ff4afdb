"""Where a printed URL ends, by the look of the page. The font is Courier, so a letter is 0.6 of its size wide."""

import math
from urllib.parse import unquote

import pytest
from builders import E, pdf, pdf_link

from linksift import extract

BLUE, RED = "0 0 1", "1 0 0"
PROSE = "the harbour board met on Monday to hear the yearly report"  # ends at 414 from 72


def drawn(text, x=72, y=700, size=10, colour="0 0 0"):
    return f"BT {colour} rg /F {size} Tf {x} {y} Td ({text}) Tj ET ".encode()


def after(text):
    return 72 + 6 * len(text)


def found_in(*pages, **options):
    found = extract(pdf(*pages), **options).occurrences
    return [(each.url.removeprefix(E), *sorted(each.flags)) for each in found]


def hyphenated(url, rest):
    return drawn(url) + drawn("-", after(url)) + drawn(rest, y=688)


def test_a_hyphen_that_is_drawn_by_itself_was_added():
    assert found_in(hyphenated(f"{E}/a-b/down", "loads/c")) == [("/a-b/downloads/c", "joined")]


def test_a_hyphen_that_is_drawn_with_its_word_is_real():
    assert found_in(drawn(f"{E}/a-b/down-") + drawn("loads/c", y=688)) == [("/a-b/down-loads/c", "joined")]


def test_a_hyphen_is_kept_on_a_page_where_each_is_drawn_by_itself():
    word = drawn("well", y=712) + drawn("-", after("well"), 712) + drawn("known", after("well-"), 712)
    assert found_in(word + hyphenated(f"{E}/down", "loads/c")) == [("/down-loads/c", "joined")]


@pytest.mark.parametrize("look", [{"y": 60}, {"y": 688, "size": 7}, {"y": 688, "colour": RED}])
def test_text_far_away_or_of_another_look_is_not_the_rest(look):
    assert found_in(drawn(f"{E}/a/") + drawn("example.org", **look)) == [("/a/",)]


def test_the_colour_of_a_link_carries_it_on_in_mid_word():
    page = drawn(f"{E}/fi", colour=BLUE) + drawn("nal", y=688, colour=BLUE) + drawn(" is out", after("nal"), 688)
    assert found_in(page) == [("/final", "joined")]


@pytest.mark.parametrize("below", ["Contact", "the other pages"])
def test_the_next_entry_of_a_list_of_links_is_not_the_rest(below):
    assert found_in(drawn(f"{E}/a", colour=BLUE) + drawn(below, y=688, colour=BLUE)) == [("/a",)]


def test_a_url_that_fills_its_line_goes_on_or_is_flagged():
    path = "/" + "a" * (len(PROSE) - len(E) - 1)
    full = drawn(PROSE, y=712) + drawn(E + path)
    assert found_in(full + drawn("bc", y=688)) == [(f"{path}bc", "joined")]
    assert found_in(full + drawn("bc has more", y=688)) == [(path, "maybe-cut")]
    assert found_in(full + drawn("Then we left", y=688)) == [(path,)]
    assert found_in(full + drawn("bc", y=688), join_lines=False) == [(path, "maybe-cut")]


def test_a_space_without_width_is_no_space():
    page = b"BT /F 10 Tf 72 700 Td [(See https:// ) 600 (example ) 600 (.com/ ) 600 (a and more)] TJ ET"
    assert found_in(page) == [("/a",)]


def test_a_raised_footnote_mark_is_not_part_of_the_url():
    assert found_in(drawn(f"{E}/a1") + drawn("23", after(f"{E}/a1"), 702, size=7)) == [("/a1",)]


def test_a_tracked_change_parts_the_old_url_from_the_new():
    old = f"{E}/old.pdf"
    assert found_in(drawn(old, colour=RED) + drawn(f"{E}/new", after(old), colour=BLUE)) == [("/old.pdf",), ("/new",)]


def test_a_url_goes_on_overleaf_past_the_footer_and_the_header():
    first = drawn(PROSE, y=84) + drawn(f"See {E}/a/", y=72) + drawn("7", 300, 30)
    header = drawn("example.org", y=780)
    (found,) = extract(pdf(first, header + drawn("b/c.html. It", y=720) + drawn(PROSE, y=708))).occurrences
    assert (found.url, found.original, found.location.page) == (f"{E}/a/b/c.html", f"{E}/a/\nb/c.html", 1)
    assert found_in(first, header + drawn("Then we", y=720) + drawn(PROSE, y=708)) == [("/a/",)]


def test_the_url_in_a_footer_does_not_go_on_overleaf():
    assert found_in(drawn(PROSE, y=100) + drawn(f"{E}/a/", y=30), drawn("b/c.html")) == [("/a/",)]


def test_a_link_under_a_watermark_counts_once_and_keeps_its_label():
    page = drawn("DRAFT", 20, 700, size=150) + drawn(f"{E}/a", 20, 780) + drawn("the tides", 20, 766)
    found = extract(pdf((page, [pdf_link(f"{E}/a", 0, 0, 21), pdf_link(f"{E}/b", 1, 0, 9)]))).occurrences
    assert [(each.url, each.text) for each in found] == [(f"{E}/a", f"{E}/a"), (f"{E}/b", "the tides")]


def turned(degrees, step, lines=("Minutes of it", f"See {E}/a/", "b/c.html now")):
    """Drawn `step` letters at a time, and without the spaces."""
    cosine, sine = round(math.cos(math.radians(degrees)), 4), round(math.sin(math.radians(degrees)), 4)
    page = f"{cosine} {sine} {-sine} {cosine} 300 400 cm ".encode()
    for row, line in enumerate(lines):
        pieces = ((at, line[at : at + step]) for at in range(0, len(line), step))
        page += b"".join(drawn(text, 6 * at, -12 * row) for at, text in pieces if text != " ")
    return page


@pytest.mark.parametrize("angle", [0, 30, 90, 135, 180, 270])
@pytest.mark.parametrize("step", [1, 3, 99])
def test_a_line_is_read_at_every_turn_of_itself_and_of_its_page(angle, step):
    upright = b"".join(drawn(PROSE, y=780 - 12 * row) for row in range(6))
    for degrees in (0, 90, 180, 270):
        data = pdf(upright + turned(angle, step)).replace(b"/Annots []", b"/Rotate %d" % degrees)
        assert extract(data).urls == [f"{E}/a/b/c.html"], degrees


def test_a_turned_link_has_its_label():
    link = f"<< /Subtype /Link /Rect [290 447 303 478] /A << /S /URI /URI ({E}/x) >> >>"
    assert [each.text for each in extract(pdf((turned(90, 1, ["See the tides. Now"]), [link]))).links] == ["tides"]


def in_font(differences, *lines):
    font = f"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding << /Differences [{differences}] >> >>"
    page = b"".join(drawn(line, y=700 - 40 * row) for row, line in enumerate(lines)).replace(b"/F ", b"/G ")
    data = pdf(page, objects=[font]).replace(b"/F 3 0 R", b"/G 4 0 R")
    return [(unquote(each.url).removeprefix(E), *each.flags) for each in extract(data).occurrences]


def test_a_ligature_is_spelled_by_its_name_and_an_unknown_one_is_flagged():
    lines = r"h\001ps://example.com/o\036ce", rf"{E}/pro\037le"
    assert in_font("1 /t_t.liga 30 /f_f_i /g17", *lines) == [("/office",), ("/pro", "maybe-cut")]


@pytest.mark.parametrize(
    ("shown", "path"),
    [
        (f"CBA {E}/a/b CBA CBA CBA CBA CBA CBA CBA CBA", "/a/b"),
        (f"CBA /{E}/a CBA", "/a/"),
        (f"CBA {E}/a/ CBA", "/a/"),
        (f"CBA CB_A/{E}/a CBA", "/a/A_BC"),
        (f"CBA 2026/BA/{E} CBA", "/AB/2026"),
        (f"CBA {E}/BA/map CBA", "/AB/map"),
        (f".({E}/a) CBA", "/a"),
        (f"{E}/a-B CBA", "/a"),
        (f"see {E}/a-BA now", "/a-AB"),
    ],
)
def test_a_url_is_read_in_its_own_order_in_a_line_that_runs_to_the_left(shown, path):
    """Capitals stand for Hebrew, and `shown` is what the eye sees from left to right."""
    hebrew = str.maketrans("ABC", "\u05d0\u05d1\u05d2")
    assert in_font("65 /uni05D0 /uni05D1 /uni05D2", shown) == [(path.translate(hebrew),)]


@pytest.mark.parametrize(("entry", "x"), [("3M: Storage", 90), ("7-Eleven. Shops", 90), ("w3c, Standards", 72)])
def test_the_next_entry_of_a_bibliography_is_not_the_rest(entry, x):
    assert found_in(drawn(f"{E}/a1.", 90) + drawn(entry, x, 688)) == [("/a1",)]


def test_the_sign_of_a_comment_is_not_the_rest():
    assert found_in(drawn(f"{E}/a.bin") + drawn("# Change this", y=688)) == [("/a.bin",)]
