"""Divides a document into leaves: stretches of inline text, raw HTML and code, and link definitions.

markdown-it-py's rules do the work. They are offered only the lines whose first character suits
them, and their tokens are thrown away, since a leaf needs nothing but its offset and content.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, cast

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from ..._errors import LimitError

MAX_NESTING = 100  # containers; each costs three Python frames, and a list level is two containers

_UNDERLINE = re.compile(r"(?:=++|-++)[ \t]*+$", re.MULTILINE)
_HEADING = re.compile(r"#{1,6}(?:[ \t]++|$)", re.MULTILINE)
_CELL = re.compile(r"(?:[^|\\]++|\\\|?)*+")
_LABEL_AND_COLON = re.compile(r"\[(?:[^\[\]\\]|\\.){1,1999}+\]:", re.DOTALL)
_FOOTNOTE = re.compile(r"\[\^([^\s\]]{1,999}+)\]:[ \t]*+")
_MKDOCS_BLOCK = re.compile(r"""(?:!!!|\?\?\?\+?) ?(?=[\w"])|===[+!]{0,2} +(?=")""")
_MARKDOWN_HOLDER = re.compile(r"<(?:\w+\s(?:[^<>\n]*\s)?markdown\b[^<>\n]*|/\w+|summary>.*</summary)>[ \t]*$", re.M)
_DESCRIPTION = re.compile(r":[ \t]++")
_ESM = re.compile(r"(?:import|export)[ {*]")


@dataclass(slots=True)
class Leaf:
    """`content` is as long as its stretch of the source: the `>` of enclosing quotes became tabs."""

    kind: Literal["inline", "heading", "html", "code", "definition"]
    start: int
    content: str
    footnote: str | None


class Blocks(StateBlock):
    """`source` has LF line ends."""

    def __init__(self, source: str, dialect: str | None, *, wants_code: bool) -> None:
        self.is_mdx, self.is_mkdocs = dialect == "mdx", dialect == "mkdocs"
        super().__init__(source, _parser(self.is_mdx), {}, [])
        self.wants_code = wants_code
        self.leaves: list[Leaf] = []
        self.too_deep_at: int | None = None
        self.footnote: str | None = None
        self.looks_left = 10 * self.lineMax + 200_000
        self._scratch = Token("", "", 0)
        self.md.block.tokenize(self, 0, self.lineMax)

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        self.level += nesting
        return self._scratch

    def first(self, line: int) -> int:
        """The offset of a line's first character, past indentation and container markers."""
        return self.bMarks[line] + self.tShift[line]

    def add(self, kind: Any, start: int, content: str) -> None:
        self.leaves.append(Leaf(kind, start, content, self.footnote))

    def add_lines(self, kind: Any, first_line: int, end_line: int) -> None:
        start = self.first(first_line)
        content = self.src[start : self.eMarks[end_line - 1]]
        if self.level and end_line - first_line > 1 and ">" in content:
            lines = [self.src[start : self.eMarks[first_line]]]
            for line in range(first_line + 1, end_line):
                first = min(self.first(line), self.eMarks[line])
                # Tabs, because a URL parser drops them where an HTML attribute spans lines.
                lines.append("\t" * (first - self.eMarks[line - 1] - 1) + self.src[first : self.eMarks[line]])
            content = "\n".join(lines)
        self.add(kind, start, content)


# state, the line to try, the line to stop before, and whether only to say if the rule would apply
Rule = Callable[[Blocks, int, int, bool], bool]


def _block(state: Blocks, line: int, end: int, silent: bool) -> bool:
    if state.is_code_block(line):
        return _code(state, line, end, silent)
    if _starts_table(state, line, end):
        return _table(state, line, end)
    for rule in _RULES.get(state.src[state.first(line)], ()):
        if rule(state, line, end, silent):
            return True
    return _paragraph(state, line)


def _interrupts(state: Blocks, line: int, end: int, silent: bool) -> bool:
    """Whether `line` ends the paragraph, quote, table or definition before it."""
    state.looks_left -= 1
    if state.looks_left < 0:  # each of many quotes can look ahead through all the lazy lines after it
        raise LimitError("its block quotes would take quadratic time to parse; put blank lines between them")
    first = state.first(line)
    for rule in _RULES.get(state.src[first : first + 1], ()):
        if rule is not _definition and rule(state, line, end, True):
            return True
    return state.parentType in ("paragraph", "reference") and _starts_table(state, line, end)


def _paragraph(state: Blocks, line: int) -> bool:
    """Also a heading of the underlined kind, which only its last line tells from a paragraph."""
    parent, state.parentType = state.parentType, "paragraph"
    kind, end = "inline", line + 1
    while end < state.lineMax and (first := state.first(end)) < state.eMarks[end]:
        indent = state.sCount[end] - state.blkIndent
        if state.sCount[end] >= 0 and (indent < 4 or state.is_mdx):
            if indent >= 0 and _UNDERLINE.match(state.src, first):
                kind = "heading"
                break
            if _interrupts(state, end, state.lineMax, True):
                break
        end += 1
    state.parentType, state.line = parent, end + (kind == "heading")
    if state.is_mdx and not state.level and _ESM.match(state.src, state.first(line)):
        kind = "code"
    if kind != "code" or state.wants_code:
        state.add_lines(kind, line, end)
    return True


def _heading(state: Blocks, line: int, end: int, silent: bool) -> bool:
    marker = None if state.is_code_block(line) else _HEADING.match(state.src, state.first(line))
    if marker and not silent:
        content = state.src[marker.end() : state.eMarks[line]].rstrip(" \t")
        unclosed = content.rstrip("#")
        state.add("heading", marker.end(), unclosed if unclosed[-1:] in ("", " ", "\t") else content)
        state.line = line + 1
    return marker is not None


def _starts_table(state: Blocks, line: int, end: int) -> bool:
    return (
        line + 1 < end
        and state.src.startswith(("|", "-", ":"), state.first(line + 1))
        and (rules_block.table(state, line, end, True))
    )


def _table(state: Blocks, line: int, end: int) -> bool:
    parent, state.parentType = state.parentType, "table"
    columns = state.src[state.first(line + 1) : state.eMarks[line + 1]].strip("| \t").count("|") + 1
    _row(state, line, columns)
    line += 2
    while line < end and not state.isEmpty(line) and state.sCount[line] >= state.blkIndent:
        if state.is_code_block(line) or _interrupts(state, line, end, True):
            break
        _row(state, line, columns)
        line += 1
    state.parentType, state.line = parent, line
    return True


def _row(state: Blocks, line: int, columns: int) -> None:
    """Cells beyond the header's are not shown, so they count as code."""
    position, end = state.first(line), state.eMarks[line]
    position += state.src.startswith("|", position)
    while position < end and (columns > 0 or state.wants_code) and (cell := _CELL.match(state.src, position, end)):
        state.add("inline" if columns > 0 else "code", position, cell[0])
        position, columns = cell.end() + 1, columns - 1


def _math(state: Blocks, line: int, end: int, silent: bool) -> bool:
    """From `$$` to `$$`. A blank line gives up, so that one stray `$$` cannot swallow a document."""
    start = state.first(line)
    if silent or not state.src.startswith("$$", start) or state.src.find("$$", start + 2, state.eMarks[line]) >= 0:
        return False
    for last in range(line + 1, end):
        text = state.src[state.first(last) : state.eMarks[last]]
        if not text or "$$" in text:
            if not text.rstrip(" \t").endswith("$$"):
                return False
            state.line = last + 1
            return True
    return False


def _footnote(state: Blocks, line: int, end: int, silent: bool) -> bool:
    marker = None if state.is_code_block(line) else _FOOTNOTE.match(state.src, state.first(line))
    if marker and not silent:
        outer, state.footnote = state.footnote, marker[1].lower()
        _after_marker(state, line, end, marker)
        state.footnote = outer
    return marker is not None


def _description(state: Blocks, line: int, end: int, silent: bool) -> bool:
    """The `:   text` of a definition list, whose later paragraphs are indented."""
    marker = _DESCRIPTION.match(state.src, state.first(line)) if state.is_mkdocs else None
    if marker and not silent:
        _after_marker(state, line, end, marker)
    return marker is not None


def _after_marker(state: Blocks, line: int, end: int, marker: re.Match[str]) -> None:
    saved = state.tShift[line], state.sCount[line]
    state.tShift[line], state.sCount[line] = marker.end() - state.bMarks[line], state.blkIndent + 4
    _indented(state, line, end)
    state.tShift[line], state.sCount[line] = saved


def _mkdocs_block(state: Blocks, line: int, end: int, silent: bool) -> bool:
    """`!!! note`, `??? tip` or `=== "Tab"`: what is indented below it is content, not code."""
    marker = None if state.is_code_block(line) else _MKDOCS_BLOCK.match(state.src, state.first(line))
    if marker and not silent:
        state.add("inline", marker.end(), state.src[marker.end() : state.eMarks[line]])
        outer, state.blkIndent = state.blkIndent, state.sCount[line]
        _indented(state, line + 1, end)
        state.blkIndent = outer
    return marker is not None


def _indented(state: Blocks, line: int, end: int) -> None:
    state.blkIndent, state.level, state.line = state.blkIndent + 4, state.level + 1, line
    state.md.block.tokenize(state, line, end)
    state.blkIndent, state.level = state.blkIndent - 4, state.level - 1


def _leaf(kind: str, rule: Rule) -> Rule:
    def recording(state: Blocks, line: int, end: int, silent: bool) -> bool:
        applies = rule(state, line, end, silent)
        if applies and not silent and (kind != "code" or state.wants_code):
            state.add_lines(kind, line, state.line)
        return applies

    return recording


def _container(rule: Rule) -> Rule:
    """Past the limit a container is read as a paragraph, so its links are still found."""

    def bounded(state: Blocks, line: int, end: int, silent: bool) -> bool:
        if silent or state.level < MAX_NESTING:
            return rule(state, line, end, silent)
        if state.too_deep_at is None and rule(state, line, end, True):
            state.too_deep_at = state.first(line)
        return False

    return bounded


def _reference(state: Blocks, line: int, end: int, silent: bool) -> bool:
    return bool(_LABEL_AND_COLON.match(state.src, state.first(line))) and rules_block.reference(
        state, line, end, silent
    )


def _html_block(state: Blocks, line: int, end: int, silent: bool) -> bool:
    """In MDX, and in MkDocs' `<div markdown>`, what stands between tags is Markdown even without a blank line."""
    if state.is_mkdocs and _MARKDOWN_HOLDER.match(state.src, state.first(line)):
        state.line = state.line if silent else line + 1
        return True
    is_markup = not state.is_mdx or state.src.startswith("<!--", state.first(line))
    return is_markup and rules_block.html_block(state, line, end, silent)


_code = _leaf("code", rules_block.code)
_definition = _leaf("definition", _reference)
_list = _container(rules_block.list_block)
_RULES: dict[str, tuple[Rule, ...]] = {
    **dict.fromkeys("`~", (_leaf("code", rules_block.fence),)),
    **dict.fromkeys("-*", (rules_block.hr, _list)),
    **dict.fromkeys("+0123456789", (_list,)),
    **dict.fromkeys("!?=", (_container(_mkdocs_block),)),
    "_": (rules_block.hr,),
    ">": (_container(rules_block.blockquote),),
    "[": (_container(_footnote), _definition),
    "<": (_leaf("html", _html_block),),
    ":": (_container(_description),),
    "#": (_heading,),
    "$": (_leaf("code", _math),),
}


class _Faithful(MarkdownIt):
    """The defaults hide `javascript:` links and can change a host. Both are the shared stage's business."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    parser = _Faithful("commonmark", {"maxNesting": 2 * MAX_NESTING})
    ruler = parser.block.ruler
    ruler.before("table", "block", cast(Any, _block))
    ruler.push("interrupts", cast(Any, _interrupts), {"alt": ["paragraph", "reference", "blockquote"]})
    ruler.at("hr", rules_block.hr, {"alt": ["list"]})
    # `block` takes every line. `code` is there because the state asks whether it is enabled.
    ruler.enableOnly(["block", "interrupts", "hr"] + ([] if is_mdx else ["code"]))
    return parser
