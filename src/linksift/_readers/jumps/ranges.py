"""Where a link within a workbook lands: on `'My sheet'!A1`, LibreOffice's `$Sheet.A1`, a named range, or a cell."""

import re
from collections.abc import Container, Iterator
from urllib.parse import unquote

from ..shared.formulas import MAX_FORMULA
from . import Landing

_CELL = r"\$?[a-z]{1,3}\$?\d+"
_CELLS = re.compile(rf"{_CELL}(?::.*)?|\$?[a-z]{{1,3}}:\$?[a-z]{{1,3}}|\$?\d+(?::\$?\d+)?|r[-\d\[\]]*c[-\d\[\]]*|")
_ON_SHEET = re.compile(rf"\$?(?:'((?:[^']|'')*+)'[!.]|([^!]*+)!|([^:]*?)\.(?={_CELL}(?::|\Z)))(.*)", re.DOTALL)
_WRITTEN_OUT = re.compile(r'(?i)HYPERLINK\(\s*+"#((?:[^"]|"")*+)"\s*+[,;)]')


def names_in(formula: str) -> Iterator[str]:
    """Of `HYPERLINK("#Totals!A1")`. One that the formula puts together is not followed."""
    return (name.replace('""', '"') for name in _WRITTEN_OUT.findall(formula[:MAX_FORMULA]))


def landing_of(name: str, sheets: Container[str], ranges: Container[str]) -> Landing:
    """`sheets` and `ranges` are case-folded. Some programs percent-encode the name."""
    landings = [_landing(each.strip().removeprefix("=").casefold(), sheets, ranges) for each in (name, unquote(name))]
    return Landing.FOUND if Landing.FOUND in landings else landings[0]


def _landing(name: str, sheets: Container[str], ranges: Container[str]) -> Landing:
    if name in ranges or name in sheets or name.strip("$'") in sheets or name == "_top":
        return Landing.FOUND
    if name.startswith(("[", "'[")):  # another workbook
        return Landing.UNKNOWN
    if on_sheet := _ON_SHEET.fullmatch(name):
        quoted, excels, libreoffices, name = on_sheet.groups("")
        sheet = quoted.replace("''", "'") or excels or libreoffices
        if sheet and sheet not in sheets:
            return Landing.NO_SHEET
    elif (parts := name.removeprefix("$").partition("."))[0] in sheets:  # LibreOffice's `Sheet.name`
        name = parts[2]
    if _CELLS.fullmatch(name) or name.partition("[")[0] in ranges:  # `Sales[Month]` is a table's column
        return Landing.FOUND
    return Landing.UNKNOWN if "(" in name else Landing.NO_NAME  # a formula may work out the range
