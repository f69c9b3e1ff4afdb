"""Worker processes. One that hangs or dies costs only its job.

Each has a pipe of its own and one job at a time, so killing it can corrupt nothing shared.
"""

import signal
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Protocol

from .._errors import DocumentError, LimitError, out_of_memory
from .workforce import Workforce

_TICK = 0.5  # seconds
# The system's own way to take memory back, and how libraries in C++ and Rust give up when they get none.
_SIGNALS_OF_MEMORY = ("SIGKILL", "SIGABRT", "SIGTRAP")


class Job(Protocol):
    def outcomes(self) -> Iterable[object]:
        """The answers, none of which is None. This runs on a worker."""

    def failed(self, error: Exception) -> object:
        """The last answer, if the worker died or ran out of time."""


class Slot:
    """Where a job's answers gather."""

    def __init__(self, answers: Iterable[Any] = (), *, is_done: bool = False) -> None:
        self.answers, self.is_done = deque(answers), is_done


class _Worker:
    def __init__(self, max_memory: int | None) -> None:
        from .processes import start  # multiprocessing is slow to load, and plain text needs no worker

        self.process, self.pipe = start(max_memory)
        self.is_ready = False
        self.job: tuple[Job, Slot] | None = None
        self.seconds = 0.0  # that it has been waited for

    def begin(self) -> None:
        """The clock starts only once the worker is up."""
        if self.is_ready and self.job:
            self.seconds = 0.0
            with suppress(OSError):  # it has died, which the next `collect` will see
                self.pipe.send(self.job[0])

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Pool:
    def __init__(self, workforce: Workforce) -> None:
        self._workforce = workforce
        self._workers: list[_Worker] = []

    def submit(self, task: Job) -> Slot:
        """Waits until a worker is free."""
        while sum(worker.job is not None for worker in self._workers) >= self._workforce.jobs:
            self.collect()
        worker = next((worker for worker in self._workers if worker.job is None), None)
        if worker is None:
            worker = _Worker(self._workforce.max_memory)
            self._workers.append(worker)
        worker.job = task, (slot := Slot())
        worker.begin()
        return slot

    def collect(self) -> None:
        """Wait until a worker answers, dies or runs out of time."""
        from multiprocessing.connection import wait

        timeout = self._workforce.timeout
        busy = [worker for worker in self._workers if worker.job]
        timed = [worker for worker in busy if worker.is_ready]
        patience = max(min([_TICK, *(timeout - each.seconds for each in timed)]), 0) if timeout else None
        began = time.monotonic()
        answered = wait([worker.pipe for worker in busy], patience)
        for worker in timed:  # a much longer wait means that the whole run was suspended
            worker.seconds += min(time.monotonic() - began, _TICK)
        for worker in busy:
            if worker.pipe in answered:
                self._receive(worker)
            elif timeout and worker.seconds >= timeout and not worker.pipe.poll():
                self._retire(
                    worker,
                    LimitError(f"reading it took over {timeout:g} s; raise timeout or --timeout to read it"),
                )

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def _receive(self, worker: _Worker) -> None:
        try:
            answer = worker.pipe.recv()
        except (EOFError, OSError):
            worker.process.join(5)
            if not worker.is_ready:
                from .processes import COULD_NOT_START

                raise RuntimeError(COULD_NOT_START) from None
            self._retire(worker, _error_of_death(worker.process.exitcode, self._workforce.max_memory))
            return
        if worker.is_ready and worker.job:
            slot = worker.job[1]
            if answer is None:
                slot.is_done, worker.job = True, None
            else:
                slot.answers.append(answer)
                worker.seconds = 0.0  # each member of a ZIP has the whole timeout
        else:
            worker.is_ready = True
            worker.begin()

    def _retire(self, worker: _Worker, error: Exception) -> None:
        worker.stop()
        self._workers.remove(worker)
        if worker.job:
            task, slot = worker.job
            slot.answers.append(task.failed(error))
            slot.is_done = True


def _error_of_death(exit_code: int | None, max_memory: int | None) -> Exception:
    cause = f"the process reading it {_fate(exit_code)}"
    if max_memory and exit_code in [-getattr(signal, name) for name in _SIGNALS_OF_MEMORY if hasattr(signal, name)]:
        return LimitError(f"{cause}, most likely since {out_of_memory()}")
    return DocumentError(f"{cause}; the file is damaged or needs more memory than it was given")


def _fate(exit_code: int | None) -> str:
    if exit_code is not None and exit_code < 0:
        return f"crashed ({signal.strsignal(-exit_code)})"
    return f"ended with status {exit_code}"
