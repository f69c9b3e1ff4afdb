"""The report of `replace`: a row for each place that is replaced or left."""

from collections.abc import Iterable
from typing import IO

from ...._records import FIELD_NAMES, location_of
from ...._replace import plans
from ...._secrets import mask
from .. import Selection
from .causes import CAUSES
from .documents import numbered_records
from .page import Content, write_page

_TITLES = {
    "printed": "Text in a PDF",
    "protected": "Signed file",
    "mail": "In mail",
    "archive": "In an archive",
    "embedded": "In an embedded file",
    "format": "Format not written",
    "ocr": "In a picture",
    "qr": "In a QR code",
    "address": "Mail address",
    "bare": "Bare name",
    "label": "In a label",
    "base": "The document's base",
    "scheme": "No web link",
    "no-link": "Not a link",
    "again": "Would match again",
    "read-only": "Read-only",
}
_CAUSES = {
    **CAUSES,
    "unread": ("Not read or written", "The file gave an error, so it may still name the old value.", "alarm"),
    **{
        f"left-{name}": (_TITLES.get(name, name.replace("-", " ").capitalize()), f"Left, since {why}.", "caution")
        for name, why in plans.CAUSES.items()
    },
}


def write_replacements(
    results: Iterable[plans.Plan], stream: IO[str], selection: Selection, *, is_written: bool, into: str | None
) -> None:
    fields = ("document", "place", "causes", *FIELD_NAMES)
    content = Content("replace", selection.command, fields, FIELD_NAMES, _CAUSES)
    content.conditions.add("written" if is_written else "dry-run")
    if into:
        content.summary = f"The originals are as they were. Changed copies go under {mask(into)}."
    elif is_written:
        content.summary = "Links were replaced in the files themselves."
    else:
        content.summary = "This was a dry run: no file was changed. --write changes them."
    rows = (
        (document, str(location_of(record)), record["reason"] and f"left-{record['reason']}", *record.values())
        for document, record in numbered_records(results, selection, content.documents)
    )
    write_page(rows, content, stream)
