"""Where results go: standard output, or a file that is replaced only once they are complete."""

import os
import stat
import sys
from contextlib import suppress
from typing import IO

from .._batch.walking import identity_of
from .._replacing import draft_beside


class Output:
    def __init__(self, path: str | None) -> None:
        self.path = None if path == "-" else path
        self._stream: IO[str] = sys.stdout
        self._draft: str | None = None

    def is_same_file(self, path: str) -> bool:
        return bool(self.path and os.path.exists(path) and identity_of(path, os.stat(path)) in self.files())

    def files(self) -> list[object]:
        """The identity of the regular file that the output goes to, by `-o` or by a shell's `>`."""
        with suppress(OSError):
            status = os.stat(self.path or self._stream.fileno())
            if stat.S_ISREG(status.st_mode):
                return [identity_of(self.path or "/dev/stdout", status)]
        return []

    def __enter__(self) -> IO[str]:
        if self.path:
            if os.path.isfile(self.path) or not os.path.exists(self.path):  # not a device such as /dev/null
                self._draft = draft_beside(os.path.realpath(self.path))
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
                self._publish(self._draft, os.path.realpath(self.path))
        finally:
            if self._draft:
                with suppress(FileNotFoundError):
                    os.remove(self._draft)

    def _publish(self, draft: str, path: str) -> None:
        """A spreadsheet locks the file that it shows. The run's work is then kept beside it."""
        self._draft = None
        try:
            os.replace(draft, path)
        except OSError as error:
            stem, extension = os.path.splitext(path)
            with suppress(OSError):
                os.rename(draft, kept := f"{stem}-{os.urandom(3).hex()}{extension}")
                draft = kept
            raise OSError(error.errno, f"{error.strerror}; the output is in {draft}", self.path) from None
