"""One module per output format of `extract`, each with a `write`. Those of `check` are in `findings`."""

import os
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import groupby
from typing import IO, NamedTuple

from ..._online.status import Status
from ..._records import FIELD_NAMES, SUMMARY_NAMES, Record, redacted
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
    status_of: Callable[[Occurrence], Status] | None = None  # with `--online`

    @property
    def field_names(self) -> tuple[str, ...]:
        return SUMMARY_NAMES if self.documents else FIELD_NAMES

    def records(self, results: Iterable[Result]) -> Iterator[Record]:
        links = (record for result in results for record in self._records_of(result))
        records = _summaries(results) if self.documents else links
        return map(redacted, records) if self.redact else records

    def _records_of(self, result: Result) -> Iterator[Record]:
        records = result.records(relative=self.relative, rejected=self.rejected)
        if self.status_of:  # the records of the links come first, and in this order
            links = listed(result, relative=self.relative, rejected=self.rejected)
            for (_, found), record in zip(links, records, strict=False):
                status = self.status_of(found)
                final_url = status.final_url and mask(status.final_url)
                yield record | {
                    "message": status.message,
                    "state": status.state,
                    "code": status.code,
                    "final_url": final_url,
                }
        yield from records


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
