"""An OLE compound file: the tree of streams in an old Office file or a `.msg`. Damage in it is a `DocumentError`."""

import io
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, TypeVar

import olefile

from .._errors import LinksiftError, damaged

_DIRECTORY_ENTRY = 128  # bytes
_MAX_ENTRIES = 16_384  # olefile's time grows with their square
_SECTORS_PER_TABLE_SECTOR = 128

_DEEPER = threading.Lock()

_T = TypeVar("_T")


class Storage:
    """A folder of the file. Names are matched in any letter case, as the format has it."""

    def __init__(self, ole: Any, path: list[str]) -> None:
        self._ole, self._path = ole, path
        self.streams: set[str] = set()  # in lower case
        self.storages: dict[str, Storage] = {}

    @classmethod
    def root_of(cls, file: IO[bytes]) -> "Storage":
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        metered = _Metered(file, 2 * size // _SECTORS_PER_TABLE_SECTOR + _MAX_ENTRIES * _DIRECTORY_ENTRY)
        root = cls(_in_olefile(_opened, metered), [])
        metered.bytes_left += 2 * size
        for *folders, name in _in_olefile(root._ole.listdir):
            storage = root
            for folder in folders:
                storage = storage.storages.setdefault(folder.lower(), cls(root._ole, [*storage._path, folder]))
            storage.streams.add(name.lower())
        return root

    @property
    def name(self) -> str:
        return self._path[-1]

    def has(self, stream: str) -> bool:
        return stream.lower() in self.streams

    def read(self, stream: str, *, may_be_cut: bool = False) -> bytes:
        """Empty if there is none."""
        if not self.has(stream):
            return b""
        path = [*self._path, stream]
        data: bytes = _in_olefile(self._ole.openstream, path).read()
        if len(data) < self._ole.get_size(path) and not may_be_cut:
            raise damaged("the file", ValueError("a stream ends early"))
        return data


class _Metered:
    """olefile follows a chain of sectors for as long as the file claims, also round a loop. This ends it."""

    closed = False

    def __init__(self, file: IO[bytes], max_bytes: int) -> None:
        self._file, self.bytes_left = file, max_bytes
        self.seek, self.tell = file.seek, file.tell

    def read(self, size: int) -> bytes:
        self.bytes_left -= size
        if self.bytes_left < 0:
            raise damaged("the file", ValueError(f"its sectors loop, or it has over {_MAX_ENTRIES:,} streams"))
        return self._file.read(size)


def _opened(file: _Metered) -> Any:
    """olefile recurses along a folder's tree of entries, which some programs write as one long chain."""
    bytes_left = file.bytes_left
    try:
        return olefile.OleFileIO(file)
    except RecursionError:
        file.seek(0)
        file.bytes_left = bytes_left
    with _DEEPER:  # calls within Python take no room on the system's stack
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _MAX_ENTRIES)
        try:
            return olefile.OleFileIO(file)
        finally:
            sys.setrecursionlimit(limit)


def _in_olefile(function: Callable[..., _T], *arguments: object) -> _T:
    """On a damaged file olefile raises every kind of exception, not only its own."""
    try:
        return function(*arguments)
    except (LinksiftError, MemoryError):
        raise
    except Exception as error:
        raise damaged("the file", error) from None
