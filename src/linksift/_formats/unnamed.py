"""Guesses the format of a text that nothing names. Plain text is the safe guess, as the other readers skip code."""

import re
from collections.abc import Callable
from itertools import islice

from .._patterns import lazily_compiled
from .table import BY_NAME, Format

_TEXT, _HTML, _MARKDOWN = BY_NAME["text"], BY_NAME["html"], BY_NAME["markdown"]
_PROSE_WITH_ANCHORS = _HTML._replace(reader="linksift._readers.html.in_prose")

_ENOUGH_TRIES = 50
_MAX_LABEL = 300  # characters

_LEADING_SPACE = r"[\s\ufeff]*+"
_XML_DECLARATION = r"<\?xml [^>]*+ >"
_COMMENT = r"<!-- (?: [^-]++ | -(?!->) )*+ -->"
_LEADING_MARKUP = lazily_compiled(
    rf"""{_LEADING_SPACE} (?: (?: {_XML_DECLARATION} | {_COMMENT} ) \s*+ )*+ < (?:
            (?P<page> !doctype \s+ html | html | head | body )
          | a | article | b | base | blockquote | br | center | div | footer | form | h[1-6] | header | iframe | img
          | main | meta | nav | ol | p | pre | script | section | span | style | table | title | ul
        ) [\s/>]""",
    re.VERBOSE | re.IGNORECASE,
)
_LEADING_DATA = lazily_compiled(
    rf"""{_LEADING_SPACE} (?:
            \[? \d{{4}}-\d\d-\d\d [T ] \d\d:\d\d                # 2026-01-01 10:00
          | [A-Z][a-z]{{2}} [ ]+ \d\d? [ ] \d\d:\d\d:\d\d       # syslog's Jan  1 10:00:00
          | [\d.]{{7,15}} [ ]-[ ]                               # an access log's 192.0.2.1 -
          | \[ (?: DEBUG | INFO | WARN(?:ING)? | ERROR ) \]
          | \[? \s*+ \{{ \s*+ "                                 # JSON
          | <\?xml | <rss
        )""",
    re.VERBOSE,
)
_ANCHOR = lazily_compiled(r"<a\s[^<>]{0,1000}?\bhref\s*=", re.IGNORECASE)
_HEADING = lazily_compiled(r"\n\r?\n#{1,6} \w")
# The `](target)` of an inline link. A call such as `handlers[name](event)` has a word before its `[`.
_LINK_TAIL = lazily_compiled(r"\]\((?:<[^<>\n]{1,2000}>|[^\s()]{1,2000}+)[\s()]")
_LABEL_BEFORE_TAIL = lazily_compiled(r"(?<![0-9A-Za-z\])])\[[^\[\]]*+\Z")
_DEFINITION = lazily_compiled(r"^ {0,3}(\[[^\[\]\n]{1,99}\]):[ \t]*+\S++[ \t]*+(?:[\"'(].*)?\r?$", re.MULTILINE)


def guess(text: str) -> Format:
    if "<" not in text and "]" not in text:
        return _TEXT
    return next((format for applies, format in _RULES if applies(text)), _TEXT)


def begins_with_markup(text: str) -> bool:
    """`<div>Hello</div>`"""
    return _LEADING_MARKUP.match(text) is not None


def _is_whole_page(text: str) -> bool:
    """`<!DOCTYPE html>`, whatever follows."""
    markup = _LEADING_MARKUP.match(text)
    return bool(markup and markup["page"])


def _is_data(text: str) -> bool:
    """`{"html": "<a href=x>"}`: a log, JSON or XML only quotes its markup."""
    return bool(_LEADING_DATA.match(text)) and not begins_with_markup(text)


def _has_inline_link(text: str) -> bool:
    """`Read [this](guide.md).`"""
    tails = (tail.start() for tail in islice(_LINK_TAIL.finditer(text), _ENOUGH_TRIES))
    return any(_LABEL_BEFORE_TAIL.search(text, max(tail - _MAX_LABEL, 0), tail) for tail in tails)


def _has_used_definition(text: str) -> bool:
    """`[this]` with `[this]: guide.md`. In a log, `[worker]: ready` has that shape, but nothing refers to it."""
    if "]:" not in text:
        return False
    text = text.lower()
    labels = (definition[1] for definition in islice(_DEFINITION.finditer(text), _ENOUGH_TRIES))
    return any(text.count(label) > text.count(f"{label}:") for label in labels)


def _has_heading_after_markup(text: str) -> bool:
    """A README that begins with `<p align="center">` and goes on with `# Title`."""
    return begins_with_markup(text) and _HEADING.search(text) is not None


def _has_anchor(text: str) -> bool:
    """`The server said <a href="/new">moved</a>.`"""
    return _ANCHOR.search(text) is not None


_RULES: tuple[tuple[Callable[[str], bool], Format], ...] = (
    (_is_whole_page, _HTML),
    (_is_data, _TEXT),
    (_has_inline_link, _MARKDOWN),
    (_has_used_definition, _MARKDOWN),
    (_has_heading_after_markup, _MARKDOWN),
    (begins_with_markup, _HTML),
    (_has_anchor, _PROSE_WITH_ANCHORS),
)
