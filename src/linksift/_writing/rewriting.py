"""`rewrite`: a document and the caller's function in, and the document with other destinations out."""

from collections.abc import Callable
from typing import Unpack

from .._errors import LinksiftError, UnsupportedFormatError
from .._model import Candidate, name_source
from .._options import ExtractOptions, Options
from .._pipeline.dispatching import format_of
from .._results import Occurrence, Result
from .._secrets import mask
from .._urls.hosts import site_of_url
from .._urls.parsing import parse
from .original import MOVES_COLUMNS, Changes, Content, Original, can_write, document_of, read_all


class _UnwritableError(LinksiftError, ValueError):
    """The caller's destination is at fault, and so is the place that the document has for it."""


def rewrite(content: Content, change: Callable[[Occurrence], str | None], **options: Unpack[ExtractOptions]) -> Content:
    """Give a document back with other destinations, and all else as it was.

    It takes text, HTML, Markdown, reStructuredText, notebooks, docx, xlsx, pptx, OpenDocument and PDF.
    `change` is called with each occurrence that `extract` finds with these options, also the relative and
    the rejected ones; of a PDF, only with the clickable ones. It returns the new destination, or None to
    leave it. One that cannot be written in its place raises `ValueError`, and a signed or encrypted file
    `LinksiftError`. A label that spells the old URL changes with it, except in a PDF.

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
    content: Content, change: Callable[[Occurrence], str | None], options: Options, home: str | None
) -> Content:
    """`home` is the base that the caller may have in mind, in place of one that the page declares."""
    document = document_of(content, options)
    format = format_of(document, options)
    if not can_write(document, format):
        raise UnsupportedFormatError(
            "only plain text, HTML, Markdown, reStructuredText, notebooks, docx, xlsx, pptx, OpenDocument and PDF "
            "can be rewritten, and not while gzipped"
        )
    original = Original(content, format, read_all(document, format, options)[0], options)
    original.refuse_protected()
    changes = _changes(original, change)
    rewritten = original.with_all(changes)
    for index, why in rewritten.refused.items():
        raise _unwritable(original.links[index], changes[index], why)
    if home:
        _refuse_strays(original.before, changes, rewritten.links, home)
    return rewritten.content


def _changes(original: Original[Content], change: Callable[[Occurrence], str | None]) -> Changes:
    changes: dict[int, str] = {}
    answers: dict[object, str | None] = {}
    for index, occurrence in enumerate(original.before._found):
        found = occurrence._candidate
        if not original.can_change(found):
            continue
        place = index if found.location.start is None else (found.location.start, found.location.end)
        if place not in answers:  # else it is another use of the same definition
            answers[place] = change(occurrence)
        new = answers[place]
        if new is not None and not isinstance(new, str):
            raise TypeError(f"change must return a str or None, not {type(new).__name__}")
        if new is not None and new != found.reference:
            changes[index] = new
    return changes


def _refuse_strays(before: Result, changes: Changes, after: list[Occurrence], home: str) -> None:
    """Under a `<base>` on another site, `/a` in place of `https://example.com/a` would take the link to that site."""
    for index, new in changes.items():
        old, now = before._found[index], after[index]
        if now.kind == "bare" or not now._verdict.parsed or now._verdict.unwrapped:
            continue
        found = old._candidate
        expected = (parse(new, home), old.url if old._verdict.parsed else None)
        if site_of_url(now.url) not in map(site_of_url, filter(None, expected)):
            raise _UnwritableError(
                f"{mask(new)[:200]!r} would lead to {mask(now.url)[:200]!r} if it were written {_place_of(found)}, "
                "since the page's <base> is on another site; give an absolute URL, or trust_document_base=True"
            )


def _unwritable(found: Candidate, new: str, why: str) -> LinksiftError:
    if why == MOVES_COLUMNS:
        return _UnwritableError(
            f"{mask(new)[:200]!r} would move the columns of a table if it were written {_place_of(found)}; "
            "put the URL into a named target below the table"
        )
    advice = "give an absolute URL, with" if found.kind == "bare" else "give it with"
    return _UnwritableError(
        f"{mask(new)[:200]!r} would not be read back if it were written {_place_of(found)}; "
        f"{advice} its signs percent-encoded"
    )


def _place_of(found: Candidate) -> str:
    at = found.location
    return f"at line {at.line}, column {at.column}" if at.line else f"in place of {mask(found.reference)[:200]!r}"
