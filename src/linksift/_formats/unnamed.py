"""Sniffs a text that nothing names. In doubt it is plain text, since the other readers skip code."""

import re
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


def sniff_unnamed(text: str) -> Format:
    if ("<" not in text and "]" not in text) or _is_data(text):
        return _TEXT
    markup = _LEADING_MARKUP.match(text)
    if markup and markup["page"]:  # `<!DOCTYPE html>`, whatever follows
        return _HTML
    if _has_inline_link(text) or _has_used_definition(text):
        return _MARKDOWN
    if markup:  # a README may begin with `<p align="center">`, and go on with `# Title`
        return _MARKDOWN if _HEADING.search(text) else _HTML
    return _PROSE_WITH_ANCHORS if _ANCHOR.search(text) else _TEXT  # `The server said <a href="/new">moved</a>.`


def begins_with_markup(text: str) -> bool:
    """`<div>Hello</div>`"""
    return _LEADING_MARKUP.match(text) is not None


def _is_data(text: str) -> bool:
    """`{"html": "<a href=x>"}`: a log, JSON or XML only quotes its markup."""
    return bool(_LEADING_DATA.match(text)) and not begins_with_markup(text)


def _has_inline_link(text: str) -> bool:
    """`Read [this](guide.md).` Not in an indented line, as of `git log`: Markdown would take all those for code."""
    tails = (tail.start() for tail in islice(_LINK_TAIL.finditer(text), _ENOUGH_TRIES))
    unindented = (tail for tail in tails if not text.startswith(("    ", "\t"), text.rfind("\n", 0, tail) + 1))
    return any(_LABEL_BEFORE_TAIL.search(text, max(tail - _MAX_LABEL, 0), tail) for tail in unindented)


def _has_used_definition(text: str) -> bool:
    """`[this]` with `[this]: guide.md`. In a log, `[worker]: ready` has that shape, but nothing refers to it."""
    if "]:" not in text:
        return False
    text = text.lower()
    labels = (definition[1] for definition in islice(_DEFINITION.finditer(text), _ENOUGH_TRIES))
    return any(text.count(label) > text.count(f"{label}:") for label in labels)
