"""One paragraph's text, gathered across its runs, with the links that stand in it."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..._model import MAX_LABEL_LENGTH, Candidate, Location, label_from
from ..._options import Options
from ..._prose import may_hold_links, scan


@dataclass(slots=True)
class Mark:
    """A link over `start:end` of the text. Without an end, it runs to the end of the paragraph."""

    start: int
    end: int | None = None
    address: str = ""
    kind: str = "link"
    description: str = ""  # of a picture, which has no text to be its label


class Paragraph:
    __slots__ = ("length", "marks", "number", "pieces")

    def __init__(self, number: int | None) -> None:
        self.number = number
        self.pieces: list[str] = []
        self.length = 0
        self.marks: list[Mark] = []

    def mark(self, address: str = "", kind: str = "link") -> Mark:
        self.marks.append(Mark(self.length, None, address, kind))
        return self.marks[-1]

    def candidates(self, part: str, options: Options) -> list[Candidate]:
        text = "".join(self.pieces)
        found: list[Candidate] = []
        done = 0
        for mark in self.marks:
            if not mark.address:
                continue
            end = len(text) if mark.end is None else mark.end
            found += self._typed(text[done : mark.start], done, part, options)
            label = label_from(text[mark.start : min(end, mark.start + 2 * MAX_LABEL_LENGTH)]) or mark.description
            found.append(
                Candidate(mark.address, mark.address, self._at(mark.start, end, part, options), mark.kind, label)
            )
            done = max(done, end if mark.kind == "link" else mark.start)  # a label is not a second link
        return [*found, *self._typed(text[done:], done, part, options)]

    def _typed(self, text: str, offset: int, part: str, options: Options) -> Iterator[Candidate]:
        for start, end, reference, flags in scan(text, options) if may_hold_links(text, options) else ():
            location = self._at(offset + start, offset + end, part, options)
            yield Candidate(text[start:end], reference, location, "bare", flags=flags)

    def _at(self, start: int, end: int, part: str, options: Options) -> Location:
        if self.number is None:
            return Location(options.source, part=part)
        return Location(options.source, start=start, end=end, part=part, paragraph=self.number)
