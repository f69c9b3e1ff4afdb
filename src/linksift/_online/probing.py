"""Visits many URLs at once on an event loop of its own, and gives their statuses in order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from anyio.from_thread import start_blocking_portal

from .._urls.parsing import parse
from .manners import Manners
from .redirects import with_fragment_of
from .screening import why_not_asked
from .status import SKIPPED, Status
from .visiting import Visitor


def statuses(urls: Iterable[str], manners: Manners, known_alive: Iterable[str] = ()) -> Iterator[Status]:
    """`known_alive` are links of the same input that need no request, but whose names can show a network."""
    plans = {url: _plan(url, manners) for url in urls}
    visitor = Visitor(manners, (plan for url in known_alive if isinstance(plan := _plan(url, manners), str)))
    # The loop has a thread, so that the caller may have a loop too. Its end cancels the visits that are left.
    with start_blocking_portal() as loop:
        loop.call(visitor.start, dict.fromkeys(plan for plan in plans.values() if isinstance(plan, str)))
        for url, plan in plans.items():
            yield _as_given(url, loop.call(visitor.status_of, plan)) if isinstance(plan, str) else plan


def _plan(url: str, manners: Manners) -> str | Status:
    """What to ask for, or why nothing is. A fragment is never sent, so URLs that differ only in it share a request."""
    parsed = parse(url)
    why = why_not_asked(parsed, manners) if parsed else "it is no URL"
    return parsed.partition("#")[0] if parsed and not why else Status(url, SKIPPED, message=why)


def _as_given(url: str, status: Status) -> Status:
    """A browser carries a fragment along through redirects."""
    final_url, moved_to = (each and with_fragment_of(url, each) for each in (status.final_url, status.moved_to))
    return replace(status, url=url, final_url=final_url, moved_to=moved_to)
