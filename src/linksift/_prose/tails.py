"""Where a link's path, query and fragment end: one pass forward, then punctuation trimmed off."""

import re

from .._patterns import lazily_compiled
from .characters import BRACKETS, STOPS, WIDE_BRACKETS, ends_sentence

_CLOSER_OF = BRACKETS | WIDE_BRACKETS
_CLOSERS = frozenset(_CLOSER_OF.values())
_NEEDS_CONTEXT = "".join(_CLOSER_OF) + "".join(_CLOSERS) + "'|,;"
_MAX_WIDE_PAIR = 200
_MAX_EMPHASIS = len("***")

# The characters that belong to a link wherever they stand. `&gt;` is a `>` that was escaped once too often.
_RUN = rf"[^{STOPS}{re.escape(_NEEDS_CONTEXT)}&]*+"
# The `<0345:ABCDE>` of an older DOI, known by the `2.0.CO;2` after it (ANSI/NISO Z39.56).
_IN_DOI = r"< [\w:.,-]{0,40} > (?= \d \. \d \. (?i:[a-z]{2}) ; )"
# Most tails are only that, end in a letter and meet a space. `complete` says so.
_PLAIN = re.compile(
    rf"""{_RUN} (?: (?: &(?!(?:gt|lt|quot);) | {_IN_DOI} ) {_RUN} )*+
         (?P<complete> (?<= [0-9A-Za-z/] ) (?! [^\s"<] ) )?""",
    re.VERBOSE,
)
_UNTIL_STOP = lazily_compiled(rf"[^{STOPS}]*+ (?: {_IN_DOI} [^{STOPS}]*+ )?", re.VERBOSE)
_CLOSING_BBCODE = lazily_compiled(r"\[/[A-Za-z*]{1,10}\]")
# ASCII, then a particle and the rest of a Japanese sentence: `/guideをご覧ください。`.
# `の` is left out, since it also joins the words of a title.
_BEFORE_JAPANESE = lazily_compiled(
    r"[!->@-~]*+ (?<= [0-9A-Za-z] ) (?= を | に | は | が | で | へ | から | より )", re.VERBOSE
)
_ANOTHER_LINK = lazily_compiled(r"['(\[]?(?i:https?|ftp)://")


def end_of_tail(text: str, link_start: int, start: int) -> int:
    """The end of the link that begins at `link_start` and whose host ends at `start`."""
    plain = _PLAIN.match(text, start)
    if plain and plain.lastindex:
        return plain.end()
    opened_by = text[link_start - 1] if link_start else ""
    if opened_by == "<":
        end = _end_of(_UNTIL_STOP, text, start)
        if text.startswith(">", end):
            return end  # RFC 3986, appendix C: the brackets say exactly what belongs
    end = _walk(text, start, opened_by)
    if text.startswith(("。", "、"), end) and (path := _BEFORE_JAPANESE.match(text, start, end)):
        end = path.end()
    return _trimmed(text, start, end, text[max(link_start - _MAX_EMPHASIS, 0) : link_start])


def _walk(text: str, position: int, opened_by: str) -> int:
    awaited: list[str] = []
    in_query = False
    while True:
        end = _end_of(_PLAIN, text, position)
        in_query = in_query or text.find("?", position, end) >= 0
        character, position = text[end : end + 1], end + 1
        if character in _CLOSER_OF:
            belongs = _opens_within_link(text, end) and not _parts_two_links(text, position, in_query)
            awaited.append(_CLOSER_OF[character])
        elif character in _CLOSERS:  # `/a_(b)`, but not the last of `(see /a)`
            belongs = bool(awaited) and awaited.pop() == character
        elif character == "'":  # `/it's`, but not the last of `'/a'`
            belongs = opened_by != "'" or text[position : position + 1].isalnum()
        elif character == "|":  # `?q=a|b`, but not the edge of a table's cell
            belongs = in_query
        else:
            belongs = character in (",", ";") and not _parts_two_links(text, position, in_query)
        if not belongs:
            return end


def _parts_two_links(text: str, position: int, in_query: bool) -> bool:
    """`/a,https://example.org`. In a query, the second is a value of the first."""
    return not in_query and _ANOTHER_LINK.match(text, position) is not None


def _opens_within_link(text: str, opener: int) -> bool:
    """`/a（b）`, but not the remark in `/a（要 登录）` or the tag in `/a[/url]`."""
    return not _CLOSING_BBCODE.match(text, opener) if text[opener] in BRACKETS else _closes_soon(text, opener)


def _closes_soon(text: str, opener: int) -> bool:
    closer = text.find(_CLOSER_OF[text[opener]], opener, opener + _MAX_WIDE_PAIR)
    return closer >= 0 and _end_of(_UNTIL_STOP, text[opener:closer], 0) == closer - opener


def _trimmed(text: str, start: int, end: int, before_link: str) -> int:
    apostrophes = text.count("'", start, end)
    emphasis = before_link[len(before_link.rstrip("_~*")) :]
    while end > start:
        last = text[end - 1]
        if last == "'" and apostrophes % 2:
            apostrophes -= 1
        elif not (ends_sentence(last) or last in "*|" or last in _CLOSER_OF or last in emphasis):
            break
        end -= 1
    return end


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
