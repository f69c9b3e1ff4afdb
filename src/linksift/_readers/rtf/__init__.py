"""RTF: fields, shapes' links and typed URLs, by part and paragraph; or the HTML that Outlook wrapped in it."""

import re

from ..._errors import DocumentError
from ..._input.decoding import decode, is_wide
from ..._input.document import Document
from ..._model import Location, Notice, Reading
from ..._options import Options
from ..html import read_html
from ..shared.parts import as_part
from .groups import Groups
from .tokens import Tokenizer
from .wrapped import wrapped_html

_START = re.compile(rb"\{\s*\\u?rtf")
_HEADER = 1024  # bytes, within which `\fromhtml` stands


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
        html = document.inner(wrapped_html(tokens), options)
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
