"""Sends each group's text where it belongs: to the body, a note, a field's instruction, or nowhere."""

import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from ..._formats.signatures import OLE_MAGIC
from ..._input.document import Document
from ..._model import Location, Member, Parsed, Reading
from ..._options import Options
from ..refusals import NotADocumentError
from ..shared.embedded import unpackaged, unwrapped
from ..shared.fields import with_anchor
from ..shared.flow import PARTS_IN_ORDER, Flow
from ..shared.parts import as_damage
from .tokens import BINARY, CLOSE, OPEN, TEXT, Token

_PARTS = {
    **{f"{part}{pages}": part for part in ("header", "footer") for pages in ("", "l", "r", "f")},
    "footnote": "footnote",
    "annotation": "comment",
    "shptxt": "text box",
    "dptxbxtext": "text box",
}
_PARAGRAPH_ENDS = frozenset({"par", "cell", "nestcell", "sect", "page"})
# `\shprslt` and `\nonesttables` repeat their neighbours for old readers, and `\sv` is a property of a shape.
_NO_TEXT = frozenset(
    {"fonttbl", "colortbl", "stylesheet", "info", "pict", "listtext", "pntext", "shprslt", "nonesttables"}
    | {"sn", "sv", "xe", "tc", "template"}
)
# A reader must skip a group that begins with `\*` and a word that it does not know. These are known.
_ENTERED = frozenset({"fldinst", "shpinst", "shppict", "do", "hl", "objdata", "template", "hlinkbase", *_PARTS})
_IS_EMBEDDED = struct.pack("<I", 2)  # the second number of an object
_KINDS_OF_ADDRESS = {"hlsrc": "link", "template": "resource"}


@dataclass(slots=True)
class _RtfGroup:
    flow: Flow
    is_shown: bool = True
    is_unknown: bool = False
    is_deleted: bool = False
    is_raised: bool = False
    gathered: list[str] | None = None  # where its text is data, not prose
    at_end: Callable[[], None] | None = None
    has_two_versions: bool = False  # `{\upr{ANSI}{\*\ud{Unicode}}}`

    def inner(self) -> "_RtfGroup":
        return _RtfGroup(self.flow, self.is_shown, self.is_unknown, self.is_deleted, self.is_raised, self.gathered)


class Groups:
    def __init__(self, document: Document, options: Options) -> None:
        self._document, self._options = document, options
        self._flows = {part: Flow(Location(document.source, part=part), options) for part in PARTS_IN_ORDER}
        self._members: list[Member] = []
        self._base: list[str] = []
        self._flows["body"].start_paragraph()

    def read(self, tokens: Iterable[Token]) -> Reading:
        groups, is_starred = [_RtfGroup(self._flows["body"])], False
        for name, number, text in tokens:
            group = groups[-1]
            if name == OPEN:
                groups.append(group.inner())
            elif name == CLOSE:
                if at_end := groups.pop().at_end:
                    at_end()
            elif name == "ud" and len(groups) > 1 and groups[-2].has_two_versions:
                group.is_unknown = False
            elif group.is_unknown or (is_starred and name not in _ENTERED):
                group.is_unknown = True
            elif name in (TEXT, BINARY):
                if group.gathered is not None:
                    group.gathered.append(text)
                elif name == TEXT and group.is_shown and not group.is_deleted:
                    group.flow.add(text, group.is_raised)
            else:
                self._obey(name, number, group)
            is_starred = name == "*"
        found = [each for flow in self._flows.values() for each in flow.finish()]
        return Reading(found, declared_base="".join(self._base).strip() or None, members=self._members)

    def _obey(self, word: str, number: int | None, group: _RtfGroup) -> None:
        if word in ("super", "sub", "nosupersub", "plain"):
            group.is_raised = word == "super"
        if word in ("deleted", "plain"):
            group.is_deleted = word == "deleted" and number != 0
        elif word == "hlinkbase":
            group.gathered = self._base
        elif word == "upr":
            group.is_unknown = group.has_two_versions = True
        elif word in _KINDS_OF_ADDRESS and not group.at_end:
            group.gathered = []
            group.at_end = partial(self._add_address, group.gathered, _KINDS_OF_ADDRESS[word], group)
        elif word in _NO_TEXT:
            group.is_shown = False
            group.is_unknown = word == "shprslt"
        elif group.is_shown:
            self._obey_in_text(word, group)

    def _obey_in_text(self, word: str, group: _RtfGroup) -> None:
        if word in _PARAGRAPH_ENDS:
            group.flow.next_paragraph()
        elif word == "chftn":
            group.flow.paragraph.part()
        elif word == "fldrslt":
            group.flow.begin_result()
        elif word == "ftnalt" and group.at_end == self._flows["footnote"].end_paragraph:
            group.flow.drop_paragraph()
            self._enter("endnote", group)
        elif group.at_end:
            return  # a group is one thing
        elif word == "field":
            group.flow.begin_field(is_deleted=group.is_deleted)
            group.at_end = group.flow.end_field
        elif word in _PARTS:
            self._enter(_PARTS[word], group)
        elif word == "objdata":
            group.gathered = []
            self._members.append(Member(f"object {len(self._members) + 1}", partial(self._object, group.gathered)))

    def _enter(self, part: str, group: _RtfGroup) -> None:
        group.flow = self._flows[part]
        group.flow.start_paragraph()
        group.at_end = group.flow.end_paragraph

    def _add_address(self, pieces: list[str], kind: str, group: _RtfGroup) -> None:
        if (kind == "link" or self._options.resources) and not group.is_deleted:
            group.flow.paragraph.pin(with_anchor("".join(pieces)), kind)

    def _object(self, pieces: list[str]) -> bytes | Parsed:
        """MS-OLEDS 2.2.5: two numbers, three names, and the object. Each of the last four follows its size."""
        with as_damage("the embedded object"):
            data, position = bytes.fromhex("".join("".join(pieces).split())), 8
            if data[4:8] != _IS_EMBEDDED:
                raise NotADocumentError("a link to a file, or a picture")
            for _ in range(4):
                (size,) = struct.unpack_from("<I", data, position)
                native, position = data[position + 4 : position + 4 + size], position + 4 + size
        self._document.allowance.take(len(native))
        return unwrapped(native) if native.startswith(OLE_MAGIC) else unpackaged(native)
