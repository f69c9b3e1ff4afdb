"""MDX: indentation is not code, what stands between tags is Markdown, and imports are a program."""

import re
from bisect import bisect_right
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from .blocks import INTERRUPTS, html_block, paragraph, push_code, push_inline, start_of, text_of
from .inlines import add_delimited
from .masking import before_parsing, blanked, masked

_ESM = re.compile(r"(?:import|export)[ {*]")
_COMMENT_END = re.compile(r"\*/\}[ \t]*+$", re.MULTILINE)
_IN_PROGRAM = re.compile(
    r"""(?P<opens> [(\[{] ) | (?P<closes> [)\]}] ) | (?P<line_end> \n | \Z )
      | (?<!\w) (["']) (?: \\. | (?!\4) [^\\\n] ){0,1000}+ \4     # a string, and not the apostrophe of `it's`
      | ` (?: \\. | [^`\\] )*+ `? | (?<!:) // [^\n]*+ | (?<!\w) /\* .*? (?: \*/ | \Z )""",
    re.VERBOSE | re.DOTALL,
)

# Unlike those of HTML, the attributes of a JSX tag can be programs: `<Card href="/a" icon={<Icon />}>`.
_EXPRESSION = r"\{ (?: [^{}`]++ | `[^`]*+` )*+ \}"
for _ in range(6):  # levels of braces within it
    _EXPRESSION = rf"\{{ (?: [^{{}}`]++ | `[^`]*+` | {_EXPRESSION} )*+ \}}"
_ATTRIBUTE = re.compile(
    rf"""\s++ (?: (?P<name> [\w:.-]++ )
                  (?: \s*+ = \s*+ (?: "(?P<double> [^"]*+ )" | '(?P<single> [^']*+ )' | (?P<code> {_EXPRESSION} ) ) )?+
                | {_EXPRESSION} )""",
    re.VERBOSE,
)
_STRING = re.compile(
    r"""\{ (?P<before> \s*+ ) (["'`]) (?P<text> (?: (?! \2 | \$\{ ) [^\\\n] )*+ ) \2 (?P<after> \s*+ ) \}""", re.VERBOSE
)
_TAG_START = re.compile(r"<(?P<name>[A-Za-z][\w.-]*+)")
_TAG_END = re.compile(r"\s*+/?>")
_UNWRAPPED = re.compile(
    r"^ *+(?P<fence>`{3,4}+) *+mdx-code-block *+\n(?P<content>(?:.*+\n)*?)(?: *+(?P=fence) *+$|.*+\Z)", re.MULTILINE
)


def mdx(md: MarkdownIt) -> None:
    md.disable("code")
    md.block.ruler.at("html_block", _html_comment, INTERRUPTS)
    md.block.ruler.before("run", "esm", _esm)
    md.block.ruler.before("run", "long_comment", _long_comment)
    md.inline.ruler.push("mdx_comment", _comment)


def unwrapped_fences(md: MarkdownIt) -> None:
    """Docusaurus takes away a fence named `mdx-code-block`, and leaves its content."""
    before_parsing(md, "unwrapped", lambda text: _UNWRAPPED.sub(_unwrapped, text) if "mdx-code-block" in text else text)


def _unwrapped(block: re.Match[str]) -> str:
    opener, closer = (
        block.string[block.start() : block.start("content")],
        block.string[block.end("content") : block.end()],
    )
    return blanked(opener) + block["content"] + blanked(closer) if closer.strip() == block["fence"] else block[0]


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


def _long_comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A comment that begins a block and ends a line may hold blank lines and fences, which would end a paragraph."""
    start = start_of(state, line)
    if not state.src.startswith("{/*", start) or state.env.get("has_open_comment"):
        return False
    last = state.src.find("*/", start + 3)
    state.env["has_open_comment"] = last < 0  # then no later one closes either
    if last < 0 or not _COMMENT_END.match(state.src, last) or last > state.eMarks[end - 1]:
        return False
    state.line = bisect_right(state.bMarks, last, line, end)
    push_inline(state, start, text_of(state, line, state.line))
    return True


def _comment(state: StateInline, silent: bool) -> bool:
    return add_delimited(state, "mdx_comment", "{/*", "*/}", silent)


def components(md: MarkdownIt) -> None:
    """A component becomes a token with the spans of its `attributes`, by name. An element stays raw HTML."""
    md.inline.ruler.before("html_inline", "component", _tag)


def elements(md: MarkdownIt) -> None:
    """Only HTML's own, with a destination that is not computed. Other tags stay text, whose URLs are still found."""
    md.inline.ruler.before("html_inline", "element", partial(_tag, is_only_html=True))


def _tag(state: StateInline, silent: bool, *, is_only_html: bool = False) -> bool:
    opening = _TAG_START.match(state.src, state.pos)
    if not opening:
        return False
    position, attributes = opening.end(), []
    while attribute := _ATTRIBUTE.match(state.src, position, state.posMax):
        attributes.append(attribute)
        position = attribute.end()
    closing = _TAG_END.match(state.src, position, state.posMax)
    if not closing or (is_only_html and (not opening["name"].islower() or any(map(_is_computed_url, attributes)))):
        return False
    if not silent:
        token = state.push("html_inline" if opening["name"].islower() else "component", "", 0)
        written = (_with_masked_code(each) for each in attributes)
        token.content = opening[0] + "".join(written) + closing[0]
        token.meta["span"] = state.pos, closing.end()
        token.meta["attributes"] = {
            each["name"]: each.span(each.lastgroup) for each in attributes if each.lastgroup not in (None, "name")
        }
    state.pos = closing.end()
    return True


def _is_computed_url(attribute: re.Match[str]) -> bool:
    return attribute["name"] in ("href", "src") and bool(attribute["code"]) and not _STRING.fullmatch(attribute["code"])


def _with_masked_code(attribute: re.Match[str]) -> str:
    """To an HTML parser, a program is then one unquoted value, and a mere string a quoted one."""
    code = attribute["code"]
    if string := _STRING.fullmatch(code or ""):
        quote = "'" if '"' in string["text"] else '"'
        return attribute[0].removesuffix(code) + f" {string['before']}{quote}{string['text']}{quote}{string['after']} "
    return attribute[0].removesuffix(code) + masked(code) if code else attribute[0]
