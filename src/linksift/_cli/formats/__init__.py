"""The output formats of `extract`, and what they share. Those of `check` are in `findings`."""

import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import groupby
from typing import IO, NamedTuple

from ..._online.status import Status
from ..._records import Record, redacted
from ..._results import Continuation, Occurrence, Result, listed, summary_of
from ..._secrets import mask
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
    all: bool = False  # then a line of text says that its link is relative
    command: str = ""  # as it was typed, without its secrets
    status_of: Callable[[Occurrence], Status] | None = None  # with `--online`

    def records(self, results: Iterable[Result]) -> Iterator[Record]:
        if self.documents:
            summaries = map(summary_of, by_document(results))
            return map(redacted, summaries) if self.redact else summaries
        return (record for result in results for record in self.records_of(result))

    def records_of(self, result: Result) -> Iterator[Record]:
        records = result.records(relative=self.relative, rejected=self.rejected)
        if self.status_of:
            links = listed(result, relative=self.relative, rejected=self.rejected)
            records = _with_statuses(records, (self.status_of(found) for _, found in links))
        return map(redacted, records) if self.redact else records


def _with_statuses(records: Iterator[Record], statuses: Iterator[Status]) -> Iterator[Record]:
    """The links come first among the records; the warnings after them have no status."""
    for status, record in zip(statuses, records, strict=False):
        final_url = status.final_url and mask(status.final_url)
        yield record | {"message": status.message, "state": status.state, "code": status.code, "final_url": final_url}
    yield from records


def by_document(results: Iterable[Result]) -> Iterator[Iterator[Result]]:
    """A long text comes in several results."""
    documents = 0

    def document_number(result: Result) -> int:
        nonlocal documents
        documents += not isinstance(result, Continuation)
        return documents

    return (blocks for _, blocks in groupby(results, document_number))


def write(format: str, results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    getattr(import_module(f".{OUTPUT_FORMATS[format]}", __name__), f"write_{format}")(results, stream, selection)


def format_by_extension(path: str | None) -> str:
    extension = os.path.splitext(path or "")[1][1:].lower()
    return extension if extension in OUTPUT_FORMATS else _OTHER_EXTENSIONS.get(extension, "text")
