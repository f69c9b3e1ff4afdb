"""A progress bar on a terminal, once a run has turned out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any, Self

from .._batch.running import Batch
from .._batch.tasks import Outcome
from .._formats.sniffing import is_archive_by_name
from .._results import Result

_LONG_RUN = 1.0  # seconds


class Progress:
    def __init__(self, batch: Batch, *, hidden: bool) -> None:
        self._batch = batch
        self._hidden = hidden or not sys.stderr.isatty()
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def follow(self, outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
        started, done, source = time.monotonic(), 0, None
        for outcome in outcomes:
            if outcome.source != source:  # long text comes in several parts
                done, source = done + 1, outcome.source
            prints = sys.stdout.isatty() or (isinstance(outcome, Result) and (outcome.error or outcome.warnings))
            if self._bar is not None and prints:
                self._bar.clear()
            yield outcome
            if self._bar is None and not self._hidden and time.monotonic() - started > _LONG_RUN:
                self._bar = self._start(done)
            if self._bar is not None and not self._bar.update(done - self._bar.n) and prints:
                self._bar.refresh()

    def _start(self, done: int) -> Any:
        from tqdm import tqdm

        total = 0
        for entry in self._batch.entries():
            if is_archive_by_name(entry.path):  # how many members it holds is not known until its end
                total = 0
                break
            total += 1
        tqdm.monitor_interval = 0  # its thread would rule out forking a worker
        return tqdm(total=total or None, initial=done, unit=" documents", leave=False, miniters=0)
