"""A notebook's Markdown cells alone, which is what `check` reads."""

from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import Candidate, Outline, Reading
from ..._options import Options
from ..._positions import Locate, Locator, Splice
from ..markdown.parsing import Parse
from ..markdown.reading import read_parsed
from .cells import cells_of


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    locator = Locator(text, document.source)
    found: list[Candidate] = []
    outline = Outline(text)
    for cell in cells_of(text):
        if cell.kind == "markdown":
            reading = read_markdown(cell.source, text, locating(cell.source, locator, cell.number), document, options)
            found += reading.candidates
            warnings += reading.warnings
            outline.extend(reading.outline())  # at once, so that the cell's parsed HTML can go
    return Reading(found, warnings, encoding, outline=lambda: outline)


def read_markdown(piece: Splice, text: str, locate: Locate, document: Document, options: Options) -> Reading:
    return read_parsed(Parse(piece.text(), document.dialect or "notebook", text, locate), options)


def locating(piece: Splice, locator: Locator, cell: int) -> Locate:
    return piece.locating(lambda start, end: locator.locate(start, end)._replace(cell=str(cell)))
