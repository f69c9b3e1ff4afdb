"""MyST's blocks: directives, `(targets)=`, `% comments` and definition lists.

A target, and a directive without the Markdown in it, each become a fence whose `info` is all of its text.
mdit-py-plugins has rules for some of them, but they keep no offsets, and leave a directive's content unparsed.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from ...shared.directives import CODE, LISTS
from .blocks import INTERRUPTS, push_code, push_inline, start_of, text_of

_OPENER = re.compile(r"(?P<fence>`{3,}+(?!.*`)|~{3,}+|:{3,}+)[ \t]*+(?:\{(?P<name>[^\s{}]++)\}|(?=eval_rst\b))[ \t]*+")
_TARGET = re.compile(r"\(.+\)=[ \t]*$", re.MULTILINE)
_OPTION = re.compile(r":[\w-]++:(?!\S)")
_DESCRIPTION_MARKER = re.compile(r"[:~][ \t]++")


def myst(md: MarkdownIt) -> None:
    md.block.ruler.before("fence", "directive", _directive, INTERRUPTS)
    md.block.ruler.before("fence", "myst_line", _target_or_comment, INTERRUPTS)
    md.block.ruler.before("paragraph", "description", _description, INTERRUPTS)


def _directive(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    opener = _OPENER.match(state.src, start_of(state, line))
    if not opener or state.is_code_block(line):
        return False
    if silent:
        return True
    last, is_closed = _end_of_content(state, line, end, opener["fence"])
    name = (opener["name"] or "eval-rst").lower()
    holds_markdown = not (CODE.fullmatch(name) or name in LISTS or name == "eval-rst")
    content = _end_of_options(state, line + 1, last) if holds_markdown else last
    _push_fence(state, line, content)
    if holds_markdown:
        push_inline(state, opener.end(), state.src[opener.end() : state.eMarks[line]])  # a title may have links
        outer, state.lineMax = state.lineMax, last
        state.push("container_open", "div", 1)
        state.md.block.tokenize(state, content, last)
        state.push("container_close", "div", -1)
        state.lineMax = outer
    state.line = last + is_closed
    return True


def _end_of_content(state: StateBlock, first: int, end: int, fence: str) -> tuple[int, bool]:
    """The line after it, and whether that closes the fence."""
    for line in range(first + 1, end):
        if state.sCount[line] < state.blkIndent and not state.isEmpty(line):
            return line, False
        is_fence = state.src.startswith(fence, start_of(state, line)) and not state.is_code_block(line)
        if is_fence and not _text_at(state, line).strip(fence[0]):
            return line, True
    return end, False


def _end_of_options(state: StateBlock, first: int, end: int) -> int:
    if first < end and _text_at(state, first) == "---":
        return next((line + 1 for line in range(first + 1, end) if _text_at(state, line) == "---"), first)
    return next((line for line in range(first, end) if not _OPTION.match(state.src, start_of(state, line))), end)


def _target_or_comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = start_of(state, line)
    is_target = _TARGET.match(state.src, start)
    if not (is_target or state.src.startswith("%", start)) or state.is_code_block(line):
        return False
    if not silent:
        state.line = line + 1
        if is_target:
            _push_fence(state, line, line + 1)
        else:
            push_code(state, start, state.eMarks[line])
    return True


def _description(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The `: text` below a term. Unlike that of MkDocs, it goes on at an indent of two."""
    marker = _DESCRIPTION_MARKER.match(state.src, start_of(state, line))
    if not marker or state.is_code_block(line):
        return False
    if not silent:
        saved = state.tShift[line], state.sCount[line], state.blkIndent
        state.tShift[line], state.line = marker.end() - state.bMarks[line], line
        state.blkIndent = state.sCount[line] = state.sCount[line] + len(": ")
        state.push("container_open", "dd", 1)
        state.md.block.tokenize(state, line, end)
        state.push("container_close", "dd", -1)
        state.tShift[line], state.sCount[line], state.blkIndent = saved
    return True


def _push_fence(state: StateBlock, first: int, end: int) -> None:
    token = state.push("fence", "code", 0)
    token.info, token.meta["span"] = text_of(state, first, end), (start_of(state, first), state.eMarks[end - 1])


def _text_at(state: StateBlock, line: int) -> str:
    return state.src[start_of(state, line) : state.eMarks[line]].rstrip()
