"""The records of a workbook's stream (BIFF), and the texts in them. The names of their kinds follow MS-XLS."""

import struct
from collections.abc import Container, Iterator

BEGINNINGS = (0x0809, 0x0409, 0x0209)  # BOF, and that of Excel 4 and of Excel 3
END = 0x000A
_CONTINUE = 0x003C
_CHART = b"\x20\0"  # what a beginning says that it begins
_CELLS_OF_CHART = (0x0203, 0x0204)  # copies of the sheet's values
_HEADER = struct.Struct("<HH")
_IS_WIDE, _HAS_READINGS, _HAS_FONTS = 0x1, 0x4, 0x8  # among a text's flags

Pieces = list[bytes]  # a record's body, and those of the records that continue it


def records_in(stream: bytes, start: int, end: int, wanted: Container[int]) -> Iterator[tuple[int, Pieces]]:
    """Those of the part that begins at `start`, with its charts. Raises `ValueError` if that has no end by `end`."""
    kind, size = _HEADER.unpack_from(stream, start) if start + _HEADER.size <= end else (0, 0)
    if kind not in BEGINNINGS:
        raise ValueError("its beginning is missing")
    are_charts: list[bool] = []  # of the parts that are open
    held: tuple[int, Pieces] | None = None
    while start + _HEADER.size <= end:
        kind, size = _HEADER.unpack_from(stream, start)
        body, start = start + _HEADER.size, start + _HEADER.size + size
        if start > end:
            break
        if held and kind == _CONTINUE:
            held[1].append(stream[body:start])
        elif held:
            yield held
            held = None
        if kind in wanted and not (are_charts[-1] and kind in _CELLS_OF_CHART):
            held = kind, [stream[body:start]]
        elif kind in BEGINNINGS:
            are_charts.append(stream.startswith(_CHART, body + 2))
        elif kind == END:
            are_charts.pop()
            if not are_charts:
                return
    if held:
        yield held
    raise ValueError("it ends early")


class Cursor:
    """Reads on through the pieces of a record. `codec` is for files before Excel 97, whose texts have no flags."""

    def __init__(self, pieces: Pieces, position: int = 0, codec: str | None = None) -> None:
        self._pieces, self._index, self._position, self._codec = pieces, 0, position, codec

    def is_at_end(self) -> bool:
        while self._position >= len(self._pieces[self._index]) and self._index + 1 < len(self._pieces):
            self._index, self._position = self._index + 1, 0
        return self._position >= len(self._pieces[self._index])

    def take(self, size: int) -> bytes:
        data = self._pieces[self._index][self._position : self._position + size]
        self._position += len(data)
        if len(data) == size:
            return data
        joined = bytearray(data)
        while len(joined) < size:
            if self.is_at_end():
                raise ValueError("a record ends early")
            joined += self.take(min(size - len(joined), len(self._pieces[self._index])))
        return bytes(joined)

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def text(self, size_of_length: int = 2) -> str:
        length = self.number(size_of_length)
        if self._codec:
            return self.take(length).decode(self._codec, "replace")
        flags = self.number(1) if length or not self.is_at_end() else 0
        fonts = self.number(2) if flags & _HAS_FONTS else 0
        readings = self.number(4) if flags & _HAS_READINGS else 0
        text = self.characters(length, flags)
        self.take(4 * fonts + readings)
        return text

    def characters(self, count: int, flags: int) -> str:
        """Where a text goes on in the next piece, that says anew whether its characters take one byte or two."""
        wide = bytearray()
        while True:
            width = 2 if flags & _IS_WIDE else 1
            here = min(count, (len(self._pieces[self._index]) - self._position) // width)
            data = self.take(here * width)
            wide += data if width == 2 else data.decode("latin-1").encode("utf-16-le")
            count -= here
            if not count:
                return wide.decode("utf-16-le", "replace")
            self._position = len(self._pieces[self._index])
            flags = self.number(1)

    def rest(self) -> bytes:
        return self._pieces[self._index][self._position :] + b"".join(self._pieces[self._index + 1 :])
