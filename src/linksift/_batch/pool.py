"""Worker processes. One that hangs or dies costs only its job.

Each has a pipe of its own and one job at a time, so killing it can corrupt nothing shared.
"""

import signal
import time
from collections import deque
from contextlib import suppress
from multiprocessing.connection import wait

from .._errors import DocumentError, LimitError, out_of_memory
from .._input.pace import on_page
from .processes import COULD_NOT_START, start
from .tasks import Step, after_failure
from .workforce import Workforce

_TICK = 0.5  # seconds
# The system's own way to take memory back, and how libraries in C++ and Rust give up when they get none.
_SIGNALS_OF_MEMORY = ("SIGKILL", "SIGABRT", "SIGTRAP")


class Job:
    """Steps that go to a worker together, and what has come back of them."""

    def __init__(self, steps: list[Step]) -> None:
        self.steps, self.is_done = steps, False
        self.answers: deque[Step] = deque()


class _Worker:
    def __init__(self, max_memory: int | None) -> None:
        self.process, self.pipe = start(max_memory)
        self.is_up = False  # only then is it sent its job, so that starting does not count against the timeout
        self.seconds = 0.0  # that its next answer has been waited for

    def begin(self, job: Job) -> None:
        with suppress(OSError):  # it has died, which the next `collect` will see
            self.pipe.send(job.steps)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool:
    def __init__(self, workforce: Workforce) -> None:
        self.workforce = workforce
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, Job] = {}

    def submit(self, job: Job) -> None:
        """Waits until a worker is free."""
        while len(self._busy) >= self.workforce.jobs:
            self.collect()
        worker = self._idle.pop() if self._idle else _Worker(self.workforce.max_memory)
        self._busy[worker] = job
        if worker.is_up:
            worker.begin(job)

    def collect(self) -> None:
        """Wait until a worker answers, dies or runs out of time."""
        timeout = self.workforce.timeout
        began = time.monotonic()
        answered = wait([worker.pipe for worker in self._busy], timeout and min(timeout, _TICK))
        waited = min(time.monotonic() - began, _TICK)  # a longer wait means that the whole run was suspended
        for worker in list(self._busy):
            worker.seconds += waited
            if worker.pipe in answered:
                self._receive(worker)
            elif timeout and worker.is_up and worker.seconds >= timeout and not worker.pipe.poll():
                message = f"reading it took over {timeout:g} s; raise timeout or --timeout to read it"
                self._retire(worker, LimitError(message))

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()

    def _receive(self, worker: _Worker) -> None:
        try:
            answers = worker.pipe.recv()
        except (EOFError, OSError):
            worker.process.join(5)
            if not worker.is_up:
                raise RuntimeError(COULD_NOT_START) from None
            self._retire(worker, _error_of_death(worker.process.exitcode or 0, self.workforce.max_memory))
            return
        worker.seconds = 0.0  # each member of a ZIP has the whole timeout
        if not worker.is_up:
            worker.is_up = True
            worker.begin(self._busy[worker])
        elif isinstance(answers, int):  # a page begins, whose own time comes on top
            worker.seconds = -answers
            on_page.get()(answers)
        elif answers is None:
            self._idle.append(worker)
            self._busy.pop(worker).is_done = True
        else:
            self._busy[worker].answers += answers

    def _retire(self, worker: _Worker, error: Exception) -> None:
        worker.stop()
        job = self._busy.pop(worker)
        job.answers += after_failure(job.steps, error)
        job.is_done = True


def _error_of_death(exit_code: int, max_memory: int | None) -> Exception:
    fate = f"crashed ({signal.strsignal(-exit_code)})" if exit_code < 0 else f"ended with status {exit_code}"
    if max_memory and -exit_code in [getattr(signal, name, None) for name in _SIGNALS_OF_MEMORY]:
        return LimitError(f"the process reading it {fate}, most likely since {out_of_memory()}")
    return DocumentError(f"the process reading it {fate}; the file is damaged or needs more memory than it was given")
