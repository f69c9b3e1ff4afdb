"""Spells XHTML so that an HTML parser understands it. No offset moves."""

import re

from .syntax import COMMENT

_DECLARATION = re.compile(
    r"""xmlns:([\w.-]{1,99}+)\s*+=\s*+["']http://www\.w3\.org/(?:1999/xhtml|1999/xlink|2000/svg|1998/Math/MathML)["']"""
)
_TOKEN = re.compile(
    rf"""{COMMENT} | < (?P<code> script | style ) (?: \s [^<>]*+ )? (?<!/) > .*? (?: </ (?P=code) | \Z )
       | <!\[CDATA\[ (?P<data> .*? ) (?P<end> \]\]> | \Z )
       | (?P<tag> </? (?= [^<>:]*+ : ) [^<>]*+ )""",
    re.VERBOSE | re.DOTALL,
)
_PREFIXED = re.compile(
    r""" "[^"]*+" | '[^']*+' | (?<=[</\s]) (?P<prefix> [\w.-]++ ) : (?P<name> [\w-]++ )""", re.VERBOSE
)


def prefixes_in(xml: str) -> frozenset[str]:
    """Those that it declares for what a browser shows. The HTML parser knows `xlink:` itself."""
    return frozenset(_DECLARATION.findall(xml)) - {"xlink"}


def as_html(xhtml: str, prefixes: frozenset[str]) -> str:
    """`<svg:a>` becomes `<a    >`, and a CDATA section becomes text."""

    def unprefixed(found: re.Match[str]) -> str:
        return found["name"].ljust(len(found[0])) if found["prefix"] in prefixes else found[0]

    def respelled(token: re.Match[str]) -> str:
        if token["end"]:
            return " " * len("<![CDATA[") + token["data"].replace("<", " ") + " " * len("]]>")
        return _PREFIXED.sub(unprefixed, token[0]) if token["tag"] else token[0]

    return _TOKEN.sub(respelled, xhtml) if prefixes or "<![CDATA[" in xhtml else xhtml
