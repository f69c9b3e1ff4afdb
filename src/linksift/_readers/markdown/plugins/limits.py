"""Bounds the parser's depth and work. Past its own `maxNesting` it would drop the rest without a word."""

from collections.abc import MutableMapping
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from ...._errors import LimitError
from .blocks import ends_block, paragraph, start_of

# A level costs up to four Python frames. A list and its item are two levels.
_MAX_BLOCK_LEVEL = 100
_MAX_BRACKETS = 50
_LOOKS_PER_LINE, _SPARE_LOOKS = 10, 200_000

_DEEP_BLOCKS = f"lists and quotes nest more than {_MAX_BLOCK_LEVEL // 2} deep; the deeper ones were read as plain text"
_DEEP_BRACKETS = f"more than {_MAX_BRACKETS} brackets are open at once; a link among them may be missed"


def limits(md: MarkdownIt) -> None:
    md.options["maxNesting"] = 2 * _MAX_BLOCK_LEVEL  # so that the rules below come first
    md.block.ruler.before("table", "limits", _block_limits, {"alt": ["blockquote"]})
    md.inline.ruler.before("link", "limits", _bracket_limit)


def passed(env: MutableMapping[str, Any]) -> dict[str, int]:
    """A message for each limit that was passed, with the offset at which that first happened."""
    offsets: dict[str, int] = env.setdefault("limits_passed", {})
    return offsets


def _block_limits(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if silent:
        _count_look(state)
        return False
    if state.level < _MAX_BLOCK_LEVEL or not ends_block(state, line, "paragraph"):
        return False
    passed(state.env).setdefault(_DEEP_BLOCKS, start_of(state, line))
    return paragraph(state, line, end, silent)  # so that its links are still found


def _count_look(state: StateBlock) -> None:
    """A quote looks at every later line without a `>`, which might go on with it. Many quotes make that quadratic."""
    looks = state.env["looks"] = state.env.get("looks", 0) + 1
    if looks > _LOOKS_PER_LINE * len(state.bMarks) + _SPARE_LOOKS:
        raise LimitError("its block quotes would take quadratic time to parse; put blank lines between them")


def _bracket_limit(state: StateInline, silent: bool) -> bool:
    """The library looks for a label's end one level deeper for each open bracket. This ends the search."""
    if not silent or state.level <= _MAX_BRACKETS:
        return False
    passed(state.env).setdefault(_DEEP_BRACKETS, state.env["inline_start"])
    state.pos = state.posMax
    return True
