"""Records for a spreadsheet, in which no cell can be taken for a formula."""

import csv
import re
from collections.abc import Iterable
from functools import partial
from typing import IO

from ..._records import FIELD_NAMES, SUMMARY_NAMES
from ..._results import Result
from ..terminal import printable
from . import Selection

# Where a spreadsheet splits at `;`, it disregards our quotes, and a new cell begins after each. Tabs are escaped.
_BEFORE_FORMULA = re.compile(r"""(?:\A|(?<=;))(?=[\s"]*+[=+\-@＝＋－＠])""")
_MAX_CELL = 32_000  # Excel holds 32,767 characters, and spills the rest into a new row


def write_csv(results: Iterable[Result], stream: IO[str], selection: Selection, delimiter: str = ",") -> None:
    stream.write("\ufeff")  # without it Excel reads UTF-8 as the system's code page
    csv.writer(stream, delimiter=delimiter).writerow(SUMMARY_NAMES if selection.documents else FIELD_NAMES)
    rows = csv.writer(
        stream, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC if delimiter == "," else csv.QUOTE_MINIMAL
    )
    for record in selection.records(results):
        rows.writerow(map(_cell, record.values()))


write_tsv = partial(write_csv, delimiter="\t")  # tabs and line ends in a cell are escaped, so `cut` can split it


def _cell(value: str | int | list[str] | None) -> str | int | None:
    if isinstance(value, bool):
        return str(value).lower()
    if value is None or isinstance(value, int):
        return value
    text = printable(value if isinstance(value, str) else " ".join(value))
    if len(text) > _MAX_CELL:
        text = f"{text[:_MAX_CELL]}… (cut from {len(text)} characters)"
    return _BEFORE_FORMULA.sub("'", text)
