"""What OCR read, as the text of a PDF's page, so that wrapped URLs are joined by the same rules."""

from bisect import bisect_right

from PIL import Image

from ..._input.pace import PageClock
from ..._model import Candidate, Location
from ..._options import Options
from ..pdf.glyphs import Glyph
from ..pdf.joining import NextPage
from ..pdf.pages import links_of_page
from ..pdf.pagetext import PageText
from .lines import Line, lines_in

_PAPER_WIDTH = 600  # points; a picture does not say how large it is
_FONT_SIZE = 0.8  # of the height of a line's outline
_SAME_SIZE = 1.5  # the outlines of one paragraph differ by up to this factor


def scanned(pixels: Image.Image, clock: PageClock) -> PageText:
    return ScanText(*lines_in(pixels, clock))


def links_in_scan(page: PageText, next_page: NextPage, place: Location, options: Options) -> list[Candidate]:
    found = links_of_page(page, next_page, [], place, options)
    for candidate in found:
        candidate.flags |= {"ocr"}
    return found


class ScanText(PageText):
    """A line's letters are taken to be equally wide. Nothing is known of fonts and colours."""

    def __init__(self, lines: list[Line], paper: Line) -> None:
        self._lines, self._paper = lines, paper
        self._starts: list[int] = []
        self._heights: list[float] = []
        text, height = "", 0.0
        for before, line in zip([None, *lines], lines, strict=False):
            if before:
                text += " " if abs(line.middle - before.middle) < min(line.height, before.height) / 2 else "\n"
            if not height / _SAME_SIZE < line.height < height * _SAME_SIZE:
                height = line.height
            self._starts.append(len(text))
            self._heights.append(height)
            text += line.text
        super().__init__(text)

    def glyph(self, index: int) -> Glyph | None:
        number = bisect_right(self._starts, index) - 1
        if number < 0 or (at := index - self._starts[number]) >= len(self._lines[number].text):
            return None
        line, paper = self._lines[number], self._paper
        scale, width = _PAPER_WIDTH / (paper.right - paper.left), (line.right - line.left) / len(line.text)
        start, above_foot = line.left + at * width, paper.bottom - line.middle
        return Glyph(
            start=start * scale,
            end=(start + width) * scale,
            baseline=above_foot * scale,
            room_after=(paper.right - start - width) * scale,
            height_on_page=above_foot / paper.height,
            font="",
            size=self._heights[number] * _FONT_SIZE * scale,
            colour=(0, 0, 0),
            turn=0,
        )
