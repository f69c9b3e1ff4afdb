"""Offsets in a text: turned into lines and columns, and carried across a rewriting of the text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable

from ._model import Candidate, Location
from ._patterns import lazily_compiled

Locate = Callable[[int, int], Location]  # from the start and end of a span

_LONE_CR = lazily_compiled(r"\r(?!\n)")
_AFTER_END = Location()[Location._fields.index("end") + 1 :]  # the fields that a place in a text leaves unset


class Locator:
    """Locates spans by moving a cursor, so spans asked for in order cost one pass in all.

    `origin` is where `text` begins, if it is one block of a longer document.
    """

    __slots__ = ("_cursor", "_line", "_line_start", "_offset", "_origin_line_start", "_source", "_text")

    def __init__(self, text: str, source: str | None, origin: Location | None = None) -> None:
        self._text = with_plain_line_ends(text) if "\r" in text and _LONE_CR.search(text) else text
        self._source = source
        self._cursor = self._offset = self._line_start = 0
        self._line = 1
        if origin and origin.line and origin.column:
            self._offset, self._line, self._line_start = origin.start or 0, origin.line, 1 - origin.column
        self._origin_line_start = self._line_start

    def locate(self, start: int, end: int) -> Location:
        text, cursor = self._text, self._cursor
        if start >= cursor:
            if line_start := text.rfind("\n", cursor, start) + 1:  # far quicker than counting none
                self._line += text.count("\n", cursor, line_start)
                self._line_start = line_start
        elif start < self._line_start:
            self._line -= text.count("\n", start, cursor)
            self._line_start = text.rfind("\n", 0, start) + 1 or self._origin_line_start
        self._cursor = start
        column, offset = start - self._line_start + 1, self._offset
        # Every link passes here, and the generated constructor takes twice as long.
        return tuple.__new__(Location, (self._source, self._line, column, start + offset, end + offset) + _AFTER_END)  # noqa: RUF005


def offsets(start: int, end: int) -> Location:
    """A `Locate` for spans that need no line and column."""
    return Location(start=start, end=end)


def as_written(candidates: Iterable[Candidate], document: str) -> list[Candidate]:
    """For links that were found in a decoded copy of some text: sets `original` to what the document has there."""
    found = list(candidates)
    for each in found:
        if each.location.start is not None:
            each.original = document[each.location.start : each.location.end]
    return found


def with_plain_line_ends(text: str) -> str:
    """`text` with every line ending in LF and no offset changed: the CR of a CRLF becomes a tab."""
    return text.replace("\r\n", "\t\n").replace("\r", "\n") if "\r" in text else text


class Splice:
    """A text built from pieces of a source, which can say where each of its spans came from."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._starts: list[int] = []
        self._origins: list[tuple[int, int]] = []
        self._length = 0

    @classmethod
    def of(cls, text: str, start: int = 0) -> "Splice":
        """`text` stands for as many characters of the source, from `start` on."""
        splice = cls()
        splice.add(text, start, start + len(text))
        return splice

    @classmethod
    def edited(cls, source: str, edits: Iterable[tuple[int, int, str]]) -> "Splice":
        """Each edit is a span and its new text. They are in order, and one that overlaps the last is left out."""
        splice, done = cls(), 0
        for start, end, new in edits:
            if start >= done:
                splice.add(source[done:start], done, start)
                splice.add(new, start, end)
                done = end
        splice.add(source[done:], done, len(source))
        return splice

    @classmethod
    def rewriting(cls, source: str, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Splice":
        """Like `pattern.sub(new, source)`."""
        return cls.edited(source, ((*match.span(), new(match)) for match in pattern.finditer(source)))

    def add_rewritten(
        self, source: str, start: int, end: int, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]
    ) -> None:
        for match in pattern.finditer(source, start, end):
            self.add(source[start : match.start()], start, match.start())
            self.add(new(match), *match.span())
            start = match.end()
        self.add(source[start:end], start, end)

    def add(self, piece: str, start: int, end: int) -> None:
        """Append `piece`, which stands for `source[start:end]`."""
        if piece:
            self._pieces.append(piece)
            self._starts.append(self._length)
            self._origins.append((start, end))
            self._length += len(piece)

    def text(self) -> str:
        return "".join(self._pieces)

    def locating(self, locate: Locate) -> Locate:
        """Locates the spans of this text, given what locates those of the source."""
        return lambda start, end: locate(*self.source_span(start, end))

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        first = bisect_right(self._starts, start) - 1
        source_start = self._origins[first][0] + start - self._starts[first]
        if end == start:
            return source_start, source_start
        last = bisect_left(self._starts, end) - 1
        inside = end - self._starts[last]
        piece_start, piece_end = self._origins[last]
        return source_start, piece_end if inside == len(self._pieces[last]) else piece_start + inside
