"""The ZIP around a Word document: its XML parts and their relationships. Media is never read."""

import re
import zipfile
import zlib
from typing import IO, NamedTuple
from urllib.parse import unquote

from docx.opc.packuri import PackURI
from docx.oxml.parser import parse_xml
from lxml import etree

from ..._errors import DocumentError, damaged, unpacks_too_far
from ..._options import Limits

Element = etree._Element

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_RELATIONSHIPS_PART = re.compile(r"(.*/)_rels/([^/]*)\.rels")


class Relationship(NamedTuple):
    type: str  # the last word of its URI, which Strict and Transitional OOXML share
    target: str
    is_external: bool

    @property
    def resource_kind(self) -> str:
        return "image" if self.type == "image" else "resource"


class Package:
    """Part names are absolute and in lower case, as the format ignores case."""

    def __init__(self, file: IO[bytes], limits: Limits) -> None:
        self._max_bytes = self._bytes_left = limits.max_unpacked_bytes
        try:
            self._archive = zipfile.ZipFile(file)
        except _ZIP_ERRORS as error:
            raise damaged("the Word file", error) from None
        members = self._archive.infolist()
        self._members = {"/" + unquote(each.filename).replace("\\", "/").lstrip("/").lower(): each for each in members}

    def main_part(self) -> str:
        named = self.parts_of_type("/", self.relationships("/"), "officeDocument")
        return named[0] if named else "/word/document.xml"

    def parts_of_type(self, holder: str, relationships: dict[str, Relationship], type: str) -> list[str]:
        """In natural order, so that `header2` comes before `header10`."""
        targets = (each.target for each in relationships.values() if each.type == type and not each.is_external)
        folder = PackURI(holder).baseURI
        names = {PackURI.from_rel_ref(folder, unquote(target).replace("\\", "/")).lower() for target in targets}
        return sorted(names, key=lambda name: (len(name), name))

    def parts_with_relationships(self) -> list[str]:
        return [match[1] + match[2] for name in self._members if (match := _RELATIONSHIPS_PART.fullmatch(name))]

    def relationships(self, part: str) -> dict[str, Relationship]:
        """By id. An id means something only within its own part."""
        name = PackURI(part).rels_uri
        if name not in self._members:
            return {}
        return {
            each.get("Id", ""): Relationship(
                each.get("Type", "").rpartition("/")[2],
                each.get("Target", ""),
                each.get("TargetMode") == "External",
            )
            for each in self.parse(name).iter("{*}Relationship")
        }

    def parse(self, name: str) -> Element:
        try:
            root: Element = parse_xml(self._read(name))
        except (etree.XMLSyntaxError, *_ZIP_ERRORS) as error:
            raise damaged(f"the part {name[1:]}", error) from None
        if root.getroottree().docinfo.doctype:
            raise DocumentError(f"the part {name[1:]} has a DOCTYPE, which Word does not allow; save the file again")
        return root

    def _read(self, name: str) -> bytes:
        member = self._members.get(name)
        if member is None:
            raise ValueError("it is missing")
        # zipfile stops at the declared size, but only these two methods unpack in bounded steps.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("unknown compression")
        self._bytes_left -= member.file_size
        if self._bytes_left < 0:
            raise unpacks_too_far(self._max_bytes)
        with self._archive.open(member) as stream:
            return stream.read(member.file_size + 1)
