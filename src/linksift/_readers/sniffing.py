"""Picks the format: by option, magic bytes, content type, extension, and last by content."""

import re
from typing import IO

from .._errors import DocumentError
from .._model import Format
from .._options import Options
from . import BINARY_FORMATS
from .decoding import preview
from .refusals import refuse_binary, refuse_by_name, refuse_container

HEAD_SIZE = 2**20  # how much of a document the sniffers see


def _each(format: Format, names: str) -> dict[str, Format]:
    return dict.fromkeys(names.split(), format)


_BY_CONTENT_TYPE = {
    **_each("html", "text/html application/xhtml+xml"),
    **_each("markdown", "text/markdown text/x-markdown"),
    **_each("text", "text/plain text/css text/csv text/javascript application/javascript application/json"),
    **_each("pdf", "application/pdf"),
    **_each("docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"),
}
_BY_EXTENSION = {
    **_each("html", "html htm xhtml shtml"),
    **_each("markdown", "md markdown mdown mkd mkdn mdx"),
    **_each("text", "txt text log csv tsv json jsonl xml yaml yml toml ini cfg conf rst tex bib sql css"),
    **_each("text", "py js ts java c h cpp go rs rb sh"),  # source code quotes markup without being any
    **_each("pdf", "pdf"),
    **_each("docx", "docx docm dotx dotm"),
}

_PDF_HEADER = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_PDF_OBJECT = re.compile(rb"\d \d obj\b")

_PROLOGUE = r"[\s\ufeff]*+ (?: (?: <\?xml [^>]*+ > | <!-- (?: [^-]++ | -(?!->) )*+ --> ) \s*+ )*+"
_LEADING_MARKUP = re.compile(
    rf"""{_PROLOGUE} < (?:
            (?P<page> !doctype \s+ html | html | head | body )
          | a | article | b | base | blockquote | br | center | div | footer | form | h[1-6] | header | iframe | img
          | main | meta | nav | ol | p | pre | script | section | span | style | table | title | ul
        ) [\s/>]""",
    re.VERBOSE | re.IGNORECASE,
)
_ANCHOR = re.compile(r"<a\s[^<>]{0,1000}?\bhref\s*=", re.IGNORECASE)
# The `](target)` of an inline link. A call such as `handlers[name](event)` has a word before its `[`.
_LINK_TAIL = re.compile(r"\]\((?:<[^<>\n]{1,2000}>|[^\s()]{1,2000}+)[\s()]")
_LABEL_BEFORE_TAIL = re.compile(r"(?<![0-9A-Za-z\])])\[[^\[\]]*+\Z")
_DEFINITION = re.compile(r"^ {0,3}(\[[^\[\]\n]{1,99}\]):[ \t]*+\S++[ \t]*+(?:[\"'(].*)?\r?$", re.MULTILINE)
# A log, JSON or XML: what looks like markup in it is only quoted.
_LEADING_DATA = re.compile(
    r"""[\s\ufeff]*+ (?:
            \[? \d{4}-\d\d-\d\d [T ] \d\d:\d\d | [A-Z][a-z]{2} [ ]+ \d\d? [ ] \d\d:\d\d:\d\d | [\d.]{7,15} [ ]-[ ]
          | \[ (?: DEBUG | INFO | WARN(?:ING)? | ERROR ) \] | \[? \s*+ \{ \s*+ " | <\?xml | <rss
        )""",
    re.VERBOSE,
)
_HEADING = re.compile(r"\n\r?\n#{1,6} \w")
_ENOUGH_TRIES = 50


def sniff_bytes(head: bytes, file: IO[bytes], options: Options) -> tuple[Format, Options]:
    """`file` is the whole document. It is read only if `head` begins a container, and must then seek."""
    if options.format and options.format != "docx":
        return options.format, options
    if is_container(head):
        refuse_container(head, file, extension(options.source))
        return "docx", options
    declared = options.format or _declared(options)
    if _is_pdf(head, expected=declared == "pdf"):
        return "pdf", options
    text = preview(head, options)
    if declared in BINARY_FORMATS:
        what = "a PDF" if declared == "pdf" else "a Word file"
        actual = "empty" if not head else "a web page" if _LEADING_MARKUP.match(text) else "something else"
        raise DocumentError(f"should be {what} but is {actual}; get a complete copy, or name its real format")
    refuse_binary(head, text, extension(options.source), is_expected=declared is not None)
    if declared is None and not _LEADING_MARKUP.match(text):
        refuse_by_name(extension(options.source))
    return (declared, options) if declared else _by_content(text, options)


def sniff_text(text: str, options: Options) -> tuple[Format, Options]:
    if options.format in BINARY_FORMATS:
        raise TypeError(f"a {options.format} document must be given as bytes, not as str")
    declared = options.format or _declared(options)
    if declared and declared not in BINARY_FORMATS:
        return declared, options
    return _by_content(text[:HEAD_SIZE], options)


def is_container(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"))


def extension(source: str | None) -> str:
    """In lower case, without the dot, and seen through `.gz`."""
    if not source:
        return ""
    path = re.split(r"[?#]", source)[0] if "://" in source else source
    name = re.split(r"[/\\]", path)[-1].lower().removesuffix(".gz")
    name = re.sub(r"(?<=\.log)[.-][\d-]+$", "", name)  # a rotated log
    return name.rpartition(".")[2] if "." in name else ""


def format_by_name(source: str | None) -> Format | None:
    return _BY_EXTENSION.get(extension(source))


def _declared(options: Options) -> Format | None:
    if options.content_type:
        media_type = options.content_type.partition(";")[0].strip().lower()
        if media_type in _BY_CONTENT_TYPE:
            return _BY_CONTENT_TYPE[media_type]
    return format_by_name(options.source) if options.source else None


def _is_pdf(head: bytes, *, expected: bool) -> bool:
    """Viewers allow junk before the header, but a text that quotes a PDF is still a text."""
    if expected:
        return b"%PDF-" in head[:1024]
    header = _PDF_HEADER.search(head, 0, 1024)
    if not header:
        return False
    if not head[: header.start()].strip(b"\xef\xbb\xbf \t\r\n"):
        return True
    return bool(_PDF_OBJECT.search(head, 0, 2048)) and head.rstrip().endswith(b"%%EOF")


def _by_content(text: str, options: Options) -> tuple[Format, Options]:
    """Text is the safe guess, because the other readers skip code and scripts."""
    if "<" not in text and "]" not in text:
        return "text", options
    markup = _LEADING_MARKUP.match(text)
    if markup and markup["page"]:
        return "html", options
    if not markup and _LEADING_DATA.match(text):
        return "text", options
    if _has_inline_link(text) or _has_used_definition(text):
        return "markdown", options
    if markup:
        return "markdown" if _HEADING.search(text) else "html", options
    if _ANCHOR.search(text):
        # Prose with an anchor in it: the URLs around the anchor must not be lost to the guess.
        return "html", options.changed(unlinked=True)
    return "text", options


def _has_inline_link(text: str) -> bool:
    return any(
        _LABEL_BEFORE_TAIL.search(text, max(tail.start() - 300, 0), tail.start())
        for tail, _ in zip(_LINK_TAIL.finditer(text), range(_ENOUGH_TRIES), strict=False)
    )


def _has_used_definition(text: str) -> bool:
    """`[worker]: ready` in a log has the shape of a definition, but nothing refers to it."""
    if "]:" not in text:
        return False
    text = text.lower()
    return any(
        text.count(definition[1]) > text.count(f"{definition[1]}:")
        for definition, _ in zip(_DEFINITION.finditer(text), range(_ENOUGH_TRIES), strict=False)
    )
