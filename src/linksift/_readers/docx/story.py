"""Walks the XML of the parts of one kind. It descends into every wrapper and acts on the few tags it knows."""

from collections.abc import Callable

from lxml import etree

from ..._model import Candidate, Location, Notice, label_from
from ..._options import Options
from ..shared.alternatives import ALTERNATIVES, is_taken
from ..shared.drawings import Drawings
from ..shared.fields import with_anchor
from ..shared.flow import Flow
from ..shared.package import Package
from ..shared.paragraph import Mark, Paragraph
from ..shared.xml import Element

_TRANSITIONAL, _STRICT = "http://schemas.openxmlformats.org", "http://purl.oclc.org/ooxml"
_WORD = (f"{_TRANSITIONAL}/wordprocessingml/2006/main", f"{_STRICT}/wordprocessingml/main")
_DRAWING = (f"{_TRANSITIONAL}/drawingml/2006/main", f"{_STRICT}/drawingml/main")
_DIAGRAM = tuple(each.replace("/main", "/diagram") for each in _DRAWING)
_CHART = tuple(each.replace("/main", "/chart") for each in _DRAWING)
_RELATIONSHIP = (
    f"{_TRANSITIONAL}/officeDocument/2006/relationships",
    f"{_STRICT}/officeDocument/relationships",
)
_VML = ("urn:schemas-microsoft-com:vml",)
_VML_ADDRESSES = ("src", "{urn:schemas-microsoft-com:office:office}href")

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def _tags(namespaces: tuple[str, ...], names: str) -> list[str]:
    return [f"{{{namespace}}}{name}" for namespace in namespaces for name in names.split()]


def is_word_document(root: Element) -> bool:
    return root.tag in _tags(_WORD, "document")


class Story:
    """Paragraphs are counted on through all the parts that it reads."""

    def __init__(self, package: Package, drawings: Drawings, place: Location, options: Options) -> None:
        self._package, self._drawings, self._place, self._options = package, drawings, place, options
        self._flow = Flow(place, options)

    def read(self, root: Element, part: str) -> list[Candidate]:
        self._part = part
        self._relationships = relationships = self._package.relationships(part)
        self._unused = {key for key, each in relationships.items() if each.is_external and each.type != "hyperlink"}
        self._wrappers: list[tuple[Paragraph, Mark, int]] = []
        self._drawn: set[str] = set()
        self._raised: Element | None = None  # the latest run in superscript
        self._in_deletion = self._deletions = 0
        walk = etree.iterwalk(root, events=("start", "end"), tag=[*_AT_START, *_SKIPPED, *ALTERNATIVES])
        for event, element in walk:
            tag = str(element.tag)
            if event == "end":
                if tag in _AT_END:
                    _AT_END[tag](self, element)
            elif tag in _AT_START:
                _AT_START[tag](self, element)
            elif tag in _SKIPPED or not is_taken(element):
                walk.skip_subtree()
        for key in sorted(self._unused):
            self._resource(key)
        return self._flow.finish()

    def _start_paragraph(self, element: Element) -> None:
        self._flow.start_paragraph()

    def _end_paragraph(self, element: Element) -> None:
        self._flow.end_paragraph()

    def _text(self, element: Element) -> None:
        if not self._in_deletion:
            self._flow.add(element.text or "", self._raised is not None and element.getparent() is self._raised)

    def _alignment(self, element: Element) -> None:
        if _word_attribute(element, "val") == "superscript":
            self._raised = next(element.iterancestors("{*}r"), None)

    def _symbol(self, element: Element) -> None:
        if not self._in_deletion:
            self._flow.paragraph.part()

    def _character(self, element: Element) -> None:
        if not self._in_deletion:
            self._flow.add(_CHARACTERS[etree.QName(element).localname])

    def _instruction_text(self, element: Element) -> None:
        if not self._in_deletion:
            self._flow.add_to_instruction(element.text or "")

    def _field_character(self, element: Element) -> None:
        """Read inside deletions too: a deleted end still ends its field."""
        kind = _word_attribute(element, "fldCharType")
        if kind == "begin":
            self._flow.begin_field(is_deleted=bool(self._in_deletion))
        elif kind == "end":
            self._flow.end_field()
        else:
            self._flow.begin_result()

    def _simple_field(self, element: Element) -> None:
        self._wrap(*self._flow.destination(_word_attribute(element, "instr") or ""))

    def _hyperlink(self, element: Element) -> None:
        self._wrap(with_anchor(self._target(element), _word_attribute(element, "anchor")), "link")

    def _wrap(self, address: str, kind: str) -> None:
        paragraph = self._flow.paragraph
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

    def _diagram_or_chart(self, element: Element) -> None:
        if not self._in_deletion:
            place = self._place._replace(paragraph=self._flow.paragraph.number)
            self._flow.found += self._drawings.in_element(element, self._part, place)

    def _shape(self, element: Element) -> None:
        self._draw(element.get("href", ""), "link", element.get("alt", ""))
        self._old_picture(element)

    def _old_picture(self, element: Element) -> None:
        """VML may name its file directly, and not through a relationship."""
        self._embedded(element)
        if not self._options.resources:
            return
        for name in _VML_ADDRESSES:
            if not (address := element.get(name, "")).startswith("cid:"):  # the trace of a mail that it came from
                self._draw(address, "image", "")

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
            mark = self._flow.paragraph.mark(address, kind)
            mark.end, mark.description = mark.start, label_from(description)

    def _imported_content(self, element: Element) -> None:
        """Its part is read as a member."""
        if next(filter(None, map(element.get, _ID)), None) not in self._relationships:
            self._warn("damaged", "the content that it imports is missing from the file")

    def _target(self, element: Element) -> str:
        key = next(filter(None, map(element.get, _ID)), None)
        if key and key not in self._relationships:
            self._warn("damaged", "a hyperlink's address is missing from the file")
        relationship = self._relationships.get(key or "")
        return relationship.target if relationship and relationship.target != "NULL" else ""

    def _warn(self, code: str, message: str) -> None:
        location = self._place._replace(paragraph=self._flow.paragraph.number)
        self._package.warnings.append(Notice(code, message, location))


def _word_attribute(element: Element, name: str) -> str | None:
    return element.get(f"{{{_WORD[0]}}}{name}") or element.get(f"{{{_WORD[1]}}}{name}")


_Handlers = dict[str, Callable[[Story, Element], None]]
_ID = _tags(_RELATIONSHIP, "id")
_SKIPPED = frozenset(_tags(_WORD, "tabs"))  # it holds tab stops, not tabs
_AT_START: _Handlers = {
    **dict.fromkeys(_tags(_WORD, "p"), Story._start_paragraph),
    **dict.fromkeys(_tags(_WORD, "t"), Story._text),
    **dict.fromkeys(_tags(_WORD, " ".join(_CHARACTERS)), Story._character),
    **dict.fromkeys(_tags(_WORD, "vertAlign"), Story._alignment),
    **dict.fromkeys(_tags(_WORD, "sym footnoteReference endnoteReference"), Story._symbol),
    **dict.fromkeys(_tags(_WORD, "instrText"), Story._instruction_text),
    **dict.fromkeys(_tags(_WORD, "fldChar"), Story._field_character),
    **dict.fromkeys(_tags(_WORD, "fldSimple"), Story._simple_field),
    **dict.fromkeys(_tags(_WORD, "hyperlink"), Story._hyperlink),
    **dict.fromkeys(_tags(_WORD, "del moveFrom"), Story._start_deletion),
    **dict.fromkeys(_tags(_WORD, "drawing pict object"), Story._start_drawing),
    **dict.fromkeys(_tags(_WORD, "altChunk"), Story._imported_content),
    **dict.fromkeys(_tags(_DRAWING, "hlinkClick hlinkHover"), Story._picture_link),
    **dict.fromkeys(_tags(_VML, "shape rect roundrect oval line polyline curve arc image group"), Story._shape),
    **dict.fromkeys(_tags(_DIAGRAM, "relIds") + _tags(_CHART, "chart"), Story._diagram_or_chart),
    **dict.fromkeys(_tags(_DRAWING, "blip"), Story._embedded),
    **dict.fromkeys(_tags(_VML, "imagedata fill"), Story._old_picture),
}
_AT_END: _Handlers = {
    **dict.fromkeys(_tags(_WORD, "p"), Story._end_paragraph),
    **dict.fromkeys(_tags(_WORD, "fldSimple hyperlink"), Story._end_wrapper),
    **dict.fromkeys(_tags(_WORD, "del moveFrom"), Story._end_deletion),
}
