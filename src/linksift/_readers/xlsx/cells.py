"""The cells of one sheet, row by row, and its header and footer."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import IO, NamedTuple

from ..._errors import DocumentError, LinksiftError
from ..._model import Candidate, Location, label_from
from ..._options import Options
from ..._prose import may_hold_links, typed_in
from ..shared.fields import with_anchor
from ..shared.formulas import (
    FIRST_CELLS,
    MAX_FORMULA,
    Formulas,
    Reference,
    cell_name,
    column_number,
    may_hold_address,
    with_typed,
)
from ..shared.package import Package
from ..shared.xml import Element, attribute, discard, events_in, local_name, number_in, streamed
from .strings import SharedStrings, text_of, unescaped

_CELL_NAME = re.compile(r"([A-Z]{1,3})\d{1,7}")
_PAGE_CODE = re.compile(r'&(?:"[^"]*+"|\d++|K[0-9A-Fa-f+-]{6}|[A-Za-z])|&(&)')  # `&L`, `&"Arial,Bold"`, `&&`
_SECTION = re.compile(r"(?<!&)&[LCR]")
_START_OF_ROWS, _END_OF_ROWS = re.compile(rb"<(?:\w{1,20}:)?sheetData>"), re.compile(rb"</(?:\w{1,20}:)?sheetData>")
_BLOCK, _LONGEST_END = 2**20, 40  # bytes


class _Formula(NamedTuple):
    text: str
    column: int
    row: int


class _SheetRow:
    """Cells may leave out their names, and then follow one another. That is worked out only for rows with a link."""

    def __init__(self, element: Element, number: int) -> None:
        self._element, self.number = element, number

    @cached_property
    def columns(self) -> dict[Element, int]:
        columns, column = {}, 0
        for cell in self._element:
            name = _CELL_NAME.fullmatch(cell.get("r", ""))
            columns[cell] = column = column_number(name[1]) if name else column + 1
        return columns

    @cached_property
    def cells(self) -> dict[int, Element]:
        return {column: cell for cell, column in self.columns.items()}

    def name_of(self, cell: Element) -> str:
        return cell.get("r") or cell_name(self.columns[cell], self.number)


class Cells:
    def __init__(
        self, package: Package, name: str, strings: SharedStrings, place: Location, sheets: dict[str, "Cells"]
    ) -> None:
        """`sheets` has all those of the workbook, by their names in lower case."""
        self._package, self._name, self._strings, self._sheets = package, name, strings, sheets
        self.place, self._options = place, package.options
        self._hyperlinks: dict[str, list[tuple[str, str]]] = {}  # addresses and stored labels, by cell
        self._shared_formulas: dict[str, _Formula] = {}
        self._formulas = Formulas(self._options)

    def candidates(self) -> Iterator[Candidate]:
        self._note_hyperlinks()
        for element, row in self._rows("headerFooter"):
            yield from self._in_row(element, row) if local_name(element) == "row" else self._in_margins(element)
        for cell in list(self._hyperlinks):  # on empty cells
            yield from self._linked(cell, "")
        self._package.warnings += self._formulas.warnings()

    def _rows(self, *others: str) -> Iterator[tuple[Element, _SheetRow]]:
        number = 0
        for element in streamed(self._package, self._name, "row", *others, counts_once=True):
            number = number_in(element.get("r")) or number + 1
            yield element, _SheetRow(element, number)

    @cached_property
    def first_texts(self) -> dict[tuple[int, int], str]:
        """By column and row. They take a pass of their own, once a formula refers to another row."""
        cells = ((column, row.number, cell) for _, row in self._rows() for column, cell in row.cells.items())
        with suppress(LinksiftError):  # reading the sheet itself reports it
            return {(column, row): self._shown(cell) for column, row, cell in islice(cells, FIRST_CELLS)}
        return {}

    def _note_hyperlinks(self) -> None:
        """They are listed after the cells, and so take a pass of their own. The next pass reports any damage."""
        with self._package.open(self._name, counts_once=True) as stream, suppress(DocumentError):
            for _, element in events_in(_without_rows(stream), self._name, ["{*}hyperlink", "{*}row"], ["end"]):
                if local_name(element) == "hyperlink":
                    cell = element.get("ref", "").partition(":")[0]
                    target = self._package.address(self._name, attribute(element, "id"), self.place._replace(cell=cell))
                    if address := with_anchor(target, element.get("location")):
                        self._hyperlinks.setdefault(cell, []).append((address, element.get("display", "")))
                discard(element)

    def _in_row(self, element: Element, row: _SheetRow) -> Iterator[Candidate]:
        hyperlinks = self._hyperlinks
        with_formulas = {formula.getparent() for formula in element.iter("{*}f")}
        for cell in element:
            if hyperlinks and (name := row.name_of(cell)) in hyperlinks:
                text = self._shown(cell)
                yield from with_typed(self._linked(name, text), self._typed(cell, row), text)
            elif cell in with_formulas and (found := self._of_formula(cell, row)):
                yield from with_typed(found, self._typed(cell, row), self._shown(cell))
            elif cell.get("t") not in (None, "n"):  # most cells are numbers
                yield from self._typed(cell, row)

    def _typed(self, cell: Element, row: _SheetRow) -> Iterable[Candidate]:
        if cell.get("t") == "s":
            if len(cell) and (number := cell[-1].text) in self._strings.with_links:
                return self._strings.typed(number, self.place._replace(cell=row.name_of(cell)))
        elif may_hold_links(text := self._value(cell), self._options):
            return typed_in(text, self.place._replace(cell=row.name_of(cell)), self._options, "join")
        return ()

    def _linked(self, cell: str, text: str) -> list[Candidate]:
        place, links = self.place._replace(cell=cell), self._hyperlinks.pop(cell)
        return [Candidate(address, address, place, "link", label_from(text or stored)) for address, stored in links]

    def _of_formula(self, cell: Element, row: _SheetRow) -> list[Candidate]:
        formula = self._hyperlink_formula(cell, row)
        if formula is None:
            return []

        def value_at(reference: Reference) -> str | None:
            """A formula that was filled down or across moves its references along."""
            column = reference.column + (0 if reference.is_column_fixed else row.columns[cell] - formula.column)
            number = reference.row + (0 if reference.is_row_fixed else row.number - formula.row)
            sheet = self._sheets.get(reference.sheet) if reference.sheet else self
            if sheet is self and number == row.number:
                return self._shown(row.cells[column]) if column in row.cells else ""
            return sheet.first_texts.get((column, number)) if sheet else None

        text = self._shown(cell)
        is_calculated = text or (cell.get("t") == "str" and cell.find("{*}v") is not None)
        place = self.place._replace(cell=row.name_of(cell))
        return list(self._formulas.links(formula.text, text if is_calculated else None, value_at, place))

    def _hyperlink_formula(self, cell: Element, row: _SheetRow) -> _Formula | None:
        """Of those that share a formula, only the first spells it out."""
        element = cell[0]
        if not element.text:
            return self._shared_formulas.get(element.get("si", ""))
        if not may_hold_address(element.text):
            return None
        formula = _Formula(element.text[:MAX_FORMULA], row.columns[cell], row.number)
        if key := element.get("si"):
            self._shared_formulas[key] = formula
        return formula

    def _shown(self, cell: Element) -> str:
        """Enough of it for a label or an address. Any number of cells can show one long text."""
        return self._value(cell)[:MAX_FORMULA]

    def _value(self, cell: Element) -> str:
        kind = cell.get("t")
        if kind == "inlineStr":
            return "".join(map(text_of, cell.iterchildren("{*}is")))
        value = cell.findtext("{*}v") or ""
        return self._strings.text(value) if kind == "s" else unescaped(value)

    def _in_margins(self, element: Element) -> Iterator[Candidate]:
        for each in element:
            part = "header" if local_name(each).endswith("Header") else "footer"
            yield from typed_in_margin(each.text or "", self.place._replace(part=part), self._options)


def typed_in_margin(written: str, place: Location, options: Options) -> Iterator[Candidate]:
    text = _PAGE_CODE.sub(lambda code: code[1] or "", _SECTION.sub("\n", written))
    return typed_in(unescaped(text), place, options)


def _without_rows(sheet: IO[bytes]) -> IO[bytes]:
    """A shortcut: searching for the end of the rows is far faster than parsing them. An unusual sheet keeps them."""
    data = sheet.read(_BLOCK)
    kept = io.BytesIO()
    if start := _START_OF_ROWS.search(data):
        kept.write(data[: start.end()])
        while not (end := _END_OF_ROWS.search(data)) and (block := sheet.read(_BLOCK)):
            data = data[-_LONGEST_END:] + block
        data = data[end.start() :] if end else b""
    while data:
        kept.write(data)
        data = sheet.read(_BLOCK)
    kept.seek(0)
    return kept
