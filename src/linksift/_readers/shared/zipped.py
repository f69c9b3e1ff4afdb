"""A ZIP, read within its document's allowance. Office, OpenDocument and EPUB files are ZIPs too."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO
from urllib.parse import unquote

from ..._errors import DocumentError, EncryptedError, LinksiftError, UnsupportedFormatError, damaged
from ..._input.document import Document
from ..._model import Candidate, Location, Notice, as_warning

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_IS_ENCRYPTED = 0x1  # among an entry's flags
_AES = 99  # in place of a method of compression
_END, _END_64 = b"PK\x05\x06", b"PK\x06\x06"
_END_64_BEFORE = 76  # bytes before the plain end record
_END_WITHIN = 2**16 + 22 + _END_64_BEFORE  # bytes, since a comment may follow


class Zip:
    """`what` is the file's name in messages. A part's name is absolute and in lower case, as Office has it."""

    def __init__(self, document: Document, what: str, password: str | None = None) -> None:
        self._allowance, self._password = document.allowance, password
        file = document.input.whole()
        try:
            self._archive = zipfile.ZipFile(file)
        except _ZIP_ERRORS as error:
            raise damaged(what, error) from None
        self.entries = [each for each in self._archive.infolist() if not each.filename.endswith(("/", "\\"))]
        if sum(each.compress_size for each in self.entries) > file.seek(0, io.SEEK_END):
            raise damaged(what, ValueError("its entries overlap"))
        self.parts = {part_name(each.filename): each for each in self.entries}
        self._counted: set[str] = set()
        self.place = Location(document.source)
        self.warnings: list[Notice] = []
        listed = self._archive.infolist()
        # Of a cut-off ZIP, zipfile may find the directory of another that is stored in it.
        if len(listed) < _declared_count(file) or min((each.header_offset for each in listed), default=0):
            cause = ValueError("its directory does not list all its entries")
            self.warnings.append(as_warning(damaged(what, cause), self.place))

    @contextmanager
    def warning_of_errors(self, place: Location) -> Iterator[None]:
        """Around the reading of a part, which then costs only itself if it is damaged or past a limit."""
        try:
            yield
        except LinksiftError as error:
            self.warnings.append(as_warning(error, place))

    def salvaged(self, main: Iterable[Candidate], others: Iterable[Candidate]) -> Iterator[Candidate]:
        """The links of both. Damage to the main part is an error only if the file gives none at all."""
        failure = last = None
        try:
            for last in main:
                yield last
        except DocumentError as error:
            failure = error
            self.warnings.append(as_warning(error, self.place))
        for last in others:
            yield last
        if failure and last is None:
            raise failure

    def read(self, name: str) -> bytes:
        with self.open(name) as stream:
            return stream.read(self.parts[name].file_size + 1)

    @contextmanager
    def open(self, name: str, *, counts_once: bool = False) -> Iterator[IO[bytes]]:
        """Each opening draws on the allowance, unless the caller reads the part in a fixed number of passes."""
        if name not in self.parts:
            raise damaged(f"the part {name[1:]}", ValueError("it is missing"))
        if not (counts_once and name in self._counted):
            self._allowance.take(self.parts[name].file_size)
            self._counted.add(name)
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
        except _ZIP_ERRORS as error:
            if is_encrypted:
                raise EncryptedError("the password is wrong; give its password (password=, or --password)") from None
            raise damaged(what, error) from None


def _declared_count(file: IO[bytes]) -> int:
    """Of entries, by the end record, which zipfile does not hold the directory to (APPNOTE 4.3.14 and 4.3.16)."""
    file.seek(max(file.seek(0, io.SEEK_END) - _END_WITHIN, 0))
    before, _, record = file.read().rpartition(_END)
    wide = before[-_END_64_BEFORE:]
    return int.from_bytes(wide[32:40] if wide.startswith(_END_64) else record[6:8], "little")


def part_name(path: str) -> str:
    return "/" + unquote(path).replace("\\", "/").lstrip("/").lower()
