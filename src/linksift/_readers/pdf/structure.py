"""What pypdf reads: annotations, actions, the outline and the base. Also the keeper of the password."""

import io
import logging
import pkgutil
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import getitem
from typing import Any, NamedTuple

import pypdf
from pypdf.errors import LimitReachedError
from pypdf.generic import ByteStringObject, IndirectObject, NullObject, PdfObject, StreamObject

from ..._errors import DocumentError, EncryptedError, LimitError, LinksiftError, damaged
from ..._input.allowance import Allowance
from ..._model import label_from
from ..._options import Limits, Options
from .actions import Aside, actions_of, file_name, is_cut_off, is_empty_link, resources_of, targets_of, writing_in
from .glyphs import Box
from .objects import Damage, call, chain, entry, items, string
from .streams import Unpacking

_MAX_CATALOG = 4096  # bytes from the start of that object to its type
_MAX_JUNK = 4096  # bytes
_STARTXREF = re.compile(rb"startxref\s+(\d{1,15})")
TABLE = re.compile(rb"\s*(?P<start>(?P<classic>xref)|(?<!\d)\d+\s+\d+\s+obj)")
_FILTERS = ("zlib", "lzw", "run_length", "brotli", "array_based_stream")

# pypdf logs each repair, from a logger for each module. What matters becomes our warnings, so its log is dropped
# while it reads for us. Other uses of it, also in other threads, log as before.
_is_reading = ContextVar("is_reading", default=False)
for _module in pkgutil.walk_packages(pypdf.__path__, "pypdf."):
    logging.getLogger(_module.name).addFilter(lambda record: not _is_reading.get())


class Annotation(NamedTuple):
    targets: tuple[str, ...]
    boxes: list[Box]
    holder: int  # 0 is the page itself, and its annotations count from 1


class PageStructure(NamedTuple):
    annotations: list[Annotation]  # those that lead somewhere
    asides: list[Aside]
    damage: list[Damage]  # of other annotations


class _Reader(pypdf.PdfReader):
    """pypdf reads an object that is lost as if nothing stood there. This notes it."""

    has_lost_objects = False

    def get_object(self, indirect_reference: int | IndirectObject) -> PdfObject | None:
        found = super().get_object(indirect_reference)
        if isinstance(found, NullObject):  # and not None, which stands for one that the file never had
            self.has_lost_objects = True
        return found


@contextmanager
def pypdf_within(limits: Limits) -> Iterator[None]:
    """Our limits, no log, and no outside program: any stream may name the filter for which pypdf starts `jbig2dec`."""
    outputs = {f"{name}_maximum_output_length": limits.max_unpacked_bytes for name in _FILTERS}
    token = _is_reading.set(True)
    try:
        with pypdf.apply_configuration(
            None, jbig2dec_binary=None, maximum_declared_stream_length=limits.max_bytes, **outputs
        ):
            yield
    finally:
        _is_reading.reset(token)


def with_new_ending(data: bytes) -> bytes:
    """An ending for a cut-off file. It names no table of objects, so both libraries search for those that are left."""
    trailer = b""
    if catalog := re.search(rb"/Type\s*/Catalog\b", data):
        before = data[max(catalog.start() - _MAX_CATALOG, 0) : catalog.start()]
        if headers := re.findall(rb"(\d{1,10} \d{1,5}) obj", before):
            trailer = b"trailer << /Root %s R >>\n" % headers[-1]
    return data + b"\nendstream\nendobj\n" + trailer + b"startxref\n0\n%%EOF\n"


def last_table(data: bytes, origin: int = 0) -> re.Match[bytes] | None:
    """The start of the table of objects that `startxref` names, if there is one. Offsets count from `origin`."""
    named = _STARTXREF.match(data, max(data.rfind(b"startxref"), 0))
    return TABLE.match(data, origin + int(named[1])) if named else None


def without_junk(data: bytes) -> bytes:
    """What was put before the header later has moved every object. pypdf would search, and may find outdated ones."""
    header = data.find(b"%PDF-", 0, _MAX_JUNK)
    return data[header:] if header > 0 and last_table(data, header) else data


class Structure:
    """Its methods raise `Damage` where the file is damaged. If pypdf cannot open it at all, it seems empty."""

    def __init__(self, data: bytes, options: Options, allowance: Allowance) -> None:
        self.unpacking = Unpacking(allowance)
        self._allowance, self._wants_resources = allowance, options.resources
        self._has_packed_objects = b"/ObjStm" in data  # only those can break off in a file that ends well
        self._annotated_files: list[Any] = []
        self._measured: dict[int, list[Damage] | LimitError] = {}
        self.page_count = 0
        self.failure: DocumentError | None = None  # why it does not open
        try:
            self._reader = call(_Reader, io.BytesIO(without_junk(data)))
            if self._reader.is_encrypted:
                self._decrypt(options.password)
            self.page_count = call(len, self._reader.pages)
        except Damage as damage:
            error = _why_it_does_not_open(damage, data)
            if not isinstance(error, DocumentError):
                raise error from None
            self.failure = error

    def _decrypt(self, password: str | None) -> None:
        # Many files are encrypted only to forbid printing, and open with the empty password.
        if not any(call(self._reader.decrypt, each) for each in dict.fromkeys((password or "", ""))):
            cause = "the password is wrong" if password else "the PDF is encrypted"
            raise EncryptedError(f"{cause}; give its password (password=, or --password)")

    def measure(self, number: int) -> list[Damage] | LimitError:
        """Call it before PDFium is given the page."""
        if number not in self._measured and number <= self.page_count:
            self._measured[number] = self.unpacking.measure(self._reader.pages, number)
        return self._measured.get(number, [])

    def page(self, number: int) -> PageStructure:
        page, found = {} if self.failure else self._page(number), PageStructure([], [], [])
        for index, reference in enumerate(entry(page, "/Annots", list) or (), 1):
            try:
                annotation = call(reference.get_object)
                if isinstance(reference, NullObject):
                    continue
                if not isinstance(annotation, dict):
                    raise Damage("an annotation is missing")
                if self._has_packed_objects and is_empty_link(annotation):
                    raise Damage("a link breaks off")
                if file := entry(annotation, "/FS", dict):
                    self._annotated_files.append(file)
                self._add(found, annotation, index)
            except Damage as damage:
                found.damage.append(damage)
        self._add(found, page, 0)
        return found

    def _add(self, found: PageStructure, holder: Any, index: int) -> None:
        actions = actions_of(holder)
        if targets := targets_of(actions):
            found.annotations.append(Annotation(targets, _boxes(holder), index))
        if any(map(is_cut_off, actions)) or (not actions and isinstance(dict.get(holder, "/A"), IndirectObject)):
            found.damage.append(Damage("an action is missing or incomplete"))
        found.asides.extend(self._as_text(writing_in(holder)))
        if self._wants_resources:
            found.asides.extend(self._as_text(resources_of(actions, holder)))

    def _as_text(self, asides: Iterable[Aside]) -> Iterator[Aside]:
        for part, content in asides:
            if isinstance(content, StreamObject):
                content = ByteStringObject(self.unpacking.unpacked(content))
            if text := string(content):
                self._allowance.spend(len(text))  # many annotations may share one long string
                yield Aside(part, text)

    def text(self, number: int) -> tuple[str, bool]:
        """A page's text, and whether it draws pictures."""
        if self.failure:
            raise Damage("it cannot be loaded")
        page = self._page(number)
        return call(page.extract_text), bool(entry(entry(page, "/Resources", dict), "/XObject", dict))

    def base(self) -> str | None:
        return string(entry(entry(self._root(), "/URI", dict), "/Base")) or None

    def document_actions(self) -> Iterator[tuple[str, str, str, int, int]]:
        """The part, target, title, holder and `nth` of each link that is on no page."""
        if self.failure:
            return
        for index, holder in enumerate(holders_outside_pages(self._root())):
            part, key = ("outline", "/A") if index else ("open-action", "/OpenAction")
            actions = actions_of(holder, key)
            self._reader.has_lost_objects |= any(map(is_cut_off, actions))
            for nth, target in enumerate(targets_of(actions)):
                yield part, target, label_from(entry(holder, "/Title", str) or ""), index, nth

    def document_resources(self) -> Iterator[Aside]:
        actions = [*actions_of(self._root(), "/OpenAction"), *self._named("/JavaScript")]
        return self._as_text(resources_of(actions + [each for item in self._outline() for each in actions_of(item)]))

    def is_dynamic_form(self) -> bool:
        """Then its pages only ask for another viewer, and the real ones are made from XML (XFA)."""
        return bool(getattr(entry(self._root(), "/NeedsRendering"), "value", False))

    def has_lost_objects(self) -> bool:
        """Among those asked for so far. Each was read as if nothing stood there."""
        return not self.failure and self._reader.has_lost_objects

    def _outline(self) -> Iterator[Any]:
        return _outline_of(self._root())

    def _named(self, kind: str) -> Iterator[Any]:
        tree = entry(entry(self._root(), "/Names", dict), kind)
        return (value for node in chain(tree, "/Kids") for value in items(entry(node, "/Names", list))[1::2])

    def attachments(self) -> list[tuple[str, StreamObject]]:
        """Each name and stream: those of the document, which a portfolio's are too, and of the pages read so far."""
        found = {}
        for file in (*self._named("/EmbeddedFiles"), *items(entry(self._root(), "/AF", list)), *self._annotated_files):
            streams = entry(file, "/EF", dict)
            for key in ("/F", "/UF"):
                if (stream := entry(streams, key, StreamObject)) is not None:
                    found[id(stream)] = string(file_name(file)), stream
                    break
        return list(found.values())

    def _page(self, number: int) -> Any:
        return call(getitem, self._reader.pages, number - 1)

    def _root(self) -> Any:
        return {} if self.failure else self._reader.root_object  # counting the pages has found it already


def holders_outside_pages(root: Any) -> Iterator[Any]:
    yield root
    yield from _outline_of(root)


def _outline_of(root: Any) -> Iterator[Any]:
    return chain(entry(entry(root, "/Outlines", dict), "/First"), "/First", "/Next")


def _why_it_does_not_open(damage: Damage, data: bytes) -> LinksiftError:
    # pypdf has one exception for all its limits. Opening a file unpacks nothing but its object streams, so
    # without those the limit is a sign of damage. With them, PDFium must not be given the file to unpack.
    if isinstance(damage.__cause__, LimitReachedError) and b"/ObjStm" in data:
        advice = "if that is on unpacking, raise Limits.max_unpacked_bytes or --max-unpacked-bytes to read it"
        return LimitError(f"its structure passes a limit ({damage}); {advice}")
    if isinstance(damage.__cause__, NotImplementedError) and b"/Encrypt" in data:
        return EncryptedError("the PDF is encrypted for a certificate or DRM; save an open copy")
    return damaged("the PDF", damage)


def _boxes(annotation: Any) -> list[Box]:
    """One box per line where the annotation lists them, else its rectangle."""
    points, size = items(entry(annotation, "/QuadPoints", list)), 8
    if len(points) < 2 * size:
        points, size = items(entry(annotation, "/Rect", list))[:4], 4
    if not all(isinstance(point, int | float) for point in points):
        return []
    groups = [list(map(float, points[start : start + size])) for start in range(0, len(points) - size + 1, size)]
    return [(min(group[::2]), min(group[1::2]), max(group[::2]), max(group[1::2])) for group in groups]
