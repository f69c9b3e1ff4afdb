"""Builds OLE compound files for the tests: any tree of streams, an Outlook message, and a Word 97 file."""

import struct

SECTOR, SMALL_SECTOR, SMALLEST_LARGE_STREAM = 512, 64, 4096
END, NONE, TABLE_SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


class _Chains:
    def __init__(self, size):
        self.size, self.data, self.table = size, b"", []

    def add(self, data):
        first, count = len(self.table), -(-len(data) // self.size)
        self.data += data.ljust(count * self.size, b"\0")
        self.table += [*range(first + 1, first + count), END][:count]
        return first if count else END

    def packed_table(self):
        return struct.pack(f"<{len(self.table)}I", *self.table)


def compound(tree):
    """`{name: bytes}`, with a dict for a storage."""
    large, small, entries = _Chains(SECTOR), _Chains(SMALL_SECTOR), [None]

    def entry(name, kind, sibling, child, start, size):
        name = name.encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", name, len(name) + 2, kind, 1, NONE, sibling, child, start, size)

    def add_children(children):
        previous = NONE
        for name, content in sorted(children.items(), key=lambda each: (len(each[0]), each[0].upper()), reverse=True):
            if isinstance(content, dict):
                entries.append(entry(name, 1, previous, add_children(content), 0, 0))
            else:
                chains = large if len(content) >= SMALLEST_LARGE_STREAM else small
                entries.append(entry(name, 2, previous, NONE, chains.add(content), len(content)))
            previous = len(entries) - 1
        return previous

    entries[0] = entry("Root Entry", 5, NONE, add_children(tree), large.add(small.data), len(small.data))
    directory, small_table = large.add(b"".join(entries)), large.add(small.packed_table())
    first, count = len(large.table), len(large.table) // 127 + 1
    large.table += [TABLE_SECTOR] * count
    header = struct.pack(
        "<8s16x5H10x8I", bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6,
        count, directory, 0, SMALLEST_LARGE_STREAM, small_table, -(-len(small.table) // 128), END, 0,
    )  # fmt: skip
    header += struct.pack(f"<{count}I", *range(first, first + count))
    return header.ljust(SECTOR, b"\xff") + large.data + large.packed_table().ljust(count * SECTOR, b"\xff")


def outlook(properties, attachments=()):
    """The tree of a message or an attachment. `properties` are text, bytes or a message, by their ids."""
    kinds = {str: "001F", bytes: "0102", dict: "000D"}
    streams = {
        f"__substg1.0_{key}{kinds[type(value)]}": value.encode("utf-16-le") if isinstance(value, str) else value
        for key, value in properties.items()
    }
    attached = {f"__attach_version1.0_#{number:08X}": outlook(each) for number, each in enumerate(attachments)}
    return {"__properties_version1.0": bytes(32), **streams, **attached}


def word_97(*pieces, flags=0, shapes=b""):
    """The tree of a file with a body alone. A piece in bytes is narrow. The pieces are stored last to first."""
    main, places = bytearray(1024), {}
    for index, piece in reversed(list(enumerate(pieces))):
        places[index] = len(main) * 2 | 0x40000000 if isinstance(piece, bytes) else len(main)
        main += piece if isinstance(piece, bytes) else piece.encode("utf-16-le")
    ends = [sum(map(len, pieces[:count])) for count in range(len(pieces) + 1)]
    table = struct.pack(f"<{len(ends)}I", *ends) + b"".join(struct.pack("<2xI2x", places[at]) for at in sorted(places))
    table = struct.pack("<BI", 2, len(table)) + table
    struct.pack_into("<HH6xH", main, 0, 0xA5EC, 0xC1, flags)
    struct.pack_into("<I", main, 0x4C, ends[-1])
    struct.pack_into("<II", main, 0x1A2, 0, len(table))
    struct.pack_into("<II", main, 0x22A, len(table), len(shapes))
    return {"WordDocument": bytes(main), "0Table": table + shapes}


def packaged(name, data):
    """A file as Windows' Packager embeds it."""
    name = name.encode() + b"\0"
    return b"\2\0" + name * 2 + struct.pack("<HHI", 0, 3, len(name)) + name + struct.pack("<I", len(data)) + data
