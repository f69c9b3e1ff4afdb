"""Character references such as `&amp;`, decoded so that each character can be traced to its source."""

import re
from html import unescape

from ..._patterns import lazily_compiled
from ..._positions import Splice

_LONGEST_MEANING = 2  # code points that one entity stands for
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,31});")
# A `schemaLocation` names a namespace first, and then the file that describes it.
_NAMESPACE = r"""(?:xmlns(?::[\w.-]{1,99})?|[nN]amespace|schemaLocation)[ \t]*=[ \t]*["'][^\s"'<>]*"""
_XML_SYNTAX = lazily_compiled(f"{_ENTITY.pattern}|{_NAMESPACE}")


def add_decoded(shown: Splice, source: str, start: int, end: int) -> None:
    shown.add_rewritten(source, start, end, _ENTITY, _meaning)


def decoded(source: str, start: int, end: int) -> Splice:
    shown = Splice()
    add_decoded(shown, source, start, end)
    return shown


def without_xml_syntax(text: str) -> Splice:
    """XML of no known kind, for the scanner. Namespaces look like URLs but are only names, and are left out."""
    return Splice.rewriting(text, _XML_SYNTAX, lambda found: _meaning(found) if found[0].startswith("&") else " ")


def _meaning(entity: re.Match[str]) -> str:
    meaning = unescape(entity[0])
    return meaning if len(meaning) <= _LONGEST_MEANING else entity[0]  # `&copying;` only begins like `&copy`
