"""Mathematics between `$$` and `$$`, in which brackets are no links. A single `$` is too often money."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from .inlines import add_delimited
from .lines import push_code, start_of


def math(md: MarkdownIt) -> None:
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


def _inline(state: StateInline, silent: bool) -> bool:
    return add_delimited(state, "math_inline", "$$", "$$", silent)
