"""A ZIP archive. Its members are its entries, which are unpacked in memory and never to a path."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from zipfile import ZipInfo

from .._errors import DocumentError
from .._input.document import Document
from .._model import Member, Reading
from .._options import Options
from .refusals import is_picture, refuse_media
from .shared.zipped import Zip

_HAS_UTF8_NAME = 0x800  # among an entry's flags
_HEAD = 64  # bytes


def read(document: Document, options: Options) -> Reading:
    archive = Zip(document, "the ZIP file", options.password)

    def load(entry: ZipInfo) -> bytes:
        with archive.open_entry(entry, "the entry") as stream:
            head = stream.read(_HEAD)
            if not (options.reads_pictures and is_picture(head)):
                refuse_media(head)  # before it costs any of the allowance
            document.allowance.take(entry.file_size)
            return head + stream.read(entry.file_size + 1)

    def members() -> Iterator[Member]:
        for entry in archive.entries:
            if not entry.filename.startswith("__MACOSX/"):  # macOS adds a twin of each file, for its attributes
                yield Member(_name_of(entry), partial(load, entry))
        if archive.warnings:  # `scan` has no result for the archive itself, except for its error
            raise DocumentError(archive.warnings[0].message)

    return Reading(members=members())


def _name_of(entry: ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so, which zipfile then reads as code page 437."""
    name = entry.filename
    if not entry.flag_bits & _HAS_UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").lstrip("/")
