"""What the look of a page says about a URL that meets a space or the end of its line.

Every answer is the cautious one for a page without geometry. Distances are in ems: multiples of the font's size.
"""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from .glyphs import Glyph
from .pagetext import LINE_END_HYPHEN, PageText

_MAX_LINE_DISTANCE = 2.9  # ems; 2.4 lines at the usual leading, so that double spacing is still one block
_MAX_INVISIBLE_GAP = 0.08  # ems; the thinnest space that a typesetter uses is twice that
_SIZE_TOLERANCE = 0.06
_MAX_SUPERSCRIPT = 0.85  # of the size of the text
_MAX_MARGIN = 95  # points; the widest default of a word processor is 90
_FOOT_OF_PAGE = 0.25
_NEIGHBOURS = 6  # lines on each side that show where a block of text ends
_MAX_HEADER_LINES = 5
_HYPHENS_TO_SAMPLE = 12
_MIN_SATURATION = 40  # of 255; less is a grey

_LINE = re.compile(rf"[^\s{LINE_END_HYPHEN}](?:[^\r\n{LINE_END_HYPHEN}]*[^\s{LINE_END_HYPHEN}])?")
_HYPHEN_IN_MID_LINE = re.compile(r"(?<=\w)-(?=\w)")
_LETTER = re.compile(r"[^\W_]")
_NEXT_WORD = re.compile(r"[ \t]+[^\w\r\n]{0,3}(\w)")


class Seam(NamedTuple):
    """How the end of one line meets the start of the next."""

    is_apart: bool = False  # another font, size or colour, or far away
    keeps_link_colour: bool = False  # a colour that sets the URL off goes on, for just one word
    is_full: bool = False  # the first line has no room for another letter
    is_only_url: bool = False  # it holds nothing else
    is_outdented: bool = False  # the next begins further left, as a new entry of a bibliography does


class Layout:
    def __init__(self, page: PageText) -> None:
        self.text, self._page = page.text, page

    def seam(self, start: int, end: int, following: "Layout", piece: tuple[int, int]) -> Seam:
        """The URL's last line is `start:end`. `piece` is on the page `following`, which may be this one."""
        last, first = self._letter(end - 1, start), following._letter(piece[0], piece[1] - 1)
        if not last or not first:
            return Seam()
        if not _look_alike(last, first) or (following is self and not _may_follow(last, first)):
            return Seam(is_apart=True)
        keeps_colour = _is_coloured(last) and not following._colour_goes_on(piece[1], last)
        is_only_url = self._lines[self._line_at(start)][0] == start
        own = self._page.glyph(start) if is_only_url and following is self else None
        is_outdented = own is not None and first.start < own.start - own.size
        return Seam(False, keeps_colour, self.is_full(end), is_only_url, is_outdented)

    def is_invisible_space(self, start: int, end: int) -> bool:
        """Some publishers put a space without width wherever a URL may wrap."""
        before, after = self._page.glyph(start - 1), self._page.glyph(end)
        if not before or not after or not _is_same_line(before, after):
            return False
        return abs(after.start - before.end) < _MAX_INVISIBLE_GAP * before.size and _look_alike(before, after)

    def changes_look_at(self, index: int) -> bool:
        before, after = self._page.glyph(index - 1), self._page.glyph(index)
        return bool(before and after and not _look_alike(before, after))

    def shrinks_at(self, index: int) -> bool:
        before, after = self._page.glyph(index - 1), self._page.glyph(index)
        return bool(before and after and after.size < _MAX_SUPERSCRIPT * before.size)

    def is_same_line(self, before: int, after: int) -> bool:
        first, second = self._page.glyph(before), self._page.glyph(after)
        return bool(first and second and _is_same_line(first, second) and abs(second.start - first.end) < first.size)

    def is_added_hyphen(self, index: int) -> bool:
        """InDesign draws a hyphen that it adds by itself. Word draws every hyphen so, which then says nothing."""
        return self._page.is_drawn_alone(index) and self._draws_hyphens_with_words

    def is_full(self, end: int) -> bool:
        """Whether the line that ends at `end` reaches the edge of its block, or the page's margin."""
        number, last = self._line_at(end - 1), self._page.glyph(end - 1)
        if not last:
            return False
        around = self._lines[max(number - _NEIGHBOURS, 0) : number] + self._lines[number + 1 : number + 1 + _NEIGHBOURS]
        ends = [glyph.end for _, stop in around if (glyph := self._page.glyph(stop - 1))]
        if any(other > last.end + last.size for other in ends):
            return False
        return last.room_after < _MAX_MARGIN or any(other > last.end - 2 * last.size for other in ends)

    def ends_body(self, end: int) -> bool:
        """Whether the line that ends at `end` closes a block at the foot of the page, and is no footer."""
        number, last = self._line_at(end - 1), self._page.glyph(end - 1)
        is_low = last is not None and last.height_on_page < _FOOT_OF_PAGE
        return is_low and number > 0 and self._leads_on(number - 1) and not self._leads_on(number)

    def body_starts(self) -> list[tuple[int, bool]]:
        """Where the text may take up from the page before, and whether that line may as well be a header."""
        starts = []
        for number, (start, _) in enumerate(self._lines[:_MAX_HEADER_LINES]):
            is_body = number == len(self._lines) - 1 or self._leads_on(number)
            starts.append((start, not is_body))
            if is_body:
                break
        return starts

    @cached_property
    def _lines(self) -> list[tuple[int, int]]:
        return [line.span() for line in _LINE.finditer(self.text)]

    def _line_at(self, index: int) -> int:
        return max(bisect_right(self._lines, (index, len(self.text))) - 1, 0)

    def _leads_on(self, number: int) -> bool:
        """Whether the next line of the text stands just below this one."""
        if number + 1 >= len(self._lines):
            return False
        last, first = self._page.glyph(self._lines[number][1] - 1), self._page.glyph(self._lines[number + 1][0])
        return bool(last and first and _is_just_below(last, first))

    def _letter(self, index: int, last: int) -> Glyph | None:
        """The first from `index` towards `last`. A sign such as `~` is often borrowed from another font."""
        step = 1 if last > index else -1
        letters = (at for at in range(index, last + step, step) if _LETTER.match(self.text, at))
        return self._page.glyph(next(letters, index))

    def _colour_goes_on(self, position: int, like: Glyph) -> bool:
        """Then it is the colour of a title or of all the text, and not that of one link."""
        word = _NEXT_WORD.match(self.text, position)
        glyph = self._page.glyph(word.start(1)) if word else None
        return glyph is not None and glyph.colour == like.colour

    @cached_property
    def _draws_hyphens_with_words(self) -> bool:
        hyphens = islice(_HYPHEN_IN_MID_LINE.finditer(self.text), _HYPHENS_TO_SAMPLE)
        alone = [self._page.is_drawn_alone(hyphen.start()) for hyphen in hyphens]
        return alone.count(False) > alone.count(True)


def _look_alike(first: Glyph, second: Glyph) -> bool:
    is_same_size = abs(first.size - second.size) <= _SIZE_TOLERANCE * first.size
    return is_same_size and (first.font, first.colour) == (second.font, second.colour)


def _is_coloured(glyph: Glyph) -> bool:
    return max(glyph.colour) - min(glyph.colour) >= _MIN_SATURATION


def _is_same_line(first: Glyph, second: Glyph) -> bool:
    return abs(first.baseline - second.baseline) < first.size / 4


def _is_just_below(last: Glyph, first: Glyph) -> bool:
    return 0 < last.baseline - first.baseline <= _MAX_LINE_DISTANCE * last.size and first.start < last.end


def _may_follow(last: Glyph, first: Glyph) -> bool:
    """On the next line, at the head of the next column, or on the same line where PDFium saw two."""
    heads_next_column = first.start > last.end and last.height_on_page < _FOOT_OF_PAGE < first.height_on_page
    goes_straight_on = _is_same_line(last, first) and abs(first.start - last.end) < 2 * last.size
    return _is_just_below(last, first) or heads_next_column or goes_straight_on
