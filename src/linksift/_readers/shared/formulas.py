"""The addresses in a cell's formula, in Excel's and in OpenDocument's spelling, and the names of cells."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from ..._model import Candidate, Location, Notice, label_from
from ..._options import Options
from .fields import with_anchor

_KINDS = {"HYPERLINK": "link", "IMAGE": "image", "WEBSERVICE": "resource"}
_STRING = r'"(?:[^"]++|"")*+"'
_CALL = re.compile(rf"{_STRING}|(?<!\w)(?P<name>{'|'.join(_KINDS)})\s*\(", re.I)
_JOINING_CALL = re.compile(r"\s*(?:\w+\.)*CONCAT(?:ENATE)?\s*\(", re.I)
_TERM = re.compile(
    rf"""\s* (?: (?P<string> {_STRING} )
               | \[? (?: \$? (?P<sheet> \w++ | '(?:[^']++|'')++' )? [!.] )?
                 (?P<fixed_column> \$ )? (?P<column> [A-Z]{{1,3}} ) (?P<fixed_row> \$ )? (?P<row> \d{{1,7}} ) \]? )
         \s* (?P<after> [&,;)] )""",
    re.VERBOSE,
)
MAX_FORMULA = 8192  # characters, as in Excel
FIRST_CELLS = 5000  # of each sheet, which a formula of another row may refer to
_MAX_CALLS = _MAX_TERMS = 16
_LETTERS = 26


class Reference(NamedTuple):
    sheet: str  # in lower case; empty for the formula's own
    column: int  # from 1
    row: int
    is_column_fixed: bool
    is_row_fixed: bool


ValueAt = Callable[[Reference], str | None]  # None for a cell that is not at hand
_Terms = tuple[str | Reference, ...]


class _FunctionCall(NamedTuple):
    kind: str
    address: _Terms
    label: _Terms = ()
    is_nested: bool = False  # as in `IF(…)`, which may not come to it


class Formulas:
    """Those of one sheet. They are not calculated: an address is found if it joins strings and cells."""

    def __init__(self, options: Options) -> None:
        self._wants_resources = options.resources
        self._computed: list[Location] = []

    def links(self, formula: str, result: str | None, value_at: ValueAt, place: Location) -> Iterator[Candidate]:
        """`result` is the text that the cell shows, if the file has it."""
        for call in _calls(formula[:MAX_FORMULA]):
            if (call.kind != "link" and not self._wants_resources) or _is_not_taken(call, formula, result, value_at):
                continue
            joined = _joined(call.address, value_at)
            if joined is None:
                self._computed.append(place)
            elif address := with_anchor(joined):
                yield Candidate(address, address, place, call.kind, label_from(result or ""))

    def warnings(self) -> list[Notice]:
        others = f", and so do {len(self._computed) - 1:,} more in this sheet" if self._computed[1:] else ""
        return [Notice("not-read", f"a formula computes its address{others}", first) for first in self._computed[:1]]


def may_hold_address(formula: str) -> bool:
    return any(map(formula.upper().__contains__, _KINDS))


def with_typed(links: list[Candidate], typed: Iterable[Candidate], text: str) -> list[Candidate]:
    """A cell's links, and the other URLs in its text. A URL that is all of the text is only their label."""
    if not any(each.kind == "link" for each in links):
        return [*links, *typed]
    known = {_spelling(text), *(_spelling(each.reference) for each in links)}
    is_own_label = any(_spelling(each.reference) == _spelling(text) for each in links)  # also with spaces in it
    return links if is_own_label else [*links, *(each for each in typed if _spelling(each.original) not in known)]


def _spelling(url: str) -> str:
    return re.sub(r"\A\W*\w+://", "", unquote(url).strip()).rstrip("/.")


def _is_not_taken(call: _FunctionCall, formula: str, result: str | None, value_at: ValueAt) -> bool:
    """`IF(A2="","",HYPERLINK("https://example.com/"&A2))` is filled down past the data, and is no link there."""
    if not call.is_nested or (call.address and all(isinstance(term, str) for term in call.address)):
        return False  # an address that is written out is no invention
    if result is None:
        cells = [term for term in call.address if isinstance(term, Reference) and not term.is_row_fixed]
        return bool(cells) and all(value_at(cell) == "" for cell in cells)
    label = _joined(call.label, value_at)
    shows_other_text = not result if label is None else label != result
    return shows_other_text and f'"{result}"' in formula


def _joined(terms: _Terms, value_at: ValueAt) -> str | None:
    values = [term if isinstance(term, str) else value_at(term) for term in terms]
    return "".join(filter(None, values)) if values and None not in values else None


@lru_cache(maxsize=64)  # a formula that was filled down comes again in every row
def _calls(formula: str) -> list[_FunctionCall]:
    calls: list[_FunctionCall] = []
    for call in (each for each in _CALL.finditer(formula) if each["name"]):
        if len(calls) == _MAX_CALLS:
            return [*calls, _FunctionCall("link", ())]
        address, end = _argument(formula, call.end())
        label = address if formula.endswith(")", 0, end) else _argument(formula, end)[0]
        calls.append(_FunctionCall(_KINDS[call["name"].upper()], address, label, "(" in formula[: call.start()]))
    return calls


def _argument(formula: str, start: int) -> tuple[_Terms, int]:
    """Its terms, or none at all if it is more than those, and where the next argument begins."""
    terms: list[str | Reference] = []
    joining = _JOINING_CALL.match(formula, start)
    start = joining.end() if joining else start
    while len(terms) < _MAX_TERMS and (term := _TERM.match(formula, start)):
        terms.append(term["string"][1:-1].replace('""', '"') if term["string"] else _reference(term))
        start = term.end()
        if joining and term["after"] == ")":
            after = formula[start:].lstrip()
            if not after.startswith("&"):
                return tuple(terms), len(formula) - len(after) + 1
            joining, start = None, len(formula) - len(after) + 1
        elif not joining and term["after"] != "&":
            return tuple(terms), start
    is_jump = terms and isinstance(terms[0], str) and terms[0].startswith("#")  # within the workbook, whatever follows
    return ("#",) if is_jump else (), len(formula)


def _reference(term: re.Match[str]) -> Reference:
    sheet = (term["sheet"] or "").removeprefix("'").removesuffix("'").replace("''", "'").lower()
    return Reference(
        sheet, column_number(term["column"]), int(term["row"]), bool(term["fixed_column"]), bool(term["fixed_row"])
    )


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
