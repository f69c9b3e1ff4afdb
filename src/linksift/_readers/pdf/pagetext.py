"""Page text by PDFium: its characters, how each is drawn, and which lie under an annotation."""

import os
import re
import sys
import threading
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from .glyphs import Box, Glyph, Ligatures, address_of, drawing_of, font_of, glyph_at, turn_of
from .order import MADE_UP, Letter, has_right_to_left, in_logical_order, spelled, with_turned_lines

LINE_END_HYPHEN = "\ufffe"  # PDFium's spelling of a hyphen and the line end after it
_CODE_OF_LINE_END_HYPHEN = 2  # where PDFium is asked for one character
_IN_ANY_URL = re.compile(r":|\.(?![ .])")  # asking is slow, so not at each end of a sentence
_STAMP_LENGTH = 30
_MIN_SCAN_AREA = 0.8  # of the page
_WHOLE_PAGE = 10_000  # points
_WATERMARK_SCALE = 2.5  # a letter this many times as tall as an annotation is not its label
_MAX_CHARACTERS_IN_ROW = 2000
_MIN_OUTLINED_LETTERS = 20  # fewer shapes are a frame or a rule
_SEGMENTS_OF_LETTER = 20  # one path may draw a whole line of them

# PDFium is not thread-safe, even across documents. Objects are closed under the lock too.
_lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


class PageText:
    """Text without geometry, as pypdf gives it."""

    page: Any = None  # PDFium's, if it could open it

    def __init__(self, text: str, is_picture: bool = False) -> None:
        self.text = text
        self.is_picture = is_picture

    def span_under(self, box: Box) -> tuple[int, int] | None:
        """The characters in `box`; an empty span near it if there are none; None if that is unknown."""
        return None

    def glyph(self, index: int) -> Glyph | None:
        return None

    def is_drawn_alone(self, index: int) -> bool:
        return False

    def is_unknown(self, index: int) -> bool:
        """Whether a glyph stands there of which the file does not say what it is."""
        return False


class _PlacedText(PageText):
    def __init__(self, page: Any, characters: Any, ligatures: Ligatures) -> None:
        count = characters.count_chars()
        text = characters.get_text_range()
        if len(text) != count:  # offsets must be PDFium's indices, and it leaves some characters out of its text
            codes = (pdfium.FPDFText_GetUnicode(characters, index) for index in range(count))
            text = "".join(map(_character_for, codes))
        super().__init__(text, _is_picture(page, text.strip()))
        self.page, self._characters = page, characters
        self._paper: Box = page.get_bbox()
        self._glyphs: dict[int, Glyph | None] = {}
        self._indices: Sequence[int] = range(count)  # PDFium's, for each character of the text
        self._reorder(ligatures)

    def _reorder(self, ligatures: Ligatures) -> None:
        """Most pages need none of it. Afterwards `text` is no longer PDFium's."""
        text, characters = self.text, self._characters
        is_turned = any(turn_of(characters, sign.start()) for sign in _IN_ANY_URL.finditer(text))
        codes = {code for _, code in ligatures}
        unknown = (at for at, each in enumerate(text) if ord(each) in codes and self.is_unknown(at)) if codes else ()
        spellings = {at: found for at in unknown if (found := ligatures.get((font_of(characters, at), ord(text[at]))))}
        if not (is_turned or spellings or has_right_to_left(text)):
            return
        letters = [Letter(each, at) for at, character in enumerate(text) for each in spellings.get(at, character)]
        if is_turned:
            letters = with_turned_lines(letters, self._turned_pieces(letters), self._glyph_at)
        if has_right_to_left(text):
            letters = list(in_logical_order(letters, self._glyph_at))
        self.text, self._indices = spelled(letters), [letter.at for letter in letters]

    def _turned_pieces(self, letters: list[Letter]) -> list[list[Letter]]:
        """In the order in which they are drawn. PDFium sorts them as if they were upright."""
        pieces: dict[int | None, list[Letter]] = {}
        for letter in letters:
            pieces.setdefault(drawing_of(self._characters, letter.at), []).append(letter)
        drawn = (pieces.get(address_of(each.raw)) for each in self.page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]))
        return [piece for piece in drawn if piece and turn_of(self._characters, piece[0].at)]

    def glyph(self, index: int) -> Glyph | None:
        return self._glyph_at(self._own(index))

    def is_drawn_alone(self, index: int) -> bool:
        before, own, after = (drawing_of(self._characters, self._own(at)) for at in (index - 1, index, index + 1))
        return own is not None and own not in (before, after)

    def is_unknown(self, index: int) -> bool:
        is_spelled_out = self._own(index) in (self._own(index - 1), self._own(index + 1))
        return not is_spelled_out and bool(pdfium.FPDFText_HasUnicodeMapError(self._characters, self._own(index)) == 1)

    def _own(self, index: int) -> int:
        return self._indices[index] if 0 <= index < len(self._indices) else MADE_UP

    @cached_property
    def _places(self) -> dict[int, int]:
        return {own: index for index, own in enumerate(self._indices)}

    def _glyph_at(self, own: int) -> Glyph | None:
        if own not in self._glyphs:
            self._glyphs[own] = glyph_at(self._characters, own, self._paper)
        return self._glyphs[own]

    def span_under(self, box: Box) -> tuple[int, int] | None:
        left, bottom, right, top = box
        x, y = (left + right) / 2, (bottom + top) / 2
        # First along the box's own line: beside a short label, the nearest character is on the line above.
        nearest = pdfium.FPDFText_GetCharIndexAtPos(self._characters, x, y, right - left, (top - bottom) / 4)
        if nearest < 0:
            nearest = pdfium.FPDFText_GetCharIndexAtPos(self._characters, x, y, _WHOLE_PAGE, _WHOLE_PAGE)
        if nearest < 0:
            return None
        _, _, height = self._centre(nearest)
        if isinstance(self._indices, list):
            nearest = self._places.get(nearest, 0)
        if height > _WATERMARK_SCALE * (top - bottom):
            nearest = self._under_watermark(box, nearest)
        # The nearest character may be a space, with the label on one side of it or on both.
        inside = [index for step in (-1, +1) if (index := self._last_inside(box, nearest, step)) is not None]
        return (min(*inside, nearest), max(*inside, nearest) + 1) if inside else (nearest, nearest)

    def _under_watermark(self, box: Box, watermark: int) -> int:
        """PDFium finds only the first character at a point. This is another in `box`, if there is one."""
        left, bottom, right, top = box
        first = bisect_left(self._centres, (bottom,))
        row = self._centres[first : min(bisect_left(self._centres, (top,)), first + _MAX_CHARACTERS_IN_ROW)]
        tallest = _WATERMARK_SCALE * (top - bottom)
        return next((index for _, x, height, index in row if left <= x <= right and height <= tallest), watermark)

    @cached_property
    def _centres(self) -> list[tuple[float, float, float, int]]:
        """The y, x, height and index of every character, from the foot of the page up."""
        drawn = (index for index, character in enumerate(self.text) if not character.isspace())
        return sorted((*self._centre(self._indices[index]), index) for index in drawn)

    def _centre(self, own: int) -> tuple[float, float, float]:
        """Its y and x, and the character's height."""
        left, bottom, right, top = self._characters.get_charbox(own, loose=True)
        return (bottom + top) / 2, (left + right) / 2, top - bottom

    def _last_inside(self, box: Box, index: int, step: int) -> int | None:
        left, bottom, right, top = box
        last = None
        while 0 <= index < len(self.text):
            if not self.text[index].isspace():
                y, x, _ = self._centre(self._indices[index])
                if not (left <= x <= right and bottom <= y <= top):
                    break
                last = index
            index += step
        return last


def _character_for(code: int) -> str:
    if code == _CODE_OF_LINE_END_HYPHEN:
        return LINE_END_HYPHEN
    return chr(code) if code <= sys.maxunicode else "\ufffd"


def _is_picture(page: Any, text: str) -> bool:
    """A scan may have been stamped with a page number, and that is not its text."""
    if not text:
        return _draws_more_than_a_frame(page)
    if len(text) > _STAMP_LENGTH:
        return False
    width, height = page.get_size()
    boxes = (image.get_bounds() for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE], max_depth=1))
    return any((right - left) * (top - bottom) > _MIN_SCAN_AREA * width * height for left, bottom, right, top in boxes)


def _draws_more_than_a_frame(page: Any) -> bool:
    """A picture, or text that was turned into outlines. A blank page often has a background or an empty line."""
    shapes = 0
    for drawn in page.get_objects():
        if drawn.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            return True
        if drawn.type == pdfium.FPDF_PAGEOBJ_PATH:
            shapes += 1 + pdfium.FPDFPath_CountSegments(drawn) // _SEGMENTS_OF_LETTER
        if shapes >= _MIN_OUTLINED_LETTERS:
            return True
    return False


@contextmanager
def opened_in_pdfium(data: bytes, password: str | None) -> Iterator[Any]:
    """If PDFium refuses the file, an empty document stands for it."""
    with _lock, _opened(data, password) as document:  # closing it closes its pages
        yield document


def _opened(data: bytes, password: str | None) -> Any:
    for each in dict.fromkeys((password, None)):
        with suppress(pypdfium2.PdfiumError):
            return pypdfium2.PdfDocument(data, password=each)
    return nullcontext(())


class PageTexts:
    """Pages are asked for in order, or one ahead. `ligatures` has those of a page by then."""

    def __init__(self, document: Any, ligatures: Ligatures) -> None:
        self._document, self._ligatures = document, ligatures
        self._loaded: dict[int, _PlacedText | None] = {}

    def of(self, number: int) -> PageText | None:
        if passed := self._loaded.pop(number - 2, None):
            passed.page.close()
        if number not in self._loaded and number <= len(self._document):
            self._loaded[number] = None
            with suppress(pypdfium2.PdfiumError):
                page = self._document[number - 1]
                page.set_rotation(0)  # else PDFium sorts upright text by how the turned page is shown
                self._loaded[number] = _PlacedText(page, page.get_textpage(), self._ligatures)
        return self._loaded.get(number)
