"""Where results go: standard output, or a file. That is replaced only once they are complete, and only if nothing
that someone else wrote is lost with it.
"""

import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING, BinaryIO

from .._input.walking import identity_of
from .._writing.replacing import replacing

if TYPE_CHECKING:
    from .._cache import Cache

_REMEMBERED = 400 * 24 * 3600  # seconds; enough for a yearly job


class _KeepEarlier(Exception):
    """Drops the draft."""


class Output:
    def __init__(self, path: str | None, *, uses_cache: bool = False) -> None:
        self.path = None if path == "-" else path
        self._uses_cache = uses_cache
        self._must_keep_every_line = self._keeps_earlier = False

    def is_same_file(self, file: str | int) -> bool:
        """`file` is a path, or the descriptor of an open file."""
        if self.path:
            with suppress(OSError, ValueError):
                return identity_of(str(file), os.stat(file)) in self.files()
        return False

    def files(self) -> list[object]:
        """The identity of the regular file that the output goes to, by `-o` or by a shell's `>`."""
        with suppress(OSError):
            status = os.stat(self.path or sys.stdout.fileno())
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

    @property
    def may_refuse(self) -> bool:
        """Whether only the finished output will show if it may take the file's place."""
        return self._must_keep_every_line

    def keep_earlier(self) -> None:
        """For a run that could open nothing, and so has nothing to put in its place."""
        self._keeps_earlier = True

    @contextmanager
    def opened(self) -> Iterator[IO[str]]:
        path = self.path
        if not path:
            yield sys.stdout
        elif os.path.exists(path) and not os.path.isfile(path):  # a device such as /dev/null
            with _as_text(open(path, "wb")) as device:
                yield device
        else:
            real = os.path.realpath(path) if os.path.islink(path) else path
            with suppress(_KeepEarlier), replacing(real, rescues=True) as draft:
                with _as_text(draft) as stream:
                    yield stream
                self._approve(draft.name, path)

    def _approve(self, draft: str, path: str) -> None:
        """Raises if the finished draft is not to take the file's place."""
        if self._keeps_earlier and os.path.exists(path):
            raise _KeepEarlier
        if self._must_keep_every_line and _loses_lines(path, draft):
            raise self._refusal()
        if self._uses_cache:
            _outputs().put([(_digest_of(draft), b"")])

    def _is_remembered(self, path: str) -> bool:
        return self._uses_cache and bool(_outputs().get([_digest_of(path)]))

    def _refusal(self) -> FileExistsError:
        why = "-o would replace this file, which is not known to be linksift's own; choose another name, or delete it"
        return FileExistsError(errno.EEXIST, why, self.path)


def _as_text(file: BinaryIO) -> IO[str]:
    return io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")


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
