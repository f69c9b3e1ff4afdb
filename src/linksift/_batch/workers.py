"""Runs tasks on worker processes, and gives their outcomes in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing

from .pool import Job, Pool
from .tasks import Outcome, Step, Task, run
from .workforce import Workforce

_AHEAD = 8  # jobs per worker that may wait behind a slow one
_SMALL = 2**15  # bytes; the way to a worker and back takes about as long as reading such a document
_JOB_BYTES, _JOB_STEPS = 2**17, 128
_ALONE_AT_FIRST = 16  # steps; a few would all land in one job, and the first results should come soon


def run_on_workers(steps: Iterable[Step], workforce: Workforce) -> Iterator[Outcome]:
    with closing(Pool(workforce)) as pool:
        yield from _in_order(steps, pool)


def _in_order(steps: Iterable[Step], pool: Pool) -> Iterator[Outcome]:
    jobs: deque[Job] = deque()
    for group in _grouped(steps):
        jobs.append(job := Job(group))
        if any(isinstance(step, Task) and not step.stays_here for step in group):
            pool.submit(job)
        else:
            job.answers, job.is_done = deque(group), True
        while jobs and (jobs[0].is_done or len(jobs) >= _AHEAD * pool.workforce.jobs):
            yield from _awaited(jobs.popleft(), pool)
    for job in jobs:
        yield from _awaited(job, pool)


def _awaited(job: Job, pool: Pool) -> Iterator[Outcome]:
    """A task among the answers is either for this process to open, or to be tried again on its own."""
    while job.answers or not job.is_done:
        if not job.answers:
            pool.collect()
        elif isinstance(answer := job.answers.popleft(), Task):
            yield from _in_order(run(answer) if answer.stays_here else [answer], pool)
        else:
            yield answer


def _grouped(steps: Iterable[Step]) -> Iterator[list[Step]]:
    """Small documents travel together, which halves the time for a folder of them."""
    waiting: list[Step] = []
    size = 0
    for count, step in enumerate(steps):
        weight = step.size if isinstance(step, Task) else 0
        is_small = weight is not None and weight <= _SMALL and count >= _ALONE_AT_FIRST
        if is_small:
            waiting.append(step)
            size += weight or 0
        if waiting and (not is_small or size >= _JOB_BYTES or len(waiting) >= _JOB_STEPS):
            yield waiting
            waiting, size = [], 0
        if not is_small:
            yield [step]
    if waiting:
        yield waiting
