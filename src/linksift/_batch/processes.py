"""Starts a worker process, which then does the jobs that come through its pipe until its parent is gone."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from multiprocessing.connection import Connection
from typing import Any

from .._input.pace import on_page
from .tasks import Step, Task, after_failure, run

COULD_NOT_START = (
    "the worker processes could not start. They import the main script, so it must be a file "
    'that calls scan() only under `if __name__ == "__main__":`'
)
_UNGUARDED = 86  # the exit status of a worker that ran the caller's script again and reached `scan`


def start(max_memory: int | None) -> tuple[Any, Connection]:
    """The process, which has the interface of `multiprocessing.Process`, and this end of its pipe."""
    ours, theirs = multiprocessing.Pipe()
    # A fork would copy the locks that other threads hold, and multiprocessing lets a daemon have no children.
    is_daemon, has_threads = multiprocessing.current_process().daemon, threading.active_count() > 1
    with theirs, _holding_back_ctrl_c():
        if os.name == "posix" and (is_daemon or has_threads):
            return _Interpreter(theirs, max_memory), ours
        if is_daemon:
            raise RuntimeError(
                "on Windows a daemon process, such as a worker of multiprocessing.Pool or Celery, may start no "
                "workers; call scan() there without jobs, timeout and max_memory"
            )
        return _child(theirs, max_memory), ours


class _Interpreter(subprocess.Popen[bytes]):
    """A fresh Python that imports none of the caller's script. Its standard input ends when the parent does."""

    def __init__(self, pipe: Connection, max_memory: int | None) -> None:
        paths = [os.fspath(path) for path in sys.path]
        code = f"import sys; sys.path[:] = {paths!r}; from {__name__} import Connection, serve; "
        code += f"serve(Connection({pipe.fileno()}), {max_memory})"
        super().__init__([sys.executable, "-c", code], stdin=subprocess.PIPE, pass_fds=[pipe.fileno()])

    def join(self, timeout: float | None = None) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.wait(timeout)
        assert self.stdin is not None
        self.stdin.close()

    @property
    def exitcode(self) -> int | None:
        return self.returncode


def _child(pipe: Connection, max_memory: int | None) -> Any:
    """By the caller's choice of method. Else a fork where that is safe, since it starts soonest."""
    method = multiprocessing.get_start_method(allow_none=True) or ("fork" if sys.platform == "linux" else "spawn")
    context: Any = multiprocessing.get_context(method)
    process = context.Process(target=serve, args=(pipe, max_memory), daemon=True)
    try:
        process.start()
    except RuntimeError:  # this process is itself a worker, still importing the caller's script
        os._exit(_UNGUARDED)
    except (EOFError, ConnectionError):  # the fork server ended so
        raise RuntimeError(COULD_NOT_START) from None
    return process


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


def serve(pipe: Connection, max_memory: int | None) -> None:
    """Receives lists of steps, and sends lists of what they gave. None says that it is ready for a job.

    A number says that it begins to look at a page, which may take so many seconds.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent cleans up
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork inherits the command's handler
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    on_page.set(pipe.send)
    # Else the libraries of OCR start a thread for each core, whose buffers count against the limit.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    if max_memory:
        _limit_memory(max_memory)
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            steps = pipe.recv()
            try:
                for answers in _answers(steps):
                    pipe.send(answers)
            except MemoryError as error:
                pipe.send(after_failure(steps, error))
            pipe.send(None)


def _answers(steps: list[Step]) -> Iterable[list[Step]]:
    """Several small documents are answered at once. A lone one may be a large ZIP, so each outcome goes as it comes."""
    runs = (run(step, is_on_worker=True) if isinstance(step, Task) else [step] for step in steps)
    answers = chain.from_iterable(runs)
    return [list(answers)] if len(steps) > 1 else ([each] for each in answers)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    else:  # this is an `_Interpreter`
        os.read(0, 1)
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
