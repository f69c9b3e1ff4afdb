"""A progress bar on a terminal, once a run has turned out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any, Self

from .._batch.running import Batch, is_warc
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
        if self._bar is not None:
            self._bar.close()

    def follow(self, results: Iterable[Result]) -> Iterator[Result]:
        started, done, source = time.monotonic(), 0, None
        for result in results:
            done += result.source != source  # long text comes in several parts
            source = result.source
            prints = sys.stdout.isatty() or result.error or result.warnings
            if self._bar is not None and prints:
                self._bar.clear()
            yield result
            if self._bar is None and not self._hidden and time.monotonic() - started > _LONG_RUN:
                self._bar = self._start(done)
            if self._bar is not None and not self._bar.update(done - self._bar.n) and prints:
                self._bar.refresh()

    def _start(self, done: int) -> Any:
        from tqdm import tqdm

        total = 0
        for entry in self._batch.entries():
            if is_warc(entry.path):  # how many responses it holds is not known until its end
                total = 0
                break
            total += 1
        tqdm.monitor_interval = 0  # its thread would rule out forking a worker
        return tqdm(total=total or None, initial=done, unit=" documents", leave=False, miniters=0)
