"""Visits many URLs at once on an event loop of its own, and gives their statuses in order."""

import asyncio
import threading
from collections.abc import Coroutine, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from dataclasses import replace
from typing import Any, TypeVar

from .._urls.parsing import parse
from . import Manners
from .redirects import with_fragment_of
from .screening import why_not_asked
from .status import NO_NETWORK, SKIPPED, UNVERIFIED, Status
from .visiting import Visited, Visitor

_T = TypeVar("_T")


def statuses(urls: Iterable[str], manners: Manners, known_alive: Iterable[str] = ()) -> Iterator[Status]:
    """`known_alive` are links of the same input that need no request, but whose names can show a network."""
    plans = {url: _plan(url, manners) for url in urls}
    witnesses = (plan for url in known_alive if isinstance(plan := _plan(url, manners), str))
    with _Run(manners, witnesses) as run:
        for plan in plans.values():
            if isinstance(plan, str):
                run.start(plan)
        for url, plan in plans.items():
            yield _as_given(url, run.status_of(plan)) if isinstance(plan, str) else plan


def _plan(url: str, manners: Manners) -> str | Status:
    """What to ask for, or why nothing is. A fragment is never sent, so URLs that differ only in it share a request."""
    parsed = parse(url)
    why = why_not_asked(parsed, manners.policy, reach_private=manners.reach_private) if parsed else "it is no URL"
    return parsed.partition("#")[0] if parsed and not why else Status(url, SKIPPED, message=why)


def _as_given(url: str, status: Status) -> Status:
    """A browser carries a fragment along through redirects."""
    final_url, moved_to = (each and with_fragment_of(url, each) for each in (status.final_url, status.moved_to))
    return replace(status, url=url, final_url=final_url, moved_to=moved_to)


class _Run:
    """The loop has a thread, so that the caller may have a loop too, or none."""

    def __init__(self, manners: Manners, witnesses: Iterable[str]) -> None:
        self._visitor, self._witnesses = Visitor(manners), witnesses
        self._visits: dict[str, Future[Visited]] = {}
        self._has_network: bool | None = None
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(ThreadPoolExecutor(manners.concurrency))  # it looks names up
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self) -> "_Run":
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._submit(self._wind_up()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def start(self, url: str) -> None:
        if url not in self._visits:
            self._visits[url] = self._submit(self._visitor.visit(url))

    def status_of(self, url: str) -> Status:
        status, may_lack_network, _ = self._visits[url].result()
        if may_lack_network and self._has_network is None:
            self._has_network = self._finds_network()
        is_in_doubt = may_lack_network and not self._has_network
        return replace(status, state=UNVERIFIED, message=NO_NETWORK) if is_in_doubt else status

    def _finds_network(self) -> bool:
        """Without one, some systems say of every name that it does not exist."""
        for _ in as_completed(self._visits.values()):
            if self._visitor.has_seen_network:
                break
        return self._submit(self._visitor.finds_network(self._witnesses)).result()

    def _submit(self, work: Coroutine[Any, Any, _T]) -> Future[_T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _wind_up(self) -> None:
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self._visitor.close()
        await self._loop.shutdown_asyncgens()
