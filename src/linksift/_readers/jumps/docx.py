"""Word: hyperlinks, fields and pictures that lead to a bookmark, which may be in any part."""

from collections.abc import Iterator

from docx.oxml.ns import qn

from ..._input.document import Document
from ..._model import Candidate
from ..._options import Options
from ..docx import _OTHER_PARTS, _parsed, _Story
from ..shared.drawings import Drawings
from ..shared.package import Package
from ..shared.xml import Element
from . import Jump, Landing
from .bookmarks import FlowWithJumps, jump_of, to_bookmarks


def jumps(document: Document, options: Options) -> Iterator[Jump]:
    package = Package(document, options, "Word", "/word/document.xml")
    parts = {"body": [package.main]}
    parts |= {kind.removesuffix("s"): package.parts_of_type(package.main, kind) for kind in _OTHER_PARTS}
    drawings, found, bookmarks = Drawings(package), list[Candidate](), list[str]()
    for kind, names in parts.items():
        flow = FlowWithJumps(package.place._replace(part=kind), options)
        for name in names:
            root = package.parse(name, _parsed)
            bookmarks += (each.get(qn("w:name"), "") for each in root.iter(qn("w:bookmarkStart")))
            found += _StoryWithJumps(package, name, drawings, flow).read(root)
    # Imported HTML, and the chapters of a master document, bring their bookmarks as Word opens the file.
    is_partial = any(each.type in ("aFChunk", "subDocument") for each in package.relationships(package.main).values())
    return to_bookmarks(found, bookmarks, Landing.UNKNOWN if is_partial else Landing.NO_BOOKMARK)


class _StoryWithJumps(_Story):
    def _content(self, element: Element, name: str) -> None:
        super()._content(element, name)
        if name in ("hyperlink", "fldSimple"):
            _, mark, _ = self._open_links[-1]
            mark.address = mark.address or self._jump_of(element)
        elif name == "hlinkClick" and (jump := self._jump_of(element)):
            self._flow.paragraph.pin(jump, "link")

    def _jump_of(self, element: Element) -> str:
        """Beside a relationship, an anchor is the fragment of another file's address."""
        if key := element.get(qn("r:id")):
            target = self._package.address(self._part, key, self._place)
            return target if target.startswith("#") else ""
        anchor = element.get(qn("w:anchor"))
        return f"#{anchor}" if anchor else jump_of(element.get(qn("w:instr"), ""))
