"""One JSON record a line."""

import json
import re
from collections.abc import Iterable
from typing import IO

from ..._results import Result
from ..terminal import UNSAFE
from . import Selection


def write(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    for record in selection.records(results):
        stream.write(f"{as_json(record)}\n")


def as_json(value: object, separators: tuple[str, str] | None = None) -> str:
    """On one line, with readable accents; JSON itself escapes only some of what a terminal would obey."""
    return UNSAFE.sub(_escaped, json.dumps(value, ensure_ascii=False, separators=separators))


def _escaped(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"
