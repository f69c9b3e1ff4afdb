"""A MIME message, or a page saved as one. Each body goes to the HTML or the text reader; the rest are members."""

import re
from collections import Counter
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message
from functools import partial

from ..._input.document import Document
from ..._model import Location, Member, Notice, Parsed, Reading
from ..._options import Options
from .. import calendar
from ..html import read_html
from ..shared.parts import as_part, read_part
from .bodies import header_links, plain_body
from .parsing import ENDS_EARLY, MAX_DEPTH, body_of, file_name_of, parameter, parsed_message
from .transfer import payload_of

_BODIES = {"text/html": "html", "application/xhtml+xml": "html", "text/calendar": "calendar"}
_MESSAGES = ("message/rfc822", "message/global")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_OF_A_PAGE = ("text/css", "text/javascript", "application/javascript", "application/x-javascript", "image/svg+xml")
_CIPHERS = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_PAGE_START, _PAGE_END = re.compile(rb"(?i)\s*+<(?:!doctype html|html\s)"), re.compile(rb"(?i)</(?:html|body)")


def read(document: Document, options: Options) -> Reading:
    message, warnings = parsed_message(document, options) if document.parsed is None else (document.parsed, [])
    mail = _Mail(document, options, warnings)
    mail.add_message(message)
    return Reading((), warnings, parts=mail.parts, members=mail.members)


class _Mail:
    def __init__(self, document: Document, options: Options, warnings: list[Notice]) -> None:
        self._document, self._options, self._warnings = document, options, warnings
        self._counts: Counter[str] = Counter()
        self._plain_lines: list[str] = []  # that stood in base64
        self.parts: list[Reading] = []
        self.members: list[Member] = []

    def add_message(self, message: Message) -> None:
        self._add_headers("".join(f"{name}: {value}\n" for name, value in message.raw_items()))
        self._add(message)
        if self._plain_lines:
            self._add_plain("".join(self._plain_lines))
            self._plain_lines.clear()

    def _add(self, part: Message) -> None:
        """Every part counts: the alternatives differ, and a list adds its footer as a part of its own."""
        kind, name = part.get_content_type(), file_name_of(part)
        is_attached = bool(name) or part.get_content_disposition() == "attachment"
        if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in part.defects):
            self._warn("cut-off", ENDS_EARLY)
        if getattr(part, "depth", 0) > MAX_DEPTH:
            self._warn("over-limit", f"parts nest over {MAX_DEPTH} deep; give the format as 'text' to search those")
        elif kind in _CIPHERS:
            self._warn("encrypted", "it is encrypted, or sealed with S/MIME; save it as HTML from a mail program")
        elif kind in _SIGNATURES or (kind in _OF_A_PAGE and not is_attached):
            return
        elif part.is_multipart():
            self._add_children(part, name or (f"{self._numbered('message')}.eml" if is_attached else ""))
        elif kind == "text/rfc822-headers":
            self._add_headers(payload_of(part).data.decode(errors="replace"))
        elif kind.startswith("multipart/"):
            self._add_body(part, "text")
            self._warn("damaged", "its parts cannot be told apart, so it was read as text; links may be cut or missing")
        elif kind in _MESSAGES:  # it is encoded, as RFC 6532 allows and RFC 2046 does not
            self._attach(part, name or f"{self._numbered('message')}.eml", "message/rfc822")
        elif is_attached or not (kind.startswith("text/") or kind in _BODIES):
            self._attach(part, name or self._numbered("attachment"), _type_of(part))
        else:
            self._add_body(part, _BODIES.get(kind, "text"))

    def _add_children(self, part: Message, name: str) -> None:
        kind = part.get_content_type()
        for child in (each for each in part.get_payload() if isinstance(each, Message)):
            if kind.startswith("multipart/"):
                self._add(child)
            elif kind == "message/delivery-status":  # Python reads a bounce's report as blocks of headers
                self._add_plain("".join(f"{key}: {value}\n" for key, value in child.raw_items()))
            elif name:
                self.members.append(Member.holding(name, Parsed("mail", child)))
            else:
                self.add_message(child)

    def _add_body(self, part: Message, kind: str) -> None:
        # With no blank line above it, a first line such as `https://…` was taken for a header.
        if urls := "".join(f"{name}:{value}\n" for name, value in part.raw_items() if value.startswith("//")):
            self._add_plain(urls)
        is_encoded = part.get("Content-Transfer-Encoding") in ("base64", "quoted-printable")
        name = self._numbered(kind)
        data, charset = self._decoded(part, name), parameter(part, "charset").lower()
        is_only_part = not getattr(part, "depth", 0)  # else a boundary shows that it is whole
        if kind == "html" and is_only_part and _PAGE_START.match(data) and not _PAGE_END.search(data):
            self._warn("cut-off", ENDS_EARLY)

        def read_body() -> Reading:
            body = body_of(data, charset, self._document, self._options, is_encoded=is_encoded)
            if kind == "html":
                return read_html(body, self._options, address="".join(part.get("Content-Location", "").split()))
            if kind == "calendar":
                return calendar.read(body, self._options)
            is_flowed = (parameter(part, "format").lower(), parameter(part, "delsp").lower()) == ("flowed", "yes")
            return plain_body(body, self._options, is_flowed=is_flowed)

        self.parts.append(read_part(read_body, name, self._document.source))

    def _attach(self, part: Message, name: str, content_type: str) -> None:
        self.members.append(Member(name, partial(self._counted, self._decoded(part, name)), content_type))

    def _decoded(self, part: Message, name: str) -> bytes:
        data, plain, is_cut_off = payload_of(part)
        if is_cut_off:
            self._warn("cut-off", f"the base64 of {name!r} lacks characters; links may be cut or missing")
        if plain:
            self._warn("damaged", f"the base64 of {name!r} has plain lines, which were read as text")
            self._plain_lines.append(plain.decode(errors="replace"))
        return data

    def _add_plain(self, text: str) -> None:
        reading = plain_body(self._document.inner(text, self._options), self._options)
        self.parts.append(as_part(reading, self._numbered("text")))

    def _add_headers(self, text: str) -> None:
        if self._options.unlinked:
            self.parts.append(as_part(header_links(text, self._document, self._options), self._numbered("headers")))

    def _counted(self, data: bytes) -> bytes:
        self._document.allowance.take(len(data))
        return data

    def _warn(self, code: str, message: str) -> None:
        notice = Notice(code, message, Location(self._document.source))
        if self._warnings[-1:] != [notice]:  # a cut ends all the parts around it
            self._warnings.append(notice)

    def _numbered(self, kind: str) -> str:
        """`html`, then `html 2`."""
        self._counts[kind] += 1
        return kind if self._counts[kind] == 1 else f"{kind} {self._counts[kind]}"


def _type_of(attachment: Message) -> str:
    """Mailers call any text `text/plain` in `us-ascii`, so there its name and its bytes say more."""
    kind, charset = attachment.get_content_type(), parameter(attachment, "charset").lower()
    return f"{'' if kind == 'text/plain' else kind}; charset={'' if charset == 'us-ascii' else charset}"
