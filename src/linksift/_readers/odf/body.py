"""The body of an OpenDocument. A spreadsheet is streamed by rows; a text or a presentation is held whole."""

from collections.abc import Iterator
from typing import IO

from ..._model import Candidate, Location, label_from
from ..office.fields import with_anchor
from ..office.formulas import MAX_FORMULA, Reference, addresses_in, cell_name, computed_addresses
from ..xml import Element, attribute, discard, events_in, local_name
from .walk import Walk

_WATCHED = [f"{{*}}{name}" for name in ("body", "table", "table-row", "shapes", "master-styles")]
_MAX_DIGITS = 9  # of a count of repeats


def body_candidates(stream: IO[bytes], what: str, walk: Walk) -> Iterator[Candidate]:
    sheet: _Sheet | None = None
    tables, flat_root = 0, None
    for event, element in events_in(stream, what, _WATCHED, ["start", "end"]):
        name, parent = local_name(element), element.getparent()
        if name == "table":
            tables += 1 if event == "start" else -1
            if event == "start" and tables == 1 and parent is not None and local_name(parent) == "spreadsheet":
                sheet = _Sheet(walk, attribute(element, "name"))
            elif sheet and not tables:
                sheet.close()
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

    def __init__(self, walk: Walk, name: str) -> None:
        self._walk, self.place = walk, Location(walk.source, sheet=name)
        self._row = 1
        self._computed: list[Location] = []

    def in_row(self, row: Element) -> Iterator[Candidate]:
        cells, column = {}, 1
        for cell in row:
            cells[column] = cell
            column += _repeats(cell, "number-columns-repeated")
        texts: dict[int, str] = {}

        def value_at(reference: Reference) -> str | None:
            if reference.row == self._row and reference.column in cells and reference.column not in texts:
                texts[reference.column] = _shown(cells[reference.column])
            return texts.get(reference.column) if reference.row == self._row else None

        for column, cell in cells.items():
            formula = attribute(cell, "formula")
            if len(cell) or formula:
                place = self.place._replace(cell=cell_name(column, self._row))
                is_link = "HYPERLINK" in formula.upper()
                found = self._linked(addresses_in(formula, value_at), cell, place) if is_link else []
                yield from found
                for child in cell:
                    if not found or local_name(child) != "p":  # else that is the formula's label
                        yield from self._walk.links(child, place)
        self._row += _repeats(row, "number-rows-repeated")

    def close(self) -> None:
        if self._computed:
            self._walk.warnings.append(computed_addresses(len(self._computed), self._computed[0]))

    def _linked(self, results: Iterator[str | None], cell: Element, place: Location) -> list[Candidate]:
        addresses = list(results)
        if None in addresses:
            self._computed.append(place)
        known = filter(None, (with_anchor(each or "", None) for each in addresses))
        label = label_from(_shown(cell))
        return [Candidate(address, address, place, "link", label) for address in known]


def _shown(cell: Element) -> str:
    return "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterchildren("{*}p"))[:MAX_FORMULA]


def _repeats(element: Element, name: str) -> int:
    count = attribute(element, name)
    return max(int(count), 1) if count.isdecimal() and len(count) <= _MAX_DIGITS else 1
