"""Undoes the spellings that hide a link from the scanner: JSON's escapes and threat reports' defanging."""

import re
from functools import cache

from .._positions import Splice

_JSON = r"(?P<json> \\/ | (?-i: \\u ) (?: d[89ab][0-9a-f]{2} \\u d[c-f][0-9a-f]{2} | [0-9a-f]{4} ) )"
_DEFANGED = r"""
    (?P<http> h (?: xx | \*\* | xt | tx ) p (?= s? [\[(]? : ) )
  | (?P<ftp> fxp (?= [\[(]? : ) )
  | (?P<dot> \ ? [\[({] \ ? (?: \. | dot ) \ ? [\])}] (?: \ (?= (?-i:[a-z0-9]) ) )? | \\\. )
  | (?P<at> \ ? [\[({] (?: @ | at ) [\])}] \ ? )
  | [\[({] (?P<bracketed> :// | : | // | / ) [\])}]
"""
_MEANINGS = {"http": "http", "ftp": "ftp", "dot": ".", "at": "@"}


def has_json_escapes(text: str) -> bool:
    return "\\" in text and ("\\/" in text or "\\u" in text)


def undisguised(text: str, *, refang: bool) -> Splice:
    return Splice.rewriting(text, _pattern(refang), _meaning)


def is_defanged(written: str) -> bool:
    return any(match.lastgroup != "json" for match in _pattern(refang=True).finditer(written))


@cache
def _pattern(refang: bool) -> re.Pattern[str]:
    return re.compile(f"{_JSON} | {_DEFANGED}" if refang else _JSON, re.VERBOSE | re.IGNORECASE)


def _meaning(match: re.Match[str]) -> str:
    if match.lastgroup == "json":
        return "/" if match[0] == "\\/" else bytes.fromhex(match[0].replace("\\u", "")).decode("utf-16-be", "replace")
    return match["bracketed"] or _MEANINGS[match.lastgroup or ""]
