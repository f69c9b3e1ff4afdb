"""pypdf's reader, made to parse only those objects of an object stream that are asked for (ISO 32000-1, 7.5.7).

Asked for one, pypdf parses them all. Most describe fonts, destinations and tags, and hold no link.
"""

import io
import re
from contextlib import suppress
from itertools import islice, pairwise

import pypdf
from pypdf.errors import PdfReadError, PdfStreamError
from pypdf.generic import IndirectObject, PdfObject, StreamObject, read_object

_NUMBER_AND_OFFSET = re.compile(rb"(\d{1,10})[\s\0]++(\d{1,10})")
_SPACE = b"\0\t\n\f\r "


class SparingReader(pypdf.PdfReader):
    def __init__(self, data: bytes) -> None:
        self.has_lost_objects = False  # the table lists one that was asked for, but its stream does not give it
        self._written_by_stream: dict[int, dict[int, bytes]] = {}
        self._streams_being_opened: set[int] = set()
        super().__init__(io.BytesIO(data))

    def get_object(self, indirect_reference: int | IndirectObject) -> PdfObject | None:
        """None for a packed object that is lost, as for any other."""
        if isinstance(indirect_reference, int):
            indirect_reference = IndirectObject(indirect_reference, 0, self)
        number = indirect_reference.idnum
        if indirect_reference.generation != 0 or number not in self.xref_objStm:
            return super().get_object(indirect_reference)
        if (known := self.cache_get_indirect_object(0, number)) is not None:
            return known
        stream_number, _ = self.xref_objStm[number]
        if written := self._written_in(stream_number).get(number):
            with suppress(PdfStreamError):  # it breaks off
                parsed = read_object(io.BytesIO(written + b"\n"), self)  # pypdf looks past the end of a number
                return self.cache_indirect_object(0, number, parsed)
        self.has_lost_objects = True
        return None

    def _written_in(self, stream_number: int) -> dict[int, bytes]:
        if stream_number in self._written_by_stream:
            return self._written_by_stream[stream_number]
        if stream_number in self._streams_being_opened:
            raise PdfReadError("an object stream needs an object that it holds itself")
        self._streams_being_opened.add(stream_number)
        try:
            stream = self.get_object(stream_number)
            written = _objects_in(stream) if isinstance(stream, StreamObject) else {}
        finally:
            self._streams_being_opened.remove(stream_number)
        self._written_by_stream[stream_number] = written
        return written


def _objects_in(stream: StreamObject) -> dict[int, bytes]:
    """The bytes of each, by its number. Each ends where the next begins, so nothing is parsed twice."""
    data, count, first = stream.get_data(), stream.get("/N"), stream.get("/First")
    if not isinstance(count, int) or not isinstance(first, int) or min(count, first) < 0:
        raise PdfReadError("an object stream does not say where its objects are")
    index = islice(_NUMBER_AND_OFFSET.finditer(data), count)
    numbers = {first + int(entry[2]): int(entry[1]) for entry in index}
    spans = pairwise([*sorted(numbers), len(data)])
    return {numbers[start]: data[start:end].strip(_SPACE) for start, end in spans}
