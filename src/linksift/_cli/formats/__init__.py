"""One module per output format of `extract`, each with a `write`. Those of `check` are in `findings`."""

import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import IO, NamedTuple

from ..._records import Record, redacted
from ..._results import Result
from ..extract_flags import OUTPUT_FORMATS

_OTHER_EXTENSIONS = {"ndjson": "jsonl", "htm": "html"}


class Selection(NamedTuple):
    """What the user asked to see."""

    locations: bool = False
    hosts: bool = False
    relative: bool = False
    rejected: bool = False
    redact: bool = False

    def records(self, results: Iterable[Result]) -> Iterator[Record]:
        records = (row for result in results for row in result.records(relative=self.relative, rejected=self.rejected))
        return map(redacted, records) if self.redact else records


Writer = Callable[[Iterable[Result], IO[str], Selection], None]


def writer(format: str) -> Writer:
    write: Writer = import_module(f"{__name__}.{format}").write
    return write


def format_by_extension(path: str | None) -> str:
    extension = os.path.splitext(path or "")[1][1:].lower()
    return extension if extension in OUTPUT_FORMATS else _OTHER_EXTENSIONS.get(extension, "text")
