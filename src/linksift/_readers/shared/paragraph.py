"""One paragraph's text, gathered across its runs, with the links that stand in it."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..._context import around
from ..._model import MAX_LABEL_LENGTH, Candidate, Location, label_from
from ..._options import Options
from ..._prose import may_hold_links, prose_candidates

_GAP = "gap"  # the kind of a mark that is no link


@dataclass(slots=True)
class Mark:
    """A link over `start:end` of the text. Without an end, it runs to the end of the paragraph."""

    start: int
    end: int | None = None
    address: str = ""
    kind: str = "link"
    description: str = ""  # of a picture, which has no text to be its label


class Paragraph:
    __slots__ = ("is_raised", "length", "marks", "number", "pieces")

    def __init__(self, number: int | None) -> None:
        self.number = number
        self.pieces: list[str] = []
        self.length = 0
        self.marks: list[Mark] = []
        self.is_raised = False

    def add(self, text: str, is_raised: bool = False) -> None:
        if is_raised and not self.is_raised:  # a note's mark, as in `https://example.com/a¹`
            self.part()
        self.is_raised = is_raised
        self.pieces.append(text)
        self.length += len(text)

    def part(self) -> None:
        """Something that is no text stands here, such as a symbol, and ends a typed URL."""
        self.mark(kind=_GAP)

    def mark(self, address: str = "", kind: str = "link") -> Mark:
        self.marks.append(Mark(self.length, None, address, kind))
        return self.marks[-1]

    def candidates(self, place: Location, options: Options) -> list[Candidate]:
        text = "".join(self.pieces)
        if not self.marks and not may_hold_links(text, options):
            return []

        spans: list[tuple[int, int]] = []

        def locate(start: int, end: int) -> Location:
            spans.append((start, end))
            return place if self.number is None else place._replace(start=start, end=end, paragraph=self.number)

        def typed_between(start: int, end: int) -> Iterable[Candidate]:
            typed = text[start:end]
            if not may_hold_links(typed, options):
                return ()
            return prose_candidates(typed, locate, options, offset=start, spaces="join")

        found: list[Candidate] = []
        done = 0
        for mark in self.marks:
            if mark.kind == _GAP and mark.start > done:
                found += typed_between(done, mark.start)
                done = mark.start
            if not mark.address:
                continue
            end = len(text) if mark.end is None else mark.end
            found += typed_between(done, mark.start)
            label = label_from(text[mark.start : min(end, mark.start + 2 * MAX_LABEL_LENGTH)]) or mark.description
            found.append(Candidate(mark.address, mark.address, locate(mark.start, end), mark.kind, label))
            done = max(done, end if mark.kind == "link" else mark.start)  # a label is not a second link
        found += typed_between(done, len(text))
        if options.context:
            for each, span in zip(found, spans, strict=True):
                each.surroundings = around(text, *span)
        return found
