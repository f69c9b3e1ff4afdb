"""Visits many URLs at once on an event loop of its own, and gives their statuses in order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from anyio.from_thread import start_blocking_portal

from .._urls.parsing import parse
from .anchors import Absent, fragment_to_seek
from .manners import Manners
from .per_host import Headers
from .redirects import with_fragment_of
from .screening import why_not_asked
from .status import ANCHOR_NOT_CHECKED, NO_ANCHOR, SKIPPED, UNVERIFIED, Status
from .visiting import Visitor


def statuses(urls: Iterable[str], manners: Manners, known_alive: Iterable[str] = ()) -> Iterator[Status]:
    """`known_alive` are links of the same input that need no request, but whose names can show a network."""
    plans = {url: _plan(url, manners) for url in urls}
    sought = {url: fragment_to_seek(parse(url) or "") for url in plans} if manners.fragments else {}
    fragments_by_page: dict[str, set[str]] = {}
    for url, plan in plans.items():
        if isinstance(plan, str):
            fragments_by_page.setdefault(plan, set()).update(filter(None, [sought.get(url)]))
    visitor = Visitor(manners, (plan for url in known_alive if isinstance(plan := _plan(url, manners), str)))
    # The loop has a thread, so that the caller may have a loop too. Its end cancels the visits that are left.
    with start_blocking_portal() as loop:
        loop.call(visitor.start, fragments_by_page)
        for url, plan in plans.items():
            if isinstance(plan, Status):
                yield plan
                continue
            status, absent = loop.call(visitor.outcome_of, plan)
            status = _without_values(status, manners.headers) if manners.headers else status
            yield _as_given(url, _lacking_anchor(status, absent) if sought.get(url) in absent.fragments else status)


def _plan(url: str, manners: Manners) -> str | Status:
    """What to ask for, or why nothing is. A fragment is never sent, so URLs that differ only in it share a request."""
    parsed = parse(url)
    why = why_not_asked(parsed, manners) if parsed else "it is no URL"
    return parsed.partition("#")[0] if parsed and not why else Status(url, SKIPPED, message=why)


def _lacking_anchor(status: Status, absent: Absent) -> Status:
    """It is not dead, since a script may add the anchor."""
    if absent.is_certain:
        return replace(status, state=UNVERIFIED, message=NO_ANCHOR)
    return replace(status, message=ANCHOR_NOT_CHECKED)


def _without_values(status: Status, headers: Headers) -> Status:
    """Of a link to another host there is nothing to hide, since no header was sent."""
    if not headers.has_host_of(status.url):
        return status
    said = (status.final_url, status.message, status.moved_to)
    return Status(
        status.url, status.state, status.code, *(each and headers.hidden_in(each, status.url) for each in said)
    )


def _as_given(url: str, status: Status) -> Status:
    """A browser carries a fragment along through redirects."""
    final_url, moved_to = (each and with_fragment_of(url, each) for each in (status.final_url, status.moved_to))
    return replace(status, url=url, final_url=final_url, moved_to=moved_to)
