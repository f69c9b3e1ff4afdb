"""A document's results in, its one row out: how much of it was read, and how much was found."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._model import Location, Notice
from ._records import SUMMARY_NAMES, Record
from ._warnings import CODES

if TYPE_CHECKING:
    from ._results import Result


def summary_of(blocks: Iterable["Result"]) -> Record:
    """Of one document, which may come in blocks."""
    urls: set[str] = set()
    notices: list[Notice] = []
    relative = rejected = 0
    source = format = error = None
    for block in blocks:
        source, format, error = block.source, block.format or format, block.error
        urls.update(block.urls)
        notices += block.warnings
        relative, rejected = relative + len(block.relative), rejected + len(block.rejected)
    losses = [notice for notice in notices if notice.code not in CODES or CODES[notice.code].may_miss_links]
    status, message = _status(format, error, losses), _message(source, error, losses or notices)
    values = (source, format, status, len(urls), relative, rejected, len(notices), message)
    return dict(zip(SUMMARY_NAMES, values, strict=True))


def _status(format: str | None, error: Exception | None, losses: list[Notice]) -> str:
    if format is None:
        return "unread" if error else "skipped"
    return "partly-read" if error or losses else "read"


def _message(source: str | None, error: Exception | None, notices: list[Notice]) -> str | None:
    """Without the document's name, which has a column of its own. A warning about a part of it keeps its place."""
    if error:
        return getattr(error, "strerror", None) or next(iter(error.args), None)
    if not notices:
        return None
    first = notices[0]
    return first.message if first.location == Location(source) else f"{first.location}: {first.message}"
