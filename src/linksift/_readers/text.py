"""Plain text: the prose scanner's spans, with lines and columns."""

import re
from collections.abc import Iterable, Iterator

from .._input.decoding import decode
from .._input.document import Document
from .._model import Candidate, Reading
from .._options import Options
from .._patterns import lazily_compiled
from .._positions import Locator, Splice
from .._prose import prose_candidates
from .shared.xml_text import is_xml, without_xml_syntax
from .typesetting import ASCIIDOC, LATEX, with_asciidoc_labels, without_asciidoc_labels, without_latex_escapes

_QUOTED = lazily_compiled(r'("[^"\r\n]*")')
_SHOWN = {"markup": without_xml_syntax, "latex": without_latex_escapes}


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    beginning = text if document.beginning is None else document.beginning
    locate, extension = Locator(text, document.source, document.origin).locate, document.extension
    syntax = _syntax_of(document, beginning)
    shown = _SHOWN[syntax](text) if syntax else _as_shown(text, beginning, extension)
    # An address with spaces is only flagged, since `rewrite` must not write over words that may be a remark.
    is_table = extension in ("csv", "tsv", "xls")  # a text under that name is parted by tabs
    found = prose_candidates(text, locate, options, shown=shown, streams=True, spaces="flag" if is_table else "end")
    if syntax:
        found = _escaped_as(syntax, found)
    if extension in ASCIIDOC:
        offset = document.origin.start if document.origin else None
        found = with_asciidoc_labels(found, text, offset or 0)
    return Reading(found, warnings, encoding=encoding)


def _syntax_of(document: Document, beginning: str) -> str | None:
    """The name of the escapes that its URLs are written with, if any."""
    if is_xml(document, beginning):
        return "markup"
    return "latex" if document.extension in LATEX else None


def _as_shown(text: str, beginning: str, extension: str) -> Splice | None:
    if extension == "csv":
        return _parted_into_cells(text, beginning)
    return without_asciidoc_labels(text) if extension in ASCIIDOC else None


def _escaped_as(syntax: str, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    for candidate in candidates:
        candidate.escapes = ("bare", syntax)
        yield candidate


def _parted_into_cells(table: str, beginning: str) -> Splice:
    """In prose a comma stays inside a URL; in `1,https://example.com/a,42` it ends one."""
    first_line = re.split(r"[\r\n]", _QUOTED.sub("", beginning[:1000]))[0]
    delimiter = max(",;\t", key=first_line.count)
    parts = _QUOTED.split(table)
    parts[::2] = [unquoted.replace(delimiter, "\t") for unquoted in parts[::2]]
    parted = Splice()
    parted.add("".join(parts), 0, len(table))
    return parted
