"""Of all that a document gave, keeps what names one of the domains of the option `mentions`."""

from collections.abc import Callable, Iterator

from .._model import Candidate, Location, Reading
from .._results import Occurrence
from .._urls.mentions import AS_BASE, mentions_in
from .._urls.verdicts import Verdict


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
