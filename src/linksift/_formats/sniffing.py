"""A document in, its format out: by option, signature, content type, extension, and last by a guess.

A document that no reader can take is refused here, with what it is and what to do.
"""

from collections.abc import Iterable
from typing import TypeVar

from .._errors import DocumentError, LinksiftError, UnsupportedFormatError
from .._input.decoding import preview
from .._input.document import Document, extension_of
from .._input.inputs import HEAD_SIZE
from .._options import Options
from .._patterns import lazily_compiled
from .._readers.refusals import OTHER_OLE, REFUSALS, REFUSALS_BY_EXTENSION, NotADocumentError, Refusal
from .signatures import Probe
from .table import BY_EXTENSION, BY_MEDIA_TYPE, BY_NAME, FORMATS, Format
from .unnamed import begins_with_markup, guess

# Controls that text does not use. Random bytes have one in ten.
_CONTROL = lazily_compiled(r"[\x00-\x06\x0e-\x1a\x1c\x1d\x1f]")
_HOLE = lazily_compiled(r"\0{32,}")  # a crash, or rotation while it is open, leaves such a hole in a log
_SAMPLE = 4096  # characters
_SIGNATURE_SAMPLE = 2**16  # characters; a mail's headers can be that long
_EXPORTED_AS = ("xls", "xlsx", "doc", "application/vnd.ms-excel", "application/msword")
_FLAT_WORKBOOK = lazily_compiled(r"<(?:\w+:)?Workbook\s[^<>]*urn:schemas-microsoft-com:office:spreadsheet")
_TABLE = lazily_compiled(r"(?is)\s*<.*?<td[\s>]")

_BINARY = [format for format in FORMATS if format.signature and format.is_binary]
_TEXTUAL = [format for format in FORMATS if format.signature and not format.is_binary]

_Row = TypeVar("_Row", Format, Refusal)


def sniff(document: Document, options: Options) -> Format:
    chosen = BY_NAME[options.format] if options.format and not document.nesting else None
    if chosen and not chosen.is_binary:
        return chosen
    if isinstance(document.content, str):
        if chosen:
            raise TypeError(f"a {chosen.name} document must be given as bytes, not as str")
        text, promised = document.content[:HEAD_SIZE], _promised(document)
        return _signed_text(text, promised) or _unsigned_text(text, promised)
    promised = chosen or _promised(document)
    probe = Probe(document.content.head, promised.name if promised else None, document.content.whole)
    if probe.is_zip or probe.is_ole:
        document.allowance.expect_members(probe.count_zip_entries(options.limits.max_members))
        return _format_of_container(probe, document.extension, chosen, promised)
    return chosen or _first_signed(_BINARY, probe) or _textual_format(document, probe, promised)


def format_by_name(source: str) -> Format | None:
    return BY_EXTENSION.get(extension_of(source))


def is_archive_by_name(source: str) -> bool:
    format = format_by_name(source)
    return format is not None and format.is_archive


def crawl_by_name(source: str) -> Format | None:
    format = format_by_name(source)
    return format if format and format.is_crawl else None


def _promised(document: Document) -> Format | None:
    """The format that the document's content type or name gives."""
    if document.content_type:
        media_type = document.content_type.partition(";")[0].strip().lower()
        if media_type in BY_MEDIA_TYPE:
            return BY_MEDIA_TYPE[media_type]
    return BY_EXTENSION.get(document.extension)


def _signed_text(text: str, promised: Format | None) -> Format | None:
    if "\n" not in text and "\r" not in text and "{" not in text and "<" not in text:
        return None  # spares a short message the signatures
    head = text[:_SIGNATURE_SAMPLE].lstrip("\ufeff\r\n").encode("utf-8", "replace")
    return _first_signed(_TEXTUAL, Probe(head, promised.name if promised else None))


def _unsigned_text(text: str, promised: Format | None) -> Format:
    return promised if promised and not promised.is_binary and not promised.needs_signature else guess(text)


def _first_signed(rows: Iterable[_Row], probe: Probe) -> _Row | None:
    return next((row for row in rows if row.signature and row.signature(probe)), None)


def _format_of_container(probe: Probe, extension: str, chosen: Format | None, promised: Format | None) -> Format:
    """Any ZIP is an archive, so that comes last. A promise comes first: a workbook may bear the signs of Word too."""
    named = REFUSALS_BY_EXTENSION.get(extension)
    if chosen and chosen.is_archive:
        return chosen
    documents = sorted((each for each in _BINARY if not each.is_archive), key=lambda each: each != promised)
    try:
        if signed := _first_signed(documents, probe):
            return chosen or signed
    except DocumentError:
        if not named:  # else a complete copy would not help
            raise
        raise named.error() from None
    refusal = _first_signed(REFUSALS, probe) or named
    if not refusal and (archive := _first_signed(_BINARY, probe)):
        return archive
    if not refusal and promised and promised.is_binary:
        raise _not_as_promised(promised, "something else")
    raise (refusal or OTHER_OLE).error()


def _textual_format(document: Document, probe: Probe, promised: Format | None) -> Format:
    """For bytes that bear no binary format's signature. A text is never refused for its name alone."""
    text = preview(document)
    if promised and promised.is_binary and not probe.head:
        raise _not_as_promised(promised, "empty")
    if promised and promised.is_never_a_page and begins_with_markup(text):
        raise _not_as_promised(promised, "a web page")
    if signed := _first_signed(REFUSALS, probe):
        if promised and promised.is_binary and signed.kind is NotADocumentError:
            raise _not_as_promised(promised, "a picture or the like")  # as a mere picture, it would be passed over
        raise signed.error()
    if signed_format := _signed_text(text, promised):  # RTF and mail may hold binary data
        return signed_format
    if exported := _exported(document, text):
        return exported
    if _is_binary_data(text):
        raise _refusal_of_data(document.extension, promised)
    return _unsigned_text(text, promised)


def _exported(document: Document, text: str) -> Format | None:
    """Web applications write markup under the name of an office file, and Office opens it."""
    media_type = (document.content_type or "").partition(";")[0].strip().lower()
    if document.extension not in _EXPORTED_AS and media_type not in _EXPORTED_AS:
        return None
    if _FLAT_WORKBOOK.search(text, 0, _SAMPLE):
        return BY_NAME["xlsx"]._replace(reader="linksift._readers.xlsx.flat")
    if not begins_with_markup(text) and not _TABLE.match(text):
        return None
    page = BY_NAME["html"]._replace(reader="linksift._readers.exported")
    is_meant = "urn:schemas-microsoft-com:office" in text or _TABLE.match(text)
    return page._replace(signature=lambda probe: True) if is_meant else page  # else it may be a failed download


def _refusal_of_data(extension: str, promised: Format | None) -> LinksiftError:
    if promised and promised.is_binary:
        return _not_as_promised(promised, "something else")
    if named := REFUSALS_BY_EXTENSION.get(extension):
        return named.error()
    kind = UnsupportedFormatError if promised else NotADocumentError
    return kind("binary data; give the format as 'text' to search it anyway")


def _not_as_promised(promised: Format, actual: str) -> DocumentError:
    article = "an" if promised.title[0] in "AEIOU" else "a"
    return DocumentError(
        f"should be {article} {promised.title} file but is {actual}; get a complete copy, or name its real format"
    )


def _is_binary_data(text: str) -> bool:
    sample = text[:_SAMPLE]
    if "\0" in sample:
        sample = (_HOLE.sub("", text[: _SAMPLE * 16]) or text.lstrip("\0") or text)[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > max(len(sample) / 16, 4)
