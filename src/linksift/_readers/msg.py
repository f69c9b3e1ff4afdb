"""An Outlook message (MS-OXMSG): its richest body, and its attachments as members."""

import struct
from collections.abc import Iterator
from functools import partial
from itertools import chain

from .._errors import LinksiftError
from .._input.compound import Storage
from .._input.document import Document
from .._model import Candidate, Location, Member, Parsed, Reading, as_warning
from .._options import Options
from .html import read_html
from .mail.bodies import header_links, plain_body
from .rtf import read_rtf
from .shared.codepages import WESTERN, codec_of
from .shared.embedded import content_of, storage_of
from .shared.parts import as_damage, as_part, read_part

# Properties, by their ids in MS-OXPROPS.
_HEADERS, _SUBJECT, _PLAIN, _RTF, _HTML = "007D", "0037", "1000", "1009", "1013"
_ATTACHED, _MEDIA_TYPE, _ATTACHED_PATH = "3701", "370E", "370D"
_NAMES = ("3707", "3704", "3001")  # the long file name, the short one, and what is shown
_INTERNET_CODE_PAGE, _MESSAGE_CODE_PAGE = 0x3FDE, 0x3FFD
# Their types.
_WIDE, _NARROW, _BINARY, _OBJECT, _INTEGER = "001F", "001E", "0102", "000D", 3

_PROPERTY = struct.Struct("<HH4xI4x")
_MAX_RTF_RATIO = 8  # 17 bytes of compressed RTF can stand for 136


def read(document: Document, options: Options) -> Reading:
    storage = storage_of(document)
    message = _Item(storage)
    attachments = [_Item(each, message.codec) for name, each in sorted(storage.storages.items()) if "attach" in name]
    body = _body(message, document, options)
    parts = [body, Reading(_links_to_shared_files(attachments, document.source))]
    if options.unlinked:
        headers = message.text(_HEADERS) or f"Subject: {message.text(_SUBJECT)}"
        parts.insert(0, as_part(header_links(headers, document, options), "headers"))
    return Reading(parts=parts, members=chain(body.members, _members(attachments, document)))


class _Item:
    """The properties of a message or of an attachment. Each long one is a stream."""

    def __init__(self, storage: Storage, codec: str | None = None) -> None:
        self.storage = storage
        table = b"" if codec else storage.read("__properties_version1.0")
        # Rows of 16 bytes follow a header of 32, or of 24 in an attached message.
        rows = _PROPERTY.iter_unpack(table[len(table) % _PROPERTY.size :])
        self.numbers = {key: value for kind, key, value in rows if kind == _INTEGER}
        self.codec = codec or codec_of(self.numbers.get(_MESSAGE_CODE_PAGE)) or WESTERN

    def has(self, key: str, kind: str) -> bool:
        return self.storage.has(f"__substg1.0_{key}{kind}")

    def data(self, key: str, kind: str = _BINARY) -> bytes:
        return self.storage.read(f"__substg1.0_{key}{kind}")

    def text(self, key: str) -> str:
        wide = self.data(key, _WIDE).decode("utf-16-le", "replace")
        return (wide or self.data(key, _NARROW).decode(self.codec, "replace")).rstrip("\0")


def _body(message: _Item, document: Document, options: Options) -> Reading:
    """The plain one comes last, since Outlook wraps its URLs and drops some targets."""
    warnings = []
    try:
        if rich := _rich_body(message, document, options):
            return rich
    except LinksiftError as error:
        warnings.append(as_warning(error, Location(document.source)))
    reading = read_part(
        lambda: plain_body(document.inner(message.text(_PLAIN), options), options), "text", document.source
    )
    reading.warnings += warnings
    return reading


def _rich_body(message: _Item, document: Document, options: Options) -> Reading | None:
    if html := message.data(_HTML) or message.text(_HTML):
        codec = codec_of(message.numbers.get(_INTERNET_CODE_PAGE))
        content = html.decode(codec, "replace") if codec and isinstance(html, bytes) else html
        return as_part(read_html(document.inner(content, options), options), "html")
    packed = message.data(_RTF)
    return read_rtf(_unpacked(packed, document), document, options) if packed else None


def _unpacked(packed: bytes, document: Document) -> bytes:
    from compressed_rtf import decompress

    document.allowance.take(len(packed) * _MAX_RTF_RATIO)
    with as_damage("the RTF body"):
        return bytes(decompress(packed))


def _links_to_shared_files(attachments: list[_Item], source: str | None) -> Iterator[Candidate]:
    """A file that is attached from OneDrive or SharePoint is only its address."""
    for each in attachments:
        if not each.has(_ATTACHED, _BINARY) and (address := each.text(_ATTACHED_PATH)):
            yield Candidate(address, address, Location(source, part="attachment"), "link", _name_of(each))


def _members(attachments: list[_Item], document: Document) -> Iterator[Member]:
    for number, each in enumerate(attachments, 1):
        inner = each.storage.storages.get(f"__substg1.0_{_ATTACHED}{_OBJECT}".lower())
        if inner or each.has(_ATTACHED, _BINARY):
            name, media_type = _name_of(each) or f"attachment {number}", each.text(_MEDIA_TYPE)
            load = partial(_attached, each, inner, document)
            yield Member(name, load, None if media_type == "text/plain" else media_type)


def _attached(attachment: _Item, inner: Storage | None, document: Document) -> bytes | Parsed:
    content = content_of(inner) if inner else attachment.data(_ATTACHED)
    document.allowance.take(len(content) if isinstance(content, bytes) else 0)
    return content


def _name_of(attachment: _Item) -> str:
    return " ".join(next(filter(None, map(attachment.text, _NAMES)), "").split())
