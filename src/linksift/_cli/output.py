"""Where results go: standard output, or a file that is replaced only once they are complete."""

import os
import stat
import sys
from contextlib import suppress
from typing import IO


class Output:
    def __init__(self, path: str | None) -> None:
        self.path = None if path == "-" else path
        self._stream: IO[str] = sys.stdout
        self._draft: str | None = None

    def is_same_file(self, path: str) -> bool:
        return bool(
            self.path and os.path.isfile(self.path) and os.path.exists(path) and os.path.samefile(path, self.path)
        )

    def files(self) -> list[os.stat_result]:
        """The regular files that the output goes to, by `-o` or by a shell's `>`."""
        statuses = []
        with suppress(OSError):
            statuses.append(os.stat(self.path or self._stream.fileno()))
        return [status for status in statuses if stat.S_ISREG(status.st_mode)]

    def __enter__(self) -> IO[str]:
        if self.path:
            if os.path.isfile(self.path) or not os.path.exists(self.path):  # not a device such as /dev/null
                # Hidden, so that a walk of this folder does not meet it.
                self._draft = os.path.join(
                    os.path.dirname(os.path.realpath(self.path)), f".linksift-{os.urandom(6).hex()}"
                )
            try:
                self._stream = open(
                    self._draft or self.path, "w", encoding="utf-8", errors="backslashreplace", newline=""
                )
            except OSError as error:
                raise OSError(error.errno, error.strerror, self.path) from None
            if self._draft and os.path.exists(self.path):
                os.chmod(self._draft, stat.S_IMODE(os.stat(self.path).st_mode))
        return self._stream

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        if not self.path:
            return
        try:
            self._stream.close()
            if self._draft and failure is None:
                os.replace(self._draft, os.path.realpath(self.path))
        finally:
            if self._draft:
                with suppress(FileNotFoundError):
                    os.remove(self._draft)
