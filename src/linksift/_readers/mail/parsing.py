"""The standard library's parser, with limits and with the repairs that real mail needs."""

import codecs
import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from email.utils import collapse_rfc2231_value
from typing import Any

from ..._errors import LimitError
from ..._formats.signatures import MAIL_HEADER
from ..._input.decoding import decode, is_wide, web_encoding
from ..._input.document import Document
from ..._model import Location, Notice
from ..._options import Options

ENDS_EARLY = "the message ends early; links may be missing"
_MAX_HEADER = 8192  # characters that are looked at; parsing its parameters is quadratic
MAX_DEPTH = 50  # of parts in parts; each line is compared with the boundary of every level
_BOUNDARY = re.compile(r"""(?i)\bboundary\s*=\s*"([^"]+)""")
_TRANSFER_ENCODING = re.compile(r"(?i)base64|quoted-printable")
_COMMENT = re.compile(
    r"""(?P<kept> " (?: [^"\\] | \\. )*+ "? | boundary= [^\s;"(] [^\s;"]*+ )   # a boundary may hold brackets
        | (?<!\\) \( (?: [^()\\] | \\. | \( [^()]*+ \) )*+ \) (?! \.\w )   # and so may a name: `report (1).pdf`""",
    re.VERBOSE | re.IGNORECASE,
)
_APPLE_COUNT = re.compile(rb"(\d{1,10}) *+\r?\n")
_UP_TO_BODY = re.compile(rb"(?:(?!--)[ \t]*+[^\s][^\n]*+\n)++")  # a blank line or a boundary
_END_OF_HEADERS = re.compile(rb"\n[ \t]*+\r?\n")
_STRAY_LINE = re.compile(rb"^(?![!-9;-~]++:|[ \t]|From |\Z)", re.MULTILINE)
_ONLY_IN_MAIL = ("utf-7", "utf-32", "iso2022", "hz", "cp")  # how Python's names begin for what browsers refuse
_NO_CLAIM = ("", "us-ascii", "ascii")  # mailers say so of any bytes


class _Lenient(Compat32):
    """The modern policy fails on headers that real mail has, such as an unquoted boundary with `=`."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        value = value[:_MAX_HEADER].encode("utf-8", "surrogateescape").decode("utf-8", "replace")
        value = value.replace("\r", "").replace("\n", "")  # unfolded
        if "(" in value:
            value = _COMMENT.sub(lambda found: found["kept"] or "", value)
        # Python decodes `base64`, but not with a space, a semicolon or a comment after it.
        encoding = _TRANSFER_ENCODING.search(value) if name.lower() == "content-transfer-encoding" else None
        return encoding[0].lower() if encoding else value


class _MimePart(Message):
    depth = 0
    _kind: str | None = None
    _held_back = ""

    def get_content_type(self) -> str:
        """The parser asks again for each child, and each time would search all the headers."""
        self._kind = self._kind or super().get_content_type()
        return self._kind

    def get_content_maintype(self) -> str:
        """The parser looks for parts only in a `message` and a `multipart`, and decodes neither first."""
        kind = super().get_content_maintype()
        is_encoded = kind == "message" and self.get("Content-Transfer-Encoding") in ("base64", "quoted-printable")
        return "application" if is_encoded or self.depth > MAX_DEPTH else kind

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        super().attach(payload)

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        """To take off a body's last line end, the parser searches all of it. So it is shown only the line ends."""
        self._held_back = payload.rstrip("\r\n")
        super().set_payload(payload[len(self._held_back) :], charset)

    def complete_payload(self) -> None:
        """Once the parser has done."""
        if self._held_back:
            super().set_payload(f"{self._held_back}{self.get_payload()}")
            self._held_back = ""

    def get_boundary(self, failobj: Any = None) -> Any:
        """Python takes the angle brackets off `"<<a>>"` as if they were quotes, and then finds no part."""
        quoted = _BOUNDARY.search(self.get("Content-Type", ""))
        return quoted[1].rstrip() if quoted and quoted[1].startswith("<") else super().get_boundary(failobj)


def parsed_message(document: Document, options: Options) -> tuple[Message, list[Notice]]:
    """Of one with too many parts, the first are kept."""
    parts: list[_MimePart] = []
    warnings = []

    def new_part(policy: Any) -> Message:
        document.allowance.expect_members(len(parts))
        parts.append(_MimePart(policy))
        return parts[-1]

    data, is_cut_off = _message_in(document)
    has_headers = MAIL_HEADER.search(data, 0, 2**16)
    if not has_headers:  # a first line such as `https://…` would pass for one
        warnings.append(("misnamed", "it has no headers of a mail, so it was read as text"))
    parser, refusal = BytesParser(policy=_Lenient(message_factory=new_part)), None
    try:
        message = parser.parsebytes(_with_whole_headers(data) if has_headers else b"\n" + data)
    except LimitError as error:
        message, refusal = next(part for part in parts if len(part) or part.is_multipart()), str(error)
    for part in parts:
        part.complete_payload()
    if refusal:
        warnings.append(("over-limit", refusal))
    elif is_cut_off or (has_headers and _ends_early(message, data, is_member=bool(document.nesting))):
        warnings.append(("cut-off", ENDS_EARLY))
    return message, [Notice(code, text, Location(document.source)) for code, text in warnings]


def _ends_early(message: Message, data: bytes, *, is_member: bool) -> bool:
    """Within its headers or within a line. Only a multipart has an end that would show every cut."""
    if message.is_multipart():
        return False
    if not _END_OF_HEADERS.search(data):
        return bool(re.fullmatch(r"[\w-]*\r?", str(message.get_payload())))  # at most the start of a header's name
    if is_member or data.endswith(b"\n") or data[-20:].rstrip().lower().endswith(b"</html>"):
        return False
    # As it was sent or encoded, every line had its end. One that a script wrote may lack the last.
    encoding = message.get("Content-Transfer-Encoding")
    return encoding == "quoted-printable" or (b"\r\n" in data and not (encoding == "base64" and data.endswith(b"=")))


def _message_in(document: Document) -> tuple[bytes, bool]:
    """Without what its store has added, and whether that shows it to be cut off."""
    data = (
        decode(document).text.encode("utf-8", "replace")
        if is_wide(document)
        else document.input.whole(may_be_cut=True).read()
    )
    if b"\n" not in data:  # the old Mac OS ends lines in CR alone
        data = data.replace(b"\r", b"\n")
    data = data.lstrip(b"\xef\xbb\xbf\r\n")
    if count := _APPLE_COUNT.match(data):  # an `.emlx`, which ends in a list of properties
        message, size = data[count.end() :], int(count[1])
        end = message.rfind(b"<?xml", size)  # later than the count says, if the line ends have been changed
        return message[:end] if end >= 0 else message, len(message) < size
    if data.startswith(b"+OK"):  # POP3 doubles a dot at the start of a line
        data = data.replace(b"\n..", b"\n.")
    return data, False


def _with_whole_headers(data: bytes) -> bytes:
    """Python takes a stray line among the headers for the start of the body, and misses the encoding below it."""
    block = _UP_TO_BODY.match(data)
    headers = list(MAIL_HEADER.finditer(block[0])) if block else []
    end = headers[-1].start() if headers else 0
    return _STRAY_LINE.sub(b" ", data[:end]) + data[end:]


def body_of(data: bytes, charset: str, document: Document, options: Options, *, is_encoded: bool) -> Document:
    if web_encoding(charset) in (None, "replacement"):
        with suppress(LookupError, ValueError):
            if codecs.lookup(charset).name.startswith(_ONLY_IN_MAIL):
                return document.inner(data.decode(charset, "replace"), options)
    # Text that is valid UTF-8 and not ASCII is UTF-8, whatever it says: an editor or a gateway has saved it so.
    is_trusted = charset not in _NO_CLAIM and (is_encoded or data.isascii() or not _is_utf8(data))
    return document.inner(data, options, f"charset={charset}" if is_trusted else None)


def parameter(part: Message, name: str, header: str = "Content-Type") -> str:
    """Empty if it is absent, or too mangled for the standard library."""
    if name not in part.get(header, "").lower():  # most are absent, and the library would parse all the others
        return ""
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
