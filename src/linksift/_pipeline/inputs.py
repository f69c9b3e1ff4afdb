"""Opens what a caller hands over as one document: a file, a pipe, or gzip around either."""

import io
import select
from collections.abc import Iterator
from typing import IO, Protocol

from .._allowance import Allowance
from .._errors import damaged, over_limit, unpacks_too_far
from .._options import Limits

HEAD_SIZE = 2**20  # how much of a document sniffing sees
_BLOCK_SIZE = 2**18
_PATIENCE = 0.3  # seconds to wait for more of a pipe before its format is judged by what has come


class _Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Input:
    """A document's bytes, to be taken once: whole, or in blocks. `head` is there to sniff first.

    A member's gzip draws on the `allowance` of its holder.
    """

    def __init__(self, file: IO[bytes], limits: Limits, allowance: Allowance | None = None) -> None:
        if isinstance(file, io.TextIOBase):
            raise TypeError("the file must be open in binary mode ('rb')")
        self._limits, self._allowance = limits, allowance
        self._seekable = file if _is_at_seekable_start(file) else None
        self._stream: _Readable = file
        self._whole: IO[bytes] | None = None
        self._fault: Exception | None = None
        self.is_packed = False
        self.head = self._read_head(file)
        if self.head.startswith(b"\x1f\x8b\x08"):
            from gzip import GzipFile

            self._stream = GzipFile(fileobj=_Rewound(self.head, file))
            self._seekable, self.is_packed = None, True
            self.head = self._read_head(None)
            if not self.head:
                self._raise_fault()

    def blocks(self) -> Iterator[bytes]:
        """From a pipe, each as soon as it has come. Damaged gzip gives all before the damage, then raises."""
        for start in range(0, len(self.head), _BLOCK_SIZE):
            yield self.head[start : start + _BLOCK_SIZE]
        while block := self._read():
            yield block
        self._raise_fault()

    def whole(self) -> IO[bytes]:
        """A seekable file, at its start. One on disk stays there, so that a reader can skip its pictures."""
        if self._whole is None:
            if self._seekable:
                self._refuse_past_limit(self._seekable.seek(0, io.SEEK_END))
                self._whole = self._seekable
            else:
                self._whole = io.BytesIO()
                for block in self.blocks():
                    self._whole.write(block)
                    self._refuse_past_limit(self._whole.tell())
        self._whole.seek(0)
        return self._whole

    def _refuse_past_limit(self, size: int) -> None:
        if self.is_packed and size > self._limits.max_unpacked_bytes:
            raise unpacks_too_far(self._limits.max_unpacked_bytes)
        refuse_oversized(size, self._limits)

    def _read_head(self, pipe: IO[bytes] | None) -> bytes:
        blocks, size = [], 0
        while size < HEAD_SIZE and (block := self._read()):
            blocks.append(block)
            size += len(block)
            if pipe and not self._seekable and block.endswith(b"\n") and _is_idle(pipe):
                break  # `tail -f` never ends, and its first line is all there is to go by
        return b"".join(blocks)

    def _read(self) -> bytes:
        read = getattr(self._stream, "read1", self._stream.read)
        if not self.is_packed:
            return read(_BLOCK_SIZE)
        import zlib
        from gzip import BadGzipFile

        try:
            block = b"" if self._fault else read(_BLOCK_SIZE)
        except (BadGzipFile, EOFError, zlib.error) as error:
            self._fault = error
            return b""
        if self._allowance:
            self._allowance.spend(len(block))
        return block

    def _raise_fault(self) -> None:
        if self._fault:
            raise damaged("the gzip file", self._fault)


def refuse_oversized(size: int, limits: Limits) -> None:
    if size > limits.max_bytes:
        raise over_limit("the document is too large", "max_bytes", limits.max_bytes)


class _Rewound(io.RawIOBase):
    """A stream with the bytes that were already taken from it put back."""

    def __init__(self, taken: bytes, rest: IO[bytes]) -> None:
        self._taken, self._rest = io.BytesIO(taken), rest

    def read(self, size: int = -1, /) -> bytes:
        return self._taken.read(size) or self._rest.read(size)


def _is_at_seekable_start(file: IO[bytes]) -> bool:
    try:
        return file.seekable() and file.tell() == 0
    except (AttributeError, OSError):
        return False


def _is_idle(pipe: IO[bytes]) -> bool:
    try:
        return not select.select([pipe], [], [], _PATIENCE)[0]
    except (TypeError, ValueError):
        return False  # it has no descriptor, so it is no pipe
    except OSError:
        return True  # Windows cannot wait on a pipe
