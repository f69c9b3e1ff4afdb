"""Bytes in, text out, as browsers and editors would read them. Line ends are left alone."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from .._model import Location, Notice
from .._patterns import lazily_compiled
from .detecting import NOT_ASCII, is_iso_2022_jp, legacy_encoding
from .document import Document
from .inputs import HEAD_SIZE

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32le",
    codecs.BOM_UTF32_BE: "utf-32be",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
}
_CHARSET = lazily_compiled(r"""charset\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE)
_XML_DECLARATION = lazily_compiled(rb"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w:.-]+)""")
_LONG_LINE = 2**20  # bytes, after which a stream stops waiting for its end


class Decoded(NamedTuple):
    text: str
    encoding: str | None  # None for what was given as text
    warnings: list[Notice]


def decode(document: Document, declared_in: Callable[[bytes], str | None] | None = None) -> Decoded:
    """A whole document's text. `declared_in` finds the encoding that a format lets a document declare."""
    if isinstance(document.content, str):
        return Decoded(document.content, None, [])
    data = document.content.whole(may_be_cut=True).read()
    decoder = Decoder(document, declared_in(data) if declared_in else None)
    text = decoder.decode(data)
    return Decoded(text, decoder.encoding, decoder.warnings)


def decode_by_lines(document: Document) -> Decoded:
    """A whole text, just as it would be decoded if it were streamed."""
    if isinstance(document.content, str):
        return Decoded(document.content, None, [])
    decoder = Decoder(document)
    text = "".join(decoder.decode_blocks([document.content.whole(may_be_cut=True).read()]))
    return Decoded(text, decoder.encoding, decoder.warnings)


class Decoder:
    """Decodes one document, whole or in blocks. `declared` is the encoding that it names itself."""

    def __init__(self, document: Document, declared: str | None = None) -> None:
        head = document.input.head
        self._source, self._address, self._head = document.source, document.base_url, head
        self._mark = mark_of(head)
        known = _MARKS.get(self._mark) or _known_from_outside(document) or unmarked_utf16(head) or declared
        self._warned: set[str] = set()
        self.warnings: list[Notice] = []
        known = known or _declared_by_xml(head)
        self.encoding = known or "utf-8"
        if not known and is_iso_2022_jp(head):
            known = "iso-2022-jp"
            self._warn_of_guess(known)
        self._may_guess = known is None
        self._decoder = codec_of(self.encoding).incrementaldecoder("strict")
        self._non_ascii = self._errors = 0  # characters so far

    def decode(self, data: bytes, *, final: bool = True) -> str:
        data, self._mark = data[len(self._mark) :], b""
        state = self._decoder.getstate()
        try:
            return self._decoder.decode(data, final)
        except UnicodeError:
            self._decoder.setstate(state)
        self._decoder.errors = "replace"
        text = self._decoder.decode(data, final)
        self._decoder.errors = "strict"
        if self._may_guess and _are_mostly_errors(_count_non_ascii(text), text.count("\ufffd")):
            self._warn_of_guess(legacy_encoding(data, self._address))
            return codec_of(self.encoding).decode(data, "replace")[0]
        self._warn_of_bad_bytes(self.encoding)
        return text

    def decode_blocks(self, blocks: Iterable[bytes]) -> Iterator[str]:
        """A guess holds for one line and rests on those up to it, so it does not matter where the blocks end."""
        if not self._may_guess:
            yield from (self.decode(block, final=False) for block in blocks)
            yield self.decode(b"")
            return
        held = b""
        for block in blocks:
            data = held + block
            cut = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
            if not cut and len(data) > _LONG_LINE:
                cut = len(data.rstrip(NOT_ASCII)) or len(data)
            held = data[cut:]
            yield self._guessing(data[:cut])
        yield self._guessing(held)

    def _guessing(self, lines: bytes) -> str:
        try:
            return self._counted(lines.decode())
        except UnicodeError:
            return "".join(map(self._guessing_line, lines.splitlines(keepends=True)))

    def _guessing_line(self, line: bytes) -> str:
        text = self._counted(line.decode(errors="replace"))
        if "\ufffd" not in text or text.encode() == line:
            return text
        self._errors += text.count("\ufffd")
        if _are_mostly_errors(self._non_ascii, self._errors):
            self._warn_of_guess(self._guess_by_head)
            return codec_of(self.encoding).decode(line, "replace")[0]
        self._warn_of_bad_bytes("utf-8")
        return text

    def _counted(self, text: str) -> str:
        self._non_ascii += 0 if text.isascii() else _count_non_ascii(text)
        return text

    @cached_property
    def _guess_by_head(self) -> str:
        return legacy_encoding(self._head[:HEAD_SIZE].rstrip(NOT_ASCII), self._address)

    def _warn_of_guess(self, encoding: str) -> None:
        self.encoding = encoding
        self._warn("encoding-guessed", f"not UTF-8, so read as {encoding}; give the encoding if that is wrong")

    def _warn_of_bad_bytes(self, encoding: str) -> None:
        self._warn("bad-bytes", f"some bytes are not valid {encoding}; a link that holds one may be cut")

    def _warn(self, code: str, message: str) -> None:
        if code not in self._warned:
            self._warned.add(code)
            self.warnings.append(Notice(code, message, Location(self._source)))


def preview(document: Document) -> str:
    """The start of a document, decoded well enough to recognise ASCII markup in it."""
    head = document.input.head
    mark = mark_of(head)
    encoding = _MARKS.get(mark) or document.encoding or unmarked_utf16(head) or "utf-8"
    return codec_of(encoding).decode(head[len(mark) :], "replace")[0]


def is_wide(document: Document) -> bool:
    """Whether a format that is defined on bytes has come as `str`, or was saved again as UTF-16 or UTF-32."""
    if isinstance(document.content, str):
        return True
    head = document.content.head
    return mark_of(head) not in (b"", codecs.BOM_UTF8) or unmarked_utf16(head) is not None


def unmarked_utf16(head: bytes) -> str | None:
    """In UTF-16 every ASCII character has a zero byte, and always on the same side."""
    sample = head[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) < max(len(sample) / 40, 4) or min(even, odd) * 8 > max(even, odd):
        return None
    return "utf-16le" if odd > even else "utf-16be"


def web_encoding(label: str) -> str | None:
    """The WHATWG name for a label: on the web, `iso-8859-1` means windows-1252."""
    import webencodings

    found = webencodings.lookup(label)
    return str(found.name) if found else None


def charset_in(content_type: str) -> str | None:
    match = _CHARSET.search(content_type)
    return web_encoding(match[1]) if match else None


def encode(text: str, encoding: str) -> bytes:
    """As a browser encodes a query: what the encoding lacks becomes a percent-encoded `&#…;`."""
    encoded = codec_of(encoding).encode(text, "xmlcharrefreplace")[0]
    return re.sub(rb"&#(\d+);", rb"%26%23\1%3B", encoded)


def as_declared(encoding: str) -> str:
    """A declaration that could be read as ASCII is not in UTF-16, whatever it says."""
    return {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "windows-1252"}.get(encoding, encoding)


def _declared_by_xml(head: bytes) -> str | None:
    """Templates say UTF-8 whatever they are filled with, so that leaves room for a guess."""
    declaration = _XML_DECLARATION.match(head)
    encoding = as_declared(web_encoding(declaration[1].decode()) or "utf-8") if declaration else "utf-8"
    return None if encoding == "utf-8" else encoding


def mark_of(head: bytes) -> bytes:
    return next((mark for mark in _MARKS if head.startswith(mark)), b"")


def _known_from_outside(document: Document) -> str | None:
    if document.encoding:
        return web_encoding(document.encoding) or document.encoding
    return charset_in(document.content_type) if document.content_type else None


def _are_mostly_errors(non_ascii: int, errors: int) -> bool:
    """Legacy text is almost never valid UTF-8 by chance, so a few good characters speak for UTF-8."""
    return (non_ascii - errors) * 4 < errors


def _count_non_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


@cache
def codec_of(encoding: str) -> codecs.CodecInfo:
    if encoding.startswith("utf-"):
        return codecs.lookup(encoding)
    import webencodings

    # Browsers read GBK with the decoder of its superset.
    found = webencodings.lookup("gb18030" if encoding == "gbk" else encoding)
    codec: codecs.CodecInfo = found.codec_info if found else codecs.lookup(encoding)
    return codec
