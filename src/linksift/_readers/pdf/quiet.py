"""pypdf logs each repair that it makes. What matters of that becomes our warnings, so the log is dropped.

Its logger is diverted only while a PDF is being read, and what other threads log meanwhile is passed on.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class _Diversion(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._logger = logging.getLogger("pypdf")
        self._threads: list[int] = []  # those that are reading for us
        self._would_propagate = True

    def enter(self) -> None:
        if not self._threads:
            self._would_propagate, self._logger.propagate = self._logger.propagate, False
            self._logger.addHandler(self)
        self._threads.append(threading.get_ident())

    def leave(self) -> None:
        self._threads.remove(threading.get_ident())
        if not self._threads:
            self._logger.removeHandler(self)
            self._logger.propagate = self._would_propagate

    def emit(self, record: logging.LogRecord) -> None:
        if self._would_propagate and threading.get_ident() not in self._threads:
            logging.getLogger().handle(record)


_diversion = _Diversion()
_lock = threading.Lock()


@contextmanager
def quiet_pypdf() -> Iterator[None]:
    with _lock:
        _diversion.enter()
    try:
        yield
    finally:
        with _lock:
            _diversion.leave()
