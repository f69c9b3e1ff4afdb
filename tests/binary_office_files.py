"""Builds the streams of `.xls` and `.ppt` files for the tests. `compound_files.compound` makes a file of them."""

import struct

URL_MONIKER = bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b")


def wide(text):
    return text.encode("utf-16-le")


def biff(kind, body=b"", *more):
    """A record, and those that continue it."""
    return struct.pack("<HH", kind, len(body)) + body + b"".join(biff(0x3C, each) for each in more)


def string(text, length="H"):
    return struct.pack(f"<{length}B", len(wide(text)) // 2, 1) + wide(text)


def substream(kind, records, version=0x600):
    return biff(0x809, struct.pack("<HH4x", version, kind)) + records + biff(0x0A)


def workbook(sheets, shared=b"", version=0x600):
    """`sheets` has the records of each by its name, and `shared` those of the workbook."""
    parts = [substream(0x10, records, version) for records in sheets.values()]
    names = [string(name, "B") if version == 0x600 else bytes([len(name)]) + name.encode() for name in sheets]
    start, listed = len(substream(5, shared)) + sum(10 + len(name) for name in names), []
    for name, part in zip(names, parts, strict=True):
        listed.append(biff(0x85, struct.pack("<I2x", start) + name))
        start += len(part)
    stream = substream(5, b"".join(listed) + shared, version) + b"".join(parts)
    return {"Workbook" if version == 0x600 else "Book": stream}


def cell(kind, row, column, content):
    return biff(kind, struct.pack("<HH2x", row, column) + content)


def label(row, column, text):
    return cell(0x204, row, column, string(text))


def counted(text):
    return struct.pack("<I", len(text) + 1) + wide(text + "\0")


def link_object(flags, content):
    return bytes(16) + struct.pack("<II", 2, flags) + content


def link_to(url, anchor=None):
    moniker = URL_MONIKER + struct.pack("<I", 2 * len(url) + 26) + wide(url + "\0") + b"x" * 24
    return link_object(0x0B, moniker + counted(anchor)) if anchor else link_object(0x03, moniker)


def hyperlink(row, column, link):
    return biff(0x1B8, struct.pack("<4H", row, row, column, column) + link)


def formula(row, column, tokens, result=None, then=b""):
    head = cell(0x06, row, column, bytes(6) + b"\xff\xff" + bytes(6) + struct.pack("<H", len(tokens)) + tokens)
    return head + then + (b"" if result is None else biff(0x207, string(result)))


def atom(kind, body=b"", instance=0):
    return struct.pack("<HHI", instance << 4, kind, len(body)) + body


def container(kind, *children, instance=0):
    return struct.pack("<HHI", instance << 4 | 0xF, kind, sum(map(len, children))) + b"".join(children)


def properties(values):
    table = b"".join(struct.pack("<HI", number | 0x8000, len(value)) for number, value in values.items())
    return atom(0xF00B, table + b"".join(values.values()), len(values))


def action(link):
    return container(0xFF2, atom(0xFF3, struct.pack("<4xIB3xB3x", link, 4, 8)))


def text(characters, *links):
    """Each link is its number, its start and its end."""
    ranges = (action(link) + atom(0xFDF, struct.pack("<II", start, end)) for link, start, end in links)
    return atom(0xF9F, bytes(4)) + atom(0xFA0, wide(characters)) + b"".join(ranges)


def text_box(*records):
    return container(0xF004, container(0xF00D, *records))


def slide(*content, notes=0, kind=0x3EE):
    return container(kind, atom(0x3EF, struct.pack("<16xI4x", notes)), *content)


def listing(numbers, instance=0, outline=b""):
    """Of slides, masters (1) or notes (2). Each has the number of its object as its key too."""
    pages = (atom(0x3F3, struct.pack("<I8xI4x", number, number)) for number in numbers)
    return container(0xFF0, *pages, outline, instance=instance)


def slide_show(*content, links=()):
    """The object number 1. `links` are numbered from 1."""
    listed = (
        container(0xFD7, atom(0xFD3, struct.pack("<I", number)), atom(0xFBA, wide(url), 1))
        for number, url in enumerate(links, 1)
    )
    return container(0x3E8, container(0x409, *listed), *content)


def presentation(*saves):
    """Each save has the objects that it writes, by number."""
    stream, last = bytearray(), 0
    for objects in saves:
        directory = bytearray()
        for number, content in objects.items():
            directory += struct.pack("<II", 1 << 20 | number, len(stream))
            stream += content
        start = len(stream)
        stream += atom(0x1772, bytes(directory))
        save, last = atom(0xFF5, struct.pack("<8xIII8x", last, start, 1)), len(stream)
        stream += save
    return {
        "PowerPoint Document": bytes(stream),
        "Current User": atom(0xFF6, struct.pack("<III", 20, 0xE391C05F, last)),
    }
