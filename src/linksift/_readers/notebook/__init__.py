"""A Jupyter notebook's Markdown cells and outputs, with every destination at its place in the JSON as saved."""

from collections.abc import Iterable, Iterator

from ..._errors import DocumentError
from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import Candidate, Location, Notice, Reading
from ..._options import Options
from ..._positions import Locator, Splice
from ..._prose import prose_candidates
from ..html.elements import Tree
from ..html.visible import written_links
from .cells import NotebookCell, cells_of
from .markdown_cells import locating, read_markdown

_RICHEST_FIRST = ("html", "markdown", "text")  # an output says the same in each


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    notebook = _Notebook(text, document, options, warnings)
    try:
        cells = cells_of(text)
    except DocumentError as error:  # a merge conflict, say
        warnings.append(Notice("damaged", f"{error}. It was read as text", Location(document.source)))
        return Reading(prose_candidates(text, notebook.locator.locate, options), warnings, encoding)
    return Reading((found for cell in cells for found in notebook.in_cell(cell)), warnings, encoding)


class _Notebook:
    def __init__(self, text: str, document: Document, options: Options, warnings: list[Notice]) -> None:
        self._text, self._document, self._options, self._warnings = text, document, options, warnings
        self.locator = Locator(text, document.source)

    def in_cell(self, cell: NotebookCell) -> list[Candidate]:
        found: list[Candidate] = []
        if cell.kind != "code" or self._options.unlinked:
            kind = "markdown" if cell.kind in ("markdown", "heading") else "text"
            found += self._links(cell.source, kind, cell.number)
        for output in cell.outputs:
            traceback = output.pop("traceback", Splice())
            found += self._links(traceback, "text", cell.number)
            kind = min(output, key=_RICHEST_FIRST.index, default="")
            if kind and output[kind].text() not in traceback.text():  # which mostly repeats the error's message
                found += self._links(output[kind], kind, cell.number)
        return sorted(self._as_saved(found), key=Candidate.offset)

    def _links(self, piece: Splice, kind: str, number: int) -> Iterator[Candidate]:
        source, locate = piece.text(), locating(piece, self.locator, number)
        if kind == "markdown":
            reading = read_markdown(piece, self._text, locate, self._document, self._options)
            yield from reading.candidates
            self._warnings += reading.warnings
        elif kind == "html":
            yield from Tree(source, self._document.source, self._options).links(locate)
            yield from written_links(source, self._options, locate)
        else:
            yield from prose_candidates(source, locate, self._options)

    def _as_saved(self, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        for found in candidates:
            if found.location.start is not None:
                found.original = self._text[found.location.start : found.location.end]
            yield found
