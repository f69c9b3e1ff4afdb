"""What pypdf reads: annotations, actions, the outline and the base. Also the keeper of the password."""

import io
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from operator import getitem
from typing import Any, NamedTuple

import pypdf
from pypdf.errors import LimitReachedError
from pypdf.generic import ByteStringObject, StreamObject, TextStringObject

from ..._allowance import Allowance
from ..._errors import EncryptedError, LimitError, LinksiftError, damaged
from ..._model import label_from
from ..._options import Limits, Options
from .objects import Damage, call, entry, items
from .streams import Unpacking

Box = tuple[float, float, float, float]  # left, bottom, right, top

_FILTERS = ("zlib", "lzw", "run_length", "brotli", "array_based_stream")


class Annotation(NamedTuple):
    targets: tuple[str, ...]
    boxes: list[Box]


def pypdf_within(limits: Limits) -> AbstractContextManager[object]:
    outputs = {f"{name}_maximum_output_length": limits.max_unpacked_bytes for name in _FILTERS}
    return pypdf.apply_configuration(None, maximum_declared_stream_length=limits.max_bytes, **outputs)


def with_new_ending(data: bytes) -> bytes:
    """An ending for a cut-off file. It names no table of objects, so both libraries search for those that are left."""
    catalog = re.search(rb"/Type\s*/Catalog\b", data)
    headers = (
        re.findall(rb"(\d{1,10} \d{1,5}) obj", data[max(catalog.start() - 4096, 0) : catalog.start()])
        if catalog
        else []
    )
    trailer = b"trailer << /Root %s R >>\n" % headers[-1] if headers else b""
    return data + b"\nendstream\nendobj\n" + trailer + b"startxref\n0\n%%EOF\n"


class Structure:
    """Its methods raise `Damage` where the file is at fault."""

    def __init__(self, data: bytes, options: Options, allowance: Allowance) -> None:
        self.unpacking = Unpacking(allowance)
        self._annotated_files: list[Any] = []
        try:
            self._reader = call(pypdf.PdfReader, io.BytesIO(data))
            if self._reader.is_encrypted:
                self._decrypt(options.password)
            self.page_count = call(len, self._reader.pages)
        except Damage as damage:
            raise _why_it_does_not_open(damage, data) from None

    def _decrypt(self, password: str | None) -> None:
        # Many files are encrypted only to forbid printing, and open with the empty password.
        if not any(call(self._reader.decrypt, each) for each in dict.fromkeys((password or "", ""))):
            cause = "the password is wrong" if password else "the PDF is encrypted"
            raise EncryptedError(f"{cause}; give its password (password=, or --password)")

    def page(self, number: int) -> tuple[list[Annotation], list[Damage]]:
        """A page's annotations that lead somewhere, and what was wrong with the others or its content."""
        page = self._page(number)
        annotations, faults = [], self.unpacking.count_page(page)
        for reference in entry(page, "/Annots", list) or ():
            try:
                annotation = call(reference.get_object)
                if annotation is None:
                    raise Damage("an annotation is missing")
                if file := entry(annotation, "/FS", dict):
                    self._annotated_files.append(file)
                if targets := tuple(_triggered_targets(annotation, "/A")):
                    annotations.append(Annotation(targets, _boxes(annotation)))
            except Damage as damage:
                faults.append(damage)
        if targets := tuple(_triggered_targets(page, "/A")):
            annotations.append(Annotation(targets, []))
        return annotations, faults

    def text(self, number: int) -> tuple[str, bool]:
        """A page's text, and whether it draws pictures."""
        page = self._page(number)
        return call(page.extract_text), bool(entry(entry(page, "/Resources", dict), "/XObject", dict))

    def base(self) -> str | None:
        return _string(entry(entry(self._root(), "/URI", dict), "/Base")) or None

    def document_actions(self) -> Iterator[tuple[str, str, str]]:
        """The part, target and title of each link that is on no page."""
        root = self._root()
        for target in _triggered_targets(root, "/OpenAction"):
            yield "open-action", target, ""
        for item in _chain(entry(entry(root, "/Outlines", dict), "/First"), "/First", "/Next"):
            for target in _targets(entry(item, "/A")):
                yield "outline", target, label_from(entry(item, "/Title", str) or "")

    def attachments(self) -> list[tuple[str, StreamObject]]:
        """Each name and stream: those of the document, which a portfolio's are too, and of the pages read so far."""
        root = self._root()
        tree = entry(entry(root, "/Names", dict), "/EmbeddedFiles")
        named = (file for node in _chain(tree, "/Kids") for file in items(entry(node, "/Names", list))[1::2])
        found = {}
        for file in (*named, *items(entry(root, "/AF", list)), *self._annotated_files):
            streams = entry(file, "/EF", dict)
            stream = entry(streams, "/F", StreamObject)
            if (stream := entry(streams, "/UF", StreamObject) if stream is None else stream) is not None:
                found[id(stream)] = _string(entry(file, "/UF") or entry(file, "/F")), stream
        return list(found.values())

    def _page(self, number: int) -> Any:
        return call(getitem, self._reader.pages, number - 1)

    def _root(self) -> Any:
        return self._reader.root_object  # counting the pages has found it already


def _why_it_does_not_open(damage: Damage, data: bytes) -> LinksiftError:
    # pypdf has one exception for all its limits. Opening a file unpacks nothing but its object streams, so
    # without those the limit is a sign of damage. With them, PDFium must not be given the file to unpack.
    if isinstance(damage.__cause__, LimitReachedError) and b"/ObjStm" in data:
        advice = "if that is on unpacking, raise Limits.max_unpacked_bytes or --max-unpacked-bytes to read it"
        return LimitError(f"its structure passes a limit ({damage}); {advice}")
    if isinstance(damage.__cause__, NotImplementedError) and b"/Encrypt" in data:
        return EncryptedError("the PDF is encrypted for a certificate or DRM; save an open copy")
    return damaged("the PDF", damage)


def _triggered_targets(holder: Any, key: str) -> Iterator[str]:
    """What a click does, then what other events do, such as the pointer entering."""
    yield from _targets(entry(holder, key))
    for action in items(entry(holder, "/AA", dict)):
        yield from _targets(action)


def _targets(first_action: Any) -> Iterator[str]:
    for action in _chain(first_action, "/Next"):
        if entry(action, "/S") in ("/GoToR", "/GoToE", "/Launch", "/SubmitForm", "/ImportData"):
            file = entry(action, "/F") or entry(entry(action, "/Win", dict), "/F")
            target = _string(entry(file, "/UF") or entry(file, "/F") if isinstance(file, dict) else file)
        else:
            target = _string(entry(action, "/URI"))
        if target:
            yield target


def _chain(first: Any, *keys: str) -> Iterator[Any]:
    """The dictionaries reachable from `first` by `keys`, depth first. Chains in real files can loop."""
    pending, seen = [first], set()
    while pending:
        node = pending.pop()
        if node is None or id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, list):
            pending += reversed(items(node))
        elif isinstance(node, dict):
            yield node
            pending += [entry(node, key) for key in reversed(keys)]


def _string(value: Any) -> str:
    """From the bytes: pypdf would read the UTF-8 that producers write as PDFDocEncoding, `cafÃ©`."""
    if not isinstance(value, TextStringObject | ByteStringObject):
        return ""
    data = bytes(call(value.get_original_bytes) if isinstance(value, TextStringObject) else value)
    try:
        text = data.decode("utf-16" if data.startswith((b"\xfe\xff", b"\xff\xfe")) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("windows-1252", "replace")
    return text.strip("\0 \t\r\n")


def _boxes(annotation: Any) -> list[Box]:
    """One box per line where the annotation lists them, else its rectangle."""
    points, size = items(entry(annotation, "/QuadPoints", list)), 8
    if len(points) < 2 * size:
        points, size = items(entry(annotation, "/Rect", list))[:4], 4
    if not all(isinstance(point, int | float) for point in points):
        return []
    groups = [list(map(float, points[start : start + size])) for start in range(0, len(points) - size + 1, size)]
    return [(min(group[::2]), min(group[1::2]), max(group[::2]), max(group[1::2])) for group in groups]
