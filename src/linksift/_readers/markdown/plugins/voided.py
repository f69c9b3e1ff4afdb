"""`[text](my file.md)`, which CommonMark shows as it is typed, since a space ends a destination."""

import re

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline

_WORD = r"""(?: [^\s()\[\]<>{}"`] | \( [^\s()]{0,20}+ \) ){1,300}+"""  # as in `shot (1).png`
_SPACED = re.compile(
    rf"""\]\( [ ]*+ (?P<destination> {_WORD} (?: [ ]++ (?! ["'] ) {_WORD} ){{1,20}}+ )
         (?: [ ]++ (?: "[^"\n]{{0,300}}+" | '[^'\n]{{0,300}}+' ) )? [ ]*+ \)""",
    re.VERBOSE,
)
_EXTENSION = re.compile(r"[\w)]\.[A-Za-z][A-Za-z0-9]{1,7}(?:[?#]|\Z)")
_SLASH = re.compile(r"\A\.{0,2}/\w|[^\W\d]{2}/(?!or\b)(?:\w\w|\Z)|://")  # not `and/or`, `km/h` or `1/2`
_AFTER_A_NAME = re.compile(r"(?<=[0-9A-Za-z\])])\[")  # `handlers[i](self, a.name)`


def voided_links(md: MarkdownIt) -> None:
    """Each gets a token with the span of its `destination`, though it stays text."""
    md.inline.ruler.push("voided", _voided)


def _voided(state: StateInline, silent: bool) -> bool:
    """It is tried once the rules for links and images have declined."""
    source, start = state.src, state.pos
    if silent or source[start] != "[" or _AFTER_A_NAME.match(source, start):
        return False
    end = parseLinkLabel(state, start)
    spaced = _SPACED.match(source, end, state.posMax) if end > 0 else None
    if spaced and (_EXTENSION.search(spaced["destination"]) or _SLASH.search(spaced["destination"])):
        token = state.push("voided_image" if source.endswith("!", 0, start) else "voided_link", "", 0)
        token.content, token.meta["destination"] = spaced["destination"], spaced.span("destination")
    return False
