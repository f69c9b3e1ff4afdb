"""One walk for every kind of OpenDocument: paragraphs, links around text and shapes, notes and comments."""

from collections import Counter
from collections.abc import Iterator

from ..._errors import LimitError
from ..._model import Candidate, Location, Notice, label_from
from ..._options import Options
from ..shared.fields import with_anchor
from ..shared.paragraph import Paragraph
from ..shared.xml import Element, attribute, local_name

CHARACTERS = {"s": " ", "tab": "\t", "tab-stop": "\t", "line-break": "\n"}
_PARTS = {"annotation": "comment", "notes": "notes", "footnote": "footnote", "endnote": "endnote"}
# Deleted text, a picture's bytes, an embedded object's own XML, and what only looks like text.
SKIPPED = frozenset({"tracked-changes", "binary-data", "document", "math", "note-citation", "ruby-text", "script"})
_LINKED_SHAPES = frozenset({"a", "event-listener", "button", "area-rectangle", "area-circle", "area-polygon"})
_RESOURCES = {"image": "image", **dict.fromkeys(("object", "plugin", "floating-frame", "section-source"), "resource")}
PARAGRAPHS = ("p", "h", "footer-decl", "header-decl")
_MARGINS = ("header", "footer")


class Walk:
    def __init__(self, source: str | None, options: Options) -> None:
        self.source, self.options = source, options
        self.warnings: list[Notice] = []
        self._counts: Counter[str | None] = Counter()  # of paragraphs, by part

    def links(self, element: Element, place: Location) -> Iterator[Candidate]:
        """Of an element outside running text."""
        try:
            yield from self._in_element(element, place)
        except RecursionError:  # Python allows fewer levels than the XML parser does
            raise LimitError("its elements nest too deeply to be read; export it as PDF") from None

    def _in_element(self, element: Element, place: Location) -> Iterator[Candidate]:
        name = local_name(element)
        if name in SKIPPED:
            return
        if name in PARAGRAPHS:
            yield from self._in_paragraph(element, place)
            return
        if name in _PARTS or name == "note":
            place = place._replace(part=_PARTS.get(name) or attribute(element, "note-class"))
        elif name in _LINKED_SHAPES and (address := _address_of(element)):
            label = element.findtext(".//{*}title") or element.findtext(".//{*}desc") or attribute(element, "label")
            yield Candidate(address, address, self._numbered(place), "link", label_from(label))
        elif name in _RESOURCES and self.options.resources and is_outside(address := attribute(element, "href")):
            yield Candidate(address, address, self._numbered(place), _RESOURCES[name])
        for child in element:
            yield from self._in_element(child, place)

    def in_master_pages(self, root: Element) -> Iterator[Candidate]:
        """Headers and footers. As in PowerPoint's layouts, a link on a master slide is only a resource."""
        for element in root.iterfind("{*}master-styles/{*}master-page/*"):
            part = local_name(element).partition("-")[0]
            if part in _MARGINS:
                if attribute(element, "display") != "false":
                    yield from self.links(element, Location(self.source, part=part))
            elif self.options.resources:
                for found in self.links(element, Location(self.source, part="master")):
                    found.kind = "image" if found.kind == "image" else "resource"
                    yield found

    def _in_paragraph(self, element: Element, place: Location) -> Iterator[Candidate]:
        self._counts[place.part] += 1
        paragraph = Paragraph(self._numbered(place).paragraph)
        anchored: list[Element] = []
        self._gather(element, paragraph, anchored)
        yield from paragraph.candidates(place, self.options)
        for each in anchored:
            yield from self._in_element(each, place)

    def _gather(self, element: Element, paragraph: Paragraph, anchored: list[Element]) -> None:
        """Frames, notes and comments stand inside a paragraph, but are no part of its text."""
        paragraph.add(_collapsed(element.text))
        for child in element:
            name = local_name(child)
            if name in CHARACTERS:
                paragraph.add(CHARACTERS[name])
            elif is_anchored(child):
                anchored.append(child)
                if name == "note":
                    paragraph.part()
            elif name == "a":
                mark = paragraph.mark(_address_of(child))
                self._gather(child, paragraph, anchored)
                mark.end = paragraph.length
            else:
                self._gather(child, paragraph, anchored)
            paragraph.add(_collapsed(child.tail))

    def _numbered(self, place: Location) -> Location:
        """Only a text is located by its paragraphs."""
        is_text = place.sheet is None and place.slide is None
        return place._replace(paragraph=self._counts[place.part] or None) if is_text else place


def _address_of(element: Element) -> str:
    return with_anchor(attribute(element, "href"))


def is_outside(address: str) -> bool:
    """The file counts as a folder, so a relative path leaves it by `../`."""
    return ":" in address or address.startswith(("../", "/"))


def is_anchored(element: Element) -> bool:
    name = local_name(element)
    return not _is_text(element) or name in SKIPPED or name in _PARTS or name == "note"


def _is_text(element: Element) -> bool:
    return str(element.tag).partition("}")[0].endswith((":text:1.0", "/2000/text"))


def _collapsed(text: str | None) -> str:
    return text.replace("\n", " ") if text else ""
