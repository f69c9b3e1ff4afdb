"""Records for a spreadsheet, in which no cell can be taken for a formula."""

import csv
from collections.abc import Iterable
from typing import IO

from ..._results import Result
from ..terminal import printable
from . import Selection

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_MAX_CELL = 32_000  # Excel holds 32,767 characters, and spills the rest into a new row


def write(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    stream.write("\ufeff")  # without it Excel reads UTF-8 as the system's code page
    csv.writer(stream).writerow(selection.field_names)
    # All text is quoted, so that a program that splits at semicolons finds no new cell in a label.
    rows = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    for record in selection.records(results):
        rows.writerow(map(_cell, record.values()))


def _cell(value: str | int | list[str] | None) -> str | int | None:
    if value is None or isinstance(value, int):
        return value
    text = printable(value if isinstance(value, str) else " ".join(value))
    if len(text) > _MAX_CELL:
        text = f"{text[:_MAX_CELL]}… (cut from {len(text)} characters)"
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
