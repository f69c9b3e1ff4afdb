"""The cells of one sheet, row by row. Rows and columns count from 0, as in the file."""

import struct
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from ..._model import Candidate, Location, label_from
from ..shared.binary_office import warning_of_damage
from ..shared.formulas import FIRST_CELLS, MAX_FORMULA, Formulas, Reference, cell_name, with_typed
from .hyperlinks import address_and_label
from .records import Cursor, Pieces, records_in
from .tokens import CALLS_HYPERLINK, COLUMNS, ROWS, spelled_out
from .workbook import Workbook

_SHARED_TEXT, _TEXT, _RICH_TEXT, _NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS = 0x00FD, 0x0204, 0x00D6, 0x0203, 0x027E, 0x00BD
_FORMULAS, _SHARED_FORMULA, _ARRAY_FORMULA, _RESULT = (0x0006, 0x0206, 0x0406), 0x04BC, 0x0221, 0x0207
_HYPERLINK = 0x01B8
_TEXTS = frozenset({_SHARED_TEXT, _TEXT, _RICH_TEXT, *_FORMULAS, _SHARED_FORMULA, _ARRAY_FORMULA, _RESULT})
_VALUES = _TEXTS | {_NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS}
_TOKENS = {**dict.fromkeys(_FORMULAS, 20), _SHARED_FORMULA: 8, _ARRAY_FORMULA: 12}  # where their size stands
_IS_SHARED = b"\x01"  # the token that names the cell which has the formula
_NO_NUMBER, _EMPTY_TEXT = b"\xff\xff", 3  # at the end of a formula's result, and at its start
_IS_IN_HUNDREDTHS, _IS_WHOLE = 0x1, 0x2  # among a short number's bits


class _Spelling(NamedTuple):
    text: str
    row: int
    column: int


@dataclass(slots=True)
class _Cell:
    row: int
    column: int
    value: str | float | None  # None for a formula's result that the file lacks
    formula: _Spelling | None = None  # only one that calls HYPERLINK

    @property
    def shown(self) -> str:
        """Enough of it for a label or an address. Any number of cells can show one long text."""
        return f"{self.value:.15g}" if isinstance(self.value, float) else (self.value or "")[:MAX_FORMULA]


class Sheet:
    def __init__(self, book: Workbook, name: str, start: int, end: int, sheets: dict[str, "Sheet"]) -> None:
        """`sheets` has all those of the workbook, by their names in lower case."""
        self.book, self._start, self._end, self._sheets = book, start, end, sheets
        self.place = book.place._replace(sheet=name)
        self._formulas = Formulas(book.options)
        self._hyperlinks: dict[tuple[int, int], list[tuple[str, str]]] = {}  # addresses and stored labels
        self._has_formulas = not book.codec and bool(CALLS_HYPERLINK.search(book.stream, start, end))

    def records(self, wanted: Container[int]) -> Iterator[tuple[int, Pieces]]:
        return records_in(self.book.stream, self._start, self._end, wanted)

    def place_of(self, row: int, column: int) -> Location:
        return self.place._replace(cell=cell_name(column + 1, row + 1))

    def candidates(self) -> Iterator[Candidate]:
        self._note_hyperlinks()
        wanted = _VALUES if self._hyperlinks or self._has_formulas else _TEXTS  # numbers are only labels and terms
        with warning_of_damage("the sheet", self.place, self.book.warnings):
            for _, cells in groupby(self._cells(wanted), attrgetter("row")):
                yield from self._in_row({cell.column: cell for cell in cells})
        for row, column in list(self._hyperlinks):  # on empty cells
            yield from self._linked(_Cell(row, column, ""))
        self.book.warnings += self._formulas.warnings()

    @cached_property
    def first_texts(self) -> dict[tuple[int, int], str]:
        """By row and column. They take a pass of their own, once a formula refers to another row."""
        with suppress(ValueError, IndexError, struct.error):  # reading the sheet itself reports it
            return {(cell.row, cell.column): cell.shown for cell in islice(self._cells(_VALUES), FIRST_CELLS)}
        return {}

    def _note_hyperlinks(self) -> None:
        """They are listed after the cells, and so take a pass of their own."""
        with suppress(ValueError):  # the next pass reports it
            for _, pieces in self.records((_HYPERLINK,)):
                with warning_of_damage("a hyperlink", self.place, self.book.warnings):
                    cursor = Cursor(pieces)
                    cell = struct.unpack("<H2xH2x", cursor.take(8))  # the first of a range
                    address, label = address_and_label(cursor)
                    if address:
                        self._hyperlinks.setdefault(cell, []).append((address, label))

    def _in_row(self, row: dict[int, _Cell]) -> Iterator[Candidate]:
        book = self.book
        for cell in row.values():
            text = cell.value if isinstance(cell.value, str) else ""
            if (cell.row, cell.column) in self._hyperlinks:
                links = self._linked(cell)
            elif cell.formula:
                links = self._of_formula(cell, cell.formula, row)
            elif text and book.may_hold_links(text):
                links = []
            else:
                continue
            yield from with_typed(links, book.typed(text, self.place_of(cell.row, cell.column)), cell.shown)

    def _linked(self, cell: _Cell) -> list[Candidate]:
        place, links = self.place_of(cell.row, cell.column), self._hyperlinks.pop((cell.row, cell.column))
        return [Candidate(each, each, place, "link", label_from(cell.shown or stored)) for each, stored in links]

    def _of_formula(self, cell: _Cell, formula: _Spelling, row: dict[int, _Cell]) -> list[Candidate]:
        def value_at(reference: Reference) -> str | None:
            """A formula that was filled down or across moves its references along."""
            column = (
                reference.column - 1 + (0 if reference.is_column_fixed else cell.column - formula.column)
            ) % COLUMNS
            number = (reference.row - 1 + (0 if reference.is_row_fixed else cell.row - formula.row)) % ROWS
            sheet = self._sheets.get(reference.sheet) if reference.sheet else self
            if sheet is self and number == cell.row:
                return row[column].shown if column in row else self.first_texts.get((number, column), "")
            return sheet.first_texts.get((number, column)) if sheet else None

        result = None if cell.value is None else cell.shown
        return list(self._formulas.links(formula.text, result, value_at, self.place_of(cell.row, cell.column)))

    def _cells(self, wanted: Container[int]) -> Iterator[_Cell]:
        """Each is held back, since its formula and its result may follow it. Damage is raised after the last."""
        held: list[_Cell] = []
        shared: dict[bytes, _Spelling] = {}
        try:
            for kind, pieces in self.records(wanted):
                if kind not in (_RESULT, _SHARED_FORMULA, _ARRAY_FORMULA):
                    yield from held
                    held = []
                    held = self._cells_in(kind, pieces)
                if held and kind == _RESULT:
                    held[0].value = Cursor(pieces, 0, self.book.codec).text()
                elif held and self._has_formulas and kind in _TOKENS:
                    self._note_formula(held[0], kind, Cursor(pieces, _TOKENS[kind]), shared)
        except (ValueError, IndexError, struct.error):
            yield from held
            yield _Cell(ROWS, 0, "")  # ends the last row
            raise
        yield from held

    def _note_formula(self, cell: _Cell, kind: int, cursor: Cursor, shared: dict[bytes, _Spelling]) -> None:
        tokens, origin = cursor.take(cursor.number(2)), (cell.row, cell.column)
        if tokens.startswith(_IS_SHARED):
            cell.formula = shared.get(tokens[1:])
        elif CALLS_HYPERLINK.search(tokens):
            text = spelled_out(tokens, self.book.referred_sheets, origin if kind == _SHARED_FORMULA else None)
            cell.formula = _Spelling(text, *origin)
            if kind == _SHARED_FORMULA:
                shared[struct.pack("<HH", *origin)] = cell.formula

    def _cells_in(self, kind: int, pieces: Pieces) -> list[_Cell]:
        body = pieces[0]
        row, column = struct.unpack_from("<HH", body)
        value: str | float | None
        if kind == _SHARED_TEXT:
            value = self.book.text(struct.unpack_from("<I", body, 6)[0])
        elif kind in (_TEXT, _RICH_TEXT):
            value = Cursor(pieces, 6, self.book.codec).text()
        elif kind in (_SHORT_NUMBER, _SHORT_NUMBERS):
            numbers = struct.iter_unpack("<2xi", body[4 : 4 + (len(body) - 4) // 6 * 6])
            return [_Cell(row, at, _short_number(bits)) for at, (bits,) in enumerate(numbers, column)]
        elif kind in _FORMULAS and body[12:14] == _NO_NUMBER:
            value = "" if body[6] == _EMPTY_TEXT else None
        else:
            value = struct.unpack_from("<d", body, 6)[0]
            if kind in _FORMULAS and not value:  # what programs write that do not calculate
                value = None
        return [_Cell(row, column, value)]


def _short_number(bits: int) -> float:
    """MS-XLS 2.5.217: a whole number of 30 bits, or the first 30 bits of a double."""
    number: float = float(bits >> 2) if bits & _IS_WHOLE else struct.unpack("<d", struct.pack("<4xi", bits & ~3))[0]
    return number / 100 if bits & _IS_IN_HUNDREDTHS else number
