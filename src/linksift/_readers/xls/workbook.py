"""What the sheets of a workbook share: their list, the table of texts, and the code page."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from ..._errors import EncryptedError
from ..._model import Candidate, Location, Notice
from ..._options import Options
from ..._prose import may_hold_links, typed_in
from ..shared.binary_office import warning_of_damage
from ..shared.codepages import WESTERN, codec_of
from .records import BEGINNINGS, Cursor, Pieces, records_in

_PASSWORD, _CODE_PAGE, _SHEET, _TEXTS, _BOOK, _SHEETS_REFERRED_TO = 0x002F, 0x0042, 0x0085, 0x00FC, 0x01AE, 0x0017
_EXCEL_97, _GRAPH = 0x0600, 0x0680  # versions. Microsoft Graph keeps a mere chart in a stream of the same name
_WORKBOOK, _MODULE = 0x0005, 6  # what a stream begins with, and a kind of sheet
_REMEMBERED = 4096  # texts; any number of cells can show one long text
_OWN_BOOK = b"\x01\x04"
_CODE_PAGES = {32768: 10000, 32769: 1252}  # Excel's own numbers


class Workbook:
    """Raises `ValueError` if the stream is no workbook. Damage further on gives a warning."""

    def __init__(self, stream: bytes, place: Location, options: Options) -> None:
        self.stream, self.place, self.options = stream, place, options
        self.warnings: list[Notice] = []
        beginning, version, kind = struct.unpack_from("<H2xHH", stream.ljust(8, b"\0"))
        if beginning not in BEGINNINGS:
            raise ValueError("its beginning is missing")
        self.codec = None if version >= _EXCEL_97 and beginning == BEGINNINGS[0] else WESTERN
        self.texts: list[str] = []
        self.referred_sheets: list[str | None] = []  # None for one of another file
        self.linked_files: list[str] = []
        self._listed: list[tuple[str, int | None]] = []  # each sheet's name and offset
        self._are_own_books: list[bool] = []
        self._typed: dict[str, list[Candidate]] = {}
        self.may_hold_links = lru_cache(_REMEMBERED)(partial(may_hold_links, options=options))
        if version == _GRAPH:
            return
        wanted = (_PASSWORD, _CODE_PAGE, _SHEET, _TEXTS, _BOOK, _SHEETS_REFERRED_TO)
        with warning_of_damage("the Excel file", place, self.warnings):
            for record in records_in(stream, 0, len(stream), wanted):
                with warning_of_damage("the Excel file", place, self.warnings):
                    self._note(*record)
        if kind != _WORKBOOK:  # Excel 3 and 4, and simple exports, write one sheet alone
            self._listed, self.warnings = [("Sheet1", 0)], []
        elif not self._listed:
            raise ValueError("it lists no sheets")

    def sheets(self) -> Iterator[tuple[str, int, int]]:
        """Each one's name and its bounds in the stream. No two overlap, so nothing is read twice."""
        starts = sorted({start for _, start in self._listed if start is not None})
        ends = dict(pairwise([*starts, len(self.stream)]))
        for name, start in self._listed:
            if start is not None:
                yield name, start, min(ends.pop(start, 0), len(self.stream))

    def text(self, number: int) -> str:
        if number >= len(self.texts) and not self.warnings:
            self.warnings.append(Notice("damaged", "a cell's text is missing from the file", self.place))
        return self.texts[number] if number < len(self.texts) else ""

    def typed(self, text: str, place: Location) -> Iterator[Candidate]:
        """Each text is searched once, however many cells show it."""
        if text not in self._typed:
            self._typed[text] = list(typed_in(text, place, self.options, "join"))
        return (replace(each, location=place) for each in self._typed[text])

    def _note(self, kind: int, pieces: Pieces) -> None:
        cursor = Cursor(pieces, 0, self.codec)
        if kind == _PASSWORD:
            raise EncryptedError("an encrypted Excel file; open it and save a copy without its password")
        if kind == _SHEET:
            start, sort = struct.unpack("<IxB", cursor.take(6))
            self._listed.append((cursor.text(1), None if sort == _MODULE else start))
        elif self.codec:
            if kind == _CODE_PAGE:
                number = cursor.number(2)
                self.codec = codec_of(_CODE_PAGES.get(number, number)) or WESTERN
        elif kind == _TEXTS:
            count = struct.unpack("<4xI", cursor.take(8))[0]
            while len(self.texts) < count and not cursor.is_at_end():
                self.texts.append(cursor.text())
        elif kind == _BOOK:
            self._are_own_books.append(pieces[0][2:] == _OWN_BOOK)
            if self.options.resources and len(pieces[0]) > 4:
                self._note_linked_file(Cursor(pieces, 2).text())
        elif kind == _SHEETS_REFERRED_TO:
            for book, sheet in struct.iter_unpack("<HH2x", cursor.take(6 * cursor.number(2))):
                is_own = self._are_own_books[book : book + 1] == [True] and sheet < len(self._listed)
                self.referred_sheets.append(self._listed[sheet][0] if is_own else None)

    def _note_linked_file(self, path: str) -> None:
        """MS-XLS 2.5.277: an address on the web follows two marks and its length, and a 3 stands for a slash."""
        if path.startswith("\x01\x05"):
            self.linked_files.append(path[3:].replace("\x03", "/"))
