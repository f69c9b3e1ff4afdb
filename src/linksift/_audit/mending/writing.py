"""A report's edits, as a diff or in the files."""

import difflib
import io
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._errors import DocumentError, LinksiftError
from ..._model import name_source
from ..._options import Options
from ..._pipeline.decoding import decode
from ..._pipeline.document import Document
from ..._pipeline.sniffing import format_by_name
from ..._replacing import replace_file
from ..._rewriting.editing import Edit, edited_bytes, edited_text
from ..files import is_within
from ..findings import Report


class Mending(NamedTuple):
    name: str  # of the file, as findings have it
    text: str  # as it was audited
    edits: list[Edit]

    def diff(self) -> Iterator[str]:
        path = os.path.relpath(self.name).replace(os.sep, "/")
        before, after = (re.findall(r".*\n|.+", each) for each in (self.text, edited_text(self.text, self.edits)))
        for line in difflib.unified_diff(before, after, f"a/{path}", f"b/{path}", n=1):
            yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"

    def write(self) -> None:
        """Raises `OSError` or `DocumentError`, and then the file is as it was."""
        with open(self.name, "rb") as file:
            data = file.read()
        text, encoding = self._decoded(data)
        if text != self.text:
            raise self._refusal("it has changed since it was read, so it was left alone; run the command again")
        mended = edited_bytes(data, text, encoding, self.edits)
        if self._decoded(mended)[0] != edited_text(text, self.edits):
            raise self._refusal(f"a new destination cannot be written in {encoding}; save the file as UTF-8")
        replace_file(self.name, mended)

    def _decoded(self, data: bytes) -> tuple[str, str]:
        from ..._readers.html.encodings import declared_encoding  # which loads the HTML parser

        format = format_by_name(self.name)
        declared_in = declared_encoding if format and format.name == "html" else None
        text, encoding, _ = decode(Document.of(io.BytesIO(data), Options({})), declared_in)
        return text, encoding or "utf-8"

    def _refusal(self, why: str) -> LinksiftError:
        error = DocumentError(why)
        name_source(error, self.name)
        return error


def mendings_of(report: Report) -> list[Mending]:
    by_name: dict[str, Mending] = {}
    for finding, _, edit in report.flaws:
        if edit and (name := finding.location.source):
            edits = by_name.setdefault(name, Mending(name, report.texts[name], [])).edits
            if not edits or edits[-1].end <= edit.start:  # a template's tag may be a link inside a link
                edits.append(edit)
    return list(by_name.values())


def may_write(path: str, named: list[str]) -> bool:
    """Only within what the caller named, and not through a symbolic link there. All paths are absolute."""
    tops = (top for top in named if is_within(path, top) and not os.path.islink(top))
    return any(os.path.realpath(path) == os.path.realpath(top) + path.removeprefix(top) for top in tops)
