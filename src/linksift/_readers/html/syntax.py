"""The HTML tokenizer's grammar as patterns, for what the parser does not tell: positions and cost."""

import re
from functools import cache

SPACE = r"\t\n\f\r\ "

_NAME = rf"[^{SPACE}/>] [^{SPACE}/>=]*+"
_EQUALS = rf"[{SPACE}]*+ = [{SPACE}]*+"
# A quote left open runs to the end of the document, as it does for the parser.
ATTRIBUTE = rf"""[{SPACE}/]*+ {_NAME} (?: {_EQUALS} (?: "[^"]*+"? | '[^']*+'? | [^{SPACE}>]*+ ) )?+"""
# All that follows a tag's name, up to its `>`. Quicker than ATTRIBUTE, because it only looks for quoted values.
ATTRIBUTES = rf"""[^>=]*+ (?: = [{SPACE}]*+ (?: "[^"]*+"? | '[^']*+'? )?+ [^>=]*+ )*+"""
COMMENT = r"<!-- (?: -?> | [^-]*+ (?: -(?!-!?>) [^-]*+ )*+ (?: --!?> )? )"
# Elements whose content is not markup.
RAW_TEXT = ("script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes")

_QUOTING = {'"': ("double-quoted",), "'": ("single-quoted",)}

TOKEN = re.compile(
    rf"(?P<comment> {COMMENT} ) | < (?P<closing> / )? (?P<name> [a-zA-Z] [^{SPACE}/>]*+ ) {ATTRIBUTES} >?"
    r"| <[!?/] [^>]*+ >?",
    re.VERBOSE,
)


def tag_names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def value_span(source: str, position: int, name: str) -> tuple[int, int] | None:
    """Where the value of attribute `name` stands, in the tag whose own name ends at `position`."""
    match = _attribute(name).match(source, position)
    return match.span(match.lastindex or 0) if match else None


def quoting_at(source: str, value_start: int) -> tuple[str, ...]:
    """The escapes that an attribute's value needs."""
    return _QUOTING.get(source[value_start - 1], ("unquoted",))


@cache
def _attribute(name: str) -> re.Pattern[str]:
    wanted = rf"[{SPACE}/]*+ (?ai: {re.escape(name)} ) (?= [{SPACE}/>=] )"
    value = rf"""{_EQUALS} (?: "([^"]*+)" | '([^']*+)' | ([^{SPACE}>]*+) ) | ()"""
    # The usual spelling comes first, here and in `usual`, since it is quicker to match.
    other = rf"""[ ] [a-z-]++ = "[^"]*+" | {ATTRIBUTE}"""
    usual = rf"""[ ] {re.escape(name)} = "([^"]*+)" """
    return re.compile(rf"(?> {other} )*? (?: {usual} | {wanted} (?: {value} ) )", re.VERBOSE)


def end_of_raw_text(source: str, position: int, name: str) -> int:
    match = _closing_tag(name).search(source, position)
    return match.start() if match else len(source)


@cache
def _closing_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"</(?ai:{name})[{SPACE}/>]")
