"""Word: hyperlinks, fields, picture links and typed URLs, from every part that holds text.

python-docx parses the parts into its typed elements. Its `Document()` is not used, since that loads all media and
refuses templates, macro files and Strict OOXML.
"""

import re
from collections.abc import Iterator
from functools import partial

import docx.oxml
from docx.oxml.ns import qn
from docx.oxml.parser import element_class_lookup
from docx.oxml.shape import CT_Blip
from docx.oxml.text.hyperlink import CT_Hyperlink
from docx.oxml.text.paragraph import CT_P
from docx.oxml.text.parfmt import CT_TabStop
from docx.oxml.text.run import CT_Br, CT_Cr, CT_NoBreakHyphen, CT_PTab, CT_Text
from lxml import etree

from .._input.document import Document
from .._model import Candidate, Location, Member, Notice, Reading
from .._options import Options
from .shared.drawings import Drawings
from .shared.fields import destination_of, with_anchor
from .shared.flow import Flow
from .shared.package import Package
from .shared.paragraph import Mark, Paragraph
from .shared.xml import Element, local_name, parse_xml

_OTHER_PARTS = ("header", "footer", "footnotes", "endnotes", "comments")  # by the types of their relationships
_STRICT_NAMESPACE = re.compile(rb'(xmlns(?::\w+)?=")http://purl\.oclc\.org/ooxml/(\w+)/')

_VML = "{urn:schemas-microsoft-com:vml}"  # the drawings of Word 2003
_SHAPES = ("shape", "rect", "roundrect", "oval", "line", "polyline", "curve", "arc", "image", "group")
_VML_PICTURES = frozenset(_VML + name for name in (*_SHAPES, "imagedata", "fill"))
_VML_ADDRESSES = ("src", "{urn:schemas-microsoft-com:office:office}href")
_ALTERNATIVES = [
    f"{{http://schemas.openxmlformats.org/markup-compatibility/2006}}{name}" for name in ("Choice", "Fallback")
]
_KNOWN_TO_WORD = ("http://schemas.microsoft.com/", "http://schemas.openxmlformats.org/", "urn:schemas-microsoft-com:")
# The walk stops at these, and passes through all others.
_TAGS = (
    "w:p w:t w:tab w:ptab w:br w:cr w:noBreakHyphen w:sym w:footnoteReference w:endnoteReference "
    "w:instrText w:fldChar w:fldSimple w:hyperlink w:del w:moveFrom w:drawing w:pict w:object w:altChunk "
    "a:hlinkClick a:hlinkHover a:blip dgm:relIds c:chart"
)
_WALKED = [*map(qn, _TAGS.split()), *_VML_PICTURES, *_ALTERNATIVES]
_FORMATTING = [qn(f"w:{name}") for name in ("rPr", "pPr", "tcPr", "tabs")]


def read(document: Document, options: Options) -> Reading:
    package = Package(document, options, "Word", "/word/document.xml")
    drawings, were_read = Drawings(package), [package.main]

    def in_body() -> Iterator[Candidate]:
        flow = Flow(Location(document.source, part="body"), options)
        yield from _Story(package, package.main, drawings, flow).read(package.parse_main("document", _parsed))

    def outside_body() -> Iterator[Candidate]:
        tried = {package.main}
        for kind in _OTHER_PARTS:
            flow = Flow(Location(document.source, part=kind.removesuffix("s")), options)
            for name in package.parts_of_type(package.main, kind):
                tried.add(name)
                with package.warning_of_errors(flow.place):
                    yield from _Story(package, name, drawings, flow).read(package.parse(name, _parsed))
                    were_read.append(name)
        if options.resources:
            yield from package.resources(besides=tried)

    return package.reading(package.salvaged(in_body(), outside_body()), _imported(package, were_read))


def _imported(package: Package, holders: list[str]) -> Iterator[Member]:
    """An `altChunk` is HTML, RTF or the like, which Word converts as it opens the file."""
    for name in (each for holder in holders for each in package.parts_of_type(holder, "aFChunk")):
        written = package.parts[name].filename if name in package.parts else name
        yield Member(written.rpartition("/")[2], partial(package.read, name))


def _parsed(data: bytes) -> Element:
    """Strict OOXML is given the usual namespaces, which are the only ones that python-docx knows."""
    try:
        root: Element = docx.oxml.parse_xml(data)
    except etree.XMLSyntaxError:  # that parser stops at 256 levels, which tables in tables can reach
        root = parse_xml(data, element_class_lookup)
    has_doctype = root.getroottree().docinfo.doctype  # the package refuses that, and so must still see it
    if has_doctype or not any("purl.oclc.org" in each for each in root.nsmap.values()):
        return root
    usual = _STRICT_NAMESPACE.sub(rb"\1http://schemas.openxmlformats.org/\2/2006/", etree.tostring(root))
    return parse_xml(usual, element_class_lookup)


class _Story:
    """The text of one part. `flow` counts the paragraphs on through all parts of that kind."""

    def __init__(self, package: Package, part: str, drawings: Drawings, flow: Flow) -> None:
        self._package, self._part, self._drawings, self._flow = package, part, drawings, flow
        related = package.relationships(part).items()
        self._linked_files = {key: each for key, each in related if each.is_external and each.type != "hyperlink"}
        self._open_links: list[tuple[Paragraph, Mark, int]] = []  # each with the number of deletions before it
        self._pinned: set[tuple[str, str]] = set()  # in the latest drawing
        self._open_deletions = self._deletions = 0

    def read(self, root: Element) -> list[Candidate]:
        raised = _runs_in_superscript(root)
        # Most elements are formatting, and lxml would make a typed object of each that the walk passes.
        etree.strip_elements(root, *_FORMATTING, etree.Comment, etree.PI, with_tail=False)
        walk = etree.iterwalk(root, events=("start", "end"), tag=_WALKED)
        for event, element in walk:
            if isinstance(element, CT_Text):  # first, since most of the elements are
                if event == "start" and not self._open_deletions:
                    self._flow.add(str(element), bool(raised) and element.getparent() in raised)
            elif isinstance(element, CT_P):
                if event == "start":
                    self._flow.start_paragraph()
                else:
                    self._flow.end_paragraph()
            elif event == "end":
                self._leave(element)
            elif element.tag in _ALTERNATIVES and not _is_shown(element):
                walk.skip_subtree()
            else:
                self._enter(element)
        for key in sorted(self._linked_files):  # those that no picture names, such as the template
            self._linked_file(key)
        return self._flow.finish()

    def _enter(self, element: Element) -> None:
        """The marks of fields count even in deleted text: a deleted end still ends its field."""
        flow = self._flow
        match element, local_name(element):
            case _, "del" | "moveFrom":
                self._open_deletions += 1
                self._deletions += 1
            case _, "fldChar" if element.get(qn("w:fldCharType")) == "begin":
                flow.begin_field(is_deleted=bool(self._open_deletions))
            case _, "fldChar" if element.get(qn("w:fldCharType")) == "end":
                flow.end_field()
            case _, "fldChar":
                flow.begin_result()
            case _, name if isinstance(element, CT_Blip) or element.tag in _VML_PICTURES:
                self._picture(element, is_shape=name in _SHAPES)
            case _, name if not self._open_deletions:
                self._content(element, name)

    def _content(self, element: Element, name: str) -> None:
        flow, package = self._flow, self._package
        match element, name:
            case CT_Br() | CT_Cr(), _:  # python-docx gives a page break no text, but it ends a URL too
                flow.add("\n")
            case CT_TabStop() | CT_PTab() | CT_NoBreakHyphen(), _:
                flow.add(str(element))
            case CT_Hyperlink() as link, _:
                self._open_link(with_anchor(package.address(self._part, link.rId, self._place), link.anchor), "link")
            case _, "fldSimple":
                self._open_link(*destination_of(element.get(qn("w:instr"), ""), package.options))
            case _, "instrText":
                flow.add_to_instruction(element.text or "")
            case _, "sym" | "footnoteReference" | "endnoteReference":
                flow.paragraph.part()
            case _, "drawing" | "pict" | "object":
                self._pinned.clear()
            case _, "hlinkClick" | "hlinkHover":
                address = package.address(self._part, element.get(qn("r:id")), self._place)
                self._pin(address, "link", next(element.iterancestors()).get("descr", ""))
            case _, "relIds" | "chart":
                flow.found += self._drawings.in_element(element, self._part, self._place)
            case _, "altChunk" if element.get(qn("r:id")) not in package.relationships(self._part):
                message = "the content that it imports is missing from the file"
                package.warnings.append(Notice("damaged", message, self._place))

    def _leave(self, element: Element) -> None:
        if (name := local_name(element)) in ("del", "moveFrom"):
            self._open_deletions -= 1
        elif name in ("hyperlink", "fldSimple") and not self._open_deletions:
            paragraph, mark, deletions_before = self._open_links.pop()
            mark.end = paragraph.length
            if mark.start == mark.end and self._deletions > deletions_before:
                mark.address = ""  # all of its text was deleted

    @property
    def _place(self) -> Location:
        return self._flow.place._replace(paragraph=self._flow.paragraph.number)

    def _open_link(self, address: str, kind: str) -> None:
        self._open_links.append((self._flow.paragraph, self._flow.paragraph.mark(address, kind), self._deletions))

    def _picture(self, element: Element, *, is_shape: bool) -> None:
        if is_shape:
            self._pin(element.get("href", ""), "link", element.get("alt", ""))
        for name in ("r:link", "r:id", "r:href"):
            self._linked_file(element.get(qn(name), ""))
        for name in _VML_ADDRESSES:  # VML may name its file without a relationship
            if not (address := element.get(name, "")).startswith("cid:"):  # the trace of a mail that it came from
                self._pin(address, "image")

    def _linked_file(self, key: str) -> None:
        if file := self._linked_files.pop(key, None):
            self._pin(file.target, file.resource_kind)

    def _pin(self, address: str, kind: str, description: str = "") -> None:
        """Once for a drawing, which names its link both on its frame and on its picture."""
        address, is_wanted = with_anchor(address), kind == "link" or self._package.options.resources
        if address and is_wanted and not self._open_deletions and (kind, address) not in self._pinned:
            self._pinned.add((kind, address))
            self._flow.paragraph.pin(address, kind, description)


def _runs_in_superscript(root: Element) -> set[Element | None]:
    """A raised paragraph mark gives its `pPr`, so that the run around a text box is not taken for its own."""
    raised = (each for each in root.iter(qn("w:vertAlign")) if each.get(qn("w:val")) == "superscript")
    return {next(each.iterancestors(qn("w:r"), qn("w:pPr")), None) for each in raised}


def _is_shown(alternative: Element) -> bool:
    """Of the versions of a drawing, Word shows the first whose namespaces it knows (ECMA-376, part 3)."""
    return _is_understood(alternative) and not any(map(_is_understood, alternative.itersiblings(preceding=True)))


def _is_understood(alternative: Element) -> bool:
    prefixes = alternative.get("Requires", "").split()
    return all(alternative.nsmap.get(prefix, "").startswith(_KNOWN_TO_WORD) for prefix in prefixes)
