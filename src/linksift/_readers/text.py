"""Plain text, also where it is XML, CSV, LaTeX or AsciiDoc: the scanner is given the text as its reader sees it."""

import re
from collections.abc import Iterable, Iterator

from .._input.decoding import decode
from .._input.document import Document
from .._model import Candidate, Reading, label_from
from .._options import Options
from .._patterns import lazily_compiled
from .._positions import Locator, Splice
from .._prose import prose_candidates, prose_references

_XML = ("xml", "svg", "xsd", "xsl", "xslt", "rdf", "opml", "kml", "gpx")
_ASCIIDOC = ("adoc", "asciidoc")
_LATEX = ("tex", "ltx", "bib", "bbl", "sty", "cls")

_QUOTED = lazily_compiled(r'("[^"\r\n]*")')
_LABEL = r"(?:\+\+)?\[(?P<label>[^\]\r\n]{0,1000}+)\]"  # `++` closes `link:++url++[label]`
_ASCIIDOC_LINK = lazily_compiled(rf"(?P<url>://(?:\[[\w:.]{{2,45}}\])?(?:[^\s\[+]++|\+(?!\+\[))*+)(?:{_LABEL})?")
_ASCIIDOC_LABEL = lazily_compiled(_LABEL)
_ASCIIDOC_ATTRIBUTES = lazily_compiled(r"\^\Z|,\s*\w+=.*")  # `^` opens a new window, as does `, window=_blank`
_LATEX_ESCAPE = lazily_compiled(
    r"""  \{ \\ (?P<braced> [_%\#&$~] ) \}                         # as reference managers write it
        | \\ (?P<sign> [_%\#&$~] ) (?: \{\} )?
        | \{? \\ (?: (?P<tilde> textasciitilde ) | textunderscore ) (?: \{\} | \} | [ ] )?
        | \\ (?P<break> allowbreak ) (?: \{\} | [ ] )""",
    re.VERBOSE,
)


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    beginning = text if document.beginning is None else document.beginning
    locate, extension = Locator(text, document.source, document.origin).locate, document.extension
    shown, escapes = _as_shown(text, beginning, document)
    # An address with spaces is only flagged, since `rewrite` must not write over words that may be a remark.
    is_table = extension in ("csv", "tsv", "xls")  # a text under that name is parted by tabs
    found = prose_candidates(
        text, locate, options, shown=shown, streams=True, spaces="flag" if is_table else "end", escapes=escapes
    )
    if extension in _ASCIIDOC:
        found = _with_asciidoc_labels(found, text, (document.origin and document.origin.start) or 0)
    return Reading(found, warnings, encoding=encoding)


def skim(document: Document, options: Options) -> tuple[Iterable[str], None] | None:
    """Only the references that `read` would give. A text declares no base."""
    if options.assume_scheme is None or options.mentions:
        return None
    text = decode(document).text
    shown, _ = _as_shown(text, text, document)
    return prose_references(shown.text() if shown else text, options), None


def _as_shown(text: str, beginning: str, document: Document) -> tuple[Splice | None, tuple[str, ...]]:
    """The text without its syntax, if it has any, and the escapes that a new URL in it would need."""
    extension = document.extension
    if extension in _XML or document.media_type.endswith(("/xml", "+xml")) or beginning.startswith("<?xml"):
        from .shared.entities import without_xml_syntax  # its table is slow to load, and most text is no XML

        return without_xml_syntax(text), ("bare", "markup")
    if extension in _LATEX:
        return Splice.rewriting(text, _LATEX_ESCAPE, _meaning_in_latex), ("bare", "latex")
    if extension in _ASCIIDOC:
        return Splice.of(_ASCIIDOC_LINK.sub(lambda link: link["url"].ljust(len(link[0])), text)), ()
    return _parted_into_cells(text, beginning) if extension == "csv" else None, ()


def _parted_into_cells(table: str, beginning: str) -> Splice:
    """In prose a comma stays inside a URL; in `1,https://example.com/a,42` it ends one."""
    first_line = re.split(r"[\r\n]", _QUOTED.sub("", beginning[:1000]))[0]
    delimiter = max(",;\t", key=first_line.count)
    parts = _QUOTED.split(table)
    parts[::2] = [unquoted.replace(delimiter, "\t") for unquoted in parts[::2]]
    return Splice.of("".join(parts))


def _with_asciidoc_labels(candidates: Iterable[Candidate], text: str, offset: int) -> Iterator[Candidate]:
    """`text` begins at `offset` of the document."""
    for candidate in candidates:
        if macro := _ASCIIDOC_LABEL.match(text, (candidate.location.end or 0) - offset):
            candidate.kind, candidate.text = "link", label_from(_ASCIIDOC_ATTRIBUTES.sub("", macro["label"]).strip('"'))
        yield candidate


def _meaning_in_latex(escape: re.Match[str]) -> str:
    if escape["break"]:
        return ""
    return escape["braced"] or escape["sign"] or ("~" if escape["tilde"] else "_")
