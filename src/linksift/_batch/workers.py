"""Runs tasks on worker processes, and gives their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from .pool import Pool, Slot
from .tasks import Outcome, Step, Task
from .workforce import Workforce

_T = TypeVar("_T")
_R = TypeVar("_R")

_AHEAD = 8  # jobs per worker that may wait behind a slow one
_SMALL = 2**15  # bytes; the way to a worker and back takes about as long as reading such a document
_PARCEL_BYTES, _PARCEL_TASKS = 2**17, 128
_ALONE_AT_FIRST = 16  # tasks; a few would all land in one parcel, and the first results should come soon


class _Parcel(NamedTuple):
    """Small documents that travel together, and what was skipped between them."""

    steps: list[Step]

    def outcomes(self) -> Iterator[list[Step]]:
        yield [each for step in self.steps for each in (step.outcomes() if isinstance(step, Task) else [step])]

    def failed(self, error: Exception) -> "_Parcel":
        """It comes back whole, and its documents are tried one by one to find the one at fault."""
        return self


class _Call(NamedTuple):
    function: Callable[[Any], Any]
    argument: Any

    def outcomes(self) -> Iterator[list[Any]]:
        yield [self.function(self.argument)]

    def failed(self, error: Exception) -> list[Any]:
        return []


def run_on_workers(steps: Iterator[Step], workforce: Workforce) -> Iterator[Outcome]:
    with closing(Pool(workforce)) as pool:
        yield from _in_order(_in_parcels(steps), pool, _AHEAD * workforce.jobs)


def map_on_workers(function: Callable[[_T], _R], arguments: Iterable[_T], jobs: int) -> Iterator[_R]:
    """In order. The answer for an argument on which a worker died is left out."""
    with closing(Pool(Workforce(jobs))) as pool:
        yield from _in_order((_Call(function, each) for each in arguments), pool, _AHEAD * jobs)


def _in_parcels(steps: Iterator[Step]) -> Iterator[Step | _Parcel]:
    waiting: list[Step] = []
    size = 0
    for count, step in enumerate(steps):
        weight = step.size if isinstance(step, Task) else 0
        is_small = weight is not None and weight <= _SMALL and count >= _ALONE_AT_FIRST
        if is_small:
            waiting.append(step)
            size += weight or 0
        if waiting and (not is_small or size >= _PARCEL_BYTES or len(waiting) >= _PARCEL_TASKS):
            yield _Parcel(waiting)
            waiting, size = [], 0
        if not is_small:
            yield step
    if waiting:
        yield _Parcel(waiting)


def _in_order(steps: Iterable[Step | _Parcel | _Call], pool: Pool, max_waiting: int) -> Iterator[Any]:
    slots: deque[Slot] = deque()
    for step in steps:
        if isinstance(step, _Parcel | _Call) or (isinstance(step, Task) and not step.stays_here):
            slots.append(pool.submit(step))
        else:
            slots.append(Slot([step], is_done=True))
        while slots and (slots[0].is_done or len(slots) >= max_waiting):
            yield from _awaited(slots.popleft(), pool, max_waiting)
    while slots:
        yield from _awaited(slots.popleft(), pool, max_waiting)


def _awaited(slot: Slot, pool: Pool, max_waiting: int) -> Iterator[Any]:
    """A task among the answers is for this process: a stream, a crawl or a mailbox."""
    while slot.answers or not slot.is_done:
        if not slot.answers:
            pool.collect()
            continue
        answer = slot.answers.popleft()
        for each in answer if isinstance(answer, list) else [answer]:
            if isinstance(each, Task):
                yield from _in_order(_in_parcels(each.steps()), pool, max_waiting)
            elif isinstance(each, _Parcel):
                yield from _in_order(each.steps, pool, max_waiting)
            else:
                yield each
