"""Makes whole the URLs that a page's layout wrapped.

Only the text decides, never geometry. In the examples, ⏎ is the end of a line.
"""

import re
from collections.abc import Iterator

from ..._positions import Splice
from .continuing import continues
from .pagetext import LINE_END_HYPHEN

# What typesetting makes of the characters of a URL.
GLYPHS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": ""}
    | dict.fromkeys("˜∼", "~")
    | dict.fromkeys("‐‑−", "-")
)
_MAX_LINES = 12
_MAX_WORD = 30  # letters

_GLYPH = re.compile(f"[{''.join(map(chr, GLYPHS))}{LINE_END_HYPHEN}]")
_START_OF_URL = rf"(?: https?: | ftp: | www\. ) [^\s{LINE_END_HYPHEN}]*+"
_BROKEN_SCHEME = r"h (?: t (?: t (?: ps? )? )? )? (?= [ ]? \r?\n [tps]*+ :// )"  # `htt⏎ps://`
_FIRST_PIECE = re.compile(f"{_START_OF_URL} | {_BROKEN_SCHEME}", re.VERBOSE)
_NEXT_PIECE = re.compile(
    rf"(?P<break>{LINE_END_HYPHEN}(?:\r?\n)?|[ \t]*+\r?\n[ \t]*+)(?P<piece>[^\s{LINE_END_HYPHEN}]++)"
)
_LINE_END = re.compile(rf"[ \t]*+(?:\r?\n|\Z)|{LINE_END_HYPHEN}")
_CLOSERS = {"(": ")", "[": "]", "<": ">", "⟨": "⟩", "（": "）", "“": "”", '"': '"'}
_ENDED = re.compile(r'[>"”⟩）」』，。、；]')


def as_read(text: str, *, join_lines: bool) -> Splice:
    """`text` with its ligatures spelled out and, if asked, without the line ends inside URLs."""
    edits = {glyph.start(): (glyph.end(), _spelled(glyph[0])) for glyph in _GLYPH.finditer(text)}
    if join_lines:
        edits |= {start: (end, kept) for start, end, kept in _joins(text)}
    splice, done = Splice(), 0
    for start, (end, replacement) in sorted(edits.items()):
        if start >= done:
            splice.add(text[done:start], done, start)
            splice.add(replacement, start, end)
            done = end
    splice.add(text[done:], done, len(text))
    return splice


def _spelled(glyph: str) -> str:
    return "-\n" if glyph == LINE_END_HYPHEN else glyph.translate(GLYPHS)


def _joins(text: str) -> Iterator[tuple[int, int, str]]:
    """Each stretch to take out of a wrapped URL, and what stays in its place."""
    position = 0
    while first := _FIRST_PIECE.search(text, position):
        url, position = first[0].translate(GLYPHS), first.end()
        closer = _CLOSERS.get(text[first.start() - 1 : first.start()])
        for _ in range(_MAX_LINES):
            following = _NEXT_PIECE.match(text, position)
            if not following or _has_ended(url):
                break
            piece = following["piece"].translate(GLYPHS)
            is_hyphenated = following["break"].startswith(LINE_END_HYPHEN)
            is_alone = _LINE_END.match(text, following.end()) is not None
            is_enclosed = closer is not None and _closes_later(url, closer, text, position)
            start, kept = following.start(), "-" if is_hyphenated else ""
            if not (is_enclosed or continues(url + kept, piece, is_alone=is_alone)):
                break
            if _is_typesetters_hyphen(url + kept, piece, text):
                start, url, kept = (start, url, "") if is_hyphenated else (start - 1, url[:-1], "")
            yield start, following.start("piece"), kept
            url, position = url + kept + piece, following.end()


def _has_ended(url: str) -> bool:
    """`(see https://example.com/a).⏎`"""
    return bool(_ENDED.search(url)) or url.count(")") > url.count("(") or url.count("]") > url.count("[")


def _closes_later(url: str, closer: str, text: str, position: int) -> bool:
    """`(https://example.com/lo⏎ng)`: nothing but line ends stands between the two brackets."""
    if url.endswith((",", ";")):
        return False
    for _ in range(_MAX_LINES):
        following = _NEXT_PIECE.match(text, position)
        if not following:
            break
        url, position = url + following["piece"], following.end()
        if _has_ended(url):
            return closer in following["piece"]
    return False


def _is_typesetters_hyphen(url: str, piece: str, page: str) -> bool:
    """`/manuals/-⏎doc`; or `stan-⏎dard`, on a page that has the word `standard` and no `stan`."""
    if url.endswith("/-"):
        return not piece.startswith("/")  # GitLab's `/-/` is real
    before = re.search(r"([A-Za-z]{2,})-\Z", url[-_MAX_WORD - 1 :])
    after = re.match(r"[a-z]{2,}", piece[:_MAX_WORD])
    if not before or not after:
        return False
    words = page.lower()
    return (before[1] + after[0]).lower() in words and len(re.findall(rf"\b{after[0]}\b", words)) < 2
