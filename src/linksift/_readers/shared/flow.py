"""The running text of a word processor: paragraphs, and fields that may nest and go on over several of them."""

from dataclasses import dataclass, field

from ..._model import Candidate, Location
from ..._options import Options
from .fields import destination_of
from .paragraph import Mark, Paragraph

PARTS_IN_ORDER = ("body", "text box", "header", "footer", "footnote", "endnote", "comment")
# How many are looked at as a paragraph ends. Looking at all would be quadratic in a file that ends none.
_MAX_UNENDED_FIELDS = 3


@dataclass(slots=True)
class _OpenField:
    paragraph: Paragraph
    mark: Mark
    is_deleted: bool
    instruction: list[str] | None = field(default_factory=list)  # None once its result has begun


class Flow:
    """The text of one kind of part, such as all footers, through which the paragraphs are counted."""

    def __init__(self, place: Location, options: Options) -> None:
        self.place, self._options = place, options
        self._count = 0
        self._begin()

    def _begin(self) -> None:
        self.found: list[Candidate] = []
        self._paragraphs = [Paragraph()]  # a text box puts paragraphs inside a paragraph
        self._fields: list[_OpenField] = []
        self._instructions: list[list[str]] = []  # of the fields whose result has not begun

    @property
    def paragraph(self) -> Paragraph:
        return self._paragraphs[-1]

    def start_paragraph(self) -> None:
        self._count += 1
        self._paragraphs.append(Paragraph(self._count))

    def end_paragraph(self) -> None:
        paragraph = self._paragraphs.pop()
        for open_field in self._fields[-_MAX_UNENDED_FIELDS:]:  # a field may lack its end
            if open_field.paragraph is paragraph and open_field.instruction:
                self._interpret(open_field)
        if paragraph.length or paragraph.marks:
            self.found += paragraph.candidates(self.place, self._options)

    def drop_paragraph(self) -> None:
        """One that was started before its part was known."""
        self._count -= 1
        self._paragraphs.pop()

    def next_paragraph(self) -> None:
        self.end_paragraph()
        self.start_paragraph()

    def add(self, text: str, is_raised: bool = False) -> None:
        if self._instructions and self._fields[-1].paragraph is self._paragraphs[-1]:
            self._instructions[-1].append(text)  # also the result of a field inside an instruction
        else:
            self._paragraphs[-1].add(text, is_raised)

    def add_to_instruction(self, text: str) -> None:
        if self._instructions:
            self._instructions[-1].append(text)

    def begin_field(self, *, is_deleted: bool = False) -> None:
        instruction: list[str] = []
        self._fields.append(_OpenField(self.paragraph, self.paragraph.mark(), is_deleted, instruction))
        self._instructions.append(instruction)

    def begin_result(self) -> None:
        if self._fields and self._fields[-1].instruction is not None:
            self._interpret(self._fields[-1])
            self._fields[-1].instruction = None
            self._instructions.pop()

    def end_field(self) -> None:
        if self._fields:
            self.begin_result()
            ended = self._fields.pop()
            ended.mark.end = ended.paragraph.length

    def finish(self) -> list[Candidate]:
        """All since the last call, in the order of the paragraphs."""
        while self._paragraphs:
            self.end_paragraph()
        found = sorted(self.found, key=lambda each: each.location.paragraph or self._count + 1)
        self._begin()
        return found

    def _interpret(self, current: _OpenField) -> None:
        if not current.is_deleted:
            instruction = "".join(current.instruction or ())
            current.mark.address, current.mark.kind = destination_of(instruction, self._options)
            if instruction.lstrip().startswith("SYMBOL"):
                current.paragraph.part()
