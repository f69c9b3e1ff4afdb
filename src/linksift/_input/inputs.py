"""Opens what a caller hands over as one document: a file, a pipe, or gzip around either."""

import io
import select
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from .._errors import LinksiftError, damaged, over_limit, unpacks_too_far
from .._options import Limits
from .allowance import Allowance

HEAD_SIZE = 2**20  # how much of a document sniffing sees
_BLOCK_SIZE = 2**18
GZIP_MAGIC = b"\x1f\x8b\x08"
_PADDING = b"\0 \t\r\n"
_PATIENCE = 0.3  # seconds to wait for more of a pipe before its format is judged by what has come


class Input:
    """A document's bytes, to be taken once: whole, or in blocks. `head` is there to sniff first.

    A member's gzip draws on the `allowance` of its holder.
    """

    def __init__(self, file: IO[bytes], limits: Limits, allowance: Allowance | None = None) -> None:
        if isinstance(file, io.TextIOBase):
            raise TypeError("the file must be open in binary mode ('rb')")
        self._limits, self._allowance = limits, allowance
        self._seekable = file if _is_at_seekable_start(file) else None
        self._blocks: Iterator[bytes] = iter(partial(getattr(file, "read1", file.read), _BLOCK_SIZE), b"")
        self._whole: IO[bytes] | None = None
        self.damage: LinksiftError | None = None  # in the gzip data; set once all bytes before it have been taken
        self.is_packed = False
        self.head = self._read_head(file)
        if self.head.startswith(GZIP_MAGIC):
            self._blocks = self._unpacked(chain([self.head], self._blocks))
            self._seekable, self.is_packed = None, True
            self.head = self._read_head(None)
            if not self.head:
                self.raise_damage()

    def blocks(self) -> Iterator[bytes]:
        """From a pipe, each as soon as it has come. Damaged gzip ends early, and sets `damage`."""
        for start in range(0, len(self.head), _BLOCK_SIZE):
            yield self.head[start : start + _BLOCK_SIZE]
        yield from self._blocks

    def whole(self, *, may_be_cut: bool = False) -> IO[bytes]:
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
        if not may_be_cut:
            self.raise_damage()
        self._whole.seek(0)
        return self._whole

    def raise_damage(self) -> None:
        if self.damage:
            raise self.damage

    def _refuse_past_limit(self, size: int) -> None:
        if self.is_packed and size > self._limits.max_unpacked_bytes:
            raise unpacks_too_far(self._limits.max_unpacked_bytes)
        refuse_oversized(size, self._limits)

    def _read_head(self, pipe: IO[bytes] | None) -> bytes:
        blocks, size = [], 0
        while size < HEAD_SIZE and (block := next(self._blocks, b"")):
            blocks.append(block)
            size += len(block)
            if pipe and not self._seekable and block.endswith(b"\n") and _is_idle(pipe):
                break  # `tail -f` never ends, and its first line is all there is to go by
        return b"".join(blocks)

    def _unpacked(self, blocks: Iterator[bytes]) -> Iterator[bytes]:
        """The gzip module would take a line end after the data for damage."""
        import zlib

        inflater = None  # between two members, of which a file may have several
        try:
            for data in blocks:
                while data := data if inflater else data.lstrip(_PADDING):
                    inflater = inflater or zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)  # with gzip's header
                    block = inflater.decompress(data, _BLOCK_SIZE)
                    if inflater.eof:
                        data, inflater = inflater.unused_data, None
                    else:
                        data = inflater.unconsumed_tail
                    if self._allowance:
                        self._allowance.spend(len(block))
                    if block:
                        yield block
            if inflater and (rest := inflater.flush()):
                yield rest
            if inflater and not inflater.eof:
                raise EOFError("it ends early")
        except (EOFError, zlib.error) as error:
            self.damage = damaged("the gzip file", error)


def unpacking(file: IO[bytes]) -> Iterator[bytes]:
    """The blocks of a file in bzip2 or xz. Damage raises `ValueError` or `EOFError`."""
    import bz2
    import lzma

    is_bzip2 = file.read(2) == b"BZ"
    file.seek(0)
    try:
        with bz2.BZ2File(file) if is_bzip2 else lzma.LZMAFile(file) as unpacked:
            yield from iter(partial(unpacked.read1, _BLOCK_SIZE), b"")
    except (OSError, lzma.LZMAError) as error:
        raise ValueError(error) from None


def refuse_oversized(size: int, limits: Limits) -> None:
    if size > limits.max_bytes:
        raise over_limit("the document is too large", "max_bytes", limits.max_bytes)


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
