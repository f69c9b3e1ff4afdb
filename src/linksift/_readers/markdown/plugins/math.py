"""Mathematics, in which brackets are no links."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from .blocks import push_code, start_of
from .inlines import add_delimited, add_match

# Pandoc's rule, which leaves money alone: no space inside either `$`, and no digit after the second.
# Nor a letter, which makes it the start of a name such as `$HOME`.
_SINGLE_DOLLARS = re.compile(r"\$(?![\s$])(?:[^$\\`]|\\.){1,1000}+(?<!\s)\$(?![0-9A-Za-z])", re.DOTALL)
_IN_A_LABEL = re.compile(r"\${1,2}+[^\[\]$]{0,200}+\][(\[]")  # `[app.$on](a.md)`: the label ends before a formula could
_ENVIRONMENT = re.compile(r"\\begin\{(?P<name>[a-z]+\*?)\}(?s:.{0,2000}?)\\end\{(?P=name)\}")


def inline_math(md: MarkdownIt) -> None:
    """`$f[x](y)$` and `\\begin{align}`."""
    md.inline.ruler.push("dollars", _single_dollars)
    md.inline.ruler.before("escape", "tex", lambda state, silent: add_match(state, "math_inline", _ENVIRONMENT, silent))


def math(md: MarkdownIt) -> None:
    """From `$$` to `$$`."""
    md.block.ruler.before("paragraph", "math", _block)
    md.inline.ruler.push("math", _inline)


def _block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A blank line gives up, so that one stray `$$` cannot swallow a document."""
    start = start_of(state, line)
    if not state.src.startswith("$$", start) or state.src.find("$$", start + 2, state.eMarks[line]) >= 0:
        return False
    for last in range(line + 1, end):
        text = state.src[start_of(state, last) : state.eMarks[last]]
        if text.rstrip(" \t").endswith("$$"):
            push_code(state, start, state.eMarks[last])
            state.line = last + 1
            return True
        if not text or "$$" in text:
            break
    return False


def _single_dollars(state: StateInline, silent: bool) -> bool:
    return not _IN_A_LABEL.match(state.src, state.pos) and add_match(state, "math_inline", _SINGLE_DOLLARS, silent)


def _inline(state: StateInline, silent: bool) -> bool:
    return not _IN_A_LABEL.match(state.src, state.pos) and add_delimited(state, "math_inline", "$$", "$$", silent)
