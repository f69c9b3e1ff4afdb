"""Records as JSON, written as they come: in one array, or one a line."""

import json
from collections.abc import Iterable
from typing import IO

from ..._results import Result
from ..terminal import UNSAFE
from . import Selection


def write_json(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    write_array(selection.records(results), stream)


def write_jsonl(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    for record in selection.records(results):
        stream.write(f"{as_json(record)}\n")


def write_array(values: Iterable[object], stream: IO[str]) -> None:
    before = "[\n"
    for value in values:
        stream.write(f"{before}  {as_json(value)}")
        before = ",\n"
    stream.write("[]\n" if before == "[\n" else "\n]\n")


def as_json(value: object, separators: tuple[str, str] | None = None) -> str:
    """On one line, with readable accents; JSON itself escapes only some of what a terminal would obey."""
    written = json.dumps(value, ensure_ascii=False, separators=separators)
    return UNSAFE.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", written)
