"""Where results go: standard output, or a file. That is replaced only once they are complete, and only if nothing
that someone else wrote is lost with it.
"""

import errno
import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from .._input.walking import identity_of
from .._writing.replacing import draft_beside

if TYPE_CHECKING:
    from .._cache import Cache

_REMEMBERED = 400 * 24 * 3600  # seconds; enough for a yearly job


class Output:
    def __init__(self, path: str | None, *, uses_cache: bool = False) -> None:
        self.path = None if path == "-" else path
        self._uses_cache = uses_cache
        self._stream: IO[str] = sys.stdout
        self._draft: str | None = None
        self._must_keep_every_line = self._keeps_earlier = False

    def is_same_file(self, file: str | int) -> bool:
        """`file` is a path, or the descriptor of an open file."""
        with suppress(OSError, ValueError):
            return bool(self.path) and identity_of(str(file), os.stat(file)) in self.files()
        return False

    def files(self) -> list[object]:
        """The identity of the regular file that the output goes to, by `-o` or by a shell's `>`."""
        with suppress(OSError):
            status = os.stat(self.path or self._stream.fileno())
            if stat.S_ISREG(status.st_mode):
                return [identity_of(self.path or "/dev/stdout", status)]
        return []

    def refuse_to_destroy(self, is_input: Callable[[], bool] = lambda: False, *, has_any_lines: bool = False) -> None:
        """Raises `FileExistsError` if the file is there, and is not known to be an earlier output.

        Where its content leaves that open, it gives way only to an output that repeats all of its lines.
        `has_any_lines` is for a list of relative links, which can look like any text.
        """
        if not self.path or not os.path.isfile(self.path):
            return
        from .authorship import Author, author_of

        author = author_of(self.path)
        if author is Author.LINKSIFT or self._is_remembered(self.path):
            return
        if author is Author.SOMEONE_ELSE and not has_any_lines:
            raise self._refusal()
        self._must_keep_every_line = author is Author.SOMEONE_ELSE or is_input()

    def keep_earlier(self) -> None:
        """For a run that could open nothing, and so has nothing to put in its place."""
        self._keeps_earlier = True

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
            if self._draft and failure is None and not (self._keeps_earlier and os.path.exists(self.path)):
                self._publish(self._draft, os.path.realpath(self.path))
        finally:
            if self._draft:
                with suppress(FileNotFoundError):
                    os.remove(self._draft)

    def _publish(self, draft: str, path: str) -> None:
        """A spreadsheet locks the file that it shows. The run's work is then kept beside it."""
        if self._must_keep_every_line and _loses_lines(path, draft):
            raise self._refusal()
        if self._uses_cache:
            _outputs().put([(_digest_of(draft), b"")])
        self._draft = None
        try:
            os.replace(draft, path)
        except OSError as error:
            stem, extension = os.path.splitext(path)
            with suppress(OSError):
                os.rename(draft, kept := f"{stem}-{os.urandom(3).hex()}{extension}")
                draft = kept
            raise OSError(error.errno, f"{error.strerror}; the output is in {draft}", self.path) from None

    def _is_remembered(self, path: str) -> bool:
        return self._uses_cache and bool(_outputs().get([_digest_of(path)]))

    def _refusal(self) -> FileExistsError:
        why = "-o would replace this file, which is not known to be linksift's own; choose another name, or delete it"
        return FileExistsError(errno.EEXIST, why, self.path)


def _loses_lines(old: str, new: str) -> bool:
    from .authorship import lines_of

    return bool(set(lines_of(old)).difference(lines_of(new)))


def _outputs() -> "Cache":
    from .._cache import Cache

    return Cache("outputs", _REMEMBERED)


def _digest_of(path: str) -> bytes:
    import hashlib

    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
