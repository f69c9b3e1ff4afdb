"""A pypdf reader that parses only the objects that are asked for.

For one object of an object stream, pypdf parses all the hundreds beside it: destinations, glyph
widths, tags.
"""

import io
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, PdfObject, read_object


class LazyReader(PdfReader):
    def __init__(self, data: bytes) -> None:
        self._object_streams: dict[int, tuple[io.BytesIO, dict[int, int]]] = {}
        super().__init__(io.BytesIO(data))

    def get_object(self, indirect_reference: int | IndirectObject) -> PdfObject | None:
        reference = indirect_reference
        if isinstance(reference, IndirectObject) and reference.generation == 0 and reference.idnum in self.xref_objStm:
            number = reference.idnum
            if (0, number) not in self.resolved_objects:
                stream, offsets = self._object_stream(self.xref_objStm[number][0])
                if number in offsets:  # else it is damaged, and pypdf knows how to go on
                    stream.seek(offsets[number])
                    while stream.read(1).isspace():
                        offsets[number] += 1
                    stream.seek(offsets[number])
                    self.cache_indirect_object(0, number, read_object(stream, self))
        return super().get_object(reference)

    def _object_stream(self, number: int) -> tuple[io.BytesIO, dict[int, int]]:
        """Its bytes, and where each object in it begins (ISO 32000, 7.5.7)."""
        if number not in self._object_streams:
            self._object_streams[number] = io.BytesIO(), {}
            holder: Any = super().get_object(number)
            try:
                data, first = holder.get_data(), int(holder["/First"])
                index = list(map(int, data[:first].split()))
            except (AttributeError, KeyError, TypeError, ValueError):
                return self._object_streams[number]
            offsets = {each: first + offset for each, offset in zip(index[::2], index[1::2], strict=False)}
            self._object_streams[number] = io.BytesIO(data), offsets
        return self._object_streams[number]
