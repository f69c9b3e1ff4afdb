"""iCalendar and vCard: text whose long lines are folded, and whose commas and line ends are escaped."""

import re

from .._input.decoding import decode, is_wide
from .._input.document import Document
from .._model import Reading
from .._options import Options
from .._positions import Locator, Splice
from .._prose import prose_candidates

# RFC 5545, section 3.1. It may fall inside an escape, and even inside a character.
_FOLD = r"(?:\r\n|[\r\n])[ \t]\ufffd{0,3}"
_FOLDED_CHARACTER = re.compile(rb"([\xc2-\xf4][\x80-\xbf]{0,2})(\r?\n[ \t])([\x80-\xbf]{1,3})")
_WRITTEN = re.compile(rf"{_FOLD}|\\(?:{_FOLD})?(?P<escaped>[nN,;:\\])|(?P<entity>&amp\\?;)")
# vCard 2.1 has quoted-printable values instead, whose lines end in `=` where they go on.
_QUOTED_VALUE = re.compile(r"(?i)QUOTED-PRINTABLE[^:\r\n]{0,200}+:(?P<value>(?:=\r?\n|[^\r\n])*+)")
_QUOTED = re.compile(r"=\r?\n|(?P<bytes>(?:=[0-9A-F]{2})++)")


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(_with_whole_characters(document, options))
    shown, done = Splice(), 0
    for quoted in _QUOTED_VALUE.finditer(text):
        shown.add_rewritten(text, done, quoted.start("value"), _WRITTEN, _unescaped)
        shown.add_rewritten(text, *quoted.span("value"), _QUOTED, _unquoted)
        done = quoted.end()
    shown.add_rewritten(text, done, len(text), _WRITTEN, _unescaped)
    return Reading(
        prose_candidates(text, Locator(text, document.source).locate, options, shown=shown), warnings, encoding
    )


def _with_whole_characters(document: Document, options: Options) -> Document:
    """Each moves before its fold. U+FFFD stands for the bytes that it leaves, so offsets are those of the file."""
    if is_wide(document):
        return document
    data, count = _FOLDED_CHARACTER.subn(
        lambda found: found[1] + found[3] + found[2] + "\ufffd".encode() * len(found[3]),
        document.input.whole(may_be_cut=True).read(),
    )
    is_utf8 = count and data.decode(errors="replace").encode() == data
    return document.inner(data, options, "charset=utf-8") if is_utf8 else document


def _unescaped(written: re.Match[str]) -> str:
    """A description is often HTML, with `&amp;` in its URLs."""
    if written["entity"]:
        return "&"
    character = written["escaped"] or ""
    return "\n" if character in ("n", "N") else character


def _unquoted(written: re.Match[str]) -> str:
    return bytes.fromhex((written["bytes"] or "").replace("=", "")).decode(errors="replace")
