"""Turns entries into tasks and runs them in order, here or on workers."""

import os
import re
import stat
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple
from urllib.parse import quote

from .._errors import LinksiftError
from .._extraction import is_plain_text
from .._options import Options
from .._readers.sniffing import extension
from .._results import Result
from .._urls.parsing import base_address, split
from .tasks import IN_FOLDER, Task, passed_over, was_passed_over
from .walking import Entry, Walker

# A task can go to a worker. Anything else gives its results where it is: a stream, or a known outcome.
Step = Task | Iterable[Result]

_NO_DOCUMENT = re.compile(r"(?i)\.svg\Z|(?:\A|[/\\])~\$[^/\\]*\Z")  # a drawing, or Word's lock file
_STREAM_FROM = 2**23  # bytes; smaller text is read whole, so that a worker can take it


class Workforce(NamedTuple):
    jobs: int = 1
    timeout: float | None = None
    max_memory: int | None = None


def seconds(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}")
    if not 0 < value < 1e6:
        raise ValueError(f"{name} must be above 0 and below a million seconds, not {value}")
    return float(value)


class Batch:
    """With `for_command`, `-` is standard input and long text gives a result for each of its blocks."""

    def __init__(
        self,
        paths: list[str],
        walker: Walker,
        options: Options,
        root_url: str | None,
        *,
        for_command: bool = False,
    ) -> None:
        if root_url is not None and options.base_url is not None:
            raise ValueError("give base_url for one address, or root_url for a folder's, not both")
        self._paths, self._walker, self._options = paths, walker, options
        self._root_url = None if root_url is None else split(base_address("root_url", root_url))[0].rstrip("/")
        self._for_command = for_command
        self.outputs: list[os.stat_result] = []  # files that are being written, and so are no input
        lacks_base = options.policy.same_site and root_url is None and options.base_url is None
        if lacks_base and not any(is_warc(entry.path) for entry in self.entries()):
            options.require_base_for_same_site()

    def entries(self) -> Iterator[Entry]:
        return (entry for path in self._paths for entry in self._walker.entries(path))

    def results(self, workforce: Workforce | None) -> Generator[Result, None, None]:
        steps = (step for entry in self.entries() for step in self._steps(entry))
        if workforce:
            from .workers import run_on_workers

            results = run_on_workers(steps, workforce)
        else:
            results = run_here(steps)
        yield from (result for result in results if self._for_command or not was_passed_over(result, IN_FOLDER))

    def _steps(self, entry: Entry) -> Iterator[Step]:
        options = self._options.with_defaults(source=entry.path)
        if self._root_url:
            options = options.changed(base_url=f"{self._root_url}/{quote(os.fsencode(entry.relative))}")
        task = Task(entry.path, options, None if entry.is_named else IN_FOLDER)
        if entry.path == "-" and self._for_command:
            yield Task(_standard_input, self._options.with_defaults(source="<stdin>")).run_in_parts()
            return
        try:
            if entry.error:
                raise entry.error
            status = os.stat(entry.path)
        except (OSError, ValueError) as error:
            yield [task.failed(error)]
            return
        is_regular = stat.S_ISREG(status.st_mode)
        if any(os.path.samestat(status, output) for output in self.outputs):
            return
        if not entry.is_named and (not is_regular or _NO_DOCUMENT.search(entry.path)):
            yield [passed_over(entry.path, IN_FOLDER)]  # opening a named pipe would wait for ever
        elif is_warc(entry.path):
            from .warc import responses

            yield from responses(task)
        elif self._for_command and (not is_regular or _is_long_text(task, status.st_size)):
            yield task.run_in_parts()
        else:
            yield task if is_regular else [task.run()]


def run_here(steps: Iterable[Step]) -> Iterator[Result]:
    for step in steps:
        yield from [step.run()] if isinstance(step, Task) else step


def is_warc(path: str) -> bool:
    return extension(path) == "warc"


def _is_long_text(task: Task, size: int) -> bool:
    if size >= _STREAM_FROM or str(task.content).lower().endswith(".gz"):
        with suppress(LinksiftError, OSError), task.open() as file:  # the task will meet the error again
            return is_plain_text(file, task.options)
    return False


def _standard_input() -> IO[bytes]:
    return open(sys.stdin.fileno(), "rb", closefd=False)
