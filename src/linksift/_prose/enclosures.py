"""Markup around a link that gives its label or says where it ends, as chat, forums and mail have it."""

import re
from typing import NamedTuple

from .._patterns import lazily_compiled

_MAX_LINE = 1000  # RFC 5322
_MAX_LINES = 12
MAX_WRAPPED_LENGTH = 2 * _MAX_LINE * _MAX_LINES

_PIECE = rf'[^\s<>"]{{1,{_MAX_LINE}}}+'
_LINE_BREAK = r"[ \t]{0,9}+ (?: \r\n? | \n ) [ \t>]{0,99}+"  # with the next line's indent or marks of quoting
_LINE_BREAKS = lazily_compiled(_LINE_BREAK, re.VERBOSE)
_WRAPPED = lazily_compiled(rf"{_PIECE} (?: {_LINE_BREAK} {_PIECE} ){{1,{_MAX_LINES}}}+ (?= > )", re.VERBOSE)
_STILL_OPEN = lazily_compiled(
    rf"< {_PIECE} (?: {_LINE_BREAK} {_PIECE} ){{0,{_MAX_LINES}}}+ {_LINE_BREAK} \Z",
    re.VERBOSE,
)
# Not the `<https://example.com/css?family=A|B>; rel=preload` of an HTTP header.
_SLACK = lazily_compiled(rf"(?P<url> [^\s<>|]++ ) \| (?P<label> [^<>\r\n]{{0,{_MAX_LINE}}}+ ) > (?! ; )", re.VERBOSE)
_BBCODE_OPENING = lazily_compiled(r"""(?i)\[url=["']?\Z""")
_BBCODE = lazily_compiled(
    rf"""(?P<url> [^\s<>"\[\]]+? ) ["']? \] (?P<label> [^<\r\n]{{0,{_MAX_LINE}}}? ) \[ / (?i:url) \]""", re.VERBOSE
)
_BBCODE_TAG = lazily_compiled(r"\[/?[A-Za-z]+(?:=[^\[\]]*)?\]")


class Enclosed(NamedTuple):
    end: int
    reference: str
    label: str = ""
    label_end: int = 0


def enclosed_at(text: str, start: int, *, join_lines: bool) -> Enclosed | None:
    """The link that begins at `start`, if what stands around it says where it ends."""
    if text.endswith(("<", "<URL:"), 0, start):
        if slack := _SLACK.match(text, start):
            url, label = (slack[name].replace("&amp;", "&") for name in ("url", "label"))
            return Enclosed(slack.end("url"), url, label, slack.end())
        if join_lines and (wrapped := _WRAPPED.match(text, start)):  # RFC 3986, appendix C
            return None if _has_second_link(wrapped[0]) else Enclosed(wrapped.end(), _LINE_BREAKS.sub("", wrapped[0]))
    elif _BBCODE_OPENING.search(text, max(start - len('[url="'), 0), start) and (code := _BBCODE.match(text, start)):
        if "[img" in code["label"].lower():  # a picture is no label, and its URL is a link of its own
            return Enclosed(code.end("url"), code["url"])
        return Enclosed(code.end("url"), code["url"], _BBCODE_TAG.sub("", code["label"]), code.end())
    return None


def _has_second_link(wrapped: str) -> bool:
    return any(line.startswith(("http://", "https://")) for line in _LINE_BREAKS.split(wrapped)[1:])


def ends_in_open_link(text: str) -> bool:
    """Whether the next line may go on with a link in angle brackets."""
    bracket = text.rfind("<")
    return bracket >= 0 and _STILL_OPEN.match(text, bracket) is not None
