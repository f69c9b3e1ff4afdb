"""Bytes in, text out, as browsers and editors would read them. Line ends are left alone.

A document has one encoding. Where nothing declares it and it is not UTF-8, chardet sniffs it.
"""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from .._model import Location, Notice
from .._patterns import lazily_compiled
from .document import Document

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
_NOT_PLAIN_ASCII = lazily_compiled(rb"[\x80-\xff]|\x1b\$[B@]")  # ISO-2022-JP is ASCII with such escapes
_SAMPLE = 2**16  # bytes
_DECLARING_TAG = lazily_compiled(rb"(?i)<meta|<\?xml")
# The encodings that Firefox tells apart. Those for Latin letters differ little, so they take more evidence.
_DISTINCT = "cp1252 cp1251 cp1253 cp1255 cp1256 cp866 cp874 koi8-r koi8-u iso8859-5 iso8859-6 iso8859-7 iso8859-8"
_EAST_ASIAN = "cp932 euc-jp iso-2022-jp cp949 gb18030 big5"
_LATIN = "cp1250 cp1254 cp1257 cp1258 iso8859-2 iso8859-13"
_ENOUGH, _ENOUGH_FOR_LATIN = 4, 8  # bytes beyond ASCII; with fewer, `£5` passes for Russian and `naïve` for Baltic
_WEB_NAMES = {"cp932": "shift_jis", "euc_jis_2004": "euc-jp", "cp949": "euc-kr", "big5hkscs": "big5"}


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


class Decoder:
    """Decodes one document, whole or in blocks. `declared` is the encoding that it names itself."""

    def __init__(self, document: Document, declared: str | None = None) -> None:
        head = document.input.head
        self._source, self._mark = document.source, mark_of(head)
        given = _given(document)
        known = _MARKS.get(self._mark) or given or _unmarked_utf16(head) or declared or _declared_by_xml(head)
        self._is_known = known is not None
        self.warnings: list[Notice] = []
        self._use(known or "utf-8")

    def decode(self, data: bytes, *, final: bool = True) -> str:
        """ASCII fits any encoding, so it is the first block with something else that gets sniffed."""
        data, self._mark = data[len(self._mark) :], b""
        if not self._is_known and (sample := _sample_of(data)):
            self._is_known = True
            self._use(_sniffed(sample))
            if self.encoding != "utf-8":
                message = f"not UTF-8, so read as {self.encoding}; give the encoding if that is wrong"
                self.warnings.append(Notice("encoding-guessed", message, Location(self._source)))
        state = self._decoder.getstate()
        try:
            return self._decoder.decode(data, final)
        except UnicodeError:
            message = f"some bytes are not valid {self.encoding}; a link that holds one may be cut"
            self.warnings.append(Notice("bad-bytes", message, Location(self._source)))
            self._decoder.setstate(state)
            self._decoder.errors = "replace"
            return self._decoder.decode(data, final)

    def decode_blocks(self, blocks: Iterable[bytes]) -> Iterator[str]:
        held = b""
        for block in blocks:
            held += block
            # Wait for enough to sniff, but not beyond the end of a line: more of a pipe may never come.
            if self._is_known or held.endswith((b"\n", b"\r")) or not 0 < len(_sample_of(held)) < _SAMPLE:
                yield self.decode(held, final=False)
                held = b""
        yield self.decode(held)

    def _use(self, encoding: str) -> None:
        self.encoding = encoding
        self._decoder = codec_of(encoding).incrementaldecoder("strict")


def _sample_of(data: bytes) -> bytes:
    """From just before the first character beyond ASCII. Empty if there is none."""
    if data.isascii() and b"\x1b$" not in data:
        return b""
    first = _NOT_PLAIN_ASCII.search(data)
    return data[max(first.start() - 30, 0) : first.start() + _SAMPLE] if first else b""


def _sniffed(sample: bytes) -> str:
    evidence = len(sample) - len(sample.decode("ascii", "ignore"))
    if evidence and _is_mostly_utf8(sample):
        return "utf-8"
    if 0 < evidence < _ENOUGH:
        return "windows-1252"
    import chardet

    candidates = f"{_DISTINCT} {_EAST_ASIAN} {_LATIN if evidence >= _ENOUGH_FOR_LATIN else ''}".split()
    sample = _DECLARING_TAG.sub(b" ", sample)  # chardet would obey one that is only quoted
    name = (chardet.detect(sample, prefer_superset=True, include_encodings=candidates)["encoding"] or "cp1252").lower()
    return _WEB_NAMES.get(name) or web_encoding(name.replace("cp", "windows-")) or name


def _is_mostly_utf8(sample: bytes) -> bool:
    """chardet would rule UTF-8 out for one stray byte. Here two of three characters beyond ASCII must be good."""
    text = sample.decode(errors="replace")
    bad = text.count("\ufffd") - sample.count("\ufffd".encode())
    return len(text) - len(text.encode("ascii", "ignore")) >= 3 * bad


def preview(document: Document) -> str:
    """The start of a document, decoded well enough to recognise ASCII markup in it."""
    head = document.input.head
    mark = mark_of(head)
    encoding = _MARKS.get(mark) or document.encoding or _unmarked_utf16(head) or "utf-8"
    return codec_of(encoding).decode(head[len(mark) :], "replace")[0]


def is_wide(document: Document) -> bool:
    """Whether a format that is defined on bytes has come as `str`, or was saved again as UTF-16 or UTF-32."""
    if isinstance(document.content, str):
        return True
    head = document.content.head
    return mark_of(head) not in (b"", codecs.BOM_UTF8) or _unmarked_utf16(head) is not None


def _unmarked_utf16(head: bytes) -> str | None:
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
    """Templates say UTF-8 whatever they are filled with, so that declaration leaves the bytes to be sniffed."""
    declaration = _XML_DECLARATION.match(head)
    encoding = as_declared(web_encoding(declaration[1].decode()) or "utf-8") if declaration else "utf-8"
    return None if encoding == "utf-8" else encoding


def mark_of(head: bytes) -> bytes:
    return next((mark for mark in _MARKS if head.startswith(mark)), b"")


def _given(document: Document) -> str | None:
    """By the caller, or by a content type."""
    if document.encoding:
        return web_encoding(document.encoding) or document.encoding
    return charset_in(document.content_type) if document.content_type else None


@cache
def codec_of(encoding: str) -> codecs.CodecInfo:
    if encoding.startswith("utf-"):
        return codecs.lookup(encoding)
    import webencodings

    # Browsers read GBK with the decoder of its superset.
    found = webencodings.lookup("gb18030" if encoding == "gbk" else encoding)
    codec: codecs.CodecInfo = found.codec_info if found else codecs.lookup(encoding)
    return codec
