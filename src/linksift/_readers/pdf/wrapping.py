"""Makes whole the URLs that a page's layout wrapped.

Only the text decides, never geometry. Gluing on the next sentence's first word is worse than
cutting, so a join needs a reason. In the examples, ⏎ is the end of a line.
"""

import re
from collections.abc import Iterator

from ..._positions import Splice
from ..._urls.hosts import is_top_level_domain
from .pagetext import LINE_END_HYPHEN

# What typesetting makes of the characters of a URL.
GLYPHS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": ""}
    | dict.fromkeys("˜∼", "~")
    | dict.fromkeys("‐‑−", "-")
)
_MAX_LINES = 12

_GLYPH = re.compile(f"[{''.join(map(chr, GLYPHS))}{LINE_END_HYPHEN}]")
_SCHEME = re.compile(r"(?:https?|ftp)://")
_FIRST_PIECE = re.compile(rf"(?:https?:|ftp:|www\.)[^\s{LINE_END_HYPHEN}]*+|h(?:t(?:t(?:ps?)?)?)?(?= ?\r?\n[tps]*+://)")
_NEXT_PIECE = re.compile(
    rf"(?P<break>{LINE_END_HYPHEN}(?:\r?\n)?|[ \t]*+\r?\n[ \t]*+)(?P<piece>[^\s{LINE_END_HYPHEN}]++)"
)
_LINE_END = re.compile(rf"[ \t]*+(?:\r?\n|\Z)|{LINE_END_HYPHEN}")
_CLOSERS = {"(": ")", "[": "]", "<": ">", "⟨": "⟩", "（": "）", "“": "”", '"': '"'}
_ENDED = re.compile(r'[>"”⟩）」』，。、；]')
_CLOSING_PUNCTUATION = ".,;:)]>\"”’'"

_LIST_MARKER = re.compile(r"\[\w{1,8}\]|\(?(?:\d{1,3}|[a-zA-Z]|[ivx]+)[.)]|\d{1,2}(?:\.\d{1,2})+\.?|[^\w/?#&=%~]+")
_NEW_LINK = re.compile(r"(?i)\W{0,2}\d{0,3}(?:(?:https?|ftp):|www\.|(?:doi|arxiv|url|isbn|issn|mailto):|[\w.+-]+@\w)")
_AWAITS_URL = re.compile(r"(?:=|/\d{14}\w{0,3}/)\Z")  # a redirect's parameter, or a web archive's date
_OPEN_DOI = re.compile(r"doi\.org/(?:1|10\.?|10\.\d+/?)?\Z")
_FILE = re.compile(
    r"(?i)[^/]/.*\.(?:html?|pdf|php|aspx?|jsp|txt|xml|json|csv|docx?|xlsx?|pptx?|png|jpe?g|svg|zip|gz|md)\.?\Z"
)
_EXTENSION = re.compile(r"(?:html?|pdf|php|aspx?|jsp|txt|xml|json|csv|docx?|xlsx?|png|jpe?g|zip|git|jl|py|md)\b")
_URL_PART = re.compile(r"[/_=#]|%[0-9A-Fa-f]{2}|\?\w|\w\.[a-z]{2,}|\w-\w+-\w+-\w|\A[0-9a-f]{12,}\Z")
_CODE = re.compile(r"[A-Za-z][\w.-]*\d|\d[\w.-]*[A-Za-z]|\d[.-]\d|\w-\w+-\w|\d{5}|[a-z][A-Z]")
_PROSE = re.compile(
    r"(?i)and/or|s?he/s?he|his/her|[in]/[oa]|tcp/ip|\d{1,4}[/-]\d\d?[/-]\d{2,4}|e\.g|i\.e|\d+(?:st|nd|rd|th)"
)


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
            if not (is_enclosed or _continues(url + "-" * is_hyphenated, piece, is_alone)):
                break
            start, kept = following.start(), "-" * is_hyphenated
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


def _continues(url: str, piece: str, is_alone: bool) -> bool:
    word = piece.rstrip(_CLOSING_PUNCTUATION)
    if not word or not word[0].isascii():
        return False
    if "//" not in url and not url.startswith("www."):
        return _SCHEME.match(url + piece) is not None  # `https:⏎//`
    if _NEW_LINK.match(piece) and not url.endswith("//"):
        return bool(_AWAITS_URL.search(url)) and piece.startswith("http")
    if _OPEN_DOI.search(url):
        return word[0].isdigit() or url.endswith("/") != url.endswith("org/")
    if "/" not in url.partition("//")[2] and (answer := _host_goes_on(url, word)) is not None:
        return answer
    if url[-1] in "-_=&#%+~":
        return not piece.startswith(("[", "•"))
    if _LIST_MARKER.fullmatch(piece) or _PROSE.fullmatch(word) or (word.isdigit() and len(word) < 5 and word == piece):
        return False
    if _FILE.search(url):
        return word.startswith(("?", "#")) and word[1:2].isalnum()
    return not url.endswith("/.") and _path_goes_on(url, word, piece[len(word) :], is_alone)


def _host_goes_on(url: str, word: str) -> bool | None:
    """`www.⏎example.com`, `docs.google.⏎com/a`. None if the host has no say."""
    host = url.rpartition("//")[2]
    rest, slash, _ = word.partition("/")
    if not rest or "?" in host:
        return None
    name, _, ending = (host + rest).rpartition(".")
    if not (name and ending.islower() and is_top_level_domain(ending)):
        return False
    labels = host.removeprefix("www.").rstrip(".").split(".")
    is_complete = len(labels) > 1 and is_top_level_domain(labels[-1])
    return not is_complete or bool(slash) or (host.endswith(".") and rest in ("com", "org", "net", "uk", "au", "jp"))


def _path_goes_on(url: str, word: str, punctuation: str, is_alone: bool) -> bool:
    """`word` begins the next line and `punctuation` follows it; `is_alone` if that is the whole line."""
    if url[-1] in ",;:" or word[0] in "([":  # only a DOI breaks there: `0263-7855⏎(96)00018-5`
        return url[-1] != ";" and "doi.org/" in url and word[0] in "(0123456789" and not word.strip("()").isdigit()
    is_code, is_last = bool(_CODE.search(word)), is_alone or bool(punctuation)
    if url.endswith("/"):
        if _URL_PART.search(word) or punctuation.startswith(")") or (is_alone and punctuation == "."):
            return True
        is_heading = word.istitle() or word.isupper()
        return not is_heading and (is_alone or (is_code and (is_last or not word[0].isupper())))
    if url.endswith("."):  # or else a full stop, and `Node.js is…` begins a sentence
        if word[0].isupper():
            return "/" in word or ("doi.org/" in url and is_alone and is_code)
        return bool(_URL_PART.search(word) or _EXTENSION.match(word)) or (is_last and is_code)
    # A break in the middle of a word leaves no trace, so the rest must speak for itself.
    return bool(_URL_PART.search(word[0] + word[1:].replace("_", ""))) or (
        is_alone and is_code and not word[0].isupper()
    )


def _is_typesetters_hyphen(url: str, piece: str, page: str) -> bool:
    """`/manuals/-⏎doc`; or `stan-⏎dard`, on a page that has the word `standard` and no `stan`."""
    if url.endswith("/-"):
        return not piece.startswith("/")  # GitLab's `/-/` is real
    before, after = re.search(r"([A-Za-z]{2,30})-\Z", url[-31:]), re.match(r"[a-z]{2,30}", piece)
    if not before or not after:
        return False
    words = page.lower()
    return (before[1] + after[0]).lower() in words and len(re.findall(rf"\b{after[0]}\b", words)) < 2
