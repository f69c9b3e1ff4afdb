"""What block rules share: where a line's text begins, and tokens that keep their place."""

from collections.abc import Callable

from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

# The state, the line to try, the line to stop before, and whether only to say if the rule would apply.
BlockRule = Callable[[StateBlock, int, int, bool], bool]

# For a block that needs no blank line between itself and the block before.
INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote"]}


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


def ends_block(state: StateBlock, line: int, chain: str) -> bool:
    """Whether a block begins at `line` that may interrupt a `chain`, such as "paragraph"."""
    return any(rule(state, line, state.lineMax, True) for rule in state.md.block.ruler.getRules(chain))
