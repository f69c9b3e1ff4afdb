"""Worker processes. One that hangs or dies costs only its job.

Each has a pipe of its own and one job at a time, so killing it can corrupt nothing shared.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol

from .._errors import DocumentError, LimitError, out_of_memory
from .workforce import Workforce

_UNGUARDED = 86  # the exit status of a worker that ran the caller's script again and reached `scan`
_TICK = 0.5  # seconds
_COULD_NOT_START = (
    "the worker processes could not start. They import the main script, so it must be a file "
    'that calls scan() only under `if __name__ == "__main__":`'
)
# The system's own way to take memory back, and how libraries in C++ and Rust give up when they get none.
_SIGNALS_OF_MEMORY = ("SIGKILL", "SIGABRT", "SIGTRAP")


class Job(Protocol):
    def outcomes(self) -> Iterable[object]:
        """The answers, none of which is None. This runs on a worker."""

    def failed(self, error: Exception) -> object:
        """The last answer, if the worker died or ran out of time."""


@dataclass(slots=True)
class Slot:
    """Where a job's answers gather."""

    answers: deque[Any] = field(default_factory=deque)
    is_done: bool = False


class _Worker:
    def __init__(self, max_memory: int | None) -> None:
        if multiprocessing.current_process().daemon:
            raise RuntimeError(
                "a daemon process, such as a worker of multiprocessing.Pool or Celery, may start no workers; "
                "call scan() there without jobs, timeout and max_memory"
            )
        context = _context()
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, max_memory), daemon=True)
        try:
            with _holding_back_ctrl_c():
                self.process.start()
        except RuntimeError:  # this process is itself a worker, still importing the caller's script
            os._exit(_UNGUARDED)
        except (EOFError, ConnectionError):  # the fork server ended so
            raise RuntimeError(_COULD_NOT_START) from None
        theirs.close()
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
                raise RuntimeError(_COULD_NOT_START) from None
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


def _context() -> Any:
    """The caller's choice, else the platform's; but a fork would copy the locks that other threads hold."""
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    return multiprocessing.get_context("spawn" if method == "fork" and threading.active_count() > 1 else method)


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A new worker inherits that, so it cannot be interrupted before it has begun to ignore the signal."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _error_of_death(exit_code: int | None, max_memory: int | None) -> Exception:
    cause = f"the process reading it {_fate(exit_code)}"
    if max_memory and exit_code in [-getattr(signal, name) for name in _SIGNALS_OF_MEMORY if hasattr(signal, name)]:
        return LimitError(f"{cause}, most likely since {out_of_memory()}")
    return DocumentError(f"{cause}; the file is damaged or needs more memory than it was given")


def _fate(exit_code: int | None) -> str:
    if exit_code is not None and exit_code < 0:
        return f"crashed ({signal.strsignal(-exit_code)})"
    return f"ended with status {exit_code}"


def _serve(pipe: Connection, max_memory: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent cleans up
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork inherits the command's handler
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if max_memory:
        _limit_memory(max_memory)
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            task = pipe.recv()
            try:
                for answer in task.outcomes():
                    pipe.send(answer)
            except MemoryError as error:
                pipe.send(task.failed(error))
            pipe.send(None)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _limit_memory(max_memory: int) -> None:
    """On top of what the process has mapped already. Only Linux enforces such a limit."""
    if sys.platform != "linux":
        return
    with suppress(OSError, ValueError):
        import resource

        with open("/proc/self/statm") as sizes:
            mapped = int(sizes.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (mapped + max_memory, resource.getrlimit(resource.RLIMIT_AS)[1]))
