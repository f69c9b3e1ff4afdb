"""MDX: indentation is not code, what stands between tags is Markdown, and imports are a program."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from .blocks import html_block, paragraph
from .inlines import add_delimited
from .lines import INTERRUPTS, push_code, start_of

_ESM = re.compile(r"(?:import|export)[ {*]")


def mdx(md: MarkdownIt) -> None:
    md.disable("code")
    md.block.ruler.at("html_block", _html_comment, INTERRUPTS)
    md.block.ruler.before("words", "esm", _esm)
    md.inline.ruler.push("mdx_comment", _comment)


def _html_comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return state.src.startswith("<!--", start_of(state, line)) and html_block(state, line, end, silent)


def _esm(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """It reaches as far as a paragraph would."""
    start, count = start_of(state, line), len(state.tokens)
    if state.level or not _ESM.match(state.src, start):
        return False
    paragraph(state, line, end, silent)
    del state.tokens[count:]
    push_code(state, start, state.eMarks[state.line - 1])
    return True


def _comment(state: StateInline, silent: bool) -> bool:
    return add_delimited(state, "mdx_comment", "{/*", "*/}", silent)
