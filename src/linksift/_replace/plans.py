"""What becomes of one document: a result whose every place is replaced or left, and the file's new content."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .._records import Record
from .._results import Occurrence, Result
from .._secrets import mask
from .._urls.verdicts import REJECTED

REPLACED, LEFT = "replaced", "left"

# Why a place is left: a record's `reason`, and its `message`.
CAUSES = {
    "printed": "it is text in a PDF, where only clickable links can be changed",
    "protected": "the file is signed, and a change would break the signature",
    "mail": "it is in mail, which is not changed",
    "archive": "it is in an archive or a mailbox; unpack that first",
    "embedded": "it is in an embedded file",
    "format": "this format cannot be written",
    "ocr": "it is in a picture, and was found by OCR",
    "qr": "it is in a QR code",
    "wrapped": "it is wrapped in another URL",
    "address": "it is a mail address",
    "bare": "it is a bare name, not a link",
    "label": "it stands in the words of a link",
    "base": "it is the document's base, from which its relative links count",
    "subdomain": "it is on a subdomain, which needs a move of its own",
    "scheme": "it is no web link, so the new value may not fit it",
    "defanged": "it was written to be unclickable",
    "identifier": "it names an XML namespace or a DTD, and is no link",
    "no-link": "it is not read as a link here, and cannot be changed safely",
    "again": "its new destination would match the old value again",
    "below-a-query": "its path goes on, and the new value ends in a query or a fragment",
    "unwritable": "the new destination cannot be written in this place",
    "read-only": "the file or its folder is read-only",
    "locked": "the file is open in an office program; close it, or delete its lock file",
    "hard-link": "the file has several names (hard links), which replacing it would part; use --into",
    "not-written": "the file could not be written",
}


class Place(NamedTuple):
    found: Occurrence
    new_url: str | None = None
    cause: str | None = None  # a key of `CAUSES`, if it is left
    detail: str | None = None  # a better message than that cause's own


class Draft(NamedTuple):
    path: str
    digest: bytes  # of what was read
    content: bytes


@dataclass(frozen=True, eq=False, repr=False)
class Plan(Result):
    places: tuple[Place, ...] = ()
    draft: Draft | None = None

    @classmethod
    def of(cls, result: Result, places: Iterable[Place], draft: Draft | None = None) -> "Plan":
        places = tuple(places)
        warnings = tuple(each for each in result.warnings if each.code != "untrusted-base")  # it is a place, if any
        found = tuple(place.found for place in places)
        return cls(result.source, result.format, result.encoding, found, warnings, result.error, None, places, draft)

    def _arguments(self) -> tuple[Any, ...]:
        return *super()._arguments(), self.places, self.draft

    def failed(self, error: Exception, why: str) -> "Plan":
        places = (each if each.cause else each._replace(cause="not-written", detail=why) for each in self.places)
        return replace(self, places=tuple(places), draft=None, error=error)

    def records(self, *, relative: bool = True, rejected: bool = True) -> Iterator[Record]:
        records = super().records(relative=True, rejected=True)
        for (_, new_url, cause, detail), record in zip(self.places, records, strict=False):
            yield record | {
                "status": LEFT if cause else REPLACED,
                "reason": cause,
                "message": cause and (detail or CAUSES[cause]),
                "new_url": mask(new_url) if new_url and record["status"] == REJECTED else new_url,
            }
        yield from records  # warnings, and an error
