"""A tar archive, plain or compressed, streamed. Its members are its files, which are never written to a path."""

import io
import re
import tarfile
from collections.abc import Iterator
from functools import partial
from typing import IO, cast

from .._errors import LinksiftError, damaged
from .._formats.signatures import BZIP2_OR_XZ, TAR_BLOCK, is_tar_header
from .._input.document import Document
from .._input.inputs import unpacking
from .._model import Member, Reading
from .._options import Options
from .refusals import is_picture, refuse_media

_HEAD, _BLOCK = 64, 2**18  # bytes
# tarfile holds a header whole and copies the global ones for each entry. Some versions search digits in quadratic time.
_MAX_HEADER = 2**19  # bytes; less than the pieces in which newer versions read a long one
_MAX_GLOBAL_HEADERS, _ENDLESS_NUMBER = 64, re.compile(rb"(?<!\d)\d{256}")
_LEADING_DOTS = re.compile(r"\A(?:\.?/)+")
_DAMAGE = (tarfile.TarError, EOFError, ValueError, IndexError, OverflowError, RecursionError)


def read(document: Document, options: Options) -> Reading:
    return Reading(members=_members(document, options))


def _members(document: Document, options: Options) -> Iterator[Member]:
    """`scan` has no result for the archive itself, except for its error. So damage is raised, after the members."""
    tape = _Tape(document)
    try:
        with tarfile.TarFile(fileobj=cast("IO[bytes]", tape), encoding="utf-8", errors="replace") as archive:
            while entry := archive.next():
                if len(archive.pax_headers) > _MAX_GLOBAL_HEADERS or entry.size < 0:
                    raise ValueError("a header makes no sense")
                # Links and devices have no content. macOS adds a twin of each file, for its attributes.
                if entry.isreg() and not entry.name.rpartition("/")[2].startswith("._"):
                    yield Member(
                        _LEADING_DOTS.sub("", entry.name), partial(_load, archive, entry, tape, document, options)
                    )
        tape.check_end()
    except _DAMAGE as error:
        raise document.input.damage or damaged("the tar file", error) from None
    document.input.raise_damage()


def _load(
    archive: tarfile.TarFile, entry: tarfile.TarInfo, tape: "_Tape", document: Document, options: Options
) -> bytes:
    tape.is_in_entry = True
    try:
        stream = archive.extractfile(entry)
        assert stream
        head = stream.read(_HEAD)
        if not (options.reads_pictures and is_picture(head)):
            refuse_media(head)  # before it costs any of the allowance
        if not tape.is_packed or entry.issparse() or entry.size > document.allowance.bytes_left + _BLOCK:
            document.allowance.take(entry.size)  # else it counts as it is unpacked
        return head + stream.read()
    except _DAMAGE as error:
        raise damaged("the entry", error) from None
    finally:
        tape.is_in_entry = False


class _Tape:
    """The archive as a file that only winds forward. All that is unpacked counts, also what is passed over."""

    def __init__(self, document: Document) -> None:
        source, self._allowance = document.input, document.allowance
        is_bzip2_or_xz = bool(BZIP2_OR_XZ.match(source.head))
        self.is_packed, self.is_in_entry = is_bzip2_or_xz or source.is_packed, False
        self._counts = is_bzip2_or_xz or (source.is_packed and not document.nesting)  # a member's gzip counts itself
        self._blocks = unpacking(source.whole()) if is_bzip2_or_xz else source.blocks()
        self._block, self._position, self._last_header = io.BytesIO(), 0, b""
        self._failure: Exception | None = None

    def tell(self) -> int:
        return self._position

    def seekable(self) -> bool:
        return True

    def seek(self, position: int) -> None:
        if position < self._position:
            raise ValueError("its entries overlap")
        while self._position < position:
            if not self._next(min(position - self._position, _BLOCK)):
                raise EOFError("it ends early")

    def read(self, size: int) -> bytes:
        if not self.is_in_entry and not 0 <= size <= _MAX_HEADER:
            raise ValueError("a header is too long")
        pieces = []
        while size > 0 and (piece := self._next(size)):
            pieces.append(piece)
            size -= len(piece)
        data = b"".join(pieces)
        if not self.is_in_entry:
            if _ENDLESS_NUMBER.search(data):
                raise ValueError("a header makes no sense")
            self._last_header = data
        return data

    def check_end(self) -> None:
        """tarfile takes a damaged or missing header for the end. Reading on also tests the compression's checksum."""
        if self._last_header != bytes(TAR_BLOCK):
            raise ValueError("a header is unreadable" if len(self._last_header) == TAR_BLOCK else "it ends early")
        while block := self.read(_BLOCK):
            start = (len(block) - len(block.lstrip(b"\0"))) // TAR_BLOCK * TAR_BLOCK
            if is_tar_header(block[start : start + TAR_BLOCK]):
                raise ValueError("more entries follow its end")

    def _next(self, most: int) -> bytes:
        if self._failure:
            raise self._failure
        if not (data := self._block.read(most)):
            try:
                block = next(self._blocks, b"")
                self._allowance.spend(len(block) if self._counts else 0)
            except (LinksiftError, EOFError, ValueError) as error:
                self._failure = error  # for the archive too, if it was met within an entry
                raise
            self._block = io.BytesIO(block)
            data = self._block.read(most)
        self._position += len(data)
        return data
