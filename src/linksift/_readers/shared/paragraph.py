"""One paragraph's text, gathered across its runs, with the links that stand in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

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


@dataclass(slots=True)
class Paragraph:
    number: int | None = None  # in a format that counts them
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    marks: list[Mark] = field(default_factory=list)
    is_raised: bool = False  # its last piece is in superscript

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

    def pin(self, address: str, kind: str, description: str = "") -> None:
        """A link that has no text, such as a picture's."""
        self.marks.append(Mark(self.length, self.length, address, kind, label_from(description)))

    def candidates(self, place: Location, options: Options) -> list[Candidate]:
        text = "".join(self.pieces)
        if not self.marks and not may_hold_links(text, options):  # a shortcut for most paragraphs
            return []
        spans: list[tuple[int, int]] = []

        def locate(start: int, end: int) -> Location:
            spans.append((start, end))
            return place if self.number is None else place._replace(start=start, end=end, paragraph=self.number)

        def typed_between(start: int, end: int) -> Iterable[Candidate]:
            return prose_candidates(text[start:end], locate, options, offset=start, spaces="join")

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
