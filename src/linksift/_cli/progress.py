"""A progress bar on a terminal, once a run has turned out to be long."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any

from .._batch.running import Batch
from .._batch.tasks import Outcome
from .._formats.sniffing import is_archive_by_name
from .._input.pace import on_page
from .._results import Result

_LONG_RUN = 1.0  # seconds


def with_progress(outcomes: Iterable[Outcome], batch: Batch, cleanup: ExitStack) -> Iterator[Outcome]:
    """The bar stays until `cleanup` is closed. It also counts the pages that OCR and the reader of QR codes begin."""
    started, done, pages, source = time.monotonic(), 0, 0, None
    bar: Any = None

    def show_if_long() -> None:
        nonlocal bar
        if bar is None and time.monotonic() - started > _LONG_RUN:
            bar = cleanup.enter_context(_bar(batch, done))

    def count_page(seconds: int) -> None:
        nonlocal pages
        pages += 1
        show_if_long()
        if bar is not None:
            bar.set_postfix_str(f"page {pages:,}", refresh=False)
            bar.update(0)

    cleanup.callback(on_page.reset, on_page.set(count_page))
    for outcome in outcomes:
        if outcome.source != source:  # long text comes in several parts
            done, source = done + 1, outcome.source
        prints = sys.stdout.isatty() or (isinstance(outcome, Result) and (outcome.error or outcome.warnings))
        if bar is not None and prints:
            bar.clear()
        yield outcome
        show_if_long()
        if bar is not None and not bar.update(done - bar.n) and prints:
            bar.refresh()


def _bar(batch: Batch, done: int) -> Any:
    from tqdm import tqdm

    are_archives = [is_archive_by_name(entry.path) for entry in batch.entries()]
    total = None if any(are_archives) else len(are_archives)  # an archive's members cannot be counted in advance
    tqdm.monitor_interval = 0  # its thread would rule out forking a worker
    return tqdm(total=total or None, initial=done, unit=" documents", leave=False, miniters=0)
