"""MDX: indentation is not code, what stands between tags is Markdown, and imports are a program."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from .blocks import html_block, paragraph
from .inlines import add_delimited
from .lines import INTERRUPTS, push_code, start_of

_ESM = re.compile(r"(?:import|export)[ {*]")
_IN_PROGRAM = re.compile(
    r"""(?P<opens> [(\[{] ) | (?P<closes> [)\]}] ) | (?P<line_end> \n | \Z )
      | (?<!\w) (["']) (?: \\. | (?!\4) [^\\\n] ){0,1000}+ \4     # a string, and not the apostrophe of `it's`
      | ` (?: \\. | [^`\\] )*+ `? | (?<!:) // [^\n]*+ | (?<!\w) /\* .*? (?: \*/ | \Z )""",
    re.VERBOSE | re.DOTALL,
)


def mdx(md: MarkdownIt) -> None:
    md.disable("code")
    md.block.ruler.at("html_block", _html_comment, INTERRUPTS)
    md.block.ruler.before("run", "esm", _esm)
    md.inline.ruler.push("mdx_comment", _comment)


def _html_comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return state.src.startswith("<!--", start_of(state, line)) and html_block(state, line, end, silent)


def _esm(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """An `import` or `export` reaches as far as a paragraph would, and on past blank lines while a bracket is open."""
    start, count = start_of(state, line), len(state.tokens)
    if state.level or not _ESM.match(state.src, start):
        return False
    paragraph(state, line, end, silent)
    del state.tokens[count:]
    last = _end_of_program(state, start, state.eMarks[state.line - 1])
    while state.line < end and state.eMarks[state.line - 1] < last:
        state.line += 1
    push_code(state, start, state.eMarks[state.line - 1])
    return True


def _end_of_program(state: StateBlock, start: int, earliest: int) -> int:
    """The `earliest`, if a bracket never closes. Later programs then end there too, to keep the time linear."""
    depth = 0
    for token in () if state.env.get("has_open_program") else _IN_PROGRAM.finditer(state.src, start):
        depth += bool(token["opens"]) - bool(token["closes"])
        if token["line_end"] is not None:
            if depth <= 0 and token.start() >= earliest:
                return token.start()
        elif token.end() == len(state.src) and not token["closes"]:
            break
    state.env["has_open_program"] = True
    return earliest


def _comment(state: StateInline, silent: bool) -> bool:
    return add_delimited(state, "mdx_comment", "{/*", "*/}", silent)
