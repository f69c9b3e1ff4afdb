"""Results in, and out comes each link's record with the number of its document. An attachment is a document too."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...._records import Record, location_of, redacted
from ...._results import Result, summary_of
from .. import Selection, by_document
from .causes import CAUSES
from .page import shown


def numbered_records(
    results: Iterable[Result], selection: Selection, documents: list[dict[str, Any]]
) -> Iterator[tuple[int, Record]]:
    """Adds to `documents` as the links pass."""
    for blocks in by_document(results):
        holder, held = len(documents), []
        documents.append({"notices": []})
        attachments: dict[str, int] = {}
        for block in blocks:
            held.append(block)
            depth = (block.source or "").count("!/")  # a name may be masked, so it cannot be compared
            for record in selection.records_of(block):
                number, source = holder, record["source"] or ""
                if source.count("!/") > depth:
                    number = attachments.setdefault(source, len(documents))
                    if number == len(documents):
                        documents.append({"source": shown(source), "status": "read", "holder": holder, "notices": []})
                if record["url"] is not None:
                    yield number, record
                    continue
                for each in {holder, number}:
                    documents[each]["notices"].append(_notice(record))
        summary = redacted(summary_of(held)) if selection.redact else summary_of(held)
        documents[holder] |= {name: shown(summary[name]) for name in ("source", "status", "message")}
        for attachment in documents[holder + 1 :]:
            if losses := [each for each in attachment["notices"] if CAUSES[each["cause"]][2] != "note"]:
                attachment |= {"status": "partly-read", "message": losses[0]["message"]}


def _notice(record: Record) -> dict[str, Any]:
    return {
        "cause": "unread" if record["status"] == "error" else record["reason"],
        "place": shown(str(location_of(record))),
        "message": shown(record["message"]),
    }
