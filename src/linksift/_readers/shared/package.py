"""The ZIP around an Office document: its XML parts and their relationships. Media is read only for QR codes."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote

from docx.opc.packuri import PackURI

from ..._errors import DocumentError, UnsupportedFormatError
from ..._input.document import Document
from ..._model import Candidate, Location, Member, Notice, Reading
from ..._options import Options
from ..image.packaged import pictures_in
from .embedded import embedded
from .xml import Element, local_name, parse_part, parse_xml
from .zipped import Zip

_RELATIONSHIPS_PART = re.compile(r"(.*/)_rels/([^/]*)\.rels")


class Relationship(NamedTuple):
    type: str  # the last word of its URI, which Strict and Transitional OOXML share
    target: str
    is_external: bool

    @property
    def resource_kind(self) -> str:
        return "image" if self.type == "image" else "resource"


class Package(Zip):
    """`program` is its maker's name in messages, and `usual_main` where that keeps the main part."""

    def __init__(self, document: Document, options: Options, program: str, usual_main: str) -> None:
        super().__init__(document, f"the {program} file")
        self.options, self._program = options, program
        self._relationships: dict[str, dict[str, Relationship]] = {}
        self.main = next(iter(self.parts_of_type("/", "officeDocument")), usual_main)

    def reading(self, found: Iterable[Candidate], imported: Iterable[Member] = ()) -> Reading:
        members = chain(imported, self._embedded(), pictures_in(self, self.options))
        return Reading(found, self.warnings, declared_base=self._hyperlink_base(), members=members)

    def parse_main(self, root_name: str, parse: Callable[[bytes], Element] = parse_xml) -> Element:
        root = self.parse(self.main, parse)
        if local_name(root) != root_name:
            raise UnsupportedFormatError(f"an Office file, but not {self._program}'s; export it as PDF")
        return root

    def address(self, part: str, key: str | None, place: Location) -> str:
        """Where the hyperlink with this id leads, or "" if that is within the file, as to another slide."""
        link = self.relationships(part).get(key or "")
        if key and not link:
            self.warnings.append(Notice("damaged", "a hyperlink's address is missing from the file", place))
        return link.target if link and (link.is_external or link.type == "hyperlink") and link.target != "NULL" else ""

    def _hyperlink_base(self) -> str | None:
        """Among the file's properties. It completes the relative links."""
        with self.warning_of_errors(self.place):
            for name in (*self.parts_of_type("/", "extended-properties"), "/docprops/app.xml"):
                if name in self.parts:
                    return (self.parse(name).findtext("{*}HyperlinkBase") or "").strip() or None
        return None

    def parts_of_type(self, holder: str, type: str) -> list[str]:
        """In natural order, so that `header2` comes before `header10`."""
        keys = (key for key, each in self.relationships(holder).items() if each.type == type)
        names = set(filter(None, (self.part_by_id(holder, key) for key in keys)))
        return sorted(names, key=lambda name: (len(name), name))

    def part_by_id(self, holder: str, key: str) -> str | None:
        relationship = self.relationships(holder).get(key)
        if relationship is None or relationship.is_external:
            return None
        target = unquote(relationship.target).replace("\\", "/")
        return str(PackURI.from_rel_ref(PackURI(holder).baseURI, target)).lower()

    def relationships(self, part: str) -> dict[str, Relationship]:
        """By id. An id means something only within its own part."""
        if part not in self._relationships:
            name = PackURI(part).rels_uri
            listed = self.parse(name).iter("{*}Relationship") if name in self.parts else ()
            self._relationships[part] = {
                each.get("Id", ""): Relationship(
                    each.get("Type", "").rpartition("/")[2],
                    each.get("Target", ""),
                    each.get("TargetMode") == "External",
                )
                for each in listed
            }
        return self._relationships[part]

    def parse(self, name: str, parse: Callable[[bytes], Element] = parse_xml) -> Element:
        root = parse_part(self, name, parse)
        if root.getroottree().docinfo.doctype:
            raise DocumentError(f"the part {name[1:]} has a DOCTYPE, which Office does not allow; save the file again")
        return root

    def _embedded(self) -> Iterator[Member]:
        for name, entry in self.parts.items():
            if "/embeddings/" in name and not name.endswith(".rels"):
                yield embedded(entry.filename.rpartition("/")[2], partial(self.read, name))

    def resources(self, *, besides: Container[str] = ()) -> Iterator[Candidate]:
        """A remote template, a chart's workbook, a layout's link, and whatever else points outside.

        Call it last: the hyperlinks of the parts that have been read are links, and are left out.
        """
        were_read = set(self._relationships)
        holders = (found[1] + found[2] for name in self.parts if (found := _RELATIONSHIPS_PART.fullmatch(name)))
        for name in (each for each in holders if each not in besides):
            place = self.place_of(name)
            with self.warning_of_errors(place):
                for each in self.relationships(name).values():
                    if each.is_external and not (each.type == "hyperlink" and name in were_read):
                        yield Candidate(each.target, each.target, place, each.resource_kind)

    def place_of(self, name: str) -> Location:
        """Of a part that is on no page, such as `slidemaster`."""
        return self.place._replace(part=name.rpartition("/")[2].removesuffix(".xml").rstrip("0123456789") or "package")
