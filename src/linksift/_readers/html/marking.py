"""The parser gives no positions, so they are written into the page before it is parsed.

Each tag that might hold a link gets an attribute with its offset, and each place in the text that matters gets a
comment. The parser decides which of them are real, and the source gives the span.
"""

import os
import re
from collections.abc import Sequence

from .syntax import SPACE

MARKER = "m" + os.urandom(4).hex()  # random, so that no page can bring its own
_MARK = re.compile(rf"/{MARKER}=\d+(?:/ )?|<!--{MARKER}\d+-->")
LINK_TAG = re.compile(rf"<[aA](?:[rR][eE][aA])?(?=([{SPACE}/]))")


def marked(source: str, tags: re.Pattern[str], places: Sequence[int] = ()) -> str:
    """`tags` matches up to the end of a name, and its first group is the character after. `places` are in order."""
    # The slash, unlike a space, leaves a tag-like text inside an unquoted value in one piece.
    marks = [(tag.end(), f"/{MARKER}={tag.end()}{'/ ' if tag[1] == '/' else ''}") for tag in tags.finditer(source)]
    if places:
        marks = sorted(marks + [(place, f"<!--{MARKER}{place}-->") for place in places])
    pieces: list[str] = []
    done = 0
    for offset, mark in marks:
        pieces += source[done:offset], mark
        done = offset
    pieces.append(source[done:])
    return "".join(pieces)


def place_of(comment: str) -> int | None:
    return int(comment.removeprefix(MARKER)) if comment.startswith(MARKER) else None


def unmarked(text: str) -> str:
    return _MARK.sub("", text) if MARKER in text else text
