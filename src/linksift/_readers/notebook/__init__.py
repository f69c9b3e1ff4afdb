"""A Jupyter notebook's Markdown cells and outputs, with every destination at its place in the JSON as saved."""

from collections.abc import Iterator

from ..._errors import DocumentError
from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import Candidate, Location, Notice, Reading
from ..._options import Options
from ..._positions import Locator, Splice, as_written
from ..._prose import mentions_in_source, prose_candidates
from ..html.elements import Tree
from ..html.visible import written_links
from .cells import NotebookCell, cells_of
from .markdown_cells import locating, read_markdown

_RICHEST_FIRST = ("html", "markdown", "text")  # an output says the same in each


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    locator = Locator(text, document.source)
    try:
        cells = cells_of(text)
    except DocumentError as error:  # a merge conflict, say
        warnings.append(Notice("damaged", f"{error}. It was read as text", Location(document.source)))
        return Reading(prose_candidates(text, locator.locate, options), warnings, encoding)

    def links(cell: NotebookCell) -> Iterator[Candidate]:
        for kind, piece in _pieces_of(cell, options):
            source, locate = piece.text(), locating(piece, locator, cell.number)
            if kind == "markdown":
                reading = read_markdown(piece, text, locate, document, options)
                yield from reading.candidates
                warnings.extend(reading.warnings)
            elif kind == "html":
                yield from Tree(source, options).links(locate)
                yield from written_links(source, options, locate)
            else:
                yield from prose_candidates(source, locate, options)

    found = (each for cell in cells for each in sorted(as_written(links(cell), text), key=Candidate.offset))
    return Reading(found, warnings, encoding, in_source=mentions_in_source(text, locator.locate, options))


def _pieces_of(cell: NotebookCell, options: Options) -> Iterator[tuple[str, Splice]]:
    """The texts that are read, each with its kind."""
    if cell.kind != "code" or options.unlinked:
        yield "markdown" if cell.kind in ("markdown", "heading") else "text", cell.source
    for output in cell.outputs.values():
        traceback = output.pop("traceback", Splice())
        yield "text", traceback
        kind = min(output, key=_RICHEST_FIRST.index, default="")
        if kind and output[kind].text() not in traceback.text():  # which mostly repeats the error's message
            yield kind, output[kind]
