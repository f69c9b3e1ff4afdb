"""Turns a refusal into the error that callers see."""

from .._errors import LinksiftError, UnsupportedFormatError
from .._formats.refusals import MEDIA, Refusal
from .._formats.signatures import Probe


# Stored results name this class by its module, so it must stay here.
class NotADocumentError(UnsupportedFormatError):
    """A picture, a program or the like: in a folder it is passed over, where a document is reported."""


def error_of(refusal: Refusal) -> LinksiftError:
    return (refusal.kind if refusal.is_document else NotADocumentError)(refusal.message)


def refuse_media(head: bytes) -> None:
    for refusal in MEDIA:
        if refusal.signature and refusal.signature(Probe(head, None)):
            raise error_of(refusal)
