"""Walks the XML of the parts of one kind. It descends into every wrapper and acts on the few tags it knows."""

from collections.abc import Callable
from dataclasses import dataclass, field

from lxml import etree

from ..._model import Candidate, Location, Notice, label_from
from ..._options import Options
from .fields import destination_of, with_anchor
from .package import Element, Relationship
from .paragraph import Mark, Paragraph

_TRANSITIONAL, _STRICT = "http://schemas.openxmlformats.org", "http://purl.oclc.org/ooxml"
_WORD = (f"{_TRANSITIONAL}/wordprocessingml/2006/main", f"{_STRICT}/wordprocessingml/main")
_DRAWING = (f"{_TRANSITIONAL}/drawingml/2006/main", f"{_STRICT}/drawingml/main")
_RELATIONSHIP = (
    f"{_TRANSITIONAL}/officeDocument/2006/relationships",
    f"{_STRICT}/officeDocument/relationships",
)
_VML = ("urn:schemas-microsoft-com:vml",)
_FALLBACK = f"{{{_TRANSITIONAL}/markup-compatibility/2006}}Fallback"

# How many are looked at as a paragraph ends. Looking at all would be quadratic in a file that ends none.
_MAX_UNENDED_FIELDS = 3

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def _tags(namespaces: tuple[str, ...], names: str) -> list[str]:
    return [f"{{{namespace}}}{name}" for namespace in namespaces for name in names.split()]


def is_word_document(root: Element) -> bool:
    return root.tag in _tags(_WORD, "document")


@dataclass(slots=True)
class _OpenField:
    paragraph: Paragraph
    mark: Mark
    is_deleted: bool
    instruction: list[str] | None = field(default_factory=list)  # None once its result has begun


class Story:
    """Paragraphs are counted on through all the parts that it reads."""

    def __init__(self, source: str | None, part: str, options: Options, warnings: list[Notice]) -> None:
        self._source, self._part, self._options, self._warnings = source, part, options, warnings
        self._count = 0

    def read(self, root: Element, relationships: dict[str, Relationship]) -> list[Candidate]:
        self._relationships = relationships
        self._unused = {key for key, each in relationships.items() if each.is_external and each.type != "hyperlink"}
        self._found: list[Candidate] = []
        self._paragraphs = [Paragraph(None)]  # a text box puts paragraphs inside a paragraph
        self._fields: list[_OpenField] = []  # a field can go on over several paragraphs
        self._instructions: list[list[str]] = []  # of the fields whose result has not begun
        self._wrappers: list[tuple[Paragraph, Mark, int]] = []
        self._drawn: set[str] = set()
        self._in_deletion = self._deletions = 0
        walk = etree.iterwalk(root, events=("start", "end"), tag=[*_AT_START, *_SKIPPED])
        for event, element in walk:
            tag = str(element.tag)
            if event == "end":
                if tag in _AT_END:
                    _AT_END[tag](self, element)
            elif tag in _SKIPPED:
                walk.skip_subtree()
            else:
                _AT_START[tag](self, element)
        for key in sorted(self._unused):
            self._resource(key)
        self._end_paragraph(root)
        return sorted(self._found, key=lambda found: found.location.paragraph or self._count + 1)

    def _start_paragraph(self, element: Element) -> None:
        self._count += 1
        self._paragraphs.append(Paragraph(self._count))

    def _end_paragraph(self, element: Element) -> None:
        paragraph = self._paragraphs.pop()
        for open_field in self._fields[-_MAX_UNENDED_FIELDS:]:  # one whose end is missing has said all it will
            if open_field.paragraph is paragraph and open_field.instruction:
                self._interpret(open_field)
        if paragraph.length or paragraph.marks:
            self._found += paragraph.candidates(self._source, self._part, self._options)

    def _text(self, element: Element) -> None:
        self._add(element.text or "")

    def _character(self, element: Element) -> None:
        self._add(_CHARACTERS[etree.QName(element).localname])

    def _add(self, text: str) -> None:
        if self._in_deletion:
            return
        if self._instructions and self._fields[-1].paragraph is self._paragraphs[-1]:
            self._instructions[-1].append(text)  # the result of a field inside an instruction
        else:
            paragraph = self._paragraphs[-1]
            paragraph.pieces.append(text)
            paragraph.length += len(text)

    def _instruction_text(self, element: Element) -> None:
        if self._instructions and not self._in_deletion:
            self._instructions[-1].append(element.text or "")

    def _field_character(self, element: Element) -> None:
        """Read inside deletions too: a deleted end still ends its field."""
        kind, paragraph = _word_attribute(element, "fldCharType"), self._paragraphs[-1]
        if kind == "begin":
            instruction: list[str] = []
            self._fields.append(_OpenField(paragraph, paragraph.mark(), bool(self._in_deletion), instruction))
            self._instructions.append(instruction)
        elif self._fields:
            current = self._fields.pop() if kind == "end" else self._fields[-1]
            if current.instruction is not None:
                self._interpret(current)
                current.instruction = None
                self._instructions.pop()
            if kind == "end":
                current.mark.end = current.paragraph.length

    def _interpret(self, current: _OpenField) -> None:
        if not current.is_deleted:
            current.mark.address, current.mark.kind = self._destination("".join(current.instruction or ()))

    def _destination(self, instruction: str) -> tuple[str, str]:
        destination = destination_of(instruction)
        return destination if destination and (destination[1] == "link" or self._options.resources) else ("", "link")

    def _simple_field(self, element: Element) -> None:
        self._wrap(*self._destination(_word_attribute(element, "instr") or ""))

    def _hyperlink(self, element: Element) -> None:
        self._wrap(with_anchor(self._target(element), _word_attribute(element, "anchor")), "link")

    def _wrap(self, address: str, kind: str) -> None:
        paragraph = self._paragraphs[-1]
        self._wrappers.append((paragraph, paragraph.mark("" if self._in_deletion else address, kind), self._deletions))

    def _end_wrapper(self, element: Element) -> None:
        paragraph, mark, deletions_before = self._wrappers.pop()
        mark.end = paragraph.length
        if mark.start == mark.end and self._deletions > deletions_before:
            mark.address = ""  # all of its text was deleted

    def _start_deletion(self, element: Element) -> None:
        self._in_deletion += 1
        self._deletions += 1

    def _end_deletion(self, element: Element) -> None:
        self._in_deletion -= 1

    def _start_drawing(self, element: Element) -> None:
        self._drawn.clear()

    def _picture_link(self, element: Element) -> None:
        holder = element.getparent()
        self._draw(self._target(element), "link", "" if holder is None else holder.get("descr", ""))

    def _shape(self, element: Element) -> None:
        self._draw(element.get("href", ""), "link", element.get("alt", ""))

    def _embedded(self, element: Element) -> None:
        for name in _tags(_RELATIONSHIP, "link id href"):
            if (key := element.get(name)) in self._unused:
                self._resource(key or "")

    def _resource(self, key: str) -> None:
        self._unused.discard(key)
        if self._options.resources:
            self._draw(self._relationships[key].target, self._relationships[key].resource_kind, "")

    def _draw(self, address: str, kind: str, description: str) -> None:
        """A drawing names its link twice: on its frame and on its picture."""
        address = with_anchor(address, None)
        if address and not self._in_deletion and kind + address not in self._drawn:
            self._drawn.add(kind + address)
            mark = self._paragraphs[-1].mark(address, kind)
            mark.end, mark.description = mark.start, label_from(description)

    def _imported_content(self, element: Element) -> None:
        self._warn("not-read", "it embeds content in another format; open and save it in Word to convert that")

    def _target(self, element: Element) -> str:
        key = next(filter(None, map(element.get, _ID)), None)
        if key and key not in self._relationships:
            self._warn("damaged", "a hyperlink's address is missing from the file")
        relationship = self._relationships.get(key or "")
        return relationship.target if relationship and relationship.target != "NULL" else ""

    def _warn(self, code: str, message: str) -> None:
        location = Location(self._source, part=self._part, paragraph=self._paragraphs[-1].number)
        self._warnings.append(Notice(code, message, location))


def _word_attribute(element: Element, name: str) -> str | None:
    return element.get(f"{{{_WORD[0]}}}{name}") or element.get(f"{{{_WORD[1]}}}{name}")


_Handlers = dict[str, Callable[[Story, Element], None]]
_ID = _tags(_RELATIONSHIP, "id")
# A fallback repeats the choice before it; `tabs` holds tab stops, not tabs.
_SKIPPED = frozenset({_FALLBACK, *_tags(_WORD, "tabs")})
_AT_START: _Handlers = {
    **dict.fromkeys(_tags(_WORD, "p"), Story._start_paragraph),
    **dict.fromkeys(_tags(_WORD, "t"), Story._text),
    **dict.fromkeys(_tags(_WORD, " ".join(_CHARACTERS)), Story._character),
    **dict.fromkeys(_tags(_WORD, "instrText"), Story._instruction_text),
    **dict.fromkeys(_tags(_WORD, "fldChar"), Story._field_character),
    **dict.fromkeys(_tags(_WORD, "fldSimple"), Story._simple_field),
    **dict.fromkeys(_tags(_WORD, "hyperlink"), Story._hyperlink),
    **dict.fromkeys(_tags(_WORD, "del moveFrom"), Story._start_deletion),
    **dict.fromkeys(_tags(_WORD, "drawing pict object"), Story._start_drawing),
    **dict.fromkeys(_tags(_WORD, "altChunk"), Story._imported_content),
    **dict.fromkeys(_tags(_DRAWING, "hlinkClick hlinkHover"), Story._picture_link),
    **dict.fromkeys(_tags(_VML, "shape rect roundrect oval line image group"), Story._shape),
    **dict.fromkeys(_tags(_DRAWING, "blip") + _tags(_VML, "imagedata"), Story._embedded),
}
_AT_END: _Handlers = {
    **dict.fromkeys(_tags(_WORD, "p"), Story._end_paragraph),
    **dict.fromkeys(_tags(_WORD, "fldSimple hyperlink"), Story._end_wrapper),
    **dict.fromkeys(_tags(_WORD, "del moveFrom"), Story._end_deletion),
}
