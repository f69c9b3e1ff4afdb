"""Lines with their places in the source. A table's cell is made of such lines too."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..._positions import Splice

_LINE = re.compile(r"^([ \t\f\v\ufeff]*+)(.*)", re.MULTILINE)


class Line(NamedTuple):
    start: int  # the offset of `text`
    indent: int
    text: str  # without the spaces around it

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def part(self, start: int, end: int | None = None) -> "Line":
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        return Line(self.start + start, self.indent + start, text.strip())


def lines_of(text: str, offset: int = 0) -> list[Line]:
    """`text` has plain line ends, and begins at `offset` of its document."""
    return [
        Line(offset + line.start(2), len(line[1].lstrip("\ufeff").expandtabs()), line[2].rstrip())
        for line in _LINE.finditer(text)
    ]


def spliced(lines: Sequence[Line]) -> Splice:
    """The lines as one text."""
    splice = Splice()
    for line in lines:
        splice.add(f"{line.text}\n", line.start, line.end + 1)
    return splice
