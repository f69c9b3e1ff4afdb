"""Turns the caller's paths into tasks and runs them in order, here or on workers."""

import os
import stat
from collections.abc import Callable, Container, Generator, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import IO, NamedTuple
from urllib.parse import quote

from .._errors import DocumentError
from .._formats.refusals import NEVER_A_DOCUMENT, is_never_a_document
from .._formats.sniffing import chosen_format, crawl_by_name, is_archive_by_name
from .._input.walking import Entry, Walker, identity_of
from .._options import Options
from .._urls.parsing import base_address, split
from .._writing.replacing import DRAFT_PREFIX
from .tasks import Found, Outcome, Skipped, Step, Task, failed, is_plain_text, run_here
from .workforce import Workforce

_STREAM_FROM = 2**23  # bytes; smaller text is read whole, so that a worker can take it

Prepare = Callable[[Task, Entry], Step | None]  # gives a file's task other work, or drops it


class Pipe(NamedTuple):
    """An input that has no path, such as standard input."""

    name: str
    open: Callable[[], IO[bytes]]


class Batch:
    """With `in_blocks`, long text gives a result for each of its blocks instead of one for all."""

    def __init__(
        self,
        inputs: Sequence[str | Pipe],
        walker: Walker,
        options: Options,
        root_url: str | None,
        *,
        in_blocks: bool = False,
    ) -> None:
        if root_url is not None and options.base_url is not None:
            raise ValueError("give base_url for one address, or root_url for a folder's, not both")
        chosen_format(options)  # so that a wrong name fails at the call
        self._inputs, self._walker, self._options = inputs, walker, options
        self._root_url = None if root_url is None else split(base_address("root_url", root_url))[0].rstrip("/")
        self._in_blocks = in_blocks
        lacks_base = options.policy.same_site and root_url is None and options.base_url is None
        if lacks_base and not any(crawl_by_name(entry.path) for entry in self.entries()):
            options.require_base()

    def entries(self) -> Iterator[Entry]:
        """Those that are to be read."""
        paths = (path for path in self._inputs if isinstance(path, str))
        return (entry for path in paths for entry in self._walker.entries(path) if not entry.left_out)

    def is_plain_text(self, too_many: int) -> bool:
        """Whether all inputs are files of plain text, and fewer than `too_many`. A pipe cannot be looked at twice."""
        tasks = list(islice((step for step in self._steps(()) if isinstance(step, Task)), too_many))
        return len(tasks) < too_many and all(not task.stays_here and is_plain_text(task) for task in tasks)

    def outcomes(
        self, workforce: Workforce | None, outputs: Container[object] = (), prepare: Prepare | None = None
    ) -> Generator[Outcome, None, None]:
        """`outputs` identify the files that are being written, and so are no input."""
        steps = self._steps(outputs, prepare)
        if workforce:
            from .workers import run_on_workers

            yield from run_on_workers(steps, workforce)
        else:
            yield from run_here(steps)

    def _steps(self, outputs: Container[object], prepare: Prepare | None = None) -> Iterator[Step]:
        for given in self._inputs:
            if isinstance(given, Pipe):
                source = self._options.source or given.name
                yield Task(given.open, source, self._options, Found.BY_NAME, in_blocks=self._in_blocks, stays_here=True)
            else:
                for entry in self._walker.entries(given):
                    step = self._step(entry, outputs)
                    if prepare and isinstance(step, Task):
                        step = prepare(step, entry)
                    if step is not None:
                        yield step

    def _step(self, entry: Entry, outputs: Container[object]) -> Step | None:
        base_url = self._root_url and f"{self._root_url}/{quote(os.fsencode(entry.relative))}"
        found = Found.BY_NAME if entry.is_named else Found.IN_FOLDER
        task = Task(partial(_open, entry.path), self._options.source or entry.path, self._options, found, base_url)
        if entry.left_out and os.path.basename(entry.path).startswith(DRAFT_PREFIX):
            return None  # this run's own output
        if entry.left_out:
            word, advice = entry.left_out.value
            kind = "folder" if entry.is_folder else "file"
            return Skipped(entry.path, Found.IN_FOLDER, f"{word} {kind}; {advice}", entry)
        if entry.error:
            return failed(task, entry.error)
        try:
            status = os.stat(entry.path)
        except OSError as error:
            return failed(task, error)
        except ValueError as error:  # a NUL in the path
            return failed(task, DocumentError(f"could not be read: {error}"))
        if identity_of(entry.path, status) in outputs:
            return None
        if stat.S_ISREG(status.st_mode):
            return self._step_for_file(task, entry.path, status.st_size)
        if entry.is_named:
            return task._replace(in_blocks=self._in_blocks, stays_here=True)
        return Skipped(entry.path, found, "a pipe or a device, not a file")  # opening a pipe would wait for ever

    def _step_for_file(self, task: Task, path: str, size: int) -> Step:
        if task.found is Found.IN_FOLDER and is_never_a_document(path):
            return Skipped(path, task.found, NEVER_A_DOCUMENT)
        may_be_long = size >= _STREAM_FROM or path.lower().endswith(".gz")
        if self._in_blocks and may_be_long and is_plain_text(task):
            return task._replace(in_blocks=True, stays_here=True)
        is_packed = path.lower().endswith(".gz") or is_archive_by_name(path)
        return task if is_packed or self._options.ocr else task._replace(size=size)


def _open(path: str) -> IO[bytes]:
    return open(path, "rb")
