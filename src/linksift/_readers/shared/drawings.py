"""DrawingML, in which slides, a sheet's shapes, charts and SmartArt are written: links on shapes and on text."""

from collections.abc import Iterator

from lxml import etree

from ..._model import Candidate, Location, label_from
from .fields import with_anchor
from .package import Package
from .paragraph import Mark, Paragraph
from .xml import Element, attribute, local_name

_LINKS = ("{*}hlinkClick", "{*}hlinkHover", "{*}hlinkMouseOver")
_WALKED = ("{*}Fallback", "{*}cNvPr", "{*}p", "{*}relIds", "{*}chart", "{*}userShapes")
_MAX_DEPTH = 2  # of parts: a chart, and the text boxes on it


class Drawings:
    """Reads the parts of one package. A damaged part, or a link without its address, becomes a warning."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._read: set[str] = set()

    def in_part(self, name: str, place: Location, depth: int = 0) -> Iterator[Candidate]:
        with self._package.warning_of_errors(place):
            yield from self.in_element(self._package.parse(name), name, place, depth)

    def in_element(self, root: Element, part: str, place: Location, depth: int = 0) -> Iterator[Candidate]:
        walk = etree.iterwalk(root, events=("start",), tag=_WALKED)
        for _, element in walk:
            name = local_name(element)
            if name in ("chart", "userShapes") and len(element):
                continue  # the thing itself, and no reference to its part
            walk.skip_subtree()  # of a fallback too, which repeats the choice before it
            if name == "p":
                yield from self._paragraph(element, part, place).candidates(place, self._package.options)
            elif name == "cNvPr":
                for address in self._addresses(element, part, place):
                    yield Candidate(address, address, place, "link", _label_of_shape(element))
            elif name != "Fallback" and depth < _MAX_DEPTH:
                inner = self._package.part_by_id(part, attribute(element, "dm") or attribute(element, "id"))
                if inner and inner not in self._read:
                    self._read.add(inner)
                    yield from self.in_part(inner, place, depth + 1)

    def _paragraph(self, element: Element, part: str, place: Location) -> Paragraph:
        """A change of font starts a new run, and the link goes on."""
        paragraph = Paragraph()
        marks: dict[str, Mark] = {}
        for run in element.iter("{*}r", "{*}fld", "{*}br"):
            properties = next(run.iterchildren("{*}rPr"), None)
            addresses = () if properties is None else self._addresses(properties, part, place)
            is_break = local_name(run) == "br"
            if not is_break:
                marks = {address: marks.get(address) or paragraph.mark(address) for address in addresses}
            is_raised = properties is not None and properties.get("baseline", "0")[:1] not in "-0"
            paragraph.add("\n" if is_break else run.findtext("{*}t") or "", is_raised)
            for mark in marks.values():
                mark.end = paragraph.length
        return paragraph

    def _addresses(self, holder: Element, part: str, place: Location) -> list[str]:
        targets = (self._package.address(part, attribute(link, "id"), place) for link in holder.iterchildren(*_LINKS))
        return list(dict.fromkeys(filter(None, map(with_anchor, targets))))


def _label_of_shape(properties: Element) -> str:
    """Its text, else its description. The properties are the first child of the shape's first child."""
    holder = properties.getparent() if properties.getprevious() is None else None
    shape = holder.getparent() if holder is not None and holder.getprevious() is None else None
    paragraphs = () if shape is None else shape.iterfind("{*}txBody/{*}p")
    text = " ".join("".join(each.text or "" for each in paragraph.iter("{*}t")) for paragraph in paragraphs)
    return label_from(text) or label_from(properties.get("descr", ""))
