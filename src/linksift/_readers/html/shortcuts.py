"""A shortcut of the guard: an upper bound on a page's cost, which needs no model of the parser.

Its patterns pass over ordinary markup in one step. Each ends a tag just where the parser does, or does not match.
"""

import re
from collections.abc import Iterable

from ..._patterns import lazily_compiled
from .stack import FORMATTING, MAX_EQUAL_COPIES, UNFOLLOWED, bytes_of, is_crowded
from .syntax import ATTRIBUTE, COMMENT, RAW_TEXT, SCRIPT_TEXT, SPACE, TOKEN, end_of_raw_text, folded

_ORDINARY_ANCHOR = 1000  # bytes that one copy of it takes
_FLAGS = re.VERBOSE | re.IGNORECASE | re.ASCII
_NAME_END = rf"(?= [{SPACE}/>] )"
_END_TAG = r"""/ [^>"']{0,99}+ >"""
_SHORT_ATTRIBUTE = rf"""[{SPACE}/]++ [\w:-]{{1,40}}+
    (?: = (?: "[^"]{{0,500}}+" | '[^']{{0,500}}+' | (?!["']) [^{SPACE}>]{{1,500}}+ (?= [{SPACE}>] ) ) )?+"""
# What follows a tag's name.
_SHORT_REST = rf"(?: > | (?: {_SHORT_ATTRIBUTE} ){{0,12}}+ [{SPACE}/]*+ > )"
_UNCROWDED_REST = rf"(?: > | (?: {ATTRIBUTE} ){{0,32}}+ [{SPACE}/]*+ > )"
_SMALL_ANCHOR = f"a {_SHORT_REST}"
_NOTABLE_NAME = "|".join([*sorted(FORMATTING), *RAW_TEXT, *UNFOLLOWED, "html", "body"])
_PLAIN_TAG = rf"""
    (?: (?-i: [dlp] | sp | ul | t[dr] )   # how most names begin, and none of the notable ones
      | (?! (?: {_NOTABLE_NAME} ) {_NAME_END} ) [a-z] ) [^{SPACE}/>]*+ {_UNCROWDED_REST}"""


def _holding_only_text(names: Iterable[str]) -> str:
    return "|".join(rf"{name} {_SHORT_REST} [^<]*+ </{name}>" for name in names)


# All that is surely cheap where no SVG or MathML is open.
_CHEAP = lazily_compiled(
    rf"""[^<]*+ (?: (?: < (?: {_END_TAG} | {_SMALL_ANCHOR} | {_PLAIN_TAG}
                            | script {_NAME_END} {_UNCROWDED_REST} {SCRIPT_TEXT}
                            | {_holding_only_text(("i", "b", "em", "strong"))} | (?! [a-z!?/] ) )
                      | {COMMENT} ) [^<]*+ )*+""",
    _FLAGS,
)


def _plain_foreign(root: str, holders_of_html: str) -> str:
    leaves = _holding_only_text([*holders_of_html.split("|"), "style"])
    other = rf"(?! /{root} | (?: {holders_of_html} ) {_NAME_END} ) (?: {_END_TAG} | {_PLAIN_TAG} | {_SMALL_ANCHOR} )"
    return rf"[^<]*+ (?: (?: < (?: {other} | {leaves} ) | {COMMENT} ) [^<]*+ )*+ </{root} [{SPACE}]*+ >"


# The rest of a picture or a formula that holds no HTML, and so is surely closed by its end tag.
_PLAIN_FOREIGN = {
    "svg": lazily_compiled(_plain_foreign("svg", "title|desc|foreignobject"), _FLAGS),
    "math": lazily_compiled(_plain_foreign("math", "mi|mo|mn|ms|mtext|annotation-xml"), _FLAGS),
}


def is_surely_cheap(source: str, max_depth: int) -> bool:
    """Whether the page is within the limits even if every unclosed formatting tag is copied at every tag."""
    tags = source.count("<")
    if tags > 2 * max_depth or tags - source.count("</") > max_depth:
        return False  # it may nest too deeply
    unclosed, roots, anchor = set(), set(), _ORDINARY_ANCHOR
    position = 0
    while (cheap := _CHEAP.match(source, position)) and (token := TOKEN.match(source, cheap.end())):
        tag, position, name = token[0], token.end(), folded(token["name"] or "")
        if name and is_crowded(tag, max_depth):
            return False
        if token["closing"]:
            continue
        if name in RAW_TEXT:
            position = end_of_raw_text(source, position, name)
        elif name in _PLAIN_FOREIGN and (rest := _PLAIN_FOREIGN[name].match(source, position)):
            position = rest.end()
        elif name in FORMATTING and not source.startswith(f"</{name}>", source.find("<", position)):
            if name == "a":  # only the latest anchor is ever copied
                anchor = max(anchor, bytes_of(tag))
            else:
                unclosed.add(tag)
        elif name in ("html", "body"):
            roots.add(tag)
        elif name in UNFOLLOWED:
            return False
    copied_at_each_tag = anchor + MAX_EQUAL_COPIES * sum(map(bytes_of, unclosed))
    return copied_at_each_tag * tags <= max_depth**2 and not is_crowded(" ".join(roots), max_depth)
