"""What has no reader, so that it is refused with advice instead of being read as noise.

A row here counts only where no row of the table of formats claims the document.
"""

from typing import NamedTuple

from .._errors import EncryptedError, LinksiftError, UnsupportedFormatError
from .._pipeline.formats import titles
from .._pipeline.signatures import Signature, ole_with, starts_like, starts_with, zip_of_type, zip_with


# Stored results name this class by its module, so it must stay here.
class NotADocumentError(UnsupportedFormatError):
    """A picture, a program or the like: in a folder it is passed over, where a document is reported."""


class Refusal(NamedTuple):
    message: str
    extensions: str = ""  # parted by spaces
    signature: Signature | None = None
    kind: type[LinksiftError] = UnsupportedFormatError

    def error(self) -> LinksiftError:
        return self.kind(self.message)


def _unread(what: str, advice: str, extensions: str, signature: Signature | None = None) -> Refusal:
    return Refusal(f"{what}, which linksift does not read; {advice}", extensions, signature)


_AS_DOCX, _AS_PDF, _AS_CSV = "save it as .docx", "export it as PDF", "export it as CSV or PDF"
_IMAGE_MAGIC = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:avif|heic)"

LEGACY_WORD = _unread("a legacy Word file (.doc)", _AS_DOCX, "doc dot", ole_with("WordDocument"))
ARCHIVE = _unread(
    "an archive",
    "unpack it first",
    "zip tar tgz 7z rar bz2 xz zst",
    starts_with(b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ"),
)
REFUSALS = (
    Refusal(
        "an encrypted Office file; open it and save a copy without its password",
        signature=ole_with("EncryptedPackage"),
        kind=EncryptedError,
    ),
    _unread("an Outlook message", "save it as HTML", "msg", ole_with("__substg1.0_")),
    LEGACY_WORD,
    _unread("an Excel workbook", _AS_CSV, "xls", ole_with("Workbook")),
    _unread("an Excel workbook", _AS_CSV, "xlsx xlsm xlsb", zip_with("xl/workbook.xml")),
    _unread("a PowerPoint presentation", _AS_PDF, "ppt", ole_with("PowerPoint Document")),
    _unread("a PowerPoint presentation", _AS_PDF, "pptx pptm ppsx", zip_with("ppt/presentation.xml")),
    _unread("an OpenDocument text", _AS_DOCX, "odt", zip_of_type("opendocument.text")),
    _unread("an OpenDocument spreadsheet", _AS_CSV, "ods", zip_of_type("opendocument.spreadsheet")),
    _unread("an OpenDocument presentation", _AS_PDF, "odp", zip_of_type("opendocument.presentation")),
    _unread("an RTF file", _AS_DOCX, "rtf", starts_with(b"{\\rtf")),
    _unread("an EPUB book", _AS_PDF, "epub", zip_with("META-INF/container.xml")),
    _unread("an office document", _AS_PDF, "pages numbers xps oxps one wpd vsdx", zip_with("_rels/.rels")),
    ARCHIVE,
    Refusal("a software package; unpack it first", "jar whl egg apk npz", kind=NotADocumentError),
    Refusal(f"an image; linksift reads {titles()}", signature=starts_like(_IMAGE_MAGIC), kind=NotADocumentError),
)
REFUSALS_BY_EXTENSION = {extension: refusal for refusal in REFUSALS for extension in refusal.extensions.split()}
