"""A MIME message, or a page saved as one. Each body goes to the HTML or the text reader; the rest are members."""

from collections import Counter
from collections.abc import Iterator
from email.message import Message
from functools import partial

from ..._model import Location, Member, Notice, Parsed, Reading
from ..._options import Options
from ..._pipeline.decoding import decode
from ..._pipeline.document import Document
from ..._urls.parsing import has_scheme
from .. import calendar
from ..parts import as_part
from .bodies import header_links, html_body, plain_body
from .parsing import body_of, file_name_of, parameter, parsed_message, payload_of

_BODIES = {"text/html": "html", "application/xhtml+xml": "html", "text/calendar": "calendar"}
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_OF_A_PAGE = ("text/css", "text/javascript", "application/javascript", "application/x-javascript", "image/svg+xml")
_CIPHERS = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(document: Document, options: Options) -> Reading:
    mail = _Mail(document, options)
    mail.add_message(parsed_message(document, options) if document.parsed is None else document.parsed)
    return Reading(parts=mail.parts, members=mail.members)


class _Mail:
    def __init__(self, document: Document, options: Options) -> None:
        self._document, self._options = document, options
        self._counts: Counter[str] = Counter()
        self.parts: list[Reading] = []
        self.members: list[Member] = []

    def add_message(self, message: Message) -> None:
        self._add_headers("".join(f"{name}: {value}\n" for name, value in message.raw_items()))
        self._add(message)

    def _add(self, part: Message) -> None:
        """Every part counts: the alternatives differ, and a list adds its footer as a part of its own."""
        kind, name = part.get_content_type(), file_name_of(part)
        is_attached = bool(name) or part.get_content_disposition() == "attachment"
        if kind in _CIPHERS:
            message = "it is encrypted, or sealed with S/MIME; save it as HTML from a mail program"
            self.parts.append(Reading(warnings=[Notice("encrypted", message, Location(self._document.source))]))
        elif kind in _SIGNATURES or (kind in _OF_A_PAGE and not is_attached):
            return
        elif part.is_multipart():
            self._add_children(part, name or (f"{self._numbered('message')}.eml" if is_attached else ""))
        elif kind == "text/rfc822-headers":
            self._add_headers(decode(body_of(part, self._document, self._options)).text)
        elif kind.startswith("multipart/"):
            self._add_broken(part)
        elif is_attached or not (kind.startswith("text/") or kind in _BODIES):
            self.members.append(
                Member(name or self._numbered("attachment"), partial(self._payload, part), _type_of(part))
            )
        else:
            self._add_body(part, _BODIES.get(kind, "text"))

    def _add_children(self, part: Message, name: str) -> None:
        kind = part.get_content_type()
        for child in _children(part):
            if kind.startswith("multipart/"):
                self._add(child)
            elif kind == "message/delivery-status":  # Python reads a bounce's report as blocks of headers
                self._add_plain("".join(f"{key}: {value}\n" for key, value in child.raw_items()))
            elif part.get("Content-Transfer-Encoding") == "base64":  # against RFC 2046, but it happens
                child["Content-Transfer-Encoding"] = "base64"
                self.members.append(Member(name or "message.eml", partial(self._payload, child), kind))
            elif name:
                self.members.append(Member.holding(name, Parsed("mail", child)))
            else:
                self.add_message(child)

    def _add_body(self, part: Message, kind: str) -> None:
        body = body_of(part, self._document, self._options)
        if kind == "html":
            reading = html_body(body, self._options)
            location = "".join(part.get("Content-Location", "").split())
            has_relative = any(each.kind != "bare" and not has_scheme(each.reference) for each in reading.candidates)
            if reading.declared_base is None and has_relative and location.startswith(("http:", "https:")):
                reading.declared_base = location
        elif kind == "calendar":
            reading = calendar.read(body, self._options)
        else:
            is_flowed = (parameter(part, "format").lower(), parameter(part, "delsp").lower()) == ("flowed", "yes")
            reading = plain_body(body, self._options, is_flowed=is_flowed)
        self.parts.append(as_part(reading, self._numbered(kind)))

    def _add_broken(self, part: Message) -> None:
        self._add_body(part, "text")
        message = "its parts cannot be told apart, so it was read as text; links may be cut or missing"
        self.parts.append(Reading(warnings=[Notice("damaged", message, Location(self._document.source))]))

    def _add_plain(self, text: str) -> None:
        reading = plain_body(self._document.inner(text, self._options), self._options)
        self.parts.append(as_part(reading, self._numbered("text")))

    def _add_headers(self, text: str) -> None:
        if self._options.unlinked:
            self.parts.append(as_part(header_links(text, self._document, self._options), self._numbered("headers")))

    def _payload(self, part: Message) -> bytes:
        data = payload_of(part)
        self._document.allowance.take(len(data))
        return data

    def _numbered(self, kind: str) -> str:
        """`html`, then `html 2`."""
        self._counts[kind] += 1
        return kind if self._counts[kind] == 1 else f"{kind} {self._counts[kind]}"


def _children(part: Message) -> Iterator[Message]:
    return (child for child in part.get_payload() if isinstance(child, Message))


def _type_of(attachment: Message) -> str:
    """Mailers call any text `text/plain` in `us-ascii`, so there its name and its bytes say more."""
    kind, charset = attachment.get_content_type(), parameter(attachment, "charset").lower()
    return f"{'' if kind == 'text/plain' else kind}; charset={'' if charset == 'us-ascii' else charset}"
