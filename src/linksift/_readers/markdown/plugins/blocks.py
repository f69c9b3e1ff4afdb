"""CommonMark's blocks with their places in the source, and what the block rules of the other plug-ins share."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_block
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from .inlines import destination_span

# The state, the line to try, the line to stop before, and whether only to say if the rule would apply.
BlockRule = Callable[[StateBlock, int, int, bool], bool]

# For a block that needs no blank line between itself and the block before.
INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote"]}

_UNDERLINE = re.compile(r"(?:=++|-++)[ \t]*+$", re.MULTILINE)
# A line that begins so is text, unless the next makes it a table's header.
WORDS = re.compile(
    r"""  [^\W\d_]                            # a letter
        | !? \[ [^\[\]\\\n]*+ \] (?! : )      # a link, but no definition
        | ` (?! `` )                          # code, but no fence
        | \*{1,2} [\w\[`]                     # emphasis, but no list or rule
    """,
    re.VERBOSE,
)
_HEADING_MARKER = re.compile(r"#++[ \t]*+")
_LABEL_AND_COLON = re.compile(r"\[(?:[^\[\]\\]|\\.){1,1999}+\]:[ \t\n]*+", re.DOTALL)


def placed_blocks(md: MarkdownIt) -> None:
    md.options["inline_definitions"] = True
    md.core.ruler.enableOnly("block")  # the library's normalising would move offsets, and inlines wait until asked for
    ruler = md.block.ruler
    ruler.at("code", _with_span(rules_block.code))
    ruler.at("fence", _with_span(rules_block.fence), INTERRUPTS)
    ruler.at("reference", definition)
    ruler.at("html_block", html_block, INTERRUPTS)
    ruler.at("heading", _heading, INTERRUPTS)
    ruler.at("paragraph", paragraph)
    ruler.disable("lheading")
    ruler.before("table", "words", _words)


def _with_span(rule: BlockRule) -> BlockRule:
    def placed(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        applies = rule(state, line, end, silent)
        if applies and not silent:
            state.tokens[-1].meta["span"] = start_of(state, line), state.eMarks[state.line - 1]
        return applies

    return placed


def html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = start_of(state, line)
    applies = state.src.startswith("<", start) and rules_block.html_block(state, line, end, silent)
    if applies and not silent:
        token = state.tokens[-1]
        token.content, token.meta["start"] = text_of(state, line, state.line), start
    return applies


def _heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    marker = _HEADING_MARKER.match(state.src, start_of(state, line))
    if not marker or not rules_block.heading(state, line, end, silent):
        return False
    if not silent:
        inline = state.tokens[-2]
        inline.children, inline.meta["start"] = None, state.src.index(inline.content, marker.end())
    return True


def definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Its token gets `span`, of all up to its destination's end, and `destination`."""
    start = start_of(state, line)
    if not _LABEL_AND_COLON.match(state.src, start) or not rules_block.reference(state, line, end, silent):
        return False
    if not silent:
        text, meta = text_of(state, line, state.line), state.tokens[-1].meta
        label = _LABEL_AND_COLON.match(text)
        assert label, "it matched before the markers of quotes became tabs"
        first, last = destination_span(text, label.end(), meta["url"])
        meta["span"], meta["destination"] = (start, start + last), (start + first, start + last)
    return True


def _words(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A shortcut that spares most paragraphs a try by each of the library's rules, which are slow to decline."""
    return _is_only_words(state, line) and not state.is_code_block(line) and paragraph(state, line, end, silent)


def _is_only_words(state: StateBlock, line: int) -> bool:
    return WORDS.match(state.src, start_of(state, line)) is not None and not may_start_table(state, line)


def paragraph(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A paragraph, or a heading if its last line is `===` or `---`.

    The library's rules for these take any line that is indented by four for more of the paragraph. In MDX such a
    line may begin a fence.
    """
    parent, state.parentType = state.parentType, "paragraph"
    is_heading, end = False, line + 1
    while end < state.lineMax and not state.isEmpty(end):
        is_lazy = state.sCount[end] < 0  # it goes on with a quote, though it lacks the `>`
        if not (is_lazy or state.is_code_block(end)):
            is_within = state.sCount[end] >= state.blkIndent
            is_heading = is_within and _UNDERLINE.match(state.src, start_of(state, end)) is not None
            if is_heading or ends_block(state, end, "paragraph"):
                break
        end += 1
    state.parentType, state.line = parent, end + 1 if is_heading else end
    if is_heading:
        state.push("heading_open", "h1" if state.src[start_of(state, end)] == "=" else "h2", 1)
    push_inline(state, start_of(state, line), text_of(state, line, end))
    if is_heading:
        state.push("heading_close", "", -1)
    return True


def start_of(state: StateBlock, line: int) -> int:
    """The offset of a line's first character, past indentation and the markers of its containers."""
    return state.bMarks[line] + state.tShift[line]


def text_of(state: StateBlock, first_line: int, end_line: int) -> str:
    """The text of these lines, with every offset kept: the `>` of enclosing quotes becomes a tab."""
    text = state.src[start_of(state, first_line) : state.eMarks[end_line - 1]]
    if not state.level or ">" not in text:
        return text
    lines = [state.src[start_of(state, first_line) : state.eMarks[first_line]]]
    for line in range(first_line + 1, end_line):
        start = min(start_of(state, line), state.eMarks[line])
        # Tabs, because a URL parser drops them where an HTML attribute spans lines.
        lines.append("\t" * (start - state.eMarks[line - 1] - 1) + state.src[start : state.eMarks[line]])
    return "\n".join(lines)


def push_inline(state: StateBlock, start: int, content: str) -> None:
    state.tokens.append(Token("inline", "", 0, level=state.level, content=content, meta={"start": start}, block=True))


def push_code(state: StateBlock, start: int, end: int) -> None:
    state.push("code_block", "code", 0).meta["span"] = start, end


def may_start_table(state: StateBlock, line: int) -> bool:
    return state.src.startswith(("|", "-", ":"), start_of(state, line + 1))


def ends_block(state: StateBlock, line: int, chain: str) -> bool:
    """Whether a block begins at `line` that may interrupt a `chain`, such as "paragraph"."""
    rules = () if _is_only_words(state, line) else state.md.block.ruler.getRules(chain)
    return any(rule(state, line, state.lineMax, True) for rule in rules)
