"""GitHub's tables. The library says where one begins; the cells are cut here, as it rewrites their `\\|`."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from .blocks import ends_block, may_start_table, push_code, push_inline, start_of

_CELL = re.compile(r"(?:[^|\\]++|\\\|?)*+")


def tables(md: MarkdownIt) -> None:
    md.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    md.enable("table")


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not may_start_table(state, line) or not rules_block.table(state, line, end, True):
        return False
    if silent:
        return True
    parent, state.parentType = state.parentType, "table"
    delimiters = state.src[start_of(state, line + 1) : state.eMarks[line + 1]]
    columns = delimiters.strip("| \t").count("|") + 1
    _row(state, line, columns)
    line += 2
    while line < end and _is_row(state, line):
        _row(state, line, columns)
        line += 1
    state.parentType, state.line = parent, line
    return True


def _is_row(state: StateBlock, line: int) -> bool:
    if state.isEmpty(line) or state.sCount[line] < state.blkIndent or state.is_code_block(line):
        return False
    return state.src.startswith("|", start_of(state, line)) or not ends_block(state, line, "blockquote")


def _row(state: StateBlock, line: int, columns: int) -> None:
    position, end = start_of(state, line), state.eMarks[line]
    if state.src.startswith("|", position):
        position += 1
    while position < end and columns and (cell := _CELL.match(state.src, position, end)):
        push_inline(state, position, cell[0])
        position, columns = cell.end() + 1, columns - 1
    if position < end:
        push_code(state, position, end)  # cells beyond the header's are not shown
