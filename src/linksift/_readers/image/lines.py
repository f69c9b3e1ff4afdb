"""Grey pixels in, their lines of text out: upright, however the page was scanned, and column by column."""

from cmath import phase, rect
from collections.abc import Callable, Iterator
from math import ceil
from typing import NamedTuple

from PIL import Image

from ..._input.pace import PageClock
from .engine import Outline, outlines_in, text_in

_SURE, _LEGIBLE = 0.9, 0.5  # of the model's confidence
_LINES_TO_SAMPLE = 3
_MIN_LENGTH = 1.5  # heights; a shorter outline does not show which way it runs
_MAX_LENGTH = 200  # heights; the memory for reading a line grows with its square
_MAX_BAND, _MIN_BAND = 2, 2000  # widths of the picture, and pixels
_FAINT = 16  # of 255 greys
_MARGIN = 64  # pixels
_LINE_HEIGHT = 48  # pixels, as the model takes it


class Line(NamedTuple):
    """In pixels, on the page as it would be if it were upright."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def lines_in(pixels: Image.Image, clock: PageClock) -> tuple[list[Line], Line]:
    """The lines in reading order, and the bounds of the paper."""
    outlines = list(_outlines_by_band(pixels, clock))
    direction = _direction_of_writing(pixels, outlines)
    lines = []
    for outline in outlines:
        clock.check()
        text, confidence = _read(pixels, outline, direction)
        if text and confidence >= _LEGIBLE:
            lines.append(_placed(text, outline, direction))
    paper = [complex(x, y) for x in (0, pixels.width) for y in (0, pixels.height)]
    return by_column(lines), _placed("", paper, direction)


def _outlines_by_band(pixels: Image.Image, clock: PageClock) -> Iterator[Outline]:
    """A receipt or the screenshot of a whole web page is searched in bands, or its lines would shrink to nothing."""
    step = max(_MAX_BAND * pixels.width, _MIN_BAND)
    step = ceil(pixels.height / ceil(pixels.height / step))
    overlap = step // 20  # so that a line on the border is whole in the band that has its middle
    for start in range(0, pixels.height, step):
        clock.check()
        top, bottom = max(start - overlap, 0), min(start + step + overlap, pixels.height)
        for outline in _outlines_in_ink(pixels.crop((0, top, pixels.width, bottom))):
            if start <= top + sum(outline).imag / 4 < start + step:
                yield [corner + top * 1j for corner in outline]


def _outlines_in_ink(pixels: Image.Image) -> list[Outline]:
    """Without the empty margins. The model overlooks a small line on a page that is otherwise blank."""
    counts = pixels.histogram()
    paper = counts.index(max(counts))
    ink = pixels.point([abs(grey - paper) > _FAINT for grey in range(len(counts))]).getbbox()
    if not ink:
        return []
    left, top = max(ink[0] - _MARGIN, 0), max(ink[1] - _MARGIN, 0)
    inked = pixels.crop((left, top, min(ink[2] + _MARGIN, pixels.width), min(ink[3] + _MARGIN, pixels.height)))
    return [[corner + complex(left, top) for corner in outline] for outline in outlines_in(inked)]


def _long_side(outline: Outline) -> complex:
    return max(outline[1] - outline[0], outline[2] - outline[1], key=abs)


def _direction_of_writing(pixels: Image.Image, outlines: list[Outline]) -> complex:
    """As a vector of length 1. The outlines show it up to a half turn, and the letters show the rest."""
    # Doubling an angle makes opposite sides agree.
    mean = rect(1, phase(sum(side * side for side in map(_long_side, outlines))) / 2)
    along = [each for each in outlines if abs((side := _long_side(each) / mean).real) > 5 * abs(side.imag)]
    sample = sorted(along, key=lambda each: abs(_long_side(each)))[-_LINES_TO_SAMPLE:]
    if not sample:
        return 1
    side = sum(side if (side / mean).real > 0 else -side for side in map(_long_side, sample))
    direction = side / abs(side)

    def confidence(direction: complex) -> float:
        return sum(text_in(_cut_out(pixels, each, direction))[1] for each in sample) / len(sample)

    upright = confidence(direction)
    return direction if upright >= _SURE or upright >= confidence(-direction) else -direction


def _read(pixels: Image.Image, outline: Outline, direction: complex) -> tuple[str, float]:
    """A line that runs across the others, as in a margin, may run up or down."""
    bounds = _placed("", outline, direction)
    is_across = bounds.height > _MIN_LENGTH * (bounds.right - bounds.left)
    ways = (direction * 1j, direction * -1j) if is_across else (direction,)
    return max((text_in(_cut_out(pixels, outline, way)) for way in ways), key=lambda read: read[1])


def _cut_out(pixels: Image.Image, outline: Outline, direction: complex) -> Image.Image:
    """The corners go round clockwise. The first is that from which the side runs most nearly in `direction`."""
    first = min(range(4), key=lambda at: abs(phase((outline[(at + 1) % 4] - outline[at]) / direction)))
    top_left, top_right, bottom_right, bottom_left = outline[first:] + outline[:first]
    width, height = max(round(abs(top_right - top_left)), 1), max(round(abs(bottom_left - top_left)), 1)
    corners = [part for at in (top_left, bottom_left, bottom_right, top_right) for part in (at.real, at.imag)]
    line = pixels.transform((width, height), Image.Transform.QUAD, corners, Image.Resampling.BICUBIC)
    return line.resize((max(round(min(width / height, _MAX_LENGTH) * _LINE_HEIGHT), 1), _LINE_HEIGHT))


def _placed(text: str, outline: Outline, direction: complex) -> Line:
    upright = [corner / direction for corner in outline]
    xs, ys = [corner.real for corner in upright], [corner.imag for corner in upright]
    return Line(text, min(xs), min(ys), max(xs), max(ys))


def by_column(lines: list[Line]) -> list[Line]:
    """Cuts the page at a gutter if it has one, else at its widest gap between rows, and then each part likewise."""
    ordered: list[Line] = []
    waiting = [lines]
    while waiting:
        block = waiting.pop()
        if parts := _cut(block, _across) or _cut(block, _down):
            waiting += reversed(parts)
        else:
            ordered += sorted(block, key=lambda line: line.left)
    return ordered


def _across(line: Line) -> tuple[float, float]:
    return line.left, line.right


def _down(line: Line) -> tuple[float, float]:
    """Only its core, since the outlines of neighbours overlap."""
    reach = min(line.height, line.right - line.left) / 5
    return line.middle - reach, line.middle + reach


def _cut(block: list[Line], extent: Callable[[Line], tuple[float, float]]) -> tuple[list[Line], list[Line]] | None:
    block = sorted(block, key=extent)
    widest, where, reached = 0.0, 0, None
    for index, (start, end) in enumerate(map(extent, block)):
        if reached is not None and start - reached > widest:
            widest, where = start - reached, index
        reached = end if reached is None else max(reached, end)
    return (block[:where], block[where:]) if where else None
