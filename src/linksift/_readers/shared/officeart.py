"""OfficeArt (MS-ODRAW), in which `.xls` and `.ppt` keep their shapes. All of a `.ppt` is made of such records."""

import struct
from collections.abc import Container, Iterator
from typing import NamedTuple

SHAPE, PROPERTIES = 0xF004, 0xF00B
PICTURE_NAME, PICTURE_FLAGS, DESCRIPTION, HYPERLINK = 0x105, 0x106, 0x381, 0x382  # among a shape's properties
HEADER = struct.Struct("<HHI")

# The containers that lead to shapes and links. Others are passed over, since some hold no records, though they say so.
_OF_DRAWING = (0xF002, 0xF003, SHAPE, 0xF011)  # the drawing, a group, a shape, and what the program adds to it
_OF_SLIDES = (0x0409, 0x040C, 0x0FF2, 0x1388, 0x138A)  # what lies outside, the drawing, an action, later features
_CONTAINERS = frozenset(_OF_DRAWING + _OF_SLIDES)
_NUMBER, _IS_LONG = 0x3FFF, 0x8000  # in a property's code
_IS_LINKED = 0x8  # among a picture's flags


class Record(NamedTuple):
    kind: int
    instance: int
    body: memoryview

    def number_at(self, offset: int) -> int:
        number: int = struct.unpack_from("<I", self.body, offset)[0]
        return number


def records_in(data: memoryview, closed: Container[int] = (), *, may_be_cut: bool = False) -> Iterator[Record]:
    """Each container is followed by what it holds, unless its kind is `closed`.

    One that runs past the end raises `ValueError`, unless `data` may be cut.
    """
    position = 0
    while position + HEADER.size <= len(data):
        options, kind, size = HEADER.unpack_from(data, position)
        position += HEADER.size
        is_open = kind in _CONTAINERS and kind not in closed
        if position + size > len(data) and not is_open and not may_be_cut:
            raise ValueError("a record ends early")
        yield Record(kind, options >> 4, data[position : position + size])
        position += 0 if is_open else size


def properties_of(record: Record) -> dict[int, bytes]:
    """By number. A long value follows the table, which has its size."""
    values, position = {}, 6 * min(record.instance, len(record.body) // 6)
    for code, value in struct.iter_unpack("<H4s", record.body[:position]):
        if code & _IS_LONG:
            size = int.from_bytes(value, "little")
            value, position = bytes(record.body[position : position + size]), position + size
        values[code & _NUMBER] = value
    return values


def linked_picture(properties: dict[int, bytes]) -> str:
    """The address of a picture that is kept outside the file, or nothing."""
    is_linked = int.from_bytes(properties.get(PICTURE_FLAGS, b""), "little") & _IS_LINKED
    return wide_text(properties.get(PICTURE_NAME, b"")) if is_linked else ""


def wide_text(data: bytes | memoryview) -> str:
    """UTF-16, up to a zero."""
    return str(data, "utf-16-le", "replace").partition("\0")[0]
