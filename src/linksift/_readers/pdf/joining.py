"""Makes whole the URLs that a page's layout wrapped. In the examples, ⏎ is the end of a line."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..._positions import Splice
from .continuing import EXTENSIONS, Break, continues, may_continue
from .layout import Layout
from .pagetext import LINE_END_HYPHEN, PageText

NextPage = Callable[[], PageText | None]

# What typesetting makes of the characters of a URL.
GLYPHS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | dict.fromkeys("\xad\u200b\u2060", "")  # a soft hyphen, a space without width, a word joiner
    | dict.fromkeys("˜∼", "~")
    | dict.fromkeys("‐‑−", "-")
)
_MAX_LINES = 12
_MAX_PIECES = 100  # with invisible spaces, every few letters are one
_MAX_PIECE = 1000  # characters, which no line holds
_MAX_WORD = 30  # letters
_WORDS_AROUND = 10_000  # characters on each side; a real page has fewer

_GLYPH = re.compile(f"[{''.join(map(chr, GLYPHS))}{LINE_END_HYPHEN}]")
_WORD = rf"[^\s{LINE_END_HYPHEN}]"
_START_OF_URL = rf"(?: https?: | ftp: | www\. | www (?= [ ] \. ) ) {_WORD}{{0,{_MAX_PIECE}}}+"
_BROKEN_SCHEME = r"h (?: t (?: t (?: ps? )? )? )? (?= [ ]? \r?\n [tps]*+ :// )"  # `htt⏎ps://`
_FIRST_PIECE = re.compile(f"{_START_OF_URL} | {_BROKEN_SCHEME}", re.VERBOSE)
_NEW_LINE = r"[ \t]*+ \r?\n [ \t]*+"
_NEXT_PIECE = re.compile(
    rf"""(?: (?P<hyphen> {LINE_END_HYPHEN} ) (?: \r?\n )?
           | {_NEW_LINE} (?P<stray_hyphen> [-\xad{LINE_END_HYPHEN}] ) (?: {_NEW_LINE} | (?<= {LINE_END_HYPHEN} ) )
           | {_NEW_LINE}
           | (?P<space> [ \xa0\u2009\u200a]++ )
         ) (?P<piece> {_WORD}{{1,{_MAX_PIECE}}}+ )""",
    re.VERBOSE,
)
_PIECE = re.compile(f"{_WORD}+")
_FOOTNOTE_MARK = re.compile(r"\d(?=[\d,]{0,5}\W{0,2}\Z)")
_AFTER_POSSIBLE_END = re.compile(rf"\.(?:{EXTENSIONS})(?=[A-Z\d])|.(?=https?://)")
_LINE_END = re.compile(rf"[ \t]*+(?:\r?\n|\Z)|{LINE_END_HYPHEN}")
_CLOSERS = {"(": ")", "[": "]", "<": ">", "⟨": "⟩", "（": "）", "“": "”", '"': '"'}
_ENDED = re.compile(r'["”⟩）」』，。、；]')


@dataclass(slots=True)
class Course:
    """The way of one URL through the page's text."""

    url: str  # so far
    start: int
    line_start: int  # of its part on the last line that it has reached
    end: int
    joins: list[tuple[int, int, str]] = field(default_factory=list)  # each stretch to take out, and what stays there
    is_parted: bool = False  # other text follows without a space
    overleaf: str = ""  # its rest, on the next page
    may_go_on: bool = False


def courses(page: PageText, next_page: NextPage) -> Iterator[Course]:
    layout, position = Layout(page), 0
    while first := _FIRST_PIECE.search(page.text, position):
        course = Course(first[0].translate(GLYPHS), first.start(), first.start(), first.end())
        _follow(course, layout)
        at_foot = _LINE_END.match(page.text, course.end) and not _has_ended(course.url) and layout.ends_body(course.end)
        if at_foot and (following := next_page()):
            _turn_page(course, layout, following)
        position = course.end
        yield course


def as_read(text: str, joins: list[tuple[int, int, str]]) -> Splice:
    """`text` with its ligatures spelled out and its URLs joined."""
    edits = {glyph.start(): (glyph.end(), _spelled(glyph[0])) for glyph in _GLYPH.finditer(text)}
    edits |= {start: (end, kept) for start, end, kept in joins}
    return Splice.edited(text, ((start, *edit) for start, edit in sorted(edits.items())))


def _spelled(glyph: str) -> str:
    return "-\n" if glyph == LINE_END_HYPHEN else glyph.translate(GLYPHS)


def _follow(course: Course, layout: Layout) -> None:
    text = layout.text
    closer = _CLOSERS.get(text[course.start - 1 : course.start])
    piece_start = course.start
    while not _part_from_glued_text(course, layout, piece_start) and not _has_ended(course.url):
        following = _NEXT_PIECE.match(text, course.end)
        if not following:
            return
        piece_start = following.start("piece")
        if len(course.joins) == _MAX_PIECES:
            course.may_go_on = True
            return
        if following["space"]:
            if not layout.is_invisible_space(*following.span("space")):
                return
            _take(course, following, course.end, "")
        elif not _cross_line_end(course, layout, following, closer):
            return


def _part_from_glued_text(course: Course, layout: Layout, piece_start: int) -> bool:
    """A raised footnote mark, or the new URL that a tracked change puts after the old one in another colour."""
    piece = layout.text, piece_start + 1, course.end
    marks = (mark.start() for mark in _FOOTNOTE_MARK.finditer(*piece) if layout.shrinks_at(mark.start()))
    ends = (end.end() for end in _AFTER_POSSIBLE_END.finditer(*piece) if layout.changes_look_at(end.end()))
    if end := next(ends, None) or next(marks, None):
        course.end, course.is_parted = end, True
    return course.is_parted


def _cross_line_end(course: Course, layout: Layout, following: re.Match[str], closer: str | None) -> bool:
    text, piece = layout.text, following["piece"].translate(GLYPHS)
    hyphen = max(following.start("hyphen"), following.start("stray_hyphen"))
    # PDFium may put a hyphen on a line of its own, though it stands beside the letter before. Else it is a bullet.
    if following["stray_hyphen"] and not layout.is_same_line(course.end - 1, hyphen):
        return False
    kept = "-" if hyphen >= 0 else ""
    seam = layout.seam(course.line_start, course.end, layout, following.span("piece"))
    at = Break.between(course.url + kept, piece, _LINE_END.match(text, following.end()) is not None, seam)
    is_enclosed = closer is not None and _closes_later(course.url, closer, text, course.end)
    if seam.is_apart or not (is_enclosed or continues(at)):
        course.may_go_on = may_continue(at)
        return False
    start = course.end
    if not kept and course.url.endswith("-"):
        hyphen = start - 1
    if hyphen >= 0 and (following["stray_hyphen"] or _is_typesetters(hyphen, at, layout)):
        start, kept = min(start, hyphen), ""
        course.url = at.url.removesuffix("-")
    _take(course, following, start, kept)
    course.line_start = following.start("piece")
    return True


def _take(course: Course, following: re.Match[str], start: int, kept: str) -> None:
    course.joins.append((start, following.start("piece"), kept))
    course.url += kept + following["piece"].translate(GLYPHS)
    course.end = following.end()


def _turn_page(course: Course, layout: Layout, page: PageText) -> None:
    overleaf = Layout(page)
    for start, may_be_header in overleaf.body_starts():
        piece = _PIECE.match(page.text, start)
        assert piece, "a line begins with a word"
        seam = layout.seam(course.line_start, course.end, overleaf, piece.span())
        is_alone = _LINE_END.match(page.text, piece.end()) is not None
        at = Break.between(course.url, piece[0].translate(GLYPHS), is_alone, seam)
        if not seam.is_apart and (seam.keeps_link_colour or not may_be_header) and continues(at):
            rest = Course(course.url + at.piece, start, start, piece.end())
            _follow(rest, overleaf)
            course.overleaf, course.may_go_on = rest.url[len(course.url) :], rest.may_go_on
            return
        course.may_go_on = course.may_go_on or may_continue(at)


def _has_ended(url: str) -> bool:
    """`(see https://example.com/a).⏎`"""
    return bool(_ENDED.search(url)) or any(
        url.count(closer) > url.count(opener) for opener, closer in ("()", "[]", "<>")
    )


def _closes_later(url: str, closer: str, text: str, position: int) -> bool:
    """`(https://example.com/lo⏎ng)`: nothing but line ends stands between the two brackets."""
    if url.endswith((",", ";")):
        return False
    for _ in range(_MAX_LINES):
        following = _NEXT_PIECE.match(text, position)
        if not following or following["space"]:
            break
        url, position = url + following["piece"], following.end()
        if _has_ended(url):
            return closer in following["piece"]
    return False


def _is_typesetters(hyphen: int, at: Break, layout: Layout) -> bool:
    """One that is drawn as such; `/manuals/-⏎doc`; or `stan-⏎dard`, on a page that has `standard` and no `stan`."""
    if at.url.endswith("/-"):
        return not at.piece.startswith("/")  # GitLab's `/-/` is real
    if layout.is_added_hyphen(hyphen):
        return True
    before = re.search(r"([A-Za-z]{2,})-\Z", at.url[-_MAX_WORD - 1 :])
    after = re.match(r"[a-z]{2,}", at.piece[:_MAX_WORD])
    if not before or not after:
        return False
    words = layout.text[max(hyphen - _WORDS_AROUND, 0) : hyphen + _WORDS_AROUND].lower()
    return (before[1] + after[0]).lower() in words and len(re.findall(rf"\b{after[0]}\b", words)) < 2
