"""The one way from running text to candidates."""

from collections.abc import Iterator

from .._model import NOTHING, Candidate, Location
from .._options import Options
from .._positions import Locate, Splice
from .scanner import find_spans


def prose_candidates(
    source: str, locate: Locate, options: Options, *, offset: int = 0, shown: Splice | None = None
) -> Iterator[Candidate]:
    """The unmarked links in `source`, which begins at `offset` of the text that `locate` knows.

    Where a reader sees something other than what is written, such as `&` for `&amp;`, pass that as `shown`.
    """
    for start, end, reference, flags in find_spans(shown.text() if shown else source, options):
        if shown:
            start, end = shown.source_span(start, end)
        yield Candidate(source[start:end], reference, locate(offset + start, offset + end), "bare", "", NOTHING, flags)


def typed_in(text: str, place: Location, options: Options) -> Iterator[Candidate]:
    """The URLs in a cell, a comment or another text that has no finer places."""
    return prose_candidates(text, lambda start, end: place, options)
