"""The objects of a presentation as it was last saved (MS-PPT 2.1.2).

A fast save only appends to the stream, so deleted slides and older texts are still in it. Each save has a directory
of the objects that it wrote, and names the save before it.
"""

import struct
from collections.abc import Iterator

from ..._errors import EncryptedError
from ..shared.officeart import HEADER, Record

_SAVE, _DIRECTORY, _DOCUMENT = 0x0FF5, 0x1772, 0x03E8
_IS_ENCRYPTED = bytes.fromhex("dfc4d1f3")
_PLAIN_SAVE = 28  # bytes; that of an encrypted file also names its key
_BITS_OF_NUMBER = 20


class Objects:
    """Where the file is damaged, this raises `ValueError` or `struct.error`."""

    def __init__(self, stream: bytes, current_user: bytes) -> None:
        self._stream = memoryview(stream)
        self._bytes_left = 2 * len(stream)  # objects that lie within one another could take quadratic time
        self._offsets: dict[int, int] = {}
        offset = int.from_bytes(current_user[16:20], "little")
        if self._kind_at(offset) != _SAVE:  # an embedded presentation may lack the stream that says so
            offset = max(self._offsets_of_saves(), default=len(stream))
        if current_user[12:16] == _IS_ENCRYPTED or len((last := self._at(offset, _SAVE)).body) > _PLAIN_SAVE:
            raise EncryptedError("an encrypted PowerPoint file; open it and save a copy without its password")
        seen = set()
        while offset and offset not in seen:
            seen.add(offset)
            save = self._at(offset, _SAVE)
            self._note_directory(self._at(save.number_at(12), _DIRECTORY))
            offset = save.number_at(8)
        self.document = self.get(last.number_at(16), _DOCUMENT)

    def get(self, number: int, *kinds: int) -> Record:
        return self._at(self._offsets.get(number, len(self._stream)), *kinds)

    def _note_directory(self, directory: Record) -> None:
        """It has runs of numbers, with an offset for each. Later saves are noted first, and win."""
        position = 0
        while position < len(directory.body):
            count, first = divmod(directory.number_at(position), 2**_BITS_OF_NUMBER)
            for number, offset in enumerate(struct.unpack_from(f"<{count}I", directory.body, position + 4), first):
                self._offsets.setdefault(number, offset)
            position += 4 + 4 * count

    def _offsets_of_saves(self) -> Iterator[int]:
        offset = 0
        while (kind := self._kind_at(offset)) is not None:
            if kind == _SAVE:
                yield offset
            offset += HEADER.size + HEADER.unpack_from(self._stream, offset)[2]

    def _kind_at(self, offset: int) -> int | None:
        return HEADER.unpack_from(self._stream, offset)[1] if offset + HEADER.size <= len(self._stream) else None

    def _at(self, offset: int, *kinds: int) -> Record:
        if self._kind_at(offset) not in kinds:
            raise ValueError("a record is missing")
        options, kind, size = HEADER.unpack_from(self._stream, offset)
        body = self._stream[offset + HEADER.size :][:size]
        if len(body) < size:
            raise ValueError("a record ends early")
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise ValueError("its records overlap")
        return Record(kind, options >> 4, body)
