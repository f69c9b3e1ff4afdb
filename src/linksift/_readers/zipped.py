"""A ZIP, read within its document's allowance. Office, OpenDocument and EPUB files are ZIPs too."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from urllib.parse import unquote

from .._errors import EncryptedError, UnsupportedFormatError, damaged
from .._pipeline.document import Document

_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_IS_ENCRYPTED = 0x1  # among an entry's flags
_AES = 99  # in place of a method of compression


class Zip:
    """`what` is the file's name in messages. A part's name is absolute and in lower case, as Office has it."""

    def __init__(self, document: Document, what: str, password: str | None = None) -> None:
        self._allowance, self._password = document.allowance, password
        file = document.input.whole()
        try:
            self._archive = zipfile.ZipFile(file)
        except _FAULTS as error:
            raise damaged(what, error) from None
        self.entries = [each for each in self._archive.infolist() if not each.filename.endswith(("/", "\\"))]
        if sum(each.compress_size for each in self.entries) > file.seek(0, io.SEEK_END):
            raise damaged(what, ValueError("its entries overlap"))
        self.parts = {part_name(each.filename): each for each in self.entries}

    def read(self, name: str) -> bytes:
        with self.open(name) as stream:
            return stream.read(self.parts[name].file_size + 1)

    @contextmanager
    def open(self, name: str, *, is_counted: bool = True) -> Iterator[IO[bytes]]:
        if name not in self.parts:
            raise damaged(f"the part {name[1:]}", ValueError("it is missing"))
        if is_counted:
            self._allowance.take(self.parts[name].file_size)
        with self.open_entry(self.parts[name], f"the part {name[1:]}") as stream:
            yield stream

    @contextmanager
    def open_entry(self, entry: zipfile.ZipInfo, what: str) -> Iterator[IO[bytes]]:
        """The caller counts what it reads, and gives every `read` a size."""
        is_encrypted = entry.flag_bits & _IS_ENCRYPTED
        if entry.compress_type == _AES:
            raise EncryptedError(f"{what} is encrypted with AES; unpack it first")
        if is_encrypted and not self._password:
            raise EncryptedError(f"{what} is encrypted; give its password (password=, or --password)")
        # zipfile stops at the declared size, but only these two methods unpack in bounded steps.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnsupportedFormatError(f"{what} has a rare kind of compression; unpack it first")
        try:
            with self._archive.open(entry, pwd=(self._password or "").encode("utf-8", "replace")) as stream:
                yield stream
        except _FAULTS as error:
            if is_encrypted:
                raise EncryptedError("the password is wrong; give its password (password=, or --password)") from None
            raise damaged(what, error) from None


def part_name(path: str) -> str:
    return "/" + unquote(path).replace("\\", "/").lstrip("/").lower()
