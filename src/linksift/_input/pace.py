"""Looking at a picture is slow, so each page has a time limit of its own, and says when it begins."""

import time
from collections.abc import Callable
from contextvars import ContextVar

from .._errors import over_limit
from .._options import Limits

# Is called with the seconds that a page may take. A worker tells its pool, and the pool tells the progress bar.
on_page: ContextVar[Callable[[int], object]] = ContextVar("on_page", default=lambda seconds: None)


class PageClock:
    """Making one begins a page. The work asks it between its steps."""

    def __init__(self, limits: Limits) -> None:
        self._seconds = limits.max_page_seconds
        on_page.get()(self._seconds)
        self._began = time.monotonic()

    def has_run_out(self) -> bool:
        return time.monotonic() - self._began > self._seconds

    def check(self) -> None:
        if self.has_run_out():
            raise over_limit("looking at the page took too long", "max_page_seconds", self._seconds)
