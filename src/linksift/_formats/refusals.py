"""What has no reader, so that it is refused with advice instead of being read as noise.

A row here counts only where no row of the table of formats claims the document.
"""

from typing import NamedTuple

from .._errors import EncryptedError, LinksiftError, UnsupportedFormatError
from .._patterns import lazily_compiled
from .signatures import Signature, ole_with, starts_like, starts_with, zip_with
from .table import titles


class Refusal(NamedTuple):
    message: str
    extensions: str = ""  # parted by spaces
    signature: Signature | None = None
    kind: type[LinksiftError] = UnsupportedFormatError
    is_document: bool = True  # a picture or a program is none, and is passed over where a document is reported


def _unread(what: str, advice: str, extensions: str, signature: Signature | None = None) -> Refusal:
    return Refusal(f"{what}, which linksift does not read; {advice}", extensions, signature)


NEVER_A_DOCUMENT = "a drawing or a lock file, not a document"

_IMAGE = starts_like(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:avif|heic)")
_SOUND_OR_FILM = starts_like(rb"\0\0..ftyp|RIFF....(?:WAVE|AVI )|ID3[\2-\4]|OggS\0|fLaC[\0\x80]|\x1aE\xdf\xa3")
_MEDIA_NAME = lazily_compiled(r"(?i)\.(?:png|jpe?g|gif|bmp|tiff?|webp|[ew]m[fz]|mp[34]|wav)\Z")
_OF_NO_DOCUMENT = lazily_compiled(r"(?i)\.svg\Z|(?:\A|[/\\])~\$[^/\\]*\Z")  # a drawing, or Office's lock file

MEDIA = (
    Refusal(f"an image; linksift reads {titles()}", signature=_IMAGE, is_document=False),
    Refusal("sound or video, not a document", signature=_SOUND_OR_FILM, is_document=False),
)
_BY_OLE_STREAM = {
    "EncryptedPackage": Refusal(
        "an encrypted Office file; open it and save a copy without its password", kind=EncryptedError
    ),
    "PP40": _unread("a file of PowerPoint 4", "save it as .pptx", ""),
    "VisioDocument": _unread("a Visio drawing", "export it as PDF", "vsd"),
}
OTHER_OLE = Refusal("a program's data, not a document", "db msi", is_document=False)
REFUSALS = (
    *(refusal._replace(signature=ole_with(stream)) for stream, refusal in _BY_OLE_STREAM.items()),
    _unread("a file of Word 2", "open it in LibreOffice and save it as .docx", "", starts_with(b"\xdb\xa5\x2d\0")),
    _unread("a sheet of Excel 2", "save it as .xlsx", "", starts_like(rb"\x09\0\x04\0..\x10\0")),
    _unread("a binary Excel workbook", "save it as .xlsx", "xlsb", zip_with("xl/workbook.bin")),
    _unread(
        "a file of Pages, Numbers or Keynote", "export it for Office", "pages numbers", zip_with("Index/Document.iwa")
    ),
    _unread("an office document", "export it as PDF", "xps oxps one wpd wps pub vsdx", zip_with("_rels/.rels")),
    _unread("a Windows help file", "unpack it with 7-Zip, and scan its pages", "chm", starts_with(b"ITSF\3\0")),
    _unread("a PostScript document", "convert it to PDF", "", starts_like(rb"%!PS-Adobe-\d\.\d[\r\n]")),
    _unread("a DjVu document", "convert it to PDF", "djvu djv", starts_with(b"AT&TFORM")),
    _unread("a Kindle book", "convert it to EPUB", "mobi azw azw3 azw4 kfx", starts_like(rb".{60}BOOKMOBI")),
    _unread(
        "an Access database", "export its tables as .xlsx", "mdb accdb", starts_like(rb"\0\x01\0\0Standard (?:Jet|ACE)")
    ),
    _unread("an Outlook data file", "export its messages as .msg or mbox", "pst ost", starts_with(b"!BDN")),
    _unread("Outlook's winmail.dat", "open the mail in Outlook and save it as .msg", "", starts_with(b"x\x9f>\x22")),
    _unread("a message sealed with S/MIME", "open it and save what it holds", "p7m"),
    _unread(
        "an archive",
        "unpack it first",
        "7z rar bz2 xz zst",
        starts_with(b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ"),
    ),
    Refusal("a software package; unpack it first", "jar whl egg apk npz", is_document=False),
    OTHER_OLE,
    *MEDIA,
)
REFUSALS_BY_EXTENSION = {extension: refusal for refusal in REFUSALS for extension in refusal.extensions.split()}


def refusal_of_ole(streams: set[str]) -> Refusal:
    """For an embedded object with these streams, in lower case."""
    return next((refusal for stream, refusal in _BY_OLE_STREAM.items() if stream.lower() in streams), OTHER_OLE)


def is_media(name: str, content_type: str | None) -> bool:
    """By its name or type alone, for a member that is not opened."""
    return (content_type or "").startswith(("image/", "audio/", "video/", "font/")) or bool(_MEDIA_NAME.search(name))


def is_never_a_document(path: str) -> bool:
    return _OF_NO_DOCUMENT.search(path) is not None
