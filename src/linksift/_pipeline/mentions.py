"""Of all that a document gave, keeps what names one of the domains of the option `mentions`."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate

from .._model import Candidate, Location, Reading
from .._results import Occurrence
from .._urls.mentions import AS_BASE, mentions_in
from .._urls.verdicts import Verdict


def with_those_in_source(reading: Reading) -> list[Candidate]:
    """Adds what stands where the reader looks for no link, as in a comment, a script or front matter."""
    found = list(reading.candidates)
    places = ((at, each) for each in found for at in (each.location, each.used_at) if at and at.start is not None)
    spans = sorted((at.start or 0, at.end or 0, _label_beside(each)) for at, each in places)
    reached = list(accumulate((end for _, end, _ in spans), max))
    labels = [label for _, _, label in spans]
    for loose in reading.in_source:
        after = bisect_left(spans, (loose.location.end or 0,))
        is_in_link = after > 0 and reached[after - 1] > loose.offset()
        if is_in_link or loose.reference == reading.declared_base:
            continue
        for near in range(max(after - 1, 0), min(after + 1, len(spans))):
            if loose.original in labels[near]:  # it is given with its link, but a label accounts for it only once
                labels[near] = labels[near].replace(loose.original, "", 1)
                break
        else:
            found.append(loose)
    return sorted(found, key=Candidate.offset)


def _label_beside(link: Candidate) -> str:
    """Empty where the link's own places cover its label."""
    return "" if link.used_at or "autolink" in link.escapes else link.text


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
