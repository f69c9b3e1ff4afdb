"""A report's edits in, and out come the files as they would be after them. Only `Draft.write` touches the disk."""

import io
import os
from collections import defaultdict
from typing import NamedTuple

from ..._errors import DocumentError, LinksiftError
from ..._formats.sniffing import format_by_name
from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import name_source
from ..._options import Options
from ..._writing.editing import Edit, edited_bytes, edited_text
from ..._writing.replacing import replace_file
from ..paths import is_within
from ..report import Report

_CHANGED = "it has changed since it was read, so it was left alone; run the command again"


class Draft(NamedTuple):
    name: str  # of the file, as findings have it
    before: bytes
    after: bytes
    links: int = 0  # that differ

    @classmethod
    def of(cls, name: str) -> "Draft":
        with open(name, "rb") as file:
            data = file.read()
        return cls(name, data, data)

    def edited(self, audited: str, edits: list[Edit]) -> "Draft":
        """`audited` is the text in which the edits count. Raises `DocumentError`."""
        text, encoding = self._decoded(self.after)
        if text != audited:
            raise self._refusal(_CHANGED)
        after = edited_bytes(self.after, text, encoding, edits)
        if self._decoded(after)[0] != edited_text(text, edits):
            raise self._refusal(f"a new destination cannot be written in {encoding}; save the file as UTF-8")
        return self._replace(after=after, links=self.links + len(edits))

    def write(self) -> None:
        """Raises `OSError` or `DocumentError`, and then the file is as it was."""
        if Draft.of(self.name).before != self.before:
            raise self._refusal(_CHANGED)
        replace_file(self.name, self.after)

    def _decoded(self, data: bytes) -> tuple[str, str]:
        from ..._readers.html.encodings import declared_encoding  # which loads the HTML parser

        format = format_by_name(self.name)
        declared_in = declared_encoding if format and format.name == "html" else None
        text, encoding, _ = decode(Document.of(io.BytesIO(data), Options({})), declared_in)
        return text, encoding or "utf-8"

    def _refusal(self, why: str) -> LinksiftError:
        return name_source(DocumentError(why), self.name)


def edits_by_file(report: Report, *, unsafe: bool) -> dict[str, list[Edit]]:
    by_name: dict[str, list[Edit]] = defaultdict(list)
    for problem in report.problems:
        if (fix := problem.fix(unsafe=unsafe)) and (edit := fix.edit):
            edits = by_name[problem.location.source or ""]
            if not edits or edits[-1].end <= edit.start:  # a template's tag may be a link inside a link
                edits.append(edit)
    return by_name


def may_write(path: str, named: list[str]) -> bool:
    """Only within what the caller named, and not through a symbolic link there. All paths are absolute."""
    tops = (top for top in named if is_within(path, top) and not os.path.islink(top))
    return any(os.path.realpath(path) == os.path.realpath(top) + path.removeprefix(top) for top in tops)
