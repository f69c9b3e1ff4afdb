"""How a format is known by its bytes. A signature is a question put to a `Probe` of the document."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import IO

from .._errors import damaged

_PDF_HEADER = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%]")
_PDF_OBJECT = re.compile(rb"\d \d obj\b")
_PDF_HEADER_WITHIN = 1024  # bytes, as in Acrobat
_MAX_CONTENT_TYPES = 2**20  # bytes of `[Content_Types].xml` that are searched


class Probe:
    """`head` is the first bytes, `whole` gives them all, and `expected` is the format that its name promises.

    Only a container, which is a ZIP or an OLE compound file, is ever asked for whole.
    """

    def __init__(self, head: bytes, whole: Callable[[], IO[bytes]], expected: str | None) -> None:
        self.head, self.expected = head, expected
        self._whole = whole
        self.is_zip = head.startswith((b"PK\x03\x04", b"PK\x05\x06"))
        self.is_ole = head.startswith(b"\xd0\xcf\x11\xe0")

    @cached_property
    def zip_entries(self) -> frozenset[str]:
        """In lower case. Raises `DocumentError` for a ZIP that cannot be listed."""
        if not self.is_zip:
            return frozenset()
        from zipfile import BadZipFile, ZipFile

        file = self._whole()
        try:
            with ZipFile(file) as archive:
                names = archive.namelist()
        except (BadZipFile, ValueError, NotImplementedError, OSError) as error:
            raise damaged("the Office or ZIP file", error) from None
        return frozenset(name.replace("\\", "/").lower() for name in names)

    @cached_property
    def content_types(self) -> bytes:
        """The part in which an Office package says what it is, or nothing."""
        if "[content_types].xml" not in self.zip_entries:
            return b""
        import zlib
        from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

        try:
            with ZipFile(self._whole()) as archive:
                part = archive.getinfo("[Content_Types].xml")
                if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # only these unpack in bounded steps
                    return b""
                with archive.open(part) as stream:
                    return stream.read(_MAX_CONTENT_TYPES)
        except (BadZipFile, zlib.error, KeyError, EOFError, ValueError, RuntimeError, OSError):
            return b""

    @cached_property
    def ole_bytes(self) -> bytes:
        return self._whole().read() if self.is_ole else b""


Signature = Callable[[Probe], bool]


def starts_with(*magics: bytes) -> Signature:
    return lambda probe: probe.head.startswith(magics)


def starts_like(pattern: bytes) -> Signature:
    return lambda probe: re.match(pattern, probe.head, re.DOTALL) is not None


def zip_with(entry: str) -> Signature:
    return lambda probe: probe.is_zip and entry.lower() in probe.zip_entries


def zip_of_type(media_type: str) -> Signature:
    """OpenDocument begins with an entry that is not compressed and holds the media type."""
    return lambda probe: probe.is_zip and media_type.encode() in probe.head[:200]


def office_package(usual_main_part: str, main_type: bytes) -> Signature:
    """A package may give its main part any name. Then the pattern `main_type` finds it among the content types."""
    has_usual_part = zip_with(usual_main_part)
    return lambda probe: probe.is_zip and (has_usual_part(probe) or bool(re.search(main_type, probe.content_types)))


def ole_with(stream: str) -> Signature:
    return lambda probe: probe.is_ole and stream.encode("utf-16-le") in probe.ole_bytes


def is_pdf(probe: Probe) -> bool:
    """Viewers allow junk before the header, but a text that quotes a PDF is still a text."""
    head = probe.head
    if probe.is_zip or probe.is_ole:
        return False  # it may begin with a PDF that it holds
    if probe.expected == "pdf":
        return b"%PDF-" in head[:_PDF_HEADER_WITHIN]
    header = _PDF_HEADER.search(head, 0, _PDF_HEADER_WITHIN)
    if not header:
        return False
    if not head[: header.start()].strip(b"\xef\xbb\xbf \t\r\n"):
        return True
    return bool(_PDF_OBJECT.search(head, 0, 2 * _PDF_HEADER_WITHIN)) and head.rstrip().endswith(b"%%EOF")
