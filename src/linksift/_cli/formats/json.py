"""One JSON array of records, written as they come."""

from collections.abc import Iterable
from typing import IO

from ..._results import Result
from . import Selection
from .jsonl import as_json


def write(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    write_array(selection.records(results), stream)


def write_array(values: Iterable[object], stream: IO[str]) -> None:
    before = "[\n"
    for value in values:
        stream.write(f"{before}  {as_json(value)}")
        before = ",\n"
    stream.write("[]\n" if before == "[\n" else "\n]\n")
