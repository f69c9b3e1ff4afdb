"""The HTML tokenizer's grammar as patterns, for what the parser does not tell: positions and cost."""

import re
from functools import cache
from string import ascii_lowercase, ascii_uppercase

SPACE = r"\t\n\f\r\ "

_NAME = rf"[^{SPACE}/>] [^{SPACE}/>=]*+"
_EQUALS = rf"[{SPACE}]*+ = [{SPACE}]*+"
# A quote left open runs to the end of the document, as it does for the parser.
ATTRIBUTE = rf"""[{SPACE}/]*+ {_NAME} (?: {_EQUALS} (?: "[^"]*+"? | '[^']*+'? | [^{SPACE}>]*+ ) )?+"""
ATTRIBUTES = rf"(?: {ATTRIBUTE} )*+ [{SPACE}/]*+"  # all that follows a tag's name, up to its `>`
COMMENT = r"<!-- (?: -?> | [^-]*+ (?: -(?!-!?>) [^-]*+ )*+ (?: --!?> )? )"
# Elements whose content is not markup.
RAW_TEXT = ("script", "style", "textarea", "title", "xmp", "iframe", "noembed", "noframes")

# In a script, `<!--` and then `<script>` keep the next `</script>` from ending it.
_SCRIPT = rf"(?ai: script ) [{SPACE}/>]"
_DOUBLE_ESCAPED = rf"< {_SCRIPT} (?: [^<-]++ | -(?!->) | <(?! / {_SCRIPT} ) )*+ (?: </ {_SCRIPT} )?+"
_ESCAPED = rf"<! (?=--) (?: [^<-]++ | -(?!->) | {_DOUBLE_ESCAPED} | <(?! / {_SCRIPT} ) )*+"
SCRIPT_TEXT = rf"[^<]*+ (?: (?: {_ESCAPED} | <(?! / {_SCRIPT} ) ) [^<]*+ )*+"

_SELF_CLOSING = re.compile(rf"[^{SPACE}/>]*+ (?: {ATTRIBUTE} )*+ [{SPACE}/]++ (?<=/) >", re.VERBOSE)
_VALUE = rf"""{_EQUALS} (?: "([^"]*+)" | '([^']*+)' | ([^{SPACE}>]*+) ) | ()"""
_NAME_AND_VALUE = re.compile(rf"[{SPACE}/]*+ ( {_NAME} ) (?: {_VALUE} )", re.VERBOSE)
_FOLDED = str.maketrans(ascii_uppercase + "\0", ascii_lowercase + "\ufffd")
_QUOTING = {'"': ("double-quoted",), "'": ("single-quoted",)}

TOKEN = re.compile(
    rf"(?P<comment> {COMMENT} ) | < (?P<closing> / )? (?P<name> [a-zA-Z] [^{SPACE}/>]*+ ) {ATTRIBUTES} >?"
    r"| <[!?/] [^>]*+ >?",
    re.VERBOSE,
)


def tag_names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def folded(name: str) -> str:
    """As the tokenizer gives it, which knows no capitals but those of ASCII."""
    return name.translate(_FOLDED)


def closes_itself(tag: str) -> bool:
    """`<g/>` does. In `<g id=a/>` the slash belongs to the value."""
    return tag.endswith("/>") and bool(_SELF_CLOSING.match(tag))


def value_span(source: str, position: int, name: str) -> tuple[int, int] | None:
    """Where the value of attribute `name` stands, in the tag whose own name ends at `position`."""
    match = _attribute(name).match(source, position)
    return match.span(match.lastindex or 0) if match else None


def value_spans(source: str, position: int) -> dict[str, tuple[int, int]]:
    """The `value_span` of every attribute, in one pass over the tag."""
    spans: dict[str, tuple[int, int]] = {}
    while match := _NAME_AND_VALUE.match(source, position):
        spans.setdefault(folded(match[1]), match.span(match.lastindex or 0))
        position = match.end()
    return spans


def quoting_at(source: str, value_start: int) -> tuple[str, ...]:
    """The escapes that an attribute's value needs."""
    return _QUOTING.get(source[value_start - 1], ("unquoted",))


@cache
def _attribute(name: str) -> re.Pattern[str]:
    wanted = rf"[{SPACE}/]*+ (?ai: {re.escape(name)} ) (?= [{SPACE}/>=] )"
    return re.compile(rf"(?> {ATTRIBUTE} )*? {wanted} (?: {_VALUE} )", re.VERBOSE)


def end_of_raw_text(source: str, position: int, name: str) -> int:
    match = _raw_text(name).match(source, position)
    return match.end() if match else position


def raw_text_of(name: str) -> str:
    """The pattern for what stands between such an element's tags."""
    return SCRIPT_TEXT if name == "script" else rf"[^<]*+ (?: <(?! / (?ai:{name}) [{SPACE}/>] ) [^<]*+ )*+"


@cache
def _raw_text(name: str) -> re.Pattern[str]:
    return re.compile(raw_text_of(name), re.VERBOSE)
