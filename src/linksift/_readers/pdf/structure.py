"""What pypdf reads: annotations, actions, the outline and the base. Also the keeper of the password."""

import logging
import pkgutil
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import pypdf
from pypdf.generic import ByteStringObject, TextStringObject

from ..._errors import EncryptedError, LimitError, damaged
from ..._model import label_from
from ..._options import Limits, Options
from .lazy import LazyReader
from .objects import entry, items
from .streams import Unpacking

Box = tuple[float, float, float, float]  # left, bottom, right, top

_JUMP = re.compile(rb"/Dest\b|/S\s*/GoTo\b")
# Another action, an action kept elsewhere, or an escape that could spell either.
_MORE_THAN_A_JUMP = re.compile(rb"/(?:URI|Next|AA|GoTo[RE]|Launch|SubmitForm|ImportData|A\s+\d|\w*#)")

_reading = ContextVar("reading", default=False)

# pypdf logs each repair. The filter drops only what it logs while linksift is the caller.
for _module in ["pypdf", *(each.name for each in pkgutil.walk_packages(pypdf.__path__, "pypdf."))]:
    logging.getLogger(_module).addFilter(lambda record: not _reading.get())


class Annotation(NamedTuple):
    targets: tuple[str, ...]
    boxes: list[Box]


@contextmanager
def quiet_pypdf(limits: Limits) -> Iterator[None]:
    outputs = [
        f"{name}_maximum_output_length" for name in ("zlib", "lzw", "run_length", "brotli", "array_based_stream")
    ]
    token = _reading.set(True)
    try:
        with pypdf.apply_configuration(
            None,
            maximum_declared_stream_length=limits.max_bytes,
            **dict.fromkeys(outputs, limits.max_unpacked_bytes),
        ):
            yield
    finally:
        _reading.reset(token)


def is_damage(error: Exception) -> bool:
    """On a damaged file pypdf raises every kind of exception, not only its own."""
    return not isinstance(error, LimitError | EncryptedError | MemoryError)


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
    def __init__(self, data: bytes, options: Options) -> None:
        self._unpacking = Unpacking(options.limits.max_unpacked_bytes)
        try:
            self._reader = LazyReader(data)
            if self._reader.is_encrypted:
                self._decrypt(options.password)
            self.page_count = len(self._reader.pages)
        except Exception as error:
            self._unpacking.refuse_if_limit(error)
            if not is_damage(error):
                raise
            if isinstance(error, NotImplementedError) and b"/Encrypt" in data:
                raise EncryptedError("the PDF is encrypted for a certificate or DRM; save an open copy") from None
            raise damaged("the PDF", error) from None

    def _decrypt(self, password: str | None) -> None:
        # Many files are encrypted only to forbid printing, and open with the empty password.
        if not (password and self._reader.decrypt(password)) and not self._reader.decrypt(""):
            cause = "the password is wrong" if password else "the PDF is encrypted"
            raise EncryptedError(f"{cause}; give its password (password=, or --password)")

    def page(self, number: int) -> tuple[list[Annotation], list[Exception]]:
        """A page's annotations that lead somewhere, and what was wrong with the others or its content."""
        page = self._reader.pages[number - 1]
        annotations, faults = [], self._unpacking.count_page(page)
        for reference in entry(page, "/Annots", list) or ():
            try:
                if _only_jumps(self._reader.source_of(reference)):
                    continue
                annotation = reference.get_object()
                if annotation is None:
                    raise ValueError("an annotation is missing")
                if targets := tuple(_triggered_targets(annotation, "/A")):
                    annotations.append(Annotation(targets, _boxes(annotation)))
            except Exception as error:
                faults.append(error)
        if targets := tuple(_triggered_targets(page, "/A")):
            annotations.append(Annotation(targets, []))
        return annotations, faults

    def text(self, number: int) -> tuple[str, bool]:
        """A page's text, and whether it draws pictures."""
        page = self._reader.pages[number - 1]
        return page.extract_text(), bool(entry(entry(page, "/Resources", dict), "/XObject", dict))

    def base(self) -> str | None:
        return _string(entry(entry(self._reader.root_object, "/URI", dict), "/Base")) or None

    def document_actions(self) -> Iterator[tuple[str, str, str]]:
        """The part, target and title of each link that is on no page."""
        root = self._reader.root_object
        for target in _triggered_targets(root, "/OpenAction"):
            yield "open-action", target, ""
        for item in _chain(entry(entry(root, "/Outlines", dict), "/First"), "/First", "/Next"):
            for target in _targets(entry(item, "/A")):
                yield "outline", target, label_from(entry(item, "/Title", str) or "")


def _only_jumps(annotation: bytes) -> bool:
    """Most of a paper's annotations lead to its own figures and citations. They are not worth parsing."""
    return bool(_JUMP.search(annotation)) and not _MORE_THAN_A_JUMP.search(annotation)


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
    data = bytes(value.original_bytes)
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
