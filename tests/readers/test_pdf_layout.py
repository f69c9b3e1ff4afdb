"""Where a printed URL ends, by the look of the page. The font is Courier, so a letter is 0.6 of its size wide."""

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
