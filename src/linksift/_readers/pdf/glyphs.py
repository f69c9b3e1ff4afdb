"""Where a character of a page stands and how it looks, by PDFium. Asking is slow, so only line ends are asked about."""

from ctypes import byref, c_double, c_uint, c_void_p, cast, create_string_buffer
from math import atan2, degrees, hypot
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

Box = tuple[float, float, float, float]  # left, bottom, right, top
Ligatures = dict[tuple[str, int], str]  # their letters, by font and code

_MAX_FONT_NAME = 128  # ISO 32000-1, annex C
_SUBSET_TAG = len("ABCDEF+")
_MAX_SKEW = 5  # degrees
_MIN_SLANT = 0.05  # about 3 degrees


class Glyph(NamedTuple):
    """In points, along and across the direction of writing, so that turned text measures like any other."""

    start: float
    end: float
    baseline: float  # grows upwards
    room_after: float  # to the edge of the paper
    height_on_page: float  # 0 at the foot of the paper, 1 at its head
    font: str
    size: float
    colour: tuple[int, ...]
    turn: int  # see `turn_of`


def glyph_at(characters: Any, index: int, paper: Box) -> Glyph | None:
    """None for a character that PDFium made up, such as a line end."""
    matrix, x, y = pdfium.FS_MATRIX(), c_double(), c_double()
    if drawing_of(characters, index) is None or not pdfium.FPDFText_GetMatrix(characters, index, byref(matrix)):
        return None
    left, bottom, right, top = box = characters.get_charbox(index, loose=True)
    pdfium.FPDFText_GetCharOrigin(characters, index, byref(x), byref(y))
    scale = hypot(matrix.a, matrix.b)
    size = pdfium.FPDFText_GetFontSize(characters, index) * scale
    if not size:
        return None
    if size < 0:  # which turns the text round
        size, scale = -size, -scale
    cosine, sine = float(matrix.a) / scale, float(matrix.b) / scale

    start, baseline = x.value * cosine + y.value * sine, y.value * cosine - x.value * sine
    end = _reach(box, cosine, sine)
    if abs(cosine * sine) > _MIN_SLANT:  # the upright box around a slanting letter is too wide, but has its centre
        end = (left + right) * cosine + (bottom + top) * sine - start
    foot, head = -_reach(paper, sine, -cosine), _reach(paper, -sine, cosine)
    return Glyph(
        start=start,
        end=end,
        baseline=baseline,
        room_after=_reach(paper, cosine, sine) - end,
        height_on_page=(baseline - foot) / (head - foot or 1),
        font=font_of(characters, index),
        size=size,
        colour=_colour(characters, index),
        turn=turn_of(characters, index),
    )


def turn_of(characters: Any, index: int) -> int:
    """In quarters, from 0 to 3. A slanting line counts as upright, since PDFium reads it well."""
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(characters, index, byref(matrix))
    angle = degrees(atan2(matrix.b, matrix.a)) + (180 if pdfium.FPDFText_GetFontSize(characters, index) < 0 else 0)
    quarters = round(angle / 90)
    return quarters % 4 if abs(angle - 90 * quarters) <= _MAX_SKEW else 0


def drawing_of(characters: Any, index: int) -> int | None:
    """What tells apart the text objects, of which each is one instruction to draw."""
    return address_of(pdfium.FPDFText_GetTextObject(characters, index))


def address_of(drawing: Any) -> int | None:
    return cast(drawing, c_void_p).value


def _reach(box: Box, x: float, y: float) -> float:
    """How far its farthest corner lies in the direction (x, y)."""
    left, bottom, right, top = box
    return max(left * x, right * x) + max(bottom * y, top * y)


def font_of(characters: Any, index: int) -> str:
    buffer = create_string_buffer(_MAX_FONT_NAME)
    pdfium.FPDFText_GetFontInfo(characters, index, buffer, len(buffer), None)
    return without_subset_tag(buffer.value.decode("latin-1"))


def without_subset_tag(name: str) -> str:
    return name[_SUBSET_TAG:] if name[:_SUBSET_TAG].endswith("+") else name


def _colour(characters: Any, index: int) -> tuple[int, ...]:
    red, green, blue, opacity = c_uint(), c_uint(), c_uint(), c_uint()
    pdfium.FPDFText_GetFillColor(characters, index, byref(red), byref(green), byref(blue), byref(opacity))
    return red.value, green.value, blue.value
