"""Changes the destinations in a document, and nothing else. What is written is read again before it is given out."""

import io
from collections.abc import Callable
from typing import TypeVar, Unpack

from .._errors import LinksiftError, UnsupportedFormatError
from .._input.decoding import decode
from .._input.document import Document
from .._input.inputs import refuse_oversized
from .._model import Candidate, name_source
from .._options import ExtractOptions, Options
from .._pipeline.dispatching import format_of
from .._pipeline.reading import read_whole
from .._results import Occurrence, Result
from .._secrets import mask
from .._urls.hosts import site_of_url
from .._urls.parsing import parse
from .editing import Edit, edited_bytes, edited_text
from .escaping import spelling
from .tables import breaks_table

_Content = TypeVar("_Content", str, bytes)
_Span = tuple[int | None, int | None]

_REWRITTEN = ("text", "html", "markdown", "rst")
_ANY_BASE = "https://base.invalid/a/b/c/d/e/f/g/h/i?j"  # against which two references mean the same, or do not


class _UnwritableError(LinksiftError, ValueError):
    """The caller's destination is at fault, and so is the place that the document has for it."""


def rewrite(
    content: _Content, change: Callable[[Occurrence], str | None], **options: Unpack[ExtractOptions]
) -> _Content:
    """Give text, HTML, Markdown or reStructuredText back with other destinations, and all else as it was.

    `change` is called with each occurrence that `extract` finds with these options, also the relative and
    the rejected ones. It returns the new destination, or None to leave it. One that cannot be written in
    its place raises `ValueError`.

    With `base_url`, a page's `<base>` is obeyed even on another site, since it stays in the page and browsers obey it.
    """
    if not isinstance(content, str | bytes | bytearray):
        raise TypeError(f"content must be str or bytes, not {type(content).__name__}")
    checked = Options(options)
    checked.require_base()
    if checked.mentions:
        raise ValueError("mentions is for finding; to rewrite, choose the links in your function")
    home = None if checked.trust_document_base else checked.base_url
    if home:
        checked.trust_document_base = True
    try:
        return _rewritten(content, change, checked, home)
    except LinksiftError as error:
        name_source(error, checked.source or checked.base_url)
        raise


def _rewritten(
    content: _Content, change: Callable[[Occurrence], str | None], options: Options, home: str | None
) -> _Content:
    """`home` is the base that the caller may have in mind, in place of one that the page declares."""
    document = _document(content, options)
    format = format_of(document, options)
    if format.name not in _REWRITTEN or (not isinstance(content, str) and document.input.is_packed):
        raise UnsupportedFormatError(
            "only plain text, HTML, Markdown and reStructuredText can be rewritten, and not while gzipped"
        )
    before = read_whole(document, format, options)
    changes = _changes(before, change)
    if not changes:
        return content
    text = decode(_document(content, options), lambda data: before.encoding).text
    is_unicode = before.encoding is None or before.encoding.startswith("utf-")
    edits = [_edit(found, new, text, is_unicode) for found, new in changes.values()]
    for edit, (found, new) in zip(edits, changes.values(), strict=True):
        if format.name == "rst" and breaks_table(edit, text):
            raise _UnwritableError(
                f"{mask(new)[:200]!r} would move the columns of a table if it were written {_place_of(found)}; "
                "put the URL into a named target below the table"
            )
    if isinstance(content, str):
        rewritten = edited_text(content, edits)
    else:
        rewritten = type(content)(edited_bytes(bytes(content), text, before.encoding or "utf-8", edits))
    after = read_whole(_document(rewritten, options), format, options)
    _confirm(before, changes, after)
    if home:
        _refuse_strays(before, changes, after, home)
    return rewritten


def _document(content: str | bytes, options: Options) -> Document:
    refuse_oversized(len(content), options.limits)
    return Document.of(content if isinstance(content, str) else io.BytesIO(content), options)


def _span_of(found: Candidate) -> _Span:
    return found.location.start, found.location.end


def _changes(result: Result, change: Callable[[Occurrence], str | None]) -> dict[_Span, tuple[Candidate, str]]:
    changes, asked = {}, set()
    for occurrence in result._found:
        found, span = occurrence._candidate, _span_of(occurrence._candidate)
        if span in asked and found.location.start is not None:
            continue  # another use of the same definition
        asked.add(span)
        new = change(occurrence)
        if new is not None and not isinstance(new, str):
            raise TypeError(f"change must return a str or None, not {type(new).__name__}")
        if new is not None and new != found.reference:
            changes[span] = found, new
    return changes


def _edit(found: Candidate, new: str, text: str, is_unicode: bool) -> Edit:
    start, end = _span_of(found)
    if start is None or end is None:
        raise _unwritable(found, new)
    return Edit(start, end, spelling(new, found, text, is_unicode=is_unicode))


def _confirm(before: Result, changes: dict[_Span, tuple[Candidate, str]], reread: Result) -> None:
    """The same links must be there, in the same order, each with the destination that it was meant to have."""
    after = [each._candidate for each in reread._found]
    culprit = next(iter(changes.values()))
    for index, old in enumerate(each._candidate for each in before._found):
        culprit = changes.get(_span_of(old), culprit)
        meant = culprit[1] if _span_of(old) in changes else old.reference
        if index >= len(after) or not _reads_as(after[index], old, meant):
            raise _unwritable(*culprit)
    if len(after) > len(before._found):
        raise _unwritable(*culprit)


def _refuse_strays(before: Result, changes: dict[_Span, tuple[Candidate, str]], after: Result, home: str) -> None:
    """Under a `<base>` on another site, `/a` in place of `https://example.com/a` would take the link to that site."""
    for old, now in zip(before._found, after._found, strict=True):
        span = _span_of(old._candidate)
        if span not in changes or now.kind == "bare" or not now._verdict.parsed or now._verdict.unwrapped:
            continue
        found, new = changes[span]
        expected = (parse(new, home), old.url if old._verdict.parsed else None)
        if site_of_url(now.url) not in map(site_of_url, filter(None, expected)):
            raise _UnwritableError(
                f"{mask(new)[:200]!r} would lead to {mask(now.url)[:200]!r} if it were written {_place_of(found)}, "
                "since the page's <base> is on another site; give an absolute URL, or trust_document_base=True"
            )


def _reads_as(found: Candidate, old: Candidate, meant: str) -> bool:
    is_same_url = found.reference == meant or (parse(meant, _ANY_BASE) or "") == parse(found.reference, _ANY_BASE)
    return is_same_url and found.kind == old.kind


def _unwritable(found: Candidate, new: str) -> LinksiftError:
    advice = "give an absolute URL, with" if found.kind == "bare" else "give it with"
    return _UnwritableError(
        f"{mask(new)[:200]!r} would not be read back if it were written {_place_of(found)}; "
        f"{advice} its signs percent-encoded"
    )


def _place_of(found: Candidate) -> str:
    at = found.location
    return f"at line {at.line}, column {at.column}" if at.line else f"in place of {mask(found.reference)[:200]!r}"
