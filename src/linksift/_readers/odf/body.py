"""The body of an OpenDocument. A spreadsheet is streamed by rows; a text or a presentation is held whole."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import IO

from ..._model import Candidate, Location
from ..shared.formulas import (
    FIRST_CELLS,
    MAX_FORMULA,
    Formulas,
    Reference,
    ValueAt,
    cell_name,
    may_hold_address,
    with_typed,
)
from ..shared.xml import Element, attribute, discard, events_in, local_name, number_in
from .walk import Walk

_WATCHED = [f"{{*}}{name}" for name in ("body", "table", "table-row", "shapes", "master-styles")]
_Texts = dict[tuple[int, int], str]  # by column and row


def body_candidates(stream: IO[bytes], what: str, walk: Walk) -> Iterator[Candidate]:
    sheet: _Sheet | None = None
    first_texts: dict[str, _Texts] = {}
    tables, flat_root = 0, None
    for event, element in events_in(stream, what, _WATCHED, ["start", "end"]):
        name, parent = local_name(element), element.getparent()
        if name == "table":
            tables += 1 if event == "start" else -1
            if event == "start" and tables == 1 and parent is not None and local_name(parent) == "spreadsheet":
                sheet = _Sheet(walk, attribute(element, "name"), first_texts)
            elif sheet and not tables:
                walk.warnings += sheet.formulas.warnings()
                sheet = None
                element.clear()
        elif event == "start":
            continue
        elif sheet and tables == 1:
            yield from sheet.in_row(element) if name == "table-row" else walk.links(element, sheet.place)
            discard(element)
        elif name == "master-styles":
            flat_root = parent
        elif name == "body" and parent is not None and parent.getparent() is None:
            yield from _in_text_or_slides(element, walk)
    if flat_root is not None:
        yield from walk.in_master_pages(flat_root.getroottree().getroot())


def _in_text_or_slides(body: Element, walk: Walk) -> Iterator[Candidate]:
    slides = 0
    for content in body:
        kind = local_name(content)
        if kind == "spreadsheet":
            continue  # its rows have been streamed
        if kind not in ("presentation", "drawing"):
            yield from walk.links(content, Location(walk.source, part="body"))
            continue
        for element in content:
            if local_name(element) == "page":
                slides += 1
                yield from walk.links(element, Location(walk.source, part="slide", slide=slides))
            else:
                yield from walk.links(element, Location(walk.source, part="footer"))


class _Sheet:
    """A row or a cell may stand for a million like it. They are counted, and a link is given at the first."""

    def __init__(self, walk: Walk, name: str, first_texts: dict[str, _Texts]) -> None:
        """`first_texts` has those of the sheets so far, by name, for the formulas that follow."""
        self._walk, self.place = walk, Location(walk.source, sheet=name)
        self._row = 1
        self.formulas = Formulas(walk.options)
        self._first_texts = first_texts
        self._own = first_texts[""] = first_texts[name.lower()] = {}

    def in_row(self, row: Element) -> Iterator[Candidate]:
        cells, column = {}, 1
        for cell in row:
            cells[column] = cell
            column += number_in(attribute(cell, "number-columns-repeated")) or 1
        if len(self._own) < FIRST_CELLS:
            self._own |= {(column, self._row): _shown(cell) for column, cell in cells.items()}
        texts: dict[int, str] = {}

        def value_at(reference: Reference) -> str | None:
            sheet = self._first_texts.get(reference.sheet, {})
            if sheet is not self._own or reference.row != self._row:
                return sheet.get((reference.column, reference.row))
            if reference.column not in texts:  # a cell may be one of several like it
                texts[reference.column] = _shown(cells[starts[max(bisect_right(starts, reference.column) - 1, 0)]])
            return texts[reference.column] if reference.column < end else ""

        starts, end = list(cells), column
        for column, cell in cells.items():
            formula = attribute(cell, "formula")
            if len(cell) or formula:
                place = self.place._replace(cell=cell_name(column, self._row))
                links = (each for child in cell for each in self._walk.links(child, place))
                yield from self._with_formula(formula, cell, value_at, place) if may_hold_address(formula) else links
        self._row += number_in(attribute(row, "number-rows-repeated")) or 1

    def _with_formula(self, formula: str, cell: Element, value_at: ValueAt, place: Location) -> Iterator[Candidate]:
        text, is_calculated = _shown(cell), len(cell) or attribute(cell, "value-type")
        found = list(self.formulas.links(formula, text if is_calculated else None, value_at, place))
        typed = (each for child in cell.iterchildren("{*}p") for each in self._walk.links(child, place))
        yield from with_typed(found, typed, text)
        yield from (each for child in cell if local_name(child) != "p" for each in self._walk.links(child, place))


def _shown(cell: Element) -> str:
    return "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterchildren("{*}p"))[:MAX_FORMULA]
