"""The addresses in a spreadsheet's `HYPERLINK` formulas, in Excel's and in OpenDocument's spelling."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ..._model import Location, Notice

_STRING = r'"(?:[^"]++|"")*+"'
_CALL = re.compile(rf"{_STRING}|(?P<call>(?<![\w])HYPERLINK\s*\(\s*(?P<joins>(?:\w+\.)*CONCAT(?:ENATE)?\s*\()?)", re.I)
_TERM = re.compile(
    rf"""\s* (?: (?P<string> {_STRING} )
               | (?: \[ \. )? \$? (?P<column> [A-Z]{{1,3}} ) (?P<is_fixed> \$ )? (?P<row> \d{{1,7}} ) \]? )
         \s* (?P<after> [&,;)] )""",
    re.VERBOSE,
)
MAX_FORMULA = 8192  # characters, as in Excel
_MAX_CALLS = _MAX_TERMS = 16
_LETTERS = 26


class Reference(NamedTuple):
    column: int  # from 1
    row: int
    is_row_fixed: bool


_Terms = tuple[str | Reference, ...]


def addresses_in(formula: str, value_at: Callable[[Reference], str | None]) -> Iterator[str | None]:
    """One for each call. None where it takes more than joining strings and the cells that `value_at` knows."""
    for terms in _first_arguments(formula[:MAX_FORMULA]):
        values = [term if isinstance(term, str) else value_at(term) for term in terms]
        yield "".join(filter(None, values)) if values and None not in values else None


@lru_cache(maxsize=64)  # a formula that was filled down comes again in every row
def _first_arguments(formula: str) -> list[_Terms]:
    calls = [call for call in _CALL.finditer(formula) if call["call"]]
    arguments = [_terms(formula, call.end(), "&,;" if call["joins"] else "&") for call in calls[:_MAX_CALLS]]
    return [*arguments, ()] if len(calls) > _MAX_CALLS else arguments


def _terms(formula: str, start: int, joiners: str) -> _Terms:
    """None at all if the argument is more than those."""
    terms: list[str | Reference] = []
    while len(terms) < _MAX_TERMS and (term := _TERM.match(formula, start)):
        if term["string"]:
            terms.append(term["string"][1:-1].replace('""', '"'))
        else:
            terms.append(Reference(column_number(term["column"]), int(term["row"]), bool(term["is_fixed"])))
        if term["after"] not in joiners:
            return tuple(terms)
        start = term.end()
    is_jump = terms and isinstance(terms[0], str) and terms[0].startswith("#")  # within the workbook, whatever follows
    return ("#",) if is_jump else ()


def computed_addresses(count: int, first: Location) -> Notice:
    others = f", and so do {count - 1:,} more in this sheet" if count > 1 else ""
    return Notice("not-read", f"a HYPERLINK formula computes its address{others}", first)


def column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * _LETTERS + ord(letter) - ord("A") + 1
    return number


def cell_name(column: int, row: int) -> str:
    """`B7` for 2 and 7."""
    letters = ""
    while column > 0:
        column, index = divmod(column - 1, _LETTERS)
        letters = chr(ord("A") + index) + letters
    return f"{letters}{row}"
