"""The blocks of MkDocs whose content is indented. CommonMark would take that content for code.

mdit-py-plugins has rules for two of them, but ends and indents them otherwise than MkDocs does.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from .blocks import INTERRUPTS, paragraph, push_inline, start_of

_INDENT = 4
_ADMONITION = r"""(?: !!! | \?\?\?\+? ) [ ]? (?= [\w"] )"""
_TAB = r"""=== [+!]{0,2} [ ]+ (?= " )"""
_BLOCK_MARKER = re.compile(f"{_ADMONITION} | {_TAB}", re.VERBOSE)
_DESCRIPTION_MARKER = re.compile(r":[ \t]++")
_HOLDER_LINE = re.compile(
    r"""< (?: \w+ \s (?: [^<>\n]* \s )? markdown\b [^<>\n]*     # <div class="grid" markdown>
            | / \w+                                            # </div>
            | summary> .* </summary
        ) > [ \t]* $""",
    re.VERBOSE | re.MULTILINE,
)
_HOLDS_NO_BLOCKS = re.compile(r"""<(?:address|d[dt]|h[1-6]|legend|li|p|summary|t[dh])\s|.*\smarkdown=["']?span""")


def admonitions(md: MarkdownIt) -> None:
    """`!!! note`, `??? tip` and `=== "Tab"`."""
    md.block.ruler.before("paragraph", "admonition", _admonition, INTERRUPTS)


def definition_lists(md: MarkdownIt) -> None:
    """The `:   text` below a term."""
    md.block.ruler.before("paragraph", "description", _description, INTERRUPTS)


def markdown_in_html(md: MarkdownIt) -> None:
    """Inside `<div markdown>` stands Markdown, even without a blank line."""
    md.block.ruler.before("html_block", "markdown_in_html", _holder_line, INTERRUPTS)


def _admonition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    marker = _BLOCK_MARKER.match(state.src, start_of(state, line))
    if not marker or state.is_code_block(line):
        return False
    if not silent:
        push_inline(state, marker.end(), state.src[marker.end() : state.eMarks[line]])
        _indented(state, line + 1, end, state.sCount[line] + _INDENT)
    return True


def _description(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    marker = _DESCRIPTION_MARKER.match(state.src, start_of(state, line))
    if marker and not silent:
        saved = state.tShift[line], state.sCount[line]
        state.tShift[line], state.sCount[line] = marker.end() - state.bMarks[line], state.blkIndent + _INDENT
        _indented(state, line, end, state.blkIndent + _INDENT)
        state.tShift[line], state.sCount[line] = saved
    return marker is not None


def _indented(state: StateBlock, line: int, end: int, indent: int) -> None:
    outer, state.blkIndent, state.line = state.blkIndent, indent, line
    state.push("container_open", "div", 1)
    state.md.block.tokenize(state, line, end)
    state.push("container_close", "div", -1)
    state.blkIndent = outer


def _holder_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    tag = _HOLDER_LINE.match(state.src, start_of(state, line))
    if tag and not silent:
        token = state.push("html_block", "", 0)
        token.content, token.meta["start"] = tag[0], tag.start()
        state.line = below = line + 1
        # Within a list or an admonition, Python-Markdown takes the tag for the start of a paragraph.
        is_inline = state.blkIndent or _HOLDS_NO_BLOCKS.match(tag[0])
        if is_inline and below < end and not state.isEmpty(below) and state.is_code_block(below):
            paragraph(state, below, end, silent)
    return tag is not None
