"""A pypdf reader that parses only the objects that are asked for, and can show one unparsed.

For one object of an object stream, pypdf parses all the hundreds beside it: destinations, glyph
widths, tags.
"""

import io
from itertools import pairwise
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, PdfObject, read_object

_SHORT_OBJECT = 1024  # bytes


class LazyReader(PdfReader):
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._object_streams: dict[int, dict[int, bytes]] = {}
        super().__init__(io.BytesIO(data))

    def get_object(self, indirect_reference: int | IndirectObject) -> PdfObject | None:
        reference = indirect_reference
        if isinstance(reference, IndirectObject) and (0, reference.idnum) not in self.resolved_objects:
            source = self._packed_source(reference)
            if source:
                self.cache_indirect_object(0, reference.idnum, read_object(io.BytesIO(source + b"\nendobj"), self))
        return super().get_object(reference)

    def source_of(self, reference: object) -> bytes:
        """An object as it is written, or nothing if it is long or not where it should be."""
        if not isinstance(reference, IndirectObject):
            return b""
        if reference.idnum in self.xref_objStm:
            return self._packed_source(reference)
        start = self.xref.get(reference.generation, {}).get(reference.idnum, len(self._data))
        source, end, _ = self._data[start : start + _SHORT_OBJECT].partition(b"endobj")
        return source if end and source.startswith(b"%d " % reference.idnum) else b""

    def _packed_source(self, reference: IndirectObject) -> bytes:
        """Nothing if the object is in no object stream, or in a damaged one, which is left to pypdf."""
        if reference.generation or reference.idnum not in self.xref_objStm:
            return b""
        holder = self.xref_objStm[reference.idnum][0]
        if holder not in self._object_streams:
            self._object_streams[holder] = {}  # in case it claims to be inside itself
            self._object_streams[holder] = _members(super().get_object(holder))
        return self._object_streams[holder].get(reference.idnum, b"")


def _members(stream: Any) -> dict[int, bytes]:
    """An object stream begins with each member's number and offset (ISO 32000, 7.5.7)."""
    try:
        data, first = stream.get_data(), int(stream["/First"])
        index = list(map(int, data[:first].split()))
    except (AttributeError, KeyError, TypeError, ValueError):
        return {}
    starts = [*sorted(zip(index[1::2], index[::2], strict=False)), (len(data), 0)]
    return {number: data[first + start : first + end].strip() for (start, number), (end, _) in pairwise(starts)}
