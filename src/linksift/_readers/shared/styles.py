"""The URLs in CSS: `url()`, `@import` and `image-set()`, by the tokenizer of CSS Syntax Level 3."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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


class Loaded(NamedTuple):
    reference: str
    span: tuple[int, int] | None
    kind: str
    escapes: tuple[str, ...]


def loaded_by_styles(css: str, start: int = 0, end: int | None = None) -> Iterator[Loaded]:
    rule, functions = "", []
    for token in _TOKEN.finditer(css, start, len(css) if end is None else end):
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
            if is_url and (found := _value_of(token, group, "resource" if rule else "image")):
                yield found


def _value_of(token: re.Match[str], group: str, kind: str) -> Loaded | None:
    start, end = token.span(group)
    if group != "bare":
        quote, rest = token[group][0], token[group][1:]
        start, end = start + 1, start + 1 + len(rest.removesuffix(quote))
    reference = _ESCAPE.sub(_unescaped, token.string[start:end]).strip()
    # `url(#shadow)` names a filter of the page itself.
    return Loaded(reference, (start, end), kind, ("css",)) if reference and not reference.startswith("#") else None


def _unescaped(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[2] or ""
    code = int(escape[1], 16)
    return chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
