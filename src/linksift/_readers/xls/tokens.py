"""A formula's tokens (MS-XLS 2.5.198) in, its text out, as far as `Formulas` needs it: all else is a `?`."""

import re
import struct
from collections.abc import Sequence

from ..shared.formulas import MAX_FORMULA, cell_name
from .records import Cursor

ROWS, COLUMNS = 2**16, 2**8
CALLS_HYPERLINK = re.compile(rb"[\x22\x42\x62][\x01\x02]\x67\x01")

_NAMES = {336: "CONCATENATE", 359: "HYPERLINK"}
# The functions that always take so many arguments. The others of that sort take one.
_FUNCTIONS_BY_ARGUMENTS = {
    0: "10 19 34 35 63 74 85 221 225 238",
    2: "14 27 30 39 48 79 80 97 117 165 212 213 274 275 276 285 288 299 303 304 305 306 307 308 310 311 312 313 314 "
    "315 325 326 327 328 331 332 337 346 353",
    3: "31 40 41 42 43 44 45 47 61 65 66 142 189 195 196 199 210 235 265 266 277 278 280 281 282 287 290 291 292 295 "
    "297 300 301 309 351",
    4: "119 143 207 273 286 289 293 302 316 350",
}
_ARGUMENTS = {int(each): count for count, functions in _FUNCTIONS_BY_ARGUMENTS.items() for each in functions.split()}

_JOIN, _STRING, _ATTRIBUTE, _FIXED_CALL, _CALL = 0x08, 0x17, 0x19, 0x21, 0x22
_CELL, _NEAR_CELL, _CELL_OF_SHEET = 0x24, 0x2C, 0x3A
_BINARY, _UNARY, _PARENTHESES = range(0x03, 0x12), range(0x12, 0x15), 0x15
# The sizes of the other values, and of the hints that stand for none.
_VALUES = {0x16: 0, 0x1C: 1, 0x1D: 1, 0x1E: 2, 0x1F: 8, 0x20: 7, 0x23: 4, 0x25: 8, 0x2A: 4, 0x2B: 8, 0x2D: 8}
_VALUES |= {0x39: 6, 0x3B: 10, 0x3C: 6, 0x3D: 10}
_HINTS = {_PARENTHESES: 0, 0x26: 6, 0x27: 6, 0x28: 6, 0x29: 2, 0x2E: 2, 0x2F: 2}
_HAS_JUMPS, _IS_SUM = 0x04, 0x10  # among an attribute's flags
_IS_COLUMN_RELATIVE, _IS_ROW_RELATIVE = 0x4000, 0x8000


def spelled_out(tokens: bytes, sheets: Sequence[str | None], origin: tuple[int, int] | None = None) -> str:
    """`sheets` are the names that references give by number. A shared formula counts from the cell `origin`."""
    try:
        return _spelled_out(Cursor([tokens]), sheets, origin)
    except (ValueError, LookupError):
        return "HYPERLINK(?)"  # which gives a warning


def _spelled_out(cursor: Cursor, sheets: Sequence[str | None], origin: tuple[int, int] | None) -> str:
    stack: list[str] = []

    def apply(name: str, count: int) -> str:
        return f"{name}({','.join(reversed([stack.pop() for _ in range(count)]))})"

    while not cursor.is_at_end():
        token = cursor.number(1)
        token = token if token < 0x20 else token & 0x1F | 0x20  # the upper bits say how a value is used
        if token in _HINTS:
            cursor.take(_HINTS[token])
            continue
        if token == _ATTRIBUTE:
            flags, jumps = cursor.number(1), cursor.number(2)
            cursor.take(2 * (jumps + 1) if flags & _HAS_JUMPS else 0)
            if not flags & _IS_SUM:
                continue
            text = apply("SUM", 1)
        elif token in _BINARY:
            right = stack.pop()
            text = stack.pop() + ("&" if token == _JOIN else "?") + right
        elif token in _UNARY:
            text = "?" + stack.pop()
        elif token == _STRING:
            text = '"' + cursor.text(1).replace('"', '""') + '"'
        elif token == _FIXED_CALL:
            text = apply("F", _ARGUMENTS.get(cursor.number(2), 1))
        elif token == _CALL:
            count = cursor.number(1) & 0x7F
            text = apply(_NAMES.get(cursor.number(2), "F"), count)
        elif token in (_CELL, _NEAR_CELL):
            text = _reference(cursor, origin if token == _NEAR_CELL else None)
        elif token == _CELL_OF_SHEET:
            sheet, cell = sheets[cursor.number(2)], _reference(cursor, origin)
            text = "?" if sheet is None else "'" + sheet.replace("'", "''") + "'!" + cell
        else:
            cursor.take(_VALUES[token])
            text = "?"
        stack.append(text[:MAX_FORMULA])
    (formula,) = stack
    return formula


def _reference(cursor: Cursor, origin: tuple[int, int] | None) -> str:
    row, column = struct.unpack("<HH", cursor.take(4))
    is_row_relative, is_column_relative = column & _IS_ROW_RELATIVE, column & _IS_COLUMN_RELATIVE
    if origin:
        row, column = row + (origin[0] if is_row_relative else 0), column + (origin[1] if is_column_relative else 0)
    letters = cell_name(column % COLUMNS + 1, 0).removesuffix("0")
    return f"{'' if is_column_relative else '$'}{letters}{'' if is_row_relative else '$'}{row % ROWS + 1}"
