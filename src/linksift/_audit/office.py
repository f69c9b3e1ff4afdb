"""An office file or a PDF in, and out come its links: those that leave it, and the jumps within it."""

import os
import sys
from dataclasses import dataclass, field, replace
from typing import IO

from .._errors import LinksiftError, out_of_memory
from .._input.document import Document
from .._model import Location, Notice, name_source
from .._options import Options
from .._pipeline.dispatching import format_of, reading_of
from .._pipeline.reading import result_of
from .._readers.jumps import WITH_JUMPS, Jump, jumps_in
from .pages.links import Link, Syntax

_OPTIONS = Options({})
_KINDS = {
    "word processor": "docx docm dotx dotm doc odt ott rtf",
    "spreadsheet": "xlsx xlsm xltx xltm xls ods ots",
    "presentation": "pptx pptm potx potm ppsx ppsm ppt pps odp otp",
    "PDF": "pdf",
}
OFFICE_KINDS = {f".{extension}": kind for kind, extensions in _KINDS.items() for extension in extensions.split()}


def office_kind(path: str) -> str | None:
    """By its name. Office keeps a lock, `~$name.docx`, beside a file that is open."""
    name = os.path.basename(path).lower()
    return None if name.startswith("~$") else OFFICE_KINDS.get(os.path.splitext(name)[1])


@dataclass(slots=True)
class OfficeFile:
    """After an `error`, it has what was read before that."""

    format: str | None = None  # None if nothing could be read
    links: list[Link] = field(default_factory=list)
    jumps: list[Jump] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    error: Exception | None = None


def read_office_file(path: str, name: str) -> OfficeFile:
    """`path` is absolute, and `name` is for findings."""
    found = OfficeFile()
    try:
        with open(name, "rb") as file:
            _read_links(file, path, name, found)
            if found.format in WITH_JUMPS:
                file.seek(0)
                found.jumps = jumps_in(Document.of(file, _OPTIONS, source=name), found.format, _OPTIONS)
    except LinksiftError as error:
        found.error = name_source(error.with_traceback(None), name)  # the traceback would keep the whole file alive
    except MemoryError:
        found.error = name_source(out_of_memory(), name)
    except OSError as error:
        found.error = error
    return found


def _read_links(file: IO[bytes], path: str, name: str, found: OfficeFile) -> None:
    document = Document.of(file, _OPTIONS, source=name)
    format = format_of(document, _OPTIONS)
    reading = reading_of(document, format, _OPTIONS)
    result = result_of(reading, document, format, _OPTIONS)
    found.format = format.name
    for each in result._found:
        written, place = each._candidate, _within(name, each.location)
        may_be_visited = not written.is_from_mail and "maybe-cut" not in written.flags
        found.links.append(
            Link(path, each.url, place, Syntax.HTML, may_be_visited=may_be_visited)._replace(
                base=reading.declared_base, typed=written.reference
            )
        )
    warnings = (each for each in result.warnings if each.code != "untrusted-base")
    found.warnings = [replace(each, location=_within(name, each.location)) for each in warnings]


def _within(name: str, place: Location) -> Location:
    """Settings, baselines and code hosts know only files on disk, so an embedded file counts as a part."""
    return place if place.source == name else Location(name, part=(place.source or "").removeprefix(f"{name}!/"))


def reading_order(at: Location) -> tuple[str | int, ...]:
    """Part by part, and within a sheet row by row."""
    column = (at.cell or "").rstrip("0123456789")
    row = (at.cell or "").removeprefix(column)
    cell = at.sheet or "", len(row), row, len(column), column
    return *cell, at.page or at.slide or sys.maxsize, at.part or "", at.paragraph or 0, at.start or 0
