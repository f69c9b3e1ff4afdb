"""Turns a refusal into the error that callers see."""

from .._errors import LinksiftError, UnsupportedFormatError
from .._formats.refusals import MEDIA, Refusal
from .._formats.signatures import Probe
from .._patterns import lazily_compiled

_PICTURE = lazily_compiled(
    rb"""(?xs) \x89PNG | \xff\xd8\xff | GIF8[79]a | II[*+]\0 | MM\0[*+] | RIFF....WEBP | ....ftyp(?:avif|heic)
       | BM .{12} [\x0c\x28\x34\x38\x40\x6c\x7c] \0\0\0     # by the size of its header
       | \0\0\0\x0cjP\x20\x20                                # JPEG 2000"""
)


# Stored results name this class by its module, so it must stay here.
class NotADocumentError(UnsupportedFormatError):
    """A picture, a program or the like: in a folder it is passed over, where a document is reported."""


def error_of(refusal: Refusal) -> LinksiftError:
    return (refusal.kind if refusal.is_document else NotADocumentError)(refusal.message)


def is_picture(head: bytes) -> bool:
    """One of pixels, in which OCR and the reader of QR codes can look."""
    return _PICTURE.match(head) is not None


def refuse_media(head: bytes) -> None:
    for refusal in MEDIA:
        if refusal.signature and refusal.signature(Probe(head, None)):
            raise error_of(refusal)
