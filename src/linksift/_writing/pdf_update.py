"""Appends changed objects to a PDF, and leaves every earlier byte (ISO 32000-1, 7.5.6). Damage raises `Damage`."""

import io
import re
from typing import Any

from pypdf import PdfReader
from pypdf.generic import DictionaryObject, IndirectObject, NameObject, read_object

from .._errors import EncryptedError, UnsupportedFormatError
from .._readers.pdf.objects import Damage, call, chain, entry
from .._readers.pdf.structure import TABLE, last_table, without_junk

_OBJECT = re.compile(rb"\s*(\d+)\s+\d+\s+obj")
_FOREIGN_NAME = re.compile(rb"/[^\s/]*#[89A-F][^\s/]*")
_OF_ONE_TABLE = ("/Size", "/Prev", "/XRefStm", "/Type", "/W", "/Index", "/Length", "/Filter", "/DecodeParms")


class Update:
    """Change the objects of `reader` in place, and `keep` each. A file that must not be changed does not open."""

    def __init__(self, data: bytes) -> None:
        self._data, self._pdf = data, without_junk(data)
        table, ending = last_table(self._pdf), data.rpartition(b"startxref")[2]
        if not table or b"endobj" in ending:
            raise Damage("`startxref` does not lead to the last table of objects")
        self._table = table
        self.reader = _opened(self._pdf)
        self._kept: dict[tuple[int, int], Any] = {}
        numbers = [number for offsets in self.reader.xref.values() for number in offsets] + [*self.reader.xref_objStm]
        self._size: int = max(entry(self.reader.trailer, "/Size", int) or 0, max(numbers, default=0) + 1)

    def keep(self, changed: Any) -> None:
        self._kept[changed.indirect_reference.idnum, changed.indirect_reference.generation] = changed

    def add(self, new: Any) -> IndirectObject:
        self._kept[self._size, 0] = new
        self._size += 1
        return IndirectObject(self._size - 1, 0, self.reader)

    def written(self) -> bytes:
        out, rows = bytearray(self._pdf + b"\n"), []
        for (number, generation), each in sorted(self._kept.items()):
            rows.append((number, len(out), generation))
            out += b"%d %d obj\n%s\nendobj\n" % (number, generation, self._spelled(each, number, generation))
        start = len(out)
        lasting = DictionaryObject({key: each for key, each in self.reader.trailer.items() if key not in _OF_ONE_TABLE})
        trailer = b"%s/Prev %d" % (_serialized(lasting).removesuffix(b">>"), self._table.start("start"))
        if self._table["classic"]:
            out += b"xref\n0 1\n0000000000 65535 f \n" + b"".join(b"%d 1\n%010d %05d n \n" % row for row in rows)
            out += b"trailer\n%s /Size %d >>" % (trailer, self._size)
        else:
            rows.append((self._size, start, 0))
            width = (start.bit_length() + 7) // 8
            index = b" ".join(b"%d 1" % number for number, _, _ in rows)
            table = b"".join(b"\1" + offset.to_bytes(width) + generation.to_bytes(2) for _, offset, generation in rows)
            out += b"%d 0 obj\n%s /Size %d /Type /XRef /W [1 %d 2]" % (self._size, trailer, self._size + 1, width)
            out += b" /Index [%s] /Length %d >>\nstream\n%s\nendstream\nendobj" % (index, len(table), table)
        return self._data + out[len(self._pdf) :] + b"\nstartxref\n%d\n%%%%EOF\n" % start

    def _spelled(self, changed: Any, number: int, generation: int) -> bytes:
        """pypdf writes every name in UTF-8. A font that was named in another encoding would be lost to its page."""
        body = _serialized(changed)
        if not _FOREIGN_NAME.search(body):
            return body
        if number in self.reader.xref_objStm:
            source = call(call(self.reader.get_object, self.reader.xref_objStm[number][0]).get_data)  # type: ignore[union-attr]
        else:
            start = self.reader.xref.get(generation, {}).get(number, 0)
            source = self._pdf[start : self._pdf.find(b"endobj", start)]
        source = NameObject.unnumber(source)

        def as_it_was(found: re.Match[bytes]) -> bytes:
            spellings = [NameObject.unnumber(found[0]).decode().encode(each, "replace") for each in NameObject.CHARSETS]
            name = next((each for each in spellings if each in source), spellings[0])
            return b"/" + b"".join(b"#%02X" % byte for byte in name[1:])

        return _FOREIGN_NAME.sub(as_it_was, body)


def _opened(pdf: bytes) -> PdfReader:
    # Strictness would also refuse what stands before the header. A comment of the same length keeps the offsets.
    reader = call(PdfReader, io.BytesIO(pdf if pdf.startswith(b"%PDF-") else b"%PDF-" + pdf[5:]), True)
    reader.strict = False  # from here on, objects must be read as they were when the links were found
    if reader.is_encrypted:
        raise EncryptedError("the PDF is encrypted, so it cannot be changed; save an open copy")
    _check_tables(reader, pdf)
    if _is_signed(reader, pdf):
        raise UnsupportedFormatError("the PDF is signed, and a change would break the signature; change its source")
    return reader


def _check_tables(reader: PdfReader, pdf: bytes) -> None:
    """Viewers repair a damaged table, each in its own way. An update on top of one might hide objects from them."""
    table, stream, seen = last_table(pdf), io.BytesIO(pdf), set()
    while table and table.start() not in seen:
        seen.add(table.start())
        stream.seek(pdf.find(b"<<", table.end()) % len(pdf))
        trailer = call(read_object, stream, reader)
        if not table["classic"] and entry(trailer, "/Type") != "/XRef":
            break
        if (previous := entry(trailer, "/Prev", int)) is None:
            return _check_offsets(reader, pdf)
        table = TABLE.match(pdf, previous)
    raise Damage("a table of objects is lost")


def _check_offsets(reader: PdfReader, pdf: bytes) -> None:
    for generation, offsets in reader.xref.items():
        for number, offset in offsets.items():
            is_used = offset and not reader.xref_free_entry.get(generation, {}).get(number)
            if is_used and not ((found := _OBJECT.match(pdf, offset)) and int(found[1]) == number):
                raise Damage(f"object {number} is not where its table says")


def _is_signed(reader: PdfReader, pdf: bytes) -> bool:
    """`/Perms` holds a certification or usage rights. Some signers list their field on its page only."""
    root = entry(reader.trailer, "/Root")
    fields = [entry(entry(root, "/AcroForm"), "/Fields")]
    if b"/ByteRange" in pdf:
        fields += [entry(page, "/Annots") for page in call(list[Any], reader.pages)]
    values = (entry(field, "/V", dict) or {} for each in fields for field in chain(each, "/Kids", "/Parent"))
    return bool(entry(root, "/Perms", dict)) or any("/ByteRange" in value for value in values)


def _serialized(value: Any) -> bytes:
    out = io.BytesIO()
    call(value.write_to_stream, out)
    return out.getvalue()
