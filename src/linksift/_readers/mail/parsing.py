"""The standard library's parser, with limits and with the repairs that real mail needs."""

import re
from binascii import a2b_qp
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from email.utils import collapse_rfc2231_value
from typing import Any

from ..._errors import LimitError
from ..._options import Options
from ..._pipeline.decoding import decode, is_wide, web_encoding
from ..._pipeline.document import Document
from ..._pipeline.signatures import MAIL_HEADER

_MAX_HEADER = 8192  # characters that are looked at; parsing its parameters is quadratic
_MAX_DEPTH = 50  # of parts in parts; each line is compared with the boundary of every level
_BOUNDARY = re.compile(r"""(?i)\bboundary\s*=\s*"([^"]+)""")
_TRANSFER_ENCODING = re.compile(r"(?i)base64|quoted-printable")
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")  # RFC 2045, 6.7: a gateway may add such spaces
_UP_TO_BLANK_LINE = re.compile(rb"(?:[ \t]*+[^\s][^\n]*+\n)++")
_STRAY_LINE = re.compile(rb"^(?![!-9;-~]++:|[ \t]|From |\Z)", re.MULTILINE)
_ONLY_IN_MAIL = ("utf-7", "iso-2022-kr", "hz-gb-2312")  # browsers refuse these
_NO_CLAIM = ("", "us-ascii", "ascii")  # mailers say so of any bytes


class _Lenient(Compat32):
    """The modern policy fails on headers that real mail has, such as an unquoted boundary with `=`."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = value[:_MAX_HEADER].encode("utf-8", "surrogateescape").decode("utf-8", "replace")
        # Python decodes `base64`, but not with a space, a semicolon or a comment after it.
        encoding = _TRANSFER_ENCODING.search(value) if name.lower() == "content-transfer-encoding" else None
        return encoding[0].lower() if encoding else value


class _MimePart(Message):
    depth = 0
    _kind: str | None = None

    def get_content_type(self) -> str:
        """The parser asks again for each child, and each time would search all the headers."""
        self._kind = self._kind or super().get_content_type()
        return self._kind

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > _MAX_DEPTH:
            raise LimitError(f"its parts nest over {_MAX_DEPTH} deep; give the format as 'text' to search it anyway")
        super().attach(payload)

    def get_boundary(self, failobj: Any = None) -> Any:
        """Python takes the angle brackets off `"<<a>>"` as if they were quotes, and then finds no part."""
        quoted = _BOUNDARY.search(self.get("Content-Type", ""))
        return quoted[1].rstrip() if quoted and quoted[1].startswith("<") else super().get_boundary(failobj)


def parsed_message(document: Document, options: Options) -> Message:
    count = 0

    def new_part(policy: Any) -> Message:
        nonlocal count
        count += 1
        document.allowance.expect_members(count - 1)
        return _MimePart(policy)

    data = (
        decode(document).text.encode("utf-8", "replace")
        if is_wide(document)
        else document.input.whole(may_be_cut=True).read()
    )
    if b"\n" not in data:  # the old Mac OS ends lines in CR alone
        data = data.replace(b"\r", b"\n")
    data = data.lstrip(b"\xef\xbb\xbf\r\n")
    if not MAIL_HEADER.search(data, 0, 2**16):  # else a first line such as `https://…` would pass for a header
        data = b"\n" + data
    return BytesParser(policy=_Lenient(message_factory=new_part)).parsebytes(_with_whole_headers(data))


def _with_whole_headers(data: bytes) -> bytes:
    """Python takes a stray line among the headers for the start of the body, and misses the encoding below it."""
    block = _UP_TO_BLANK_LINE.match(data)
    headers = list(MAIL_HEADER.finditer(block[0])) if block else []
    end = headers[-1].start() if headers else 0
    return _STRAY_LINE.sub(b" ", data[:end]) + data[end:]


def payload_of(part: Message) -> bytes:
    """Without its transfer encoding. To be asked once."""
    is_quoted = part.get("Content-Transfer-Encoding") == "quoted-printable"
    if is_quoted:
        del part["Content-Transfer-Encoding"]
    data = part.get_payload(decode=True)
    data = data if isinstance(data, bytes) else b""
    return a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", data)) if is_quoted else data


def body_of(part: Message, document: Document, options: Options) -> Document:
    is_encoded = part.get("Content-Transfer-Encoding") in ("base64", "quoted-printable")
    data, charset = payload_of(part), parameter(part, "charset").lower()
    if charset in _ONLY_IN_MAIL:
        return document.inner(data.decode(charset, "replace"), options)
    # Text that is valid UTF-8 and not ASCII is UTF-8, whatever it says: an editor or a gateway has saved it so.
    is_trusted = charset not in _NO_CLAIM and (is_encoded or data.isascii() or not _is_utf8(data))
    return document.inner(data, options, f"charset={charset}" if is_trusted else None)


def parameter(part: Message, name: str, header: str = "Content-Type") -> str:
    """Empty if it is absent, or too mangled for the standard library."""
    try:
        return collapse_rfc2231_value(part.get_param(name, "", header))
    except (TypeError, ValueError, LookupError):
        return ""


def file_name_of(part: Message) -> str:
    name = parameter(part, "filename", "Content-Disposition") or parameter(part, "name")
    return " ".join(decoded_words(name).split())


def decoded_words(text: str) -> str:
    """`=?utf-8?q?caf=C3=A9?=` as `café`."""
    if "=?" not in text:
        return text
    with suppress(HeaderParseError, ValueError):
        words = decode_header(text[:_MAX_HEADER])
        return "".join(_decoded(word, charset) for word, charset in words) + text[_MAX_HEADER:]
    return text


def _decoded(word: bytes | str, charset: str | None) -> str:
    if isinstance(word, str):
        return word
    with suppress(LookupError):
        return word.decode(web_encoding(charset or "") or "raw-unicode-escape", "replace")
    return word.decode("latin-1")


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeError:
        return False
    return True
