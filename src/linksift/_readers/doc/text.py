"""The text of a binary Word file, through its piece table. The names in the comments are those of MS-DOC."""

import re
import struct
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ..._errors import EncryptedError
from ..._input.allowance import Allowance
from ..._input.compound import Storage

# Offsets in the file information block.
_VERSION, _FLAGS, _LENGTHS, _HEADERS, _FORMATTING, _PIECES = 0x02, 0x0A, 0x4C, 0xF2, 0xFA, 0x1A2
# Word 6 and 95 have one stream, one byte for each character, and a piece table only after a fast save.
_OLD_TEXT, _OLD_LENGTHS, _OLD_PIECES = 0x18, 0x34, 0x160
_BOOKMARKS, _OLD_BOOKMARKS = 0x142, 0x100
_WORD_97 = 0xC0
_WAS_SAVED_FAST, _IS_ENCRYPTED, _HAS_TABLE_1 = 0x0004, 0x0100, 0x0200
_IS_NARROW = 0x40000000  # a piece has one byte for a character, not two

# In the order in which they follow one another. The fourth is not used.
_STORIES = ("body", "footnote", "margins", "", "comment", "endnote", "text box", "text box")
_SEPARATORS = 6  # stories of the notes' rules, which come before those of the sections
_MARGINS_OF_SECTION = ("header", "header", "footer", "footer", "header", "footer")

_SHAPES = 0x22A
# A shape keeps its link as a URL moniker (MS-OSHARED 2.3.7.6): a class id, a size, and UTF-16 up to a zero.
_MONIKER = re.compile(
    re.escape(bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b")) + rb"....((?:(?!\0\0)..)*+)", re.DOTALL
)

_PAGE = 512  # bytes
_DELETED = 0x0800  # sprmCFRMarkDel
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)  # by the top three bits of a property's code
_GAP = "\x1f"  # an optional hyphen, which stands in for a deleted character and is dropped later

_UNIT = 2  # bytes of UTF-16, in which positions count


class WordBinary:
    """Where the file is damaged, its methods raise `struct.error`, `IndexError` or `ValueError`."""

    def __init__(self, storage: Storage, allowance: Allowance) -> None:
        self._main, self._allowance = storage.read("WordDocument"), allowance
        (version,), (flags,) = (struct.unpack_from("<H", self._main, at) for at in (_VERSION, _FLAGS))
        if flags & _IS_ENCRYPTED:
            raise EncryptedError("an encrypted Word file; open it and save a copy without its password")
        self._is_old = version < _WORD_97
        self._has_pieces = not self._is_old or flags & _WAS_SAVED_FAST
        self._table = self._main if self._is_old else storage.read("1Table" if flags & _HAS_TABLE_1 else "0Table")

    def stories(self) -> dict[str, str]:
        """The text of each part, with Word's control characters."""
        text, start = self._text(), 0
        stories: dict[str, bytearray] = defaultdict(bytearray)
        lengths = struct.unpack_from("<8I", self._main, _OLD_LENGTHS if self._is_old else _LENGTHS)
        for part, length in zip(_STORIES, lengths, strict=True):
            stories[part] += text[start : start + length * _UNIT]
            start += length * _UNIT
        margins = stories.pop("margins")
        bounds = () if self._is_old else _numbers(self._structure(_HEADERS))[_SEPARATORS:]
        for index, (start, end) in enumerate(pairwise(sorted(bounds))):
            stories[_MARGINS_OF_SECTION[index % len(_MARGINS_OF_SECTION)]] += margins[start * _UNIT : end * _UNIT]
        if not bounds:
            stories["header"] = margins
        return {part: data.decode("utf-16-le", "replace") for part, data in stories.items()}

    def links_of_shapes(self) -> list[str]:
        """Of pictures and shapes that float. One in the line of text is the result of a field."""
        shapes = b"" if self._is_old else self._structure(_SHAPES)
        return [address.decode("utf-16-le", "replace") for address in _MONIKER.findall(shapes)]

    def bookmarks(self) -> Iterator[str]:
        """Their names (SttbfBkmk). After the table's header, each follows its number of characters."""
        table = self._structure(_OLD_BOOKMARKS if self._is_old else _BOOKMARKS)
        position, width, encoding = (2, 1, "cp1252") if self._is_old else (6, _UNIT, "utf-16-le")
        while position < len(table):
            start = position + width
            position = start + width * int.from_bytes(table[position:start], "little")
            yield table[start:position].decode(encoding, "replace")

    def _text(self) -> bytes:
        """In UTF-16. Pieces lie in the stream in any order."""
        deleted, text = [] if self._is_old else sorted(self._deleted_ranges()), bytearray()
        for start, length, width in self._pieces():
            self._allowance.take(length * _UNIT)
            end = start + length * width
            if end > len(self._main):
                raise ValueError("its text ends early")
            data = self._main[start:end]
            piece = bytearray(data if width == _UNIT else data.decode("cp1252", "replace").encode("utf-16-le"))
            index, done = max(bisect_right(deleted, (start, 0)) - 1, 0), start
            while index < len(deleted) and deleted[index][0] < end:
                first, done = max(deleted[index][0], done), max(min(deleted[index][1], end), done)
                _blank(piece, (first - start) // width, (done - start) // width)
                self._allowance.take(1)  # many pieces can lie over the same deletions
                index += 1
            text += piece
        return bytes(text)

    def _pieces(self) -> Iterator[tuple[int, int, int]]:
        """Each one's offset, its number of characters and their width. Properties (Prc) come before the table."""
        if not self._has_pieces:
            start, end = struct.unpack_from("<II", self._main, _OLD_TEXT)
            yield start, max(end - start, 0), 1
            return
        table, position = self._structure(_OLD_PIECES if self._is_old else _PIECES), 0
        while table[position] == 1:
            position += 3 + struct.unpack_from("<H", table, position + 1)[0]
        (size,) = struct.unpack_from("<I", table, position + 1)
        table = table[position + 5 : position + 5 + size]
        count = (len(table) - 4) // 12  # a position for each and one more, then 8 bytes for each
        for index, (start, end) in enumerate(pairwise(_numbers(table[: 4 * (count + 1)]))):
            (offset,) = struct.unpack_from("<I", table, 4 * (count + 1) + 8 * index + 2)
            if end < start:
                raise ValueError("its pieces are out of order")
            if offset & _IS_NARROW:
                yield (offset ^ _IS_NARROW) // 2, end - start, 1
            else:
                yield offset, end - start, 1 if self._is_old else _UNIT

    def _deleted_ranges(self) -> Iterator[tuple[int, int]]:
        """Offsets in the stream. Each page (ChpxFkp) lists runs, and where in it their properties stand."""
        numbers = _numbers(self._structure(_FORMATTING))
        for number in set(numbers[len(numbers) // 2 + 1 :]):
            page = self._main[number * _PAGE : (number + 1) * _PAGE].ljust(_PAGE, b"\0")
            count = page[-1]
            places = page[4 * (count + 1) :][:count]
            for run, place in zip(pairwise(_numbers(page[: 4 * (count + 1)])), places, strict=False):
                if place and _is_deleted(page[2 * place + 1 :][: page[2 * place]]):
                    yield run

    def _structure(self, at: int) -> bytes:
        offset, size = struct.unpack_from("<II", self._main, at)
        return self._table[offset : offset + size]


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def _is_deleted(properties: bytes) -> bool:
    position = 0
    while position + 2 < len(properties):
        code, operand = int.from_bytes(properties[position : position + 2], "little"), properties[position + 2]
        if code == _DELETED:
            return operand & 1 == 1
        position += 2 + (_OPERAND_SIZES[code >> 13] or 1 + operand)
    return False


def _blank(piece: bytearray, start: int, end: int) -> None:
    """The marks of paragraphs and fields stay, so that the others keep their numbers and their ends."""
    for position in range(start * _UNIT, end * _UNIT, _UNIT):
        if piece[position + 1] or piece[position] >= ord(" "):
            piece[position : position + _UNIT] = _GAP.encode("utf-16-le")
