"""The URLs in CSS: `url()`, `@import` and `image-set()`, by the tokenizer of CSS Syntax Level 3."""

import re
from collections.abc import Iterator

from ..._model import Candidate
from ..._positions import Locate

_STRING = r""" " (?: [^"\\\n]++ | \\(?s:.) )*+ "? | ' (?: [^'\\\n]++ | \\(?s:.) )*+ '? """
_UNQUOTED = r"""(?: [^\s"'()\\]++ | \\ [0-9a-f]{1,6} \s? | \\. )*+"""
_TOKEN = re.compile(
    rf"""  /\* (?: [^*]++ | \*(?!/) )*+ (?: \*/ )?
         | (?<! [\w-] ) url\( \s*+ (?: (?P<quoted> {_STRING} ) \s*+ \)?
                                     | (?P<bare> {_UNQUOTED} ) \s*+ (?: \) | \Z ) )
         | (?P<string> {_STRING} )
         | (?P<rule> @ (?: import | namespace | font-face ) )
         | (?P<opening> (?: image-set )? \( )
         | (?P<closing> [);}}] )""",
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\(?:([0-9A-Fa-f]{1,6})\s?|\n|(.))")


def loaded_by_styles(css: str, start: int, end: int, locate: Locate) -> Iterator[Candidate]:
    rule, functions = "", []
    for token in _TOKEN.finditer(css, start, end):
        group = token.lastgroup
        if group == "rule":
            rule = token[0].lower()
        elif group == "opening":
            functions.append(token[0].lower())
        elif token[0] == ")":
            del functions[-1:]
        elif group == "closing":
            is_within_font_face = rule == "@font-face" and token[0] == ";"
            rule, functions = (rule if is_within_font_face else ""), []
        elif group and rule != "@namespace":
            is_url = group != "string" or (functions[-1] == "image-set(" if functions else rule == "@import")
            first, last = _span_of_value(token, group)
            reference = _ESCAPE.sub(_unescaped, css[first:last]).strip()
            if is_url and reference and not reference.startswith("#"):  # `url(#shadow)` names a filter of the page
                kind = "resource" if rule else "image"
                yield Candidate(css[first:last], reference, locate(first, last), kind, escapes=("css",))


def _span_of_value(token: re.Match[str], group: str) -> tuple[int, int]:
    """Without the quotes, of which the second may be missing."""
    start, written = token.start(group), token[group]
    return token.span(group) if group == "bare" else (start + 1, start + 1 + len(written[1:].removesuffix(written[0])))


def _unescaped(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[2] or ""
    code = int(escape[1], 16)
    return chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
