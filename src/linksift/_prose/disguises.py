"""Undoes the spellings that hide a link from the scanner: JSON's escapes, colour codes and defanging."""

import re
from functools import cache

from .._patterns import lazily_compiled
from .._positions import Splice

_JSON = r"(?P<json> \\/ | (?-i: \\u ) (?: d[89ab][0-9a-f]{2} \\u d[c-f][0-9a-f]{2} | [0-9a-f]{4} ) )"
# ECMA-48's "select graphic rendition", and the "erase in line" that grep puts after it; also as JSON writes them.
_COLOUR = r"(?P<colour> (?: (?: \x1b | \\u001b ) \[ [\d;:]{0,40} (?-i:[mK]) )++ )"
_RESET = lazily_compiled(r"\x1b\[(?:0*|39)m(?!\x1b\[K)")
_COLOURED_LINK = lazily_compiled(r"\x1b\[[\d;:]*m(?:https?://|www\.)\S+")
_DEFANGED = r"""
    (?P<http> h (?: xx | \*\* | xt | tx ) p (?= s? [\[(]? : ) )
  | (?P<ftp> fxp (?= [\[(]? : ) )
  | (?P<dot> \ ? [\[({] \ ? (?: \. | dot ) \ ? [\])}] (?: \ (?= (?-i:[a-z0-9]) ) )? | \\\. )
  | (?P<at> \ ? [\[({] (?: @ | at ) [\])}] \ ? )
  | [\[({] (?P<bracketed> :// | : | // | / ) [\])}]
"""
_MEANINGS = {"http": "http", "ftp": "ftp", "dot": ".", "at": "@"}


def has_escapes(text: str) -> bool:
    return "\x1b" in text or ("\\" in text and ("\\/" in text or "\\u" in text))


def undisguised(text: str, *, refang: bool) -> Splice:
    return Splice.rewriting(text, _pattern(refang), _meaning)


def is_defanged(written: str) -> bool:
    return any(match.lastgroup not in ("json", "colour") for match in _pattern(refang=True).finditer(written))


@cache
def _pattern(refang: bool) -> re.Pattern[str]:
    escapes = f"{_COLOUR} | {_JSON}"
    return re.compile(f"{escapes} | {_DEFANGED}" if refang else escapes, re.VERBOSE | re.IGNORECASE)


def _meaning(match: re.Match[str]) -> str:
    if match.lastgroup == "colour":
        return " " if _ends_coloured_link(match) else ""
    if match.lastgroup == "json":
        return "/" if match[0] == "\\/" else bytes.fromhex(match[0].replace("\\u", "")).decode("utf-16-be", "replace")
    return match["bracketed"] or _MEANINGS[match.lastgroup or ""]


def _ends_coloured_link(code: re.Match[str]) -> bool:
    """Where one colour covers a link from its start, a word after it is not its rest; but `:5173` would be."""
    text = code.string
    if not _RESET.match(code[0]) or not text[code.end() : code.end() + 1].isalnum() or text[code.start() - 1] == ":":
        return False
    return _COLOURED_LINK.fullmatch(text, max(text.rfind("\x1b", 0, code.start()), 0), code.start()) is not None
