"""RTF as a stream of braces, control words and decoded text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._errors import over_limit
from ..shared.codepages import WESTERN, codec_of

OPEN, CLOSE, TEXT, BINARY = "{", "}", "", "bin"

_TOKEN = re.compile(
    rb"""  (?P<text> [^\\{}]++ )
         | \\ (?P<word> [a-zA-Z]{1,32}+ ) (?P<number> -? \d{1,10}+ )? [ ]?
         | \\' (?P<byte> [0-9a-fA-F]{2} )
         | \\ (?P<symbol> . )
         | (?P<brace> [{}] )""",
    re.VERBOSE | re.DOTALL,
)
_PADDING = re.compile(rb"[\s\0\x1a}]*+\Z")
_CHARACTERS = {
    "tab": "\t",
    "line": "\n",
    "column": "\n",
    "emspace": " ",
    "enspace": " ",
    "qmspace": " ",
    "~": "\xa0",
    "_": "-",
    "emdash": "—",
    "endash": "–",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "\\": "\\",
    "{": "{",
    "}": "}",
    "-": "",
}
_CODE_PAGE_OF_CHARSET = {
    77: 10000,
    128: 932,
    129: 949,
    130: 1361,
    134: 936,
    136: 950,
    161: 1253,
    162: 1254,
    163: 1258,
    177: 1255,
    178: 1256,
    186: 1257,
    204: 1251,
    222: 874,
    238: 1250,
}
_SYMBOLS = 2  # the character set of fonts such as Wingdings
_CODE_PAGE_OF_HEADER = {"mac": 10000, "pc": 437, "pca": 850}


class Token(NamedTuple):
    name: str  # a control word, `*`, or one of the four above
    number: int | None = None
    text: str = ""  # of `TEXT`; of `BINARY`, its bytes in hexadecimal


class Tokenizer:
    def __init__(self, data: bytes, max_depth: int) -> None:
        self._data, self._max_depth = data, max_depth
        self._default_codec = WESTERN
        self._codecs: dict[int | None, str] = {}  # by font
        self._font: int | None = None
        self._default_font: int | None = None
        self._stand_ins = 1  # how many characters follow each `\u`, for readers that know no Unicode
        self._outer: list[tuple[int | None, int]] = []
        self._bytes = bytearray()  # a character of two bytes may be written as two escapes
        self._pieces: list[str] = []
        self.has_stray_brace = False  # one closed the document, and yet it went on

    @property
    def is_cut_off(self) -> bool:
        return len(self._outer) > self.has_stray_brace

    def __iter__(self) -> Iterator[Token]:
        position = to_skip = 0
        while found := _TOKEN.match(self._data, position):
            position, kind = found.end(), found.lastgroup
            if kind in ("text", "byte"):
                data = found["text"].translate(None, b"\r\n\0") if kind == "text" else bytes([int(found["byte"], 16)])
                self._bytes += data[to_skip:]
                to_skip = max(to_skip - len(data), 0)
                continue
            name = (found["word"] or found["symbol"] or b"").decode("latin-1")
            number = int(found["number"]) if found["number"] else None
            if name == "u" and number is not None:
                self._add(chr(number % 2**16))
                to_skip = self._stand_ins
            elif name in _CHARACTERS:
                self._add("" if to_skip else _CHARACTERS[name])
                to_skip = max(to_skip - 1, 0)
            else:
                to_skip = 0
                yield from self._text()
                if name == BINARY:
                    start, position = position, position + max(number or 0, 0)
                    yield Token(BINARY, text=self._data[start:position].hex())
                elif name:
                    yield self._control(name, number)
                elif found["brace"] == b"{" or len(self._outer) > 1:
                    yield self._brace(found["brace"])
                elif not self.has_stray_brace and _PADDING.match(self._data, position):
                    yield self._brace(b"}")
                    return
                else:
                    self.has_stray_brace = True
        yield from self._text()

    def _control(self, name: str, number: int | None) -> Token:
        if name == "f":
            self._font = number
        elif name == "plain":
            self._font = None
        elif name == "deff":
            self._default_font = number
        elif name == "uc":
            self._stand_ins = max(number or 0, 0)
        elif name == "cpg" and (codec := codec_of(number)):
            self._codecs.setdefault(self._font, codec)  # a character set counts for more
        elif name == "fcharset" and number == _SYMBOLS:
            self._codecs[self._font] = "ascii"  # an arrow must not pass for `à`
        elif name == "fcharset" and (codec := codec_of(_CODE_PAGE_OF_CHARSET.get(number or 0))):
            self._codecs[self._font] = codec
        elif name == "ansicpg" or name in _CODE_PAGE_OF_HEADER:
            self._default_codec = codec_of(_CODE_PAGE_OF_HEADER.get(name, number)) or WESTERN
        return Token("par" if name in ("\r", "\n") else name, number)

    def _brace(self, brace: bytes) -> Token:
        if brace == b"}":
            self._font, self._stand_ins = self._outer.pop()
            return Token(CLOSE)
        self._outer.append((self._font, self._stand_ins))
        if len(self._outer) > self._max_depth:
            raise over_limit("its groups are nested too deeply", "max_depth", self._max_depth)
        return Token(OPEN)

    def _add(self, text: str) -> None:
        if self._bytes:
            font = self._default_font if self._font is None else self._font
            self._pieces.append(self._bytes.decode(self._codecs.get(font, self._default_codec), "replace"))
            self._bytes.clear()
        self._pieces.append(text)

    def _text(self) -> Iterator[Token]:
        if self._bytes or self._pieces:
            self._add("")
            text = "".join(self._pieces)
            self._pieces.clear()
            # The round trip joins the two halves of a character beyond 16 bits.
            yield Token(TEXT, text=text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace"))
