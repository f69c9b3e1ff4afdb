"""A shortcut: takes a run of one-line blocks in one go: paragraphs, headings and items at the top level.

They are most of a real page, and trying every rule on each is slow. An item is
given as a paragraph, since no link depends on being in a list.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from .blocks import WORDS, push_inline

_WORDS = rf"(?= {WORDS.pattern} )"
_BLANK_LINE = r"(?: [ \t]*+ \n )"
_ONE_LINE_BLOCK = re.compile(
    rf"""  (?! import | export ) {_WORDS} (?P<paragraph> .*+ ) \n {_BLANK_LINE}++     # not MDX's program
         | [-*+] [ ] {_WORDS} (?P<item> .*+ ) \n
           (?: (?= [-*+] [ ] {_WORDS} ) | {_BLANK_LINE}++ (?= \S ) )                   # nothing more belongs to it
         | \#{{1,6}} [ ] (?P<heading> [^\s\#] .*+ ) (?<! [\s\#] ) \n {_BLANK_LINE}++""",
    re.VERBOSE,
)


def runs(md: MarkdownIt) -> None:
    md.block.ruler.before("words", "run", _run)


def _run(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.level or state.blkIndent:
        return False
    source, start = state.src, state.bMarks[line]
    position = start
    while block := _ONE_LINE_BLOCK.match(source, position):
        kind = block.lastgroup or ""
        if kind == "heading":
            state.push("heading_open", f"h{block.start(kind) - len(' ') - position}", 0)
        push_inline(state, block.start(kind), block[kind])
        position = block.end()
    state.line = line + source.count("\n", start, position)
    return position > start
