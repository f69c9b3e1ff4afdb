"""RTF: fields, shapes' links and typed URLs, by part and paragraph; or the HTML that Outlook wrapped in it."""

import re
from collections.abc import Iterable

from ..._errors import DocumentError
from ..._input.decoding import decode, is_wide
from ..._input.document import Document
from ..._model import Location, Notice, Reading
from ..._options import Options
from ..html import read_html
from ..shared.parts import as_part
from .groups import Groups
from .tokens import CLOSE, OPEN, TEXT, Token, Tokenizer

_START = re.compile(rb"\{\s*\\u?rtf")
_HEADER = 1024  # bytes, within which `\fromhtml` stands
_NO_TEXT = frozenset({"*", "fonttbl", "colortbl", "stylesheet", "info", "pict"})


def read(document: Document, options: Options) -> Reading:
    if is_wide(document):
        text = re.sub(r"[^\0-\x7f]", _escaped, decode(document).text.lstrip("\ufeff"))
        return read_rtf(text.encode(), document, options)
    return read_rtf(document.input.whole(may_be_cut=True).read(), document, options)


def read_rtf(data: bytes, document: Document, options: Options) -> Reading:
    start = _START.search(data, 0, _HEADER)
    if not start:
        raise DocumentError("it does not begin as RTF does; name its real format")
    tokens = Tokenizer(data[start.start() :], options.limits.max_depth)
    if b"\\fromhtml" in data[:_HEADER]:
        html = document.inner(_wrapped_html(tokens), options)
        reading = as_part(read_html(html, options, with_written_links=True), "html")
    else:
        reading = Groups(document, options).read(tokens)
    if tokens.is_cut_off:
        message = "the file ends inside a group; links may be missing"
        reading.warnings.append(Notice("cut-off", message, Location(document.source)))
    if tokens.has_stray_brace:
        message = "the file goes on after the brace that ends it; all was read, but links may be misplaced or cut"
        reading.warnings.append(Notice("damaged", message, Location(document.source)))
    return reading


def _escaped(character: re.Match[str]) -> str:
    units = character[0].encode("utf-16-be", "surrogatepass")
    return "{\\uc0" + "".join(f"\\u{int.from_bytes(units[at : at + 2])}" for at in range(0, len(units), 2)) + "}"


def _wrapped_html(tokens: Iterable[Token]) -> str:
    """MS-OXRTFEX: `\\htmltag` groups hold tags. Text between `\\htmlrtf` and `\\htmlrtf0` is only for RTF readers."""
    pieces: list[str] = []
    outer: list[tuple[bool, bool]] = []
    is_skipped = is_only_rtf = False
    for name, number, text in tokens:
        if name == OPEN:
            outer.append((is_skipped, is_only_rtf))
        elif name == CLOSE:
            is_skipped, is_only_rtf = outer.pop()
        elif name == "htmltag":
            is_skipped = is_only_rtf = False
        elif name == "htmlrtf":
            is_only_rtf = number != 0
        elif name in _NO_TEXT:
            is_skipped = True
        elif name in (TEXT, "par") and not is_skipped and not is_only_rtf:
            pieces.append(text if name == TEXT else "\n")
    return "".join(pieces)
