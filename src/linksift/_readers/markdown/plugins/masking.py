"""Hides characters from the parser without moving an offset, and brings them back afterwards.

A template's tag is replaced before Markdown is parsed, so its spaces and quotes must not end a
destination. Each becomes one of Unicode's noncharacters, which are reserved for such internal use.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore


_HIDDEN = " \t\n\"'()<>[]|`\\*_$=&"
_STAND_INS = "".join(chr(0xFDD0 + index) for index in range(len(_HIDDEN)))
_MASK, _UNMASK = str.maketrans(_HIDDEN, _STAND_INS), str.maketrans(_STAND_INS, _HIDDEN)
_STAND_IN = re.compile(f"[{_STAND_INS[0]}-{_STAND_INS[-1]}]")  # searching is ten times as quick as translating
_NOT_LINE_END = re.compile(r"[^\n]")


def masked(text: str) -> str:
    return text.translate(_MASK)


def unmasked(text: str) -> str:
    return text if text.isascii() or not _STAND_IN.search(text) else text.translate(_UNMASK)


def blanked(text: str) -> str:
    """For what a generator takes out of the page."""
    return _NOT_LINE_END.sub(" ", text)


def before_parsing(md: MarkdownIt, name: str, rewrite: Callable[[str], str]) -> None:
    """`rewrite` must keep the text's length."""

    def rule(state: StateCore) -> None:
        state.src = rewrite(state.src)

    md.core.ruler.before("block", name, rule)
