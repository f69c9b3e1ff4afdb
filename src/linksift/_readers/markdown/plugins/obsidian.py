"""Obsidian's `[[wiki links]]`, `![[embeds]]` and `%% comments %%`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .masking import before_parsing, blanked

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

# In a table the bar before the label is written `\|`.
WIKI_LINK = re.compile(r"\[\[(?P<target>(?:[^\[\]|\\\n]|\\(?!\|))++)(?:\\?\|(?:[^\[\]\n]|\](?!\]))*+)?\]\]")

_FENCED = r"^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)(?s:.*?)(?:^[ \t>]*+(?P=fence)|\Z)"
_CODE_OR_COMMENT = re.compile(rf"{_FENCED}|`[^`\n]*+`|(?P<comment>%%(?s:.*?)%%)", re.MULTILINE)


def obsidian(md: MarkdownIt) -> None:
    before_parsing(md, "comments", _without_comments)
    md.inline.ruler.before("link", "wiki_link", _wiki_link)


def _without_comments(text: str) -> str:
    if "%%" not in text:
        return text
    return _CODE_OR_COMMENT.sub(lambda found: blanked(found[0]) if found["comment"] else found[0], text)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    start = state.pos + 1 if state.src.startswith("![[", state.pos) else state.pos
    link = WIKI_LINK.match(state.src, start, state.posMax)
    if not link or state.src.startswith("(", link.end()):  # `[[1]](page.md)` is an ordinary link
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.content = link["target"]
        token.meta = {"span": (state.pos, link.end()), "destination": link.span("target")}
    state.pos = link.end()
    return True
