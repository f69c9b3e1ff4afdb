"""A document in, its format out: by option, signature, content type, extension, and last by a guess.

A document that no reader can take is refused here, with what it is and what to do.
"""

import re
from collections.abc import Iterable
from itertools import chain
from typing import TypeVar

from .._errors import DocumentError, UnsupportedFormatError
from .._options import Options
from .._readers.refusals import ARCHIVE, LEGACY_WORD, REFUSALS, REFUSALS_BY_EXTENSION, NotADocumentError, Refusal
from .decoding import preview
from .document import Document, extension_of
from .formats import BY_EXTENSION, BY_MEDIA_TYPE, BY_NAME, FORMATS, Format
from .guessing import begins_with_markup, guess
from .inputs import HEAD_SIZE
from .signatures import Probe

# Controls that text does not use. Random bytes have one in ten.
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x1a\x1c\x1d\x1f]")
_HOLE = re.compile(r"\0{32,}")  # a crash, or rotation while it is open, leaves such a hole in a log
_SAMPLE = 4096  # characters

_Row = TypeVar("_Row", Format, Refusal)


def sniff(document: Document, options: Options) -> Format:
    chosen = BY_NAME[options.format] if options.format else None
    if isinstance(document.content, str):
        return _format_of_text(document.content, chosen, _promised(document))
    if chosen and not chosen.is_binary:
        return chosen
    promised = chosen or _promised(document)
    probe = Probe(document.content.head, document.content.whole, promised.name if promised else None)
    if probe.is_zip or probe.is_ole:
        return _format_of_container(probe, document.extension, chosen, promised)
    return chosen or _first_signed(FORMATS, probe, promised) or _textual_format(document, probe, promised)


def format_by_name(source: str) -> Format | None:
    return BY_EXTENSION.get(extension_of(source))


def archive_by_name(source: str) -> Format | None:
    format = format_by_name(source)
    return format if format and format.is_archive else None


def _promised(document: Document) -> Format | None:
    """The format that the document's content type or name gives."""
    if document.content_type:
        media_type = document.content_type.partition(";")[0].strip().lower()
        if media_type in BY_MEDIA_TYPE:
            return BY_MEDIA_TYPE[media_type]
    return BY_EXTENSION.get(document.extension)


def _format_of_text(text: str, chosen: Format | None, promised: Format | None) -> Format:
    if chosen and chosen.is_binary:
        raise TypeError(f"a {chosen.name} document must be given as bytes, not as str")
    if promised and not promised.is_binary:
        return chosen or promised
    return chosen or guess(text[:HEAD_SIZE])


def _first_signed(rows: Iterable[_Row], probe: Probe, likeliest: _Row | None) -> _Row | None:
    """`likeliest` is asked first, since a workbook that embeds a Word file bears the signs of both."""
    return next((row for row in chain([likeliest], rows) if row and row.signature and row.signature(probe)), None)


def _format_of_container(probe: Probe, extension: str, chosen: Format | None, promised: Format | None) -> Format:
    named = REFUSALS_BY_EXTENSION.get(extension)
    try:
        if signed := _first_signed(FORMATS, probe, promised):
            return chosen or signed
    except DocumentError:
        if not named:  # else a complete copy would not help
            raise
        raise named.error() from None
    refusal = _first_signed(REFUSALS, probe, named) or named or (ARCHIVE if probe.is_zip else LEGACY_WORD)
    raise refusal.error()


def _textual_format(document: Document, probe: Probe, promised: Format | None) -> Format:
    """For bytes that bear no format's signature."""
    text = preview(document)
    if promised and promised.is_binary:
        actual = "empty" if not probe.head else "a web page" if begins_with_markup(text) else "something else"
        raise DocumentError(
            f"should be a {promised.title} file but is {actual}; get a complete copy, or name its real format"
        )
    if signed := _first_signed(REFUSALS, probe, None):
        raise signed.error()
    named = REFUSALS_BY_EXTENSION.get(document.extension)
    if _is_binary_data(text):
        kind = UnsupportedFormatError if promised else NotADocumentError
        raise named.error() if named else kind("binary data; give the format as 'text' to search it anyway")
    if named and not promised and not begins_with_markup(text):  # web pages are saved as .doc and .xls
        raise named.error()
    return promised or guess(text)


def _is_binary_data(text: str) -> bool:
    sample = (_HOLE.sub("", text[: _SAMPLE * 16]) or text.lstrip("\0") or text)[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > max(len(sample) / 16, 4)
