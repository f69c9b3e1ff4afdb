"""YAML or TOML settings at the top of a page, and a byte-order mark before them.

The plug-in of mdit-py-plugins knows no TOML, and takes any text between two rules for front matter.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock


_COMMENT_LINE = r"[ \t]*+ (?: \# .*+ )? \n"
_SETTING = r"""["']? [\w$-] [\w\ .-]*+ ["']? [ \t]*+ (?: :\s | = )"""  # `title: ` or `title =`
_TOML_TABLE = r"\[ [\w.]+ \] \s"
FRONT_MATTER = re.compile(
    rf"""(?P<fence> --- | \+\+\+ ) [ \t]*+ \n
         (?P<settings> (?: {_COMMENT_LINE} )*+ (?= {_SETTING} | {_TOML_TABLE} | (?P=fence) ) (?: .*+ \n )*? )
         (?: (?P=fence) | \.\.\. ) [ \t]*+ $""",
    re.VERBOSE | re.MULTILINE,
)


def front_matter(md: MarkdownIt) -> None:
    md.block.ruler.before("words", "front_matter", _front_matter)


def _front_matter(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if line or state.level:
        return False
    if state.src.startswith("\ufeff"):
        state.tShift[0] = min(state.skipSpaces(1), state.eMarks[0])
        state.sCount[0] = len(state.src[1 : state.tShift[0]].expandtabs(4))
        if state.isEmpty(0):
            state.line = 1
            return True
    match = None if state.sCount[0] else FRONT_MATTER.match(state.src, state.tShift[0])
    if not match:
        return False
    token = state.push("front_matter", "", 0)
    token.markup, token.content, token.meta["start"] = match["fence"], match["settings"], match.start("settings")
    state.line = match[0].count("\n") + 1
    return True
