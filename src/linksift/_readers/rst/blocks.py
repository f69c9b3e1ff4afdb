"""Lines in, and out come the blocks that bear on links, in one pass. Lists and quotes are only stepped into.

docutils is of no use here: it drops the content of directives that it does not know, and keeps no columns.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ..shared.directives import CODE, LISTS, PROSE
from .lines import Line
from .tables import GRID_BORDER, cells_of

NAME = r"[^\W_]++(?:[-._+:][^\W_]++)*+"

_FIELD = re.compile(r":(?P<name>(?![:\s])(?:[^:\\`]|\\.|:(?![\s`]|\Z))++):(?:\s++|\Z)")
_BULLETS = re.compile(r"(?:(?:[-*+•‣|]|\(?(?:\d++|[#a-zA-Z])[.)])(?:\s++|\Z))*+")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*+\Z")
_EXPLICIT = re.compile(
    rf"""  __ (?: \s++ | \Z ) (?P<anonymous>)
         | \.\. (?: \s++ | \Z )
           (?: _ (?P<target> `[^`]++` | (?: [^:\\] | \\. | :(?=\S) )++ ) [ ]? : (?: \s++ | \Z )
             | \[ \#? (?P<note> [^\s\]]*+ ) \] (?: \s++ | \Z )
             | (?: \| [^|]++ \| \s++ )? (?P<directive> {NAME} ) [ ]? :: (?: \s++ | \Z ) )?""",
    re.VERBOSE,
)


class Kind(Enum):
    TEXT = auto()
    TITLE = auto()
    CODE = auto()
    COMMENT = auto()
    TARGET = auto()  # its lines are the destination; an anonymous one has the name `_`
    NOTE = auto()  # a footnote or a citation, whose text follows as a block of its own
    DIRECTIVE = auto()  # its lines are the argument


class Block(NamedTuple):
    kind: Kind
    lines: list[Line]
    name: str = ""
    options: dict[str, list[Line]] | None = None
    body: list[Line] | None = None  # of a directive that holds code or a list; other content follows as blocks
    may_be_code: bool = False  # it stands in a directive that is not known


class Blocks:
    def __init__(self, lines: list[Line], *, is_cell: bool = False) -> None:
        self._lines, self._is_cell = lines, is_cell
        self._next = 0
        self._unknown_at: int | None = None  # the indent of the outermost unknown directive that is open

    def __iter__(self) -> Iterator[Block]:
        while self._next < len(self._lines):
            line = self._lines[self._next]
            self._next += 1
            if line.text:
                if self._unknown_at is not None and line.indent <= self._unknown_at:
                    self._unknown_at = None
                for block in self._begun_by(line):
                    yield block if self._unknown_at is None else block._replace(may_be_code=True)

    def _begun_by(self, line: Line) -> Iterator[Block]:
        below = self._peek()
        if self._is_title(line, below):
            self._next += 1
            yield Block(Kind.TITLE, [line])
            return
        line = line.part(_end_of(_BULLETS.match(line.text)))
        if field := _FIELD.match(line.text):
            yield Block(Kind.TEXT, [line.part(0, field.end())])
            line = self._hanging(line, field.end())
        if explicit := _EXPLICIT.match(line.text):
            yield from self._explicit(line, explicit)
        elif line.text.startswith(">>>"):
            yield Block(Kind.CODE, [line, *self._take(line.indent, past_blanks=False)])
        elif GRID_BORDER.match(line.text) and not self._is_cell:
            grid = [line]
            while self._peek().text.startswith(("|", "+")):
                grid += self._take_one()
            yield from (block for cell in cells_of(grid) for block in Blocks(cell, is_cell=True))
        elif line.text == "::" or (line.text and not _ADORNMENT.match(line.text)):
            yield from self._paragraph(line)

    def _is_title(self, line: Line, below: Line) -> bool:
        is_long_enough = len(below.text) >= min(len(line.text), 4) and below.indent <= line.indent
        return is_long_enough and bool(_ADORNMENT.match(below.text)) and not _EXPLICIT.match(line.text)

    def _paragraph(self, first: Line) -> Iterator[Block]:
        lines = [first]
        while (line := self._peek()).text and (line.indent == first.indent or _ends_in_url(lines[-1], line)):
            lines += self._take_one()
        yield Block(Kind.TEXT, lines)
        if lines[-1].text.endswith("::") and not line.text:
            yield Block(Kind.CODE, self._literal(first.indent))

    def _literal(self, indent: int) -> list[Line]:
        """It is indented, or else each of its lines begins with the same sign, as in a quoted mail."""
        lines = self._take(indent + 1)
        if not any(line.text for line in lines) and _ADORNMENT.match(sign := self._peek().text[:1]) and sign != ".":
            while self._peek().text.startswith(sign) and self._peek().indent == indent:
                lines += self._take_one()
        return lines

    def _explicit(self, line: Line, found: re.Match[str]) -> Iterator[Block]:
        rest, inner = line.part(found.end()), line.indent + 1
        if found["directive"]:
            yield from self._directive(found["directive"].lower(), line, found.end())
        elif found["note"] is not None:
            yield Block(Kind.NOTE, [], found["note"])
            yield from self._paragraph(self._hanging(line, found.end()))
        elif found["target"] or found["anonymous"] is not None:
            lines = [each for each in (rest, *self._take(inner, past_blanks=False)) if each.text]
            yield Block(Kind.TARGET, lines, (found["target"] or "_").strip("`"))
        elif rest.text or self._peek().text:  # an empty comment only ends what stands above it
            yield Block(Kind.COMMENT, [line, *self._take(inner)])

    def _directive(self, name: str, line: Line, end: int) -> Iterator[Block]:
        inner, holds_lines = line.indent + 1, CODE.fullmatch(name) or name in LISTS
        if not holds_lines and not PROSE.fullmatch(name) and self._unknown_at is None:
            self._unknown_at = line.indent
        first, argument = line.part(end), list[Line]()
        options: dict[str, list[Line]] = {}
        current = argument
        for each in (first, *self._take(inner, past_blanks=False)):
            if option := _FIELD.match(each.text):
                current = options[option["name"].lower()] = []
                each = each.part(option.end())
            current += [each] if each.text else []
        yield Block(Kind.DIRECTIVE, argument, name, options, self._take(inner) if holds_lines else None)
        if not holds_lines and argument and argument[-1].text.endswith("::"):  # `.. note:: Like this::`
            while self._next < len(self._lines) and not self._peek().text:
                self._next += 1
            indent = argument[-1].indent if argument[-1] != first else line.indent + len(".. ")
            yield Block(Kind.CODE, self._take(indent + 1))

    def _hanging(self, line: Line, start: int) -> Line:
        """The text after a marker, which goes on at whatever indent the next line has."""
        below = self._peek()
        is_continued = below.text and below.indent > line.indent
        return line.part(start)._replace(indent=below.indent if is_continued else line.indent + len(".. "))

    def _peek(self) -> Line:
        return self._lines[self._next] if self._next < len(self._lines) else Line(0, 0, "")

    def _take_one(self) -> list[Line]:
        self._next += 1
        return [self._lines[self._next - 1]]

    def _take(self, indent: int, *, past_blanks: bool = True) -> list[Line]:
        """The next lines that have at least this indent."""
        first = self._next
        while self._next < len(self._lines):
            line = self._lines[self._next]
            if line.indent < indent if line.text else not past_blanks:
                break
            self._next += 1
        return self._lines[first : self._next]


def _ends_in_url(line: Line, below: Line) -> bool:
    """The rest of a `<url` that is wrapped is often indented, although docutils does not allow that."""
    _, opener, rest = line.text.rpartition("<")
    return bool(opener) and "://" in rest and ">" not in rest and ">" in below.text


def _end_of(found: re.Match[str] | None) -> int:
    return found.end() if found else 0
