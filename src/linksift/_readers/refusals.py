"""Names what linksift does not read, so that it is refused with advice instead of read as noise."""

import re
from typing import IO

from .._errors import EncryptedError, UnsupportedFormatError, damaged


class NotADocumentError(UnsupportedFormatError):
    """A picture, a program or the like: in a folder it is passed over, where a document is reported."""


_AS_DOCX, _AS_PDF, _AS_CSV = "save it as .docx", "export it as PDF", "export it as CSV or PDF"
_DOCUMENTS = {
    **dict.fromkeys(("doc", "dot"), ("a legacy Word file (.doc)", _AS_DOCX)),
    **dict.fromkeys(("xls", "xlsx", "xlsm", "xlsb"), ("an Excel workbook", _AS_CSV)),
    **dict.fromkeys(("ppt", "pptx", "pptm", "ppsx"), ("a PowerPoint presentation", _AS_PDF)),
    "odt": ("an OpenDocument text", _AS_DOCX),
    "ods": ("an OpenDocument spreadsheet", _AS_CSV),
    "odp": ("an OpenDocument presentation", _AS_PDF),
    "rtf": ("an RTF file", _AS_DOCX),
    "epub": ("an EPUB book", _AS_PDF),
    "msg": ("an Outlook message", "save it as HTML"),
    **dict.fromkeys(("pages", "numbers", "xps", "oxps", "one", "wpd", "vsdx"), ("an office document", _AS_PDF)),
    **dict.fromkeys(("zip", "tar", "tgz", "7z", "rar", "bz2", "xz", "zst"), ("an archive", "unpack it first")),
    "warc": ("a WARC archive as one document", "give its path to scan() or to the command"),
}
_DOCUMENT_MAGIC = {
    b"{\\rtf": "rtf",
    b"WARC/1.": "warc",
    b"7z\xbc\xaf": "7z",
    b"Rar!\x1a": "rar",
    b"\xfd7zXZ": "xz",
}
_ZIP_MEMBERS = {"xl/workbook.xml": "xlsx", "ppt/presentation.xml": "pptx", "META-INF/container.xml": "epub"}
_OPEN_DOCUMENTS = {
    b"opendocument.text": "odt",
    b"opendocument.spreadsheet": "ods",
    b"opendocument.presentation": "odp",
}
_OLE_STREAMS = {"WordDocument": "doc", "Workbook": "xls", "PowerPoint Document": "ppt", "__substg1.0_": "msg"}
_IMAGE_MAGIC = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:avif|heic)", re.DOTALL
)
# Controls that text does not use. Random bytes have one in ten.
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x1a\x1c\x1d\x1f]")
_HOLE = re.compile(r"\0{32,}")
_SAMPLE = 4096


def refuse_by_name(extension: str) -> None:
    if extension in _DOCUMENTS:
        what, advice = _DOCUMENTS[extension]
        raise UnsupportedFormatError(f"{what}, which linksift does not read; {advice}")


def refuse_binary(head: bytes, text: str, extension: str, *, is_expected: bool) -> None:
    """`text` is `head`, decoded. It `is_expected` to be text if its name or content type says so."""
    for magic, kind in _DOCUMENT_MAGIC.items():
        if head.startswith(magic):
            refuse_by_name(kind)
    if _IMAGE_MAGIC.match(head):
        raise NotADocumentError("an image; linksift reads text, HTML, Markdown, PDF and Word")
    # A crash, or rotation while it is open, leaves a hole of NULs in a log.
    sample = (_HOLE.sub("", text[: _SAMPLE * 16]) or text.lstrip("\0") or text)[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(len(sample) / 16, 4):
        refuse_by_name(extension)
        error = UnsupportedFormatError if is_expected else NotADocumentError
        raise error("binary data; give the format as 'text' to search it anyway")


def refuse_container(head: bytes, file: IO[bytes], extension: str) -> None:
    """Return only for a ZIP that may be a Word file."""
    if head.startswith(b"PK"):
        _refuse_zip(head, file, extension)
        return
    file.seek(0)
    data = file.read()
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise EncryptedError("an encrypted Office file; open it and save a copy without its password")
    refuse_by_name(extension)
    refuse_by_name(next((kind for name, kind in _OLE_STREAMS.items() if name.encode("utf-16-le") in data), "doc"))


def _refuse_zip(head: bytes, file: IO[bytes], extension: str) -> None:
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(file) as archive:
            names = {name.replace("\\", "/") for name in archive.namelist()}
    except (BadZipFile, ValueError, NotImplementedError, OSError) as error:
        refuse_by_name(extension)
        raise damaged("the Word or ZIP file", error) from None
    for member, kind in _ZIP_MEMBERS.items():
        if member in names:
            refuse_by_name(kind)
    if "_rels/.rels" in names or "word/document.xml" in names:
        return
    refuse_by_name(next((kind for name, kind in _OPEN_DOCUMENTS.items() if name in head[:200]), extension))
    if extension in ("jar", "whl", "egg", "apk", "npz"):
        raise NotADocumentError("a software package; unpack it first")
    refuse_by_name("zip")
