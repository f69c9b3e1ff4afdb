"""Patterns that pass over ordinary markup in one step, so that the guard looks at few tags one by one.

Each ends a tag exactly where the tokenizer does, or does not match.
"""

import re
from collections.abc import Iterable

from ..._patterns import lazily_compiled
from .stack import FORMATTING
from .syntax import ATTRIBUTE, COMMENT, RAW_TEXT, SCRIPT_TEXT, SPACE

# Within these, whether `<style>` and its like begin raw text depends on details that the guard does not follow.
DOUBTFUL = ("svg", "math", "frameset", "template")

_FLAGS = re.VERBOSE | re.IGNORECASE | re.ASCII
_NAME_END = rf"(?= [{SPACE}/>] )"
_END_TAG = r"""/ [^>"']{0,99}+ >"""
_USUAL_ATTRIBUTE = r"""(?-i: [ ] [a-z-]{1,40}+ = "[^"]{0,500}+" )"""  # quicker to match than any other
_SHORT_ATTRIBUTE = rf"""[{SPACE}/]++ [\w:-]{{1,40}}+
    (?: = (?: "[^"]{{0,500}}+" | '[^']{{0,500}}+' | (?!["']) [^{SPACE}>]{{1,500}}+ (?= [{SPACE}>] ) ) )?+"""
# What follows a tag's name.
_SHORT_REST = rf"(?: > | (?: {_USUAL_ATTRIBUTE} | {_SHORT_ATTRIBUTE} ){{0,12}}+ [{SPACE}/]*+ > )"
_UNCROWDED_REST = rf"(?: > | (?: {_USUAL_ATTRIBUTE} | {ATTRIBUTE} ){{0,32}}+ [{SPACE}/]*+ > )"
_SMALL_ANCHOR = f"a {_SHORT_REST}"
_NOTABLE_NAME = "|".join([*sorted(FORMATTING), *RAW_TEXT, *DOUBTFUL, "html", "body"])
_PLAIN_TAG = rf"""
    (?: (?-i: [dlp] | sp | ul | t[dr] )   # how most names begin, and none of the notable ones
      | (?! (?: {_NOTABLE_NAME} ) {_NAME_END} ) [a-z] ) [^{SPACE}/>]*+ {_UNCROWDED_REST}"""


def _holding_only_text(names: Iterable[str]) -> str:
    return "|".join(rf"{name} {_SHORT_REST} [^<]*+ </{name}>" for name in names)


# All that is surely cheap where no SVG or MathML is open.
CHEAP = lazily_compiled(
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
PLAIN_FOREIGN = {
    "svg": lazily_compiled(_plain_foreign("svg", "title|desc|foreignobject"), _FLAGS),
    "math": lazily_compiled(_plain_foreign("math", "mi|mo|mn|ms|mtext|annotation-xml"), _FLAGS),
}

# A cell ends all that began in it, so a row whose cells have only a few inline tags costs little and leaves nothing.
_INLINE = "a|span|br?|img|i|em|strong|code|small|su[bp]|font|time|div"
_IN_CELL = rf"[^<]*+ (?: </? (?: {_INLINE} ) {_SHORT_REST} [^<]*+ ){{0,16}}+"
_CELL = rf"<t[dh] {_SHORT_REST} {_IN_CELL} (?: </t[dh]> [{SPACE}]*+ )?+"
PLAIN_ROWS = lazily_compiled(
    rf"(?: [{SPACE}]*+ (?: {_CELL} )*+ (?: </tr> [{SPACE}]*+ )?+ <tr {_SHORT_REST} )*+", _FLAGS
)
