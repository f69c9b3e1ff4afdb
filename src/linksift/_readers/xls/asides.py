"""What a sheet has besides its cells: shapes, text boxes, the titles of charts, comments, its header and footer."""

import struct
from collections.abc import Iterator
from contextlib import suppress

from ..._model import Candidate, label_from
from ..._prose import typed_in
from ..shared import officeart
from ..shared.binary_office import warning_of_damage
from ..shared.formulas import with_typed
from ..xlsx.cells import typed_in_margin
from .cells import Sheet
from .hyperlinks import address_and_label
from .records import Cursor, Pieces

_DRAWING, _OBJECT, _TEXT_OF_OBJECT, _COMMENT, _TEXT_OF_CHART = 0x00EC, 0x005D, 0x01B6, 0x001C, 0x100D
_MARGINS = {0x0014: "header", 0x0015: "footer"}
_WANTED = frozenset({_DRAWING, _OBJECT, _TEXT_OF_OBJECT, _COMMENT, _TEXT_OF_CHART, *_MARGINS})
_ANCHOR = 0xF010
_IS_COMMENT = 0x19  # a kind of object
_GOES_ON = 0xFFFF  # in place of the row of an old comment


class Asides:
    """A shape is written as a stretch of the sheet's drawing, then an object, and then its text if it has any."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._book = sheet, sheet.book
        self._drawing = bytearray()  # since the last object
        self._place = sheet.place  # of the last shape; one within a group has the group's
        self._links: list[Candidate] = []  # of the last shape
        self._comment: int | None = None  # the number of the last object, if it is a comment
        self._texts_of_comments: dict[int, str] = {}
        self._comments: list[tuple[int, int, list[str]]] = []  # row, column and text

    def candidates(self) -> Iterator[Candidate]:
        sheet, book = self._sheet, self._book
        for kind, pieces in self._records():
            with warning_of_damage("a shape or a comment", sheet.place, book.warnings):
                yield from self._in_record(kind, pieces)
        yield from self._links
        for row, column, texts in self._comments:
            yield from typed_in("".join(texts), sheet.place_of(row, column)._replace(part="comment"), book.options)

    def _records(self) -> Iterator[tuple[int, Pieces]]:
        with suppress(ValueError):  # reading the cells has reported it
            yield from self._sheet.records(_WANTED)

    def _in_record(self, kind: int, pieces: Pieces) -> Iterator[Candidate]:
        codec, options = self._book.codec, self._book.options
        if kind in _MARGINS and pieces[0]:
            text = Cursor(pieces, 0, codec).text(1 if codec else 2)
            yield from typed_in_margin(text, self._sheet.place._replace(part=_MARGINS[kind]), options)
        elif kind == _TEXT_OF_CHART:
            yield from typed_in(Cursor(pieces, 2, codec).text(1), self._place, options)
        elif kind == _COMMENT:
            self._note_comment(pieces[0])
        elif kind == _DRAWING:
            self._drawing += b"".join(pieces)
        elif kind == _OBJECT and not codec:
            yield from self._links
            self._begin_shape(pieces)
        elif kind == _TEXT_OF_OBJECT:
            yield from self._in_text(pieces)

    def _begin_shape(self, pieces: Pieces) -> None:
        """In a long drawing, what continues an object or its text is more of the drawing."""
        drawing, self._drawing, self._links = self._drawing, bytearray(b"".join(pieces[1:])), []
        sort, number = struct.unpack_from("<HH", pieces[0], 4)
        self._comment = number if sort == _IS_COMMENT else None
        properties: dict[int, bytes] = {}
        for record in officeart.records_in(memoryview(drawing), may_be_cut=True):
            if record.kind == officeart.PROPERTIES:
                properties = officeart.properties_of(record)
            elif record.kind == _ANCHOR:
                column, row = struct.unpack_from("<2xH2xH", record.body)
                self._place = self._sheet.place_of(row, column)
        label = label_from(officeart.wide_text(properties.get(officeart.DESCRIPTION, b"")))
        if self._book.options.resources and (address := officeart.linked_picture(properties)):
            self._links.append(Candidate(address, address, self._place, "image", label))
        link = properties.get(officeart.HYPERLINK, b"")
        if any(link) and (address := address_and_label(Cursor([link]))[0]):
            self._links.append(Candidate(address, address, self._place, "link", label))

    def _in_text(self, pieces: Pieces) -> Iterator[Candidate]:
        length, size_of_fonts = struct.unpack_from("<HH", pieces[0], 10)
        cursor = Cursor(pieces, len(pieces[0]))
        text = cursor.characters(length, cursor.number(1)) if length else ""
        with suppress(ValueError):  # some programs leave the fonts out
            cursor.take(size_of_fonts if length else 0)
        self._drawing += cursor.rest()
        if self._comment is not None:
            self._texts_of_comments[self._comment] = text
            return
        links, self._links = self._links, []
        for link in links:
            link.text = label_from(text) or link.text
        yield from with_typed(links, typed_in(text, self._place, self._book.options, "join"), text)

    def _note_comment(self, body: bytes) -> None:
        row, column = struct.unpack_from("<HH", body)
        if not self._book.codec:
            (number,) = struct.unpack_from("<H", body, 6)
            self._comments.append((row, column, [self._texts_of_comments.pop(number, "")]))
            return
        if row != _GOES_ON or not self._comments:
            self._comments.append((row, column, []))
        self._comments[-1][2].append(body[6:].decode(self._book.codec, "replace"))
