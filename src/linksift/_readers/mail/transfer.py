"""Takes the transfer encoding off a part of a mail (RFC 2045, section 6)."""

import re
from binascii import a2b_base64, a2b_qp
from contextlib import suppress
from email.message import Message
from typing import NamedTuple

_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")  # a gateway may add such spaces
_NOT_BASE64 = re.compile(rb"[^A-Za-z0-9+/=]")
_ENCODED_LINE = re.compile(rb"(?![A-Z]?[a-z]++\Z)(?:[A-Za-z0-9+/]++={0,2})*+")  # but no mere word
_LONG_ENCODED_LINE = re.compile(rb"[A-Za-z0-9+/]{60,}+={0,2}")
_PROSE = re.compile(rb"^[-_*~]{2}|^={3}|://|^[A-Za-z][a-z]*+,? [a-z]++ ")  # a rule, a URL or words


class Payload(NamedTuple):
    data: bytes
    plain: bytes = b""  # what stood unencoded in base64, such as the footer of a list
    is_cut_off: bool = False


def payload_of(part: Message) -> Payload:
    encoding = part.get("Content-Transfer-Encoding")
    if encoding in ("base64", "quoted-printable"):  # Python gives up on both too soon
        del part["Content-Transfer-Encoding"]
    data = part.get_payload(decode=True)
    data = data if isinstance(data, bytes) else b""
    if encoding == "base64":
        return _from_base64(data)
    return Payload(a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", data)) if encoding == "quoted-printable" else data)


def _from_base64(data: bytes) -> Payload:
    with suppress(ValueError):
        return Payload(a2b_base64(data.translate(None, b"\r\n"), strict_mode=True))
    encoded, plain = _parted(data)
    pieces = _NOT_BASE64.sub(b"", encoded).split(b"=")  # some mailers pad each piece that they encode
    # Four characters hold three bytes. One that is left over holds none.
    decoded = (a2b_base64((piece[:-1] if len(piece) % 4 == 1 else piece) + b"==") for piece in pieces)
    is_cut_off = len(pieces[-1]) % 4 != 0 or any(len(piece) % 4 == 1 for piece in pieces)
    return Payload(b"".join(decoded), plain, is_cut_off)


def _parted(data: bytes) -> tuple[bytes, bytes]:
    """The encoded lines and the plain ones. A stray character alone does not make a line plain."""
    encoded, plain = bytearray(), bytearray()
    is_plain = may_have_ended = False
    for line in map(bytes.strip, data.splitlines()):
        if is_plain:
            is_plain = not _LONG_ENCODED_LINE.fullmatch(line)
        else:
            is_plain = bool(_PROSE.search(line)) or (may_have_ended and not _ENCODED_LINE.fullmatch(line))
        (plain if is_plain else encoded).extend(line + b"\n")
        may_have_ended = line.endswith(b"=") or (not line and bool(encoded[-80:].strip()))
    return bytes(encoded), bytes(plain)
