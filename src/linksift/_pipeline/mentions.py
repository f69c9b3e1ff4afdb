"""Of all that a document gave, keeps what names one of the domains of the option `mentions`."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate, filterfalse

from .._model import Candidate, Location, Reading
from .._results import Occurrence
from .._urls.mentions import AS_BASE, mentions_in
from .._urls.verdicts import Verdict


def with_those_in_source(reading: Reading) -> list[Candidate]:
    """Adds what stands where the reader looks for no link, as in a comment, a script or front matter."""
    found = list(reading.candidates)
    places = ((place, each) for each in found for place in (each.location, each.used_at) if place)
    spans = sorted(((at.start or 0, at.end or 0, each.text) for at, each in places if at.start is not None))
    reached = list(accumulate((end for _, end, _ in spans), max))

    def is_known(loose: Candidate) -> bool:
        index = bisect_left(spans, (loose.location.end or 0,))
        is_label = any(loose.original in label for _, _, label in spans[max(index - 1, 0) : index + 1])
        is_in_link = index > 0 and reached[index - 1] > loose.offset()
        return is_in_link or is_label or loose.reference == reading.declared_base

    return sorted([*found, *filterfalse(is_known, reading.in_source)], key=Candidate.offset)


def mentioning(
    found: list[Occurrence],
    reading: Reading,
    source: str | None,
    domains: frozenset[str],
    judge: Callable[[str], Verdict],
) -> Iterator[Occurrence]:
    """A base is no link, but every relative link depends on it, so it is given as one."""
    declared = (reading.declared_base, *(base for each in found for base in each._candidate.frame_bases))
    for base in filter(None, dict.fromkeys(declared)):
        candidate = Candidate(base, base, Location(source), "resource", flags=AS_BASE)
        if mentions_in(candidate, verdict := judge(base), domains):
            yield Occurrence(candidate, verdict)
    for each in found:
        if flags := mentions_in(each._candidate, each._verdict, domains):
            each._candidate.flags |= flags
            yield each
