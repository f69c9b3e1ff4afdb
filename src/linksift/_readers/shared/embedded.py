"""A file that is embedded in an office document: as it is, or wrapped as an OLE object."""

import io
import re
import struct
from collections.abc import Callable

from ..._errors import damaged
from ..._formats.refusals import refusal_of_ole
from ..._formats.signatures import OLE_MAGIC
from ..._input.compound import Storage
from ..._input.document import Document
from ..._model import Member, Parsed
from ..refusals import NotADocumentError, error_of

# The Packager's stream: a size, a version, a label, a path, flags, a temporary path, and the size of the file.
_PACKAGED = re.compile(rb"\x02\0[^\0]*+\0[^\0]*+\0\0\0\x03\0....[^\0]*+\0(?P<size>....)", re.DOTALL)


def embedded(name: str, load: Callable[[], bytes]) -> Member:
    return Member(name, lambda: unwrapped(load()))


def unwrapped(data: bytes) -> bytes | Parsed:
    return content_of(Storage.root_of(io.BytesIO(data))) if data.startswith(OLE_MAGIC) else data


def content_of(storage: Storage) -> bytes | Parsed:
    if storage.has("WordDocument"):
        return Parsed("doc", storage)
    if storage.has("__properties_version1.0"):
        return Parsed("msg", storage)
    for name in ("Package", "package_stream"):  # of a current Office file, and of an OpenDocument
        if storage.has(name):
            return storage.read(name)
    if storage.has("Workbook") or storage.has("Book"):
        return Parsed("xls", storage)
    if storage.has("PowerPoint Document"):
        return Parsed("ppt", storage)
    if storage.has("\x01Ole10Native"):
        return unpackaged(storage.read("\x01Ole10Native")[4:])
    if (contents := storage.read("CONTENTS")).startswith(b"%PDF"):
        return contents
    raise error_of(refusal_of_ole(storage.streams))


def unpackaged(native: bytes) -> bytes:
    found = _PACKAGED.match(native)
    if not found:
        raise NotADocumentError("an object of another program, not a document")
    (size,) = struct.unpack("<I", found["size"])
    if found.end() + size > len(native):
        raise damaged("the embedded file", ValueError("it ends early"))
    return native[found.end() : found.end() + size]


def storage_of(document: Document) -> Storage:
    storage: Storage = document.parsed or Storage.root_of(document.input.whole())
    return storage
