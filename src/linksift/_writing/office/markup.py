"""Splices edits into the XML of a part. lxml says what is there, but never writes: that would change other bytes."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from lxml import etree

from ..._errors import UnsupportedFormatError
from ..._readers.shared.xml import Element, events_in, parse_xml
from ..editing import Edit, edited_text

TEXT, TAIL = "<text>", "<tail>"  # no attribute can have these names
_XML = "http://www.w3.org/XML/1998/namespace"
_NO_TAG = r"<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>"
_TAG = re.compile(rf"""{_NO_TAG}|<![^>]*+>|(<(?:[^>"']++|"[^"]*+"|'[^']*+')++>)""", re.DOTALL)
_CONTENT = re.compile(rf"(?:[^<]++|{_NO_TAG})*+", re.DOTALL)
_ATTRIBUTE = re.compile(r"""\s+(?:([^\s=:]+):)?([^\s=:]+)\s*=\s*(["'])(.*?)\3""", re.DOTALL)
_CHARACTER = re.compile(r"&[^;]*;|\r\n|.", re.DOTALL)


class Slot(NamedTuple):
    """Where XML holds a string."""

    element: Element
    name: str = TEXT  # or TAIL, or an attribute's
    user: "Slot | None" = None  # in a shared string or relationship, the one reference for which it is to change

    @property
    def value(self) -> str:
        element = self.element
        return (
            element.text if self.name == TEXT else element.tail if self.name == TAIL else element.get(self.name)
        ) or ""

    def set(self, value: str) -> "Splice":
        """An attribute is added if it is missing, and removed if it becomes empty."""
        return Splice(self, 0, len(self.value), value)


class Splice(NamedTuple):
    slot: Slot
    start: int
    end: int
    new: str


class Part:
    def __init__(self, data: bytes) -> None:
        self._data = data
        try:
            self.root = parse_xml(data)
        except etree.XMLSyntaxError:  # only this way passes over a repeated `xml:id`, as OpenDocuments may have
            *_, (_, self.root) = events_in(io.BytesIO(data), "a part", ["*"], ["end"])

    def written(self, splices: list[Splice], copies: list[tuple[Element, list[Splice]]]) -> bytes:
        """Each of `copies` is a child of the root, which is added again at the end with splices of its own."""
        encoding = self._encoding()
        try:
            source = self._data.decode(encoding)
        except (LookupError, UnicodeError):
            raise UnsupportedFormatError(f"its XML is in {encoding}, which cannot be written; save it again") from None
        wanted = {self.root, *(each.slot.element for each in splices)}
        for element, own in copies:
            wanted.update([element], (each.slot.element for each in own))
        tags = self._tags(source, wanted)
        edits, added = list(_edits(source, tags, splices)), []
        for element, own in copies:
            start, end = tags[element][0].start(), tags[element][-1].end()
            shifted = (Edit(a - start, b - start, new) for a, b, new in _edits(source, tags, own))
            added.append(edited_text(source[start:end], shifted))
        end = tags[self.root][-1].start()
        return edited_text(source, [*edits, Edit(end, end, "".join(added))]).encode(encoding, "xmlcharrefreplace")

    def _encoding(self) -> str:
        """One that keeps a byte order mark as a character."""
        wide = {b"\xff\xfe": "utf-16-le", b"<\0": "utf-16-le", b"\xfe\xff": "utf-16-be", b"\0<": "utf-16-be"}
        return wide.get(self._data[:2]) or self.root.getroottree().docinfo.encoding or "utf-8"

    def _tags(self, source: str, wanted: set[Element]) -> dict[Element, list[re.Match[str]]]:
        """The start and the end tag of each. They come in the source as they do in the tree."""
        if self.root.getroottree().docinfo.doctype and "<!ENTITY" in source:
            raise UnsupportedFormatError("its XML declares entities, which cannot be written; save it again")
        found, tags = defaultdict(list), (each for each in _TAG.finditer(source) if each.lastindex)
        is_empty = False
        for _, element in etree.iterwalk(self.root, events=("start", "end")):
            if is_empty:  # `<a/>` is its own end
                is_empty = False
                continue
            tag = next(tags)
            is_empty = source[tag.end() - 2] == "/"
            if element in wanted:
                found[element].append(tag)
        return found


def _edits(source: str, tags: dict[Element, list[re.Match[str]]], splices: Iterable[Splice]) -> Iterator[Edit]:
    by_slot = defaultdict(list)
    for slot, start, end, new in splices:
        by_slot[Slot(slot.element, slot.name)].append(Edit(start, end, new))
    for slot, edits in by_slot.items():
        edits, tag = list(_apart(edits)), tags[slot.element][-1 if slot.name == TAIL else 0]
        value, is_text = edited_text(slot.value, edits), slot.name in (TEXT, TAIL)
        if is_text and slot.name == TEXT and tag[0].endswith("/>"):
            name = re.split(r"[\s/]", tag[0][1:])[0]
            yield Edit(tag.end() - 2, tag.end(), f">{escape(value)}</{name}>")
        elif is_text and (content := _CONTENT.match(source, tag.end())):
            yield from _within(source, content.span(), edits, value, is_text)
            if value != value.strip() and _loses_spaces(slot.element):
                yield from _added(Slot(slot.element, f"{{{_XML}}}space"), "preserve", tag)
        elif found := _attribute(slot, tag):
            yield from _within(source, found.span(4), edits, value, is_text) if value else [Edit(*found.span(), "")]
        elif value:
            yield from _added(slot, value, tag)


def _apart(edits: list[Edit]) -> Iterator[Edit]:
    """Two links may ask for the same change, as a cell's hyperlink and its text do."""
    done = 0
    for edit in sorted(set(edits)):
        if edit.start >= done:
            done = edit.end
            yield edit


def _within(source: str, span: tuple[int, int], edits: list[Edit], value: str, is_text: bool) -> list[Edit]:
    if "<" in source[span[0] : span[1]]:  # CDATA or a comment
        return [Edit(*span, escape(value))]
    offsets = [*(each.start() for each in _CHARACTER.finditer(source, *span)), span[1]]
    return [Edit(offsets[start], offsets[end], escape(new, quote=not is_text)) for start, end, new in edits]


def _loses_spaces(element: Element) -> bool:
    """Word and Excel trim a run's text unless told not to."""
    name = etree.QName(element)
    is_trimmed = name.localname in ("t", "instrText") and "drawingml" not in (name.namespace or "")
    return (
        is_trimmed and element.get(f"{{{_XML}}}space") is None and (element.text or "") == (element.text or "").strip()
    )


def _attribute(slot: Slot, tag: re.Match[str]) -> re.Match[str] | None:
    namespaces = slot.element.nsmap
    for each in _ATTRIBUTE.finditer(tag.string, *tag.span()):
        if slot.name == (f"{{{namespaces.get(each[1])}}}{each[2]}" if each[1] else each[2]):
            return each
    return None


def _added(slot: Slot, value: str, tag: re.Match[str]) -> Iterator[Edit]:
    name = etree.QName(slot.name)
    prefixes = {uri: f"{prefix}:" for prefix, uri in slot.element.nsmap.items() if prefix} | {_XML: "xml:", "": ""}
    end = tag.end() - (2 if tag[0].endswith("/>") else 1)
    if (prefix := prefixes.get(name.namespace or "")) is not None:
        yield Edit(end, end, f' {prefix}{name.localname}="{escape(value)}"')
