"""A shortcut of the guard: an upper bound on a page's cost, which needs no model of the parser.

Its patterns pass over ordinary markup in one step. Each ends a tag just where the parser does, or does not match.
"""

import re
from collections.abc import Iterable

from ..._patterns import lazily_compiled
from .parsing import LINK_TAG, MARKER
from .stack import FORMATTING, MAX_EQUAL_COPIES, UNFOLLOWED, bytes_of, is_crowded
from .syntax import ATTRIBUTE, COMMENT, RAW_TEXT, SCRIPT_TEXT, SPACE, TOKEN, end_of_raw_text, folded

_ORDINARY_ANCHOR = 1000  # bytes that one copy of it takes
_FLAGS = re.VERBOSE | re.IGNORECASE | re.ASCII
_NAME_END = rf"(?= [{SPACE}/>] )"
_END_TAG = r"""/ [^>"']{0,99}+ >"""
# Its value holds no `<`, so that no mark can make it longer.
_SHORT_ATTRIBUTE = rf"""[{SPACE}/]++ [\w:-]{{1,40}}+
    (?: = (?: "[^"<]{{0,500}}+" | '[^'<]{{0,500}}+' | (?!["']) [^{SPACE}<>]{{1,500}}+ (?= [{SPACE}>] ) ) )?+"""
# What follows a tag's name.
_SHORT_REST = rf"(?: > | (?: {_SHORT_ATTRIBUTE} ){{0,12}}+ [{SPACE}/]*+ > )"
_UNCROWDED_REST = rf"(?: > | (?: {ATTRIBUTE} ){{0,32}}+ [{SPACE}/]*+ > )"
_SMALL_ANCHOR = rf"a (?: /{MARKER}=\d++ )?+ {_SHORT_REST}"  # with its mark or without, for `skimming`
_BREAKOUTS = "div|p|span|ul|li|h[1-6]"  # some of the tags that close an SVG left open (HTML Standard, 13.2.6.5)
_NOTABLE_NAME = "|".join([*sorted(FORMATTING), *RAW_TEXT, *UNFOLLOWED, "html", "body"])
_PLAIN_TAG = rf"""
    (?: (?-i: [dlp] | sp | ul | t[dr] )   # how most names begin, and none of the notable ones
      | (?! (?: {_NOTABLE_NAME} ) {_NAME_END} ) [a-z] ) [^{SPACE}/>]*+ {_UNCROWDED_REST}"""
# Most tags are written so, and this takes them in fewer steps. It matches none that the patterns above do not.
_TIDY_TAG = r"""(?-i: < (?: / [a-z]{1,9}+ >
    | a (?: [ ] [a-z-]{1,40}+ =" [^"<]{0,500}+ " ){1,12}+ >
    | (?: div | li | span | p | ul | td | tr | img | meta | link | h[1-6] )
      (?: > | (?: [ ] [a-z-]++ =" [^"]*+ " ){1,32}+ [ /]*+ > ) ) )"""


def _holding_only_text(names: Iterable[str]) -> str:
    return "|".join(rf"{name} {_SHORT_REST} [^<]*+ </{name}>" for name in names)


# All that is surely cheap where no SVG or MathML is open.
_CHEAP = lazily_compiled(
    rf"""[^<]*+ (?: {_TIDY_TAG} [^<]*+
                  | (?: < (?: {_END_TAG} | {_SMALL_ANCHOR} | {_PLAIN_TAG}
                            | script {_NAME_END} {_UNCROWDED_REST} {SCRIPT_TEXT}
                            | {_holding_only_text(("i", "b", "em", "strong"))} | (?! [a-z!?/] ) )
                      | {COMMENT} ) [^<]*+ )*+""",
    _FLAGS,
)


def _plain_foreign(root: str, holders_of_html: str) -> str:
    leaves = _holding_only_text([*holders_of_html.split("|"), "style"])
    other = rf"""(?! /{root} | (?: {holders_of_html} | {_BREAKOUTS} ) {_NAME_END} )
                 (?: {_END_TAG} | {_PLAIN_TAG} | {_SMALL_ANCHOR} )"""
    end = rf"</{root} [{SPACE}]*+ > | (?= < (?: {_BREAKOUTS} ) {_NAME_END} )"
    return rf"[^<]*+ (?: (?: < (?: {other} | {leaves} ) | {COMMENT} ) [^<]*+ )*+ (?: {end} )"


# The rest of a picture or a formula that holds no HTML, and so is surely closed by its end tag or a breakout.
_PLAIN_FOREIGN = {
    "svg": lazily_compiled(_plain_foreign("svg", "title|desc|foreignobject"), _FLAGS),
    "math": lazily_compiled(_plain_foreign("math", "mi|mo|mn|ms|mtext|annotation-xml"), _FLAGS),
}


def end_of_plain_foreign(source: str, position: int, name: str) -> int | None:
    """Of the `<svg>` or `<math>` whose start tag ends at `position`."""
    rest = _PLAIN_FOREIGN[name].match(source, position) if name in _PLAIN_FOREIGN else None
    return rest.end() if rest else None


def is_surely_cheap(source: str, max_depth: int) -> bool:
    """Whether the page is within the limits even if every unclosed formatting tag is copied at every tag."""
    tags = source.count("<")
    if tags > max_depth and (tags > 2 * max_depth or tags - source.count("</") > max_depth):
        return False  # it may nest too deeply
    unclosed, roots, anchor = set(), set(), _ORDINARY_ANCHOR
    position = templates = 0
    while token := _next_token(source, position, is_in_template=templates > 0):
        tag, position, name = token[0], token.end(), folded(token["name"] or "")
        if name and (is_crowded(tag, max_depth) or LINK_TAG.search(tag, 1)):
            return False  # marks within a tag would add to its cost, and `skimming` asks before they are made
        if name == "template":
            templates = max(templates - 1, 0) if token["closing"] else templates + 1
        elif token["closing"]:
            continue
        elif name in RAW_TEXT and templates:
            return False  # after `<template><col>`, a `<style>` holds tags
        elif name in RAW_TEXT:
            position = end_of_raw_text(source, position, name)
        elif end := end_of_plain_foreign(source, position, name):
            position = end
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


def _next_token(source: str, position: int, *, is_in_template: bool) -> re.Match[str] | None:
    """In a template none is passed over, since its end tag and its scripts matter."""
    cheap = None if is_in_template else _CHEAP.match(source, position)
    return TOKEN.search(source, cheap.end() if cheap else position)
