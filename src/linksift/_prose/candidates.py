"""The one way from running text to candidates."""

from collections.abc import Iterable, Iterator
from heapq import merge
from typing import Literal

from .._context import UNASKED, around
from .._model import NOTHING, Candidate, Location
from .._options import Options
from .._positions import Locate, Splice
from .._urls.mentions import words_of
from .scanner import find_spans
from .spaced import with_spaced_rest

Spaces = Literal["end", "flag", "join"]  # what becomes of an address with spaces that fills a cell


def prose_candidates(
    source: str,
    locate: Locate,
    options: Options,
    *,
    offset: int = 0,
    shown: Splice | None = None,
    joins: bool = True,
    streams: bool = False,
    spaces: Spaces = "end",
    escapes: tuple[str, ...] = (),
) -> Iterator[Candidate]:
    """The unmarked links in `source`, which begins at `offset` of the text that `locate` knows.

    Where a reader sees something other than what is written, such as `&` for `&amp;`, pass that as `shown`.
    `joins` is false for a format in which no link goes on past a line end, even within `<…>`.
    In one that `streams`, a link's context is its own line, since the others may be in another block.
    """
    text = shown.text() if shown else source
    spans = find_spans(text, options, joins and options.join_lines)
    if spaces != "end":
        spans = (with_spaced_rest(text, each, joins=spaces == "join" and options.join_lines) for each in spans)
    for start, end, reference, flags, label in spans:
        surroundings = around(text, start, end, within_line=streams) if options.context else UNASKED
        if shown:
            start, end = shown.source_span(start, end)
        location, kind = locate(offset + start, offset + end), "link" if label else "bare"
        yield Candidate(
            source[start:end], reference, location, kind, label, NOTHING, flags, None, surroundings, escapes
        )


def prose_references(text: str, options: Options) -> Iterator[str]:
    """Only the references of `prose_candidates`, with `assume_scheme` before those that lack a scheme."""
    for _, _, reference, flags, _ in find_spans(text, options, options.join_lines):
        yield f"{options.assume_scheme}://{reference}" if "scheme-assumed" in flags else reference


def typed_in(text: str, place: Location, options: Options, spaces: Spaces = "end") -> Iterator[Candidate]:
    """The URLs in a cell, a comment or another text that has no finer places."""
    return prose_candidates(text, lambda start, end: place, options, spaces=spaces)


def mentions_in_source(source: str, locate: Locate, options: Options) -> Iterable[Candidate]:
    """For `Reading.in_source`. The raw text has no parts, so there is none if only a part is wanted."""

    def scanned() -> Iterator[Candidate]:
        if words_of(options.mentions).search(source.lower()):
            yield from prose_candidates(source, locate, options, joins=False)

    return scanned() if options.mentions and not (options.select or options.skip or options.only) else ()


def besides(marked: Iterable[Candidate], unmarked: Iterable[Candidate]) -> Iterator[Candidate]:
    """Both in document order, without the unmarked links that begin within a marked one."""
    done = 0
    for candidate in merge(sorted(marked, key=Candidate.offset), unmarked, key=Candidate.offset):
        if candidate.kind != "bare" or candidate.offset() >= done:
            done = max(done, candidate.location.end or 0)
            yield candidate
