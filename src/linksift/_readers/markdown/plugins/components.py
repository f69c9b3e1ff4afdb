"""JSX tags in MDX. Unlike HTML's, their attributes can be programs: `<Card href="/a" icon={<Icon />}>`."""

import re
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from .masking import masked

_MAX_BRACES = 6


def _expression(depth: int) -> str:
    inner = f"| {_expression(depth - 1)}" if depth else ""
    return rf"\{{ (?: [^{{}}`]++ | `[^`]*+` {inner} )*+ \}}"


_EXPRESSION = _expression(_MAX_BRACES)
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
