"""Gives some entries of a ZIP new content. All other bytes are copied, and only offsets change (APPNOTE 4.3)."""

import io
import struct
import zipfile
import zlib
from collections.abc import Mapping

_LOCAL_SIZE, _CENTRAL_SIZE = 30, 46  # of a header, without its name and what follows that
_HAS_DESCRIPTOR = 0x8  # among an entry's flags
_IN_ZIP64 = b"\xff" * 4


def with_entries(data: bytes, contents: Mapping[int, bytes]) -> bytes:
    """`contents` goes by the offset of each entry's header, since two entries may have one name."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    records, position = [], archive.start_dir
    for entry in archive.infolist():
        size = _CENTRAL_SIZE + sum(struct.unpack_from("<3H", data, position + 28))
        records.append((entry, bytearray(data[position : position + size])))
        position += size
    in_order = sorted(records, key=lambda each: each[0].header_offset)
    ends = [*(entry.header_offset for entry, _ in in_order[1:]), archive.start_dir]
    out = bytearray()
    for (entry, record), end in zip(in_order, ends, strict=True):
        start, offset, sizes = entry.header_offset, len(out), (entry.file_size, entry.compress_size)
        if (content := contents.get(start)) is None:
            out += data[start:end]
        else:
            packed = zlib.compress(content, wbits=-zlib.MAX_WBITS) if entry.compress_type else content
            header = bytearray(data[start : start + _LOCAL_SIZE + sum(struct.unpack_from("<2H", data, start + 26))])
            sizes = len(content), len(packed)
            for each, flags in ((header, 6), (record, 8)):
                each[flags] &= ~_HAS_DESCRIPTOR
                struct.pack_into("<I", each, flags + 8, zlib.crc32(content))
            _set_numbers(header, _LOCAL_SIZE + struct.unpack_from("<H", header, 26)[0], {22: sizes[0], 18: sizes[1]})
            out += header + packed
        extra = _CENTRAL_SIZE + struct.unpack_from("<H", record, 28)[0]
        _set_numbers(record, extra, {24: sizes[0], 20: sizes[1], 42: offset})
    return b"".join([out, *(record for _, record in records), _moved(data[position:], len(out), position, archive)])


def _set_numbers(header: bytearray, extra: int, numbers: dict[int, int]) -> None:
    """A number that is marked so stands in the ZIP64 field instead, in this order."""
    while extra < len(header) and header[extra : extra + 2] != b"\x01\0":
        extra += 4 + int.from_bytes(header[extra + 2 : extra + 4], "little")
    wide = extra + 4
    for position, number in numbers.items():
        if header[position : position + 4] == _IN_ZIP64:
            struct.pack_into("<Q", header, wide, number)
            wide += 8
        else:
            struct.pack_into("<I", header, position, number)


def _moved(end_records: bytes, directory: int, old_start: int, archive: zipfile.ZipFile) -> bytearray:
    records, plain = bytearray(end_records), 0
    if records.startswith(b"PK\x06\x06"):
        locator = 12 + struct.unpack_from("<Q", records, 4)[0]
        struct.pack_into("<Q", records, 48, directory)
        struct.pack_into("<Q", records, locator + 8, directory + old_start - archive.start_dir)
        plain = locator + 20
    if records[plain + 16 : plain + 20] != _IN_ZIP64:
        struct.pack_into("<I", records, plain + 16, directory)
    return records
