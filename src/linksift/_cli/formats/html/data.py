"""The report's data. Links are written as they come, each as a list in the order of `fields`."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any

from .... import __version__
from ...._records import FIELD_NAMES, Record, location_of, redacted
from ...._results import Result, summary_of
from ...._secrets import mask
from ...._urls.unwrapping import hops
from ...terminal import printable
from .. import Selection, by_document
from ..json import as_json
from .causes import CAUSES, causes_of, is_suspicious

_FIELDS = ("document", "place", "causes", "suspicious", "target", *FIELD_NAMES)


def write_data(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    documents: list[Any] = []
    stream.write(f'{{"fields":{_json(_FIELDS)},"csvFields":{_json(FIELD_NAMES)},"links":[')
    for index, row in enumerate(_links(results, selection, documents)):
        stream.write(f"{',' if index else ''}{_json(row)}\n")
    about = {
        "made": datetime.now().astimezone().strftime("%Y-%m-%d at %H:%M (UTC%z)"),
        "version": __version__,
        "command": printable(selection.command),
        "firstView": "documents" if selection.documents else "links",
        "isOnline": selection.status_of is not None,
    }
    causes = {name: dict(zip(("title", "sentence", "weight"), cause, strict=True)) for name, cause in CAUSES.items()}
    stream.write(f'],"documents":{_json(documents)},"causes":{_json(causes)},"about":{_json(about)}}}')


def _links(results: Iterable[Result], selection: Selection, documents: list[Any]) -> Iterator[list[Any]]:
    """The rows of the links. The row of each document goes into `documents` once its links have passed."""
    for blocks in by_document(results):
        notices: list[Record] = []
        held: list[Result] = []
        for block in blocks:
            held.append(block)
            for record in selection.records_of(block):
                if record["url"] is None:
                    notices.append(record)
                else:
                    yield _link(record, len(documents))
        documents.append(_document(summary_of(held), notices, selection))


def _link(record: Record, document: int) -> list[Any]:
    target = hops(record["url"])[-1] if record["host"] and record["status"] == "accepted" else record["url"]
    own = (
        document,
        str(location_of(record)),
        causes_of(record),
        int(is_suspicious(record)),
        None if target == record["url"] else mask(target),
    )
    values = [_shown(value) for value in (*own, *record.values())]
    while values[-1] == "":
        values.pop()
    return values


def _document(summary: Record, notices: list[Record], selection: Selection) -> dict[str, Any]:
    summary = redacted(summary) if selection.redact else summary
    return {name: _shown(summary[name]) for name in ("source", "format", "status", "message")} | {
        "notices": [
            {
                "cause": "unread" if notice["status"] == "error" else notice["reason"],
                "place": _shown(str(location_of(notice))),
                "message": _shown(notice["message"]),
            }
            for notice in notices
        ]
    }


def _shown(value: str | int | list[str] | None) -> str | int:
    """The value as a cell of CSV would have it."""
    if isinstance(value, int):
        return value
    return printable(" ".join(value) if isinstance(value, list) else value) if value else ""


def _json(value: object) -> str:
    """Without a `<`, so that no document can close the script element."""
    return as_json(value, separators=(",", ":")).replace("<", "\\u003c")
