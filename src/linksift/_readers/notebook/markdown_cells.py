"""A notebook's Markdown cells alone, which is what an audit reads."""

from functools import partial

from ..._model import Location, Outline, Reading
from ..._options import Options
from ..._pipeline.decoding import decode
from ..._pipeline.document import Document
from ..._positions import Locate, Locator, Splice
from ..markdown.parsing import Parse
from ..markdown.reading import read_parsed
from .cells import cells_of


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    locator = Locator(text, document.source)
    cells = [
        read_markdown(cell.source, text, locating(cell.source, locator, cell.number), document, options)
        for cell in cells_of(text)
        if cell.kind == "markdown"
    ]
    found = [candidate for cell in cells for candidate in cell.candidates]
    warnings += [each for cell in cells for each in cell.warnings]
    return Reading(found, warnings, encoding, outline=partial(_outline_of, cells, text))


def read_markdown(piece: Splice, text: str, locate: Locate, document: Document, options: Options) -> Reading:
    return read_parsed(Parse(piece.text(), document.dialect or "github", text, locate), document.source, options)


def locating(piece: Splice, locator: Locator, cell: int) -> Locate:
    def locate(start: int, end: int) -> Location:
        return locator.locate(*piece.source_span(start, end))._replace(cell=str(cell))

    return locate


def _outline_of(cells: list[Reading], text: str) -> Outline:
    whole = Outline(text)
    for cell in cells:
        whole.extend(cell.outline())
    return whole
