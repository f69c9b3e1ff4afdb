"""The template languages that generators run before Markdown: Liquid, Hugo's shortcodes and their kin."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...._positions import Splice
from .masking import before_parsing, blanked, masked

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# No tag holds the start of another, which keeps a text full of unclosed ones linear.
TAG = re.compile(r"\{\{(?:[^{}]++|\{(?![{%])|\}(?!\}))*+\}\}|\{%(?:[^{%]++|\{(?!%)|%(?!\}))*+%\}")

_DESTINATION_WITH_TAG = re.compile(rf"(?:\]\(|\]:[ \t]*+)(?:[^\s(){{\]]*+(?:{TAG.pattern}))++")
_LIQUID_NAME = re.compile(r"\{%-?\s*(?P<closes>end)?(?P<name>\w+)")
_LIQUID_LOGIC = frozenset({"if", "elsif", "else", "unless", "for", "case", "when", "assign", "capture", "raw"})
_SHORTCODE_NAME = re.compile(r"\{\{[<%]\s*(?P<closes>/)?\s*(?P<name>\w[\w./-]*)")
_CODE_SHORTCODE = re.compile(r"(?i)highlight|code|mermaid|katex|math|comment|chart|terminal|console|prism")
_FENCE_FOLLOWS = re.compile(r"[ \t]*+(?:```|~~~)")
_LINE_ENDS = re.compile(r"[ \t]*+$", re.MULTILINE)


def tags_in_destinations(md: MarkdownIt) -> None:
    """Where the generator is unknown: `[a]({{ site.url }}/b)` is a link, though to where cannot be said."""
    before_parsing(md, "tags_in_destinations", _with_masked_destinations)


def liquid(md: MarkdownIt) -> None:
    before_parsing(md, "liquid", lambda text: _with_hidden_tags(text, live_liquid(text)))


def shortcodes(md: MarkdownIt) -> None:
    before_parsing(md, "shortcodes", lambda text: _with_hidden_tags(text, live_shortcodes(text)))


def live_liquid(text: str) -> Iterator[tuple[int, int, bool]]:
    """The span of each tag that Liquid obeys, and whether it leaves no Markdown behind."""
    position = 0
    while tag := TAG.search(text, position):
        position, named = tag.end(), _LIQUID_NAME.match(tag[0])
        name = named["name"] if named else ""
        is_verbatim = named and not named["closes"] and name in ("raw", "comment", "highlight")
        end = re.compile(rf"\{{%-?\s*end{name}\s*-?%\}}").search(text, position) if is_verbatim else None
        if is_verbatim and not end:
            return  # the build fails here
        if end and name != "raw":
            position = end.end()
            yield tag.start(), position, True
        else:
            position = end.start() if end else position
            yield *tag.span(), name in _LIQUID_LOGIC


def live_shortcodes(text: str) -> Iterator[tuple[int, int, bool]]:
    """As `live_liquid`. What stands between a pair such as `highlight` is code, and goes with it."""
    tags = [(tag, named) for tag in TAG.finditer(text) if (named := _SHORTCODE_NAME.match(tag[0]))]
    is_consumed = False
    for (tag, named), following in zip(tags, [*tags[1:], None], strict=False):
        if is_consumed:
            is_consumed = False
        elif following and _is_pair_around_code(named, following[1]):
            is_consumed = True
            yield tag.start(), following[0].end(), True
        else:
            yield *tag.span(), False


def _is_pair_around_code(opener: re.Match[str], closer: re.Match[str]) -> bool:
    is_pair = not opener["closes"] and closer["closes"] and opener["name"] == closer["name"]
    return bool(is_pair and _CODE_SHORTCODE.search(opener["name"]))


def _with_masked_destinations(text: str) -> str:
    if "{{" not in text and "{%" not in text:
        return text
    return _DESTINATION_WITH_TAG.sub(lambda found: TAG.sub(lambda tag: masked(tag[0]), found[0]), text)


def _with_hidden_tags(text: str, tags: Iterator[tuple[int, int, bool]]) -> str:
    return Splice.edited(text, ((start, end, _hidden(text, start, end, silent)) for start, end, silent in tags)).text()


def _hidden(text: str, start: int, end: int, is_silent: bool) -> str:
    tag = text[start:end]
    if is_silent and _FENCE_FOLLOWS.match(text, end):
        return blanked(tag)[:-1] + "\n"  # `{% raw %}```' begins a fence, which must not seem indented
    return blanked(tag) if is_silent and _LINE_ENDS.match(text, end) else masked(tag)
