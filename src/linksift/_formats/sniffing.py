"""A document in, its format out: by option, signature, content type, extension, and last by how its text looks.

For a document that no reader can take, the outcome is a `Refusal`, which says what it is and what to do.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from .._errors import DocumentError
from .._input.decoding import preview
from .._input.document import Document, extension_of
from .._input.inputs import HEAD_SIZE
from .._options import Options
from .._patterns import lazily_compiled
from .._validation import choice
from .refusals import OTHER_OLE, REFUSALS, REFUSALS_BY_EXTENSION, Refusal
from .signatures import MAIL_HEADERS_WITHIN, Probe, may_be_mail
from .table import BY_EXTENSION, BY_MEDIA_TYPE, BY_NAME, FORMATS, Format
from .unnamed import begins_with_markup, sniff_unnamed

# Controls that text does not use. Random bytes have one in ten.
_CONTROL = lazily_compiled(r"[\x00-\x06\x0e-\x1a\x1c\x1d\x1f]")
_HOLE = lazily_compiled(r"\0{32,}")  # a crash, or rotation while it is open, leaves such a hole in a log
_SAMPLE = 4096  # characters
_EXPORTED_AS = ("xls", "xlsx", "doc", "application/vnd.ms-excel", "application/msword")
_FLAT_WORKBOOK = lazily_compiled(r"<(?:\w+:)?Workbook\s[^<>]*urn:schemas-microsoft-com:office:spreadsheet")
_TABLE = lazily_compiled(r"(?is)\s*<.*?<td[\s>]")
_IN_MAIL_STORE = lazily_compiled(
    r"""(?xi) \. (?: emlx | emlxpart ) (?: \.gz )? $
      | \. (?: mbox | sbd | mozmsgs ) [/\\]                       # the folders of Apple Mail and Thunderbird
      | [/\\] (?: cur | new ) [/\\] \d{9,} \. [^/\\]++ $          # Maildir
      | [/\\] (?: mbox | inbox ) (?: \.gz )? $"""
)

_BINARY = [format for format in FORMATS if format.signature and format.is_binary]
_TEXTUAL = [format for format in FORMATS if format.signature and not format.is_binary]

_Row = TypeVar("_Row", Format, Refusal)


def chosen_format(options: Options) -> Format | None:
    """The one that the `format` option names. A wrong name raises `ValueError`."""
    return None if options.format is None else BY_NAME[choice("format", options.format, BY_NAME)]


def sniff(document: Document, options: Options) -> Format | Refusal:
    chosen = None if document.nesting else chosen_format(options)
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
    format = format_by_name(source.lower().removesuffix(".bz2").removesuffix(".xz"))
    return format is not None and format.is_archive


def crawl_by_name(source: str) -> Format | None:
    format = format_by_name(source)
    return format if format and format.is_crawl else None


def is_from_mail(document: Document, format: Format) -> bool:
    """By any sign, also if it was read as something else. The document must have been read."""
    named = (format, BY_EXTENSION.get(document.extension), BY_MEDIA_TYPE.get(document.media_type))
    if document.is_part_of_mail or any(each and each.is_mail for each in named):
        return True
    if document.source and "://" not in document.source and _IN_MAIL_STORE.search(f"/{document.source}"):
        return True
    if format.is_binary:
        return False
    if isinstance(document.content, str):
        return _begins_like_mail((document.beginning or document.content)[:MAIL_HEADERS_WITHIN])
    if len(document.content.head) >= MAIL_HEADERS_WITHIN:
        return may_be_mail(document.content.head)
    return may_be_mail(
        document.content.whole(may_be_cut=True).read(MAIL_HEADERS_WITHIN)
    )  # a pipe's head may be one line


@lru_cache(maxsize=1)  # each block of a stream has the same beginning
def _begins_like_mail(beginning: str) -> bool:
    return may_be_mail(beginning.encode(errors="replace"))


def _promised(document: Document) -> Format | None:
    """The format that the document's content type or name gives."""
    return BY_MEDIA_TYPE.get(document.media_type) or BY_EXTENSION.get(document.extension)


def _signed_text(text: str, promised: Format | None) -> Format | None:
    if "\n" not in text and "\r" not in text and "{" not in text and "<" not in text:
        return None  # no signature fits, and trying them adds a fifth to a short message's time
    head = text[:MAIL_HEADERS_WITHIN].lstrip("\ufeff\r\n").encode("utf-8", "replace")
    return _first_signed(_TEXTUAL, Probe(head, promised.name if promised else None))


def _unsigned_text(text: str, promised: Format | None) -> Format:
    if promised and promised.name == "xls":  # Excel opens a table of text under that name, so it is not `misnamed`
        return sniff_unnamed(text)._replace(signature=lambda probe: True)
    return promised if promised and not promised.is_binary and not promised.needs_signature else sniff_unnamed(text)


def _first_signed(rows: Iterable[_Row], probe: Probe) -> _Row | None:
    return next((row for row in rows if row.signature and row.signature(probe)), None)


def _format_of_container(
    probe: Probe, extension: str, chosen: Format | None, promised: Format | None
) -> Format | Refusal:
    """For a ZIP or an OLE file. The promised format is tried first, as a workbook may bear the signs of Word too."""
    named = REFUSALS_BY_EXTENSION.get(extension)
    if chosen and chosen.is_archive:
        return chosen
    documents = sorted((each for each in _BINARY if not each.is_archive), key=lambda each: each != promised)
    try:
        if signed := _first_signed(documents, probe):
            return chosen or signed
    except DocumentError:
        if named:  # a complete copy would not be read either
            return named
        raise
    if known := _first_signed(REFUSALS, probe) or named or _first_signed(_BINARY, probe):  # last, any ZIP is an archive
        return known
    return _not_as_promised(promised, "something else") if promised and promised.is_binary else OTHER_OLE


def _textual_format(document: Document, probe: Probe, promised: Format | None) -> Format | Refusal:
    """For bytes that bear no binary format's signature. A text is never refused for its name alone."""
    binary = promised if promised and promised.is_binary else None
    if binary and not probe.head:
        return _not_as_promised(binary, "empty")
    if binary and binary.is_never_a_page and begins_with_markup(preview(document)):
        return _not_as_promised(binary, "a web page")
    if refusal := _first_signed(REFUSALS, probe):  # a mere picture would be passed over in silence
        return _not_as_promised(binary, "a picture or the like") if binary and not refusal.is_document else refusal
    text = preview(document)  # only now, since a picture is slow to decode as text
    if format := _signed_text(text, promised) or _exported(document, text):  # RTF and mail may hold binary data
        return format
    if not _is_binary_data(text):
        return _unsigned_text(text, promised)
    if binary:
        return _not_as_promised(binary, "something else")
    data = Refusal("binary data; give the format as 'text' to search it anyway", is_document=promised is not None)
    return REFUSALS_BY_EXTENSION.get(document.extension, data)


def _exported(document: Document, text: str) -> Format | None:
    """Web applications write markup under the name of an office file, and Office opens it."""
    if document.extension not in _EXPORTED_AS and document.media_type not in _EXPORTED_AS:
        return None
    if _FLAT_WORKBOOK.search(text, 0, _SAMPLE):
        return BY_NAME["xlsx"]._replace(reader="linksift._readers.xlsx.flat")
    if not begins_with_markup(text) and not _TABLE.match(text):
        return None
    page = BY_NAME["html"]._replace(reader="linksift._readers.html.exported")
    is_meant = "urn:schemas-microsoft-com:office" in text or _TABLE.match(text)
    # A format without a signature gets the warning `misnamed`, since the page may be a failed download.
    return page._replace(signature=lambda probe: True) if is_meant else page


def _not_as_promised(promised: Format, actual: str) -> Refusal:
    article = "an" if promised.title[0] in "AEIOU" else "a"
    message = f"should be {article} {promised.title} file but is {actual}; get a complete copy, or name its real format"
    return Refusal(message, kind=DocumentError)


def _is_binary_data(text: str) -> bool:
    sample = text[:_SAMPLE]
    if "\0" in sample:
        sample = (_HOLE.sub("", text[: _SAMPLE * 16]) or text.lstrip("\0") or text)[:_SAMPLE]
    return len(_CONTROL.findall(sample)) > max(len(sample) / 16, 4)
