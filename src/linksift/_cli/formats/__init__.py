"""One module per output format of `extract`, each with a `write`. Those of `check` are in `findings`."""

import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import groupby
from typing import IO, NamedTuple

from ..._records import FIELD_NAMES, SUMMARY_NAMES, Record, redacted
from ..._results import Continuation, Result, summary_of
from ..extract_flags import OUTPUT_FORMATS

_OTHER_EXTENSIONS = {"ndjson": "jsonl", "htm": "html"}


class Selection(NamedTuple):
    """What the user asked to see."""

    locations: bool = False
    hosts: bool = False
    relative: bool = False
    rejected: bool = False
    redact: bool = False
    documents: bool = False

    @property
    def field_names(self) -> tuple[str, ...]:
        return SUMMARY_NAMES if self.documents else FIELD_NAMES

    def records(self, results: Iterable[Result]) -> Iterator[Record]:
        links = (row for result in results for row in result.records(relative=self.relative, rejected=self.rejected))
        records = _summaries(results) if self.documents else links
        return map(redacted, records) if self.redact else records


def _summaries(results: Iterable[Result]) -> Iterator[Record]:
    documents = 0

    def document_number(result: Result) -> int:
        nonlocal documents
        documents += not isinstance(result, Continuation)
        return documents

    return (summary_of(blocks) for _, blocks in groupby(results, document_number))


Writer = Callable[[Iterable[Result], IO[str], Selection], None]


def writer(format: str) -> Writer:
    write: Writer = import_module(f"{__name__}.{format}").write
    return write


def format_by_extension(path: str | None) -> str:
    extension = os.path.splitext(path or "")[1][1:].lower()
    return extension if extension in OUTPUT_FORMATS else _OTHER_EXTENSIONS.get(extension, "text")
