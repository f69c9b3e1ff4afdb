"""The report of `extract`: a row for each link."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

from ada_url import idna_to_unicode

from ...._records import FIELD_NAMES, Record, location_of
from ...._results import Result
from ...._secrets import mask
from ...._urls.hosts import site_of
from ...._urls.parsing import host_of, parse
from ...._urls.unwrapping import hops
from .. import Selection
from .causes import CAUSES, causes_of, is_suspicious
from .documents import numbered_records
from .page import Content, write_page

_FIELDS = ("document", "place", "causes", "suspicious", "target", "server", "site", "unicode_host", *FIELD_NAMES)
_ANSWERS = ("alive", "moved", "dead")


def write_html(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    content = Content("scan", selection.command, _FIELDS, FIELD_NAMES, CAUSES)
    content.first_view = "documents" if selection.documents else None
    if selection.status_of:
        content.conditions.add("online")
    write_page(_rows(results, selection, content), content, stream)


def _rows(results: Iterable[Result], selection: Selection, content: Content) -> Iterator[tuple[Any, ...]]:
    states = set()
    for document, record in numbered_records(results, selection, content.documents):
        states.add(record["state"])
        yield _row(record, document)
    if not states.isdisjoint(_ANSWERS):
        content.conditions.add("answered")
    elif states:
        content.not_checked.append("Whether the links still work was not checked.")


def _row(record: Record, document: int) -> tuple[Any, ...]:
    target = hops(record["url"])[-1] if record["host"] and record["status"] == "accepted" else record["url"]
    host = record["host"] or _host_without_scheme(record["url"])
    return (
        document,
        str(location_of(record)),
        causes_of(record),
        int(is_suspicious(record)),
        None if target == record["url"] else mask(target),
        host,
        record["domain"] or (host and site_of(host)),
        idna_to_unicode(host) if host and "xn--" in host else None,
        *record.values(),
    )


def _host_without_scheme(url: str) -> str | None:
    """`//example.com/` is relative, yet says where it leads."""
    absolute = url.startswith("//") and parse(f"https:{url}")
    return host_of(absolute) if absolute else None
