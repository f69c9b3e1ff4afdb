"""Plain text: the prose scanner's spans, with lines and columns."""

import re

from .._model import Reading
from .._options import Options
from .._pipeline.decoding import decode_by_lines
from .._pipeline.document import Document
from .._positions import Locator, Splice
from .._prose import prose_candidates
from .typesetting import ASCIIDOC, LATEX, with_asciidoc_labels, without_asciidoc_labels, without_latex_escapes
from .xml_text import is_xml, without_xml_syntax

_QUOTED = re.compile(r'("[^"\r\n]*")')


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode_by_lines(document)
    beginning = text if document.beginning is None else document.beginning
    locate, extension = Locator(text, document.source, document.origin).locate, document.extension
    shown = without_xml_syntax(text) if is_xml(document, beginning) else _as_shown(text, beginning, extension)
    found = prose_candidates(text, locate, options, shown=shown, streams=True)
    if extension in ASCIIDOC:
        found = with_asciidoc_labels(found, text, document.origin.start or 0 if document.origin else 0)
    return Reading(found, warnings, encoding=encoding)


def _as_shown(text: str, beginning: str, extension: str) -> Splice | None:
    if extension == "csv":
        return _parted_into_cells(text, beginning)
    if extension in ASCIIDOC:
        return without_asciidoc_labels(text)
    return without_latex_escapes(text) if extension in LATEX else None


def _parted_into_cells(table: str, beginning: str) -> Splice:
    """In prose a comma stays inside a URL; in `1,https://example.com/a,42` it ends one."""
    first_line = re.split(r"[\r\n]", _QUOTED.sub("", beginning[:1000]))[0]
    delimiter = max(",;\t", key=first_line.count)
    parts = _QUOTED.split(table)
    parts[::2] = [unquoted.replace(delimiter, " ") for unquoted in parts[::2]]
    parted = Splice()
    parted.add("".join(parts), 0, len(table))
    return parted
