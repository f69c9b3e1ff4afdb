"""A map in, as a spreadsheet saves it, and its moves out. A row that may be meant as a move is never passed over."""

import csv
import io
import re
from collections.abc import Iterator

from .._input.decoding import decode
from .._input.document import Document
from .._options import Options
from .moves import Move, Moves, value_of

_Row = tuple[int, list[str]]  # its number, and its cells

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_BACKWARDS = re.compile(r"(?:new|to|target|destination)(?![a-z]).*\n(?:old|from|source)(?![a-z])", re.IGNORECASE)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_map(path: str) -> Moves:
    """Raises `ValueError` with the file and the row."""
    with open(path, "rb") as file:
        data = file.read()
    try:
        if data.startswith(_WORKBOOKS):
            raise ValueError("a map is text; save the sheet as CSV")
        moves = list(_moves_in(_rows(decode(Document.of(io.BytesIO(data), Options({}))).text)))
        if not moves:
            raise ValueError("no row has an old and a new value, parted by a comma, a semicolon or a tab")
        return Moves(moves)
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None


def _rows(text: str) -> list[_Row]:
    """By the separator that gives the most pairs. A URL may hold a comma or a semicolon too."""
    declared = _SEPARATOR_LINE.match(text)
    tables = [_split(text[declared.end() if declared else 0 :], each) for each in (declared[1] if declared else "\t;,")]
    return max(tables, key=_fitness)


def _fitness(rows: list[_Row]) -> tuple[int, int]:
    """Where no row is a sound pair, the error should still be about the right cells."""
    return sum(sum(map(_is_address, cells)) >= 2 for _, cells in rows), sum(len(cells) > 1 for _, cells in rows)


def _split(text: str, separator: str) -> list[_Row]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    stripped = enumerate(([cell.strip() for cell in row] for row in rows), 1)
    return [(number, cells) for number, cells in stripped if any(cells) and not cells[0].startswith("#")]


def _moves_in(rows: list[_Row]) -> Iterator[Move]:
    first = next((index for index, (_, cells) in enumerate(rows) if any(map(_may_be_value, cells))), len(rows))
    header = rows[first - 1][1] if first else []  # any title stands above it
    body = [(number, cells) for number, cells in rows[first:] if cells != header]
    columns = {index for _, cells in body for index, cell in enumerate(cells) if _is_address(cell)}
    # Only a header tells a column of remarks from a URL that an unquoted comma has cut in two.
    remarks = {index for index, name in enumerate(header) if name} - columns if len(columns) == 2 else set()

    def values(cells: list[str]) -> list[str]:
        return [cell for index, cell in enumerate(cells) if cell and index not in remarks]

    is_backwards = _BACKWARDS.match("\n".join(values(header)))
    for number, cells in body:
        try:
            if len(pair := values(cells)) != 2:
                raise ValueError(f"it needs two cells, an old value and a new one, but has {len(pair)}")
            old, new = map(value_of, reversed(pair) if is_backwards else pair)
        except ValueError as error:
            raise ValueError(f"row {number}: {error}") from None
        yield Move(old, new, f"row {number}")


def _may_be_value(cell: str) -> bool:
    """Also a mistyped one, such as `htps://example.com`."""
    return _is_address(cell) or re.match(r"\w+:/|[\w*-]+(?:\.[\w-]*)*\.[a-z]{2,}\S*\Z", cell) is not None


def _is_address(cell: str) -> bool:
    """`old` could be a host, but is rather a column's name."""
    try:
        value = value_of(cell)
    except ValueError:
        return False
    return bool(value.scheme or value.port) or "." in value.host
