"""Inline Markdown as the plain text that a reader sees: for labels, and for the slugs of headings."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

# An underscore inside a word is no emphasis.
_MARKUP = re.compile(r"[*`\[<&\\~]|(?<![^\W_])_|_(?![^\W_])")


def plain_text(markdown: str, references: dict[str, Any], *, with_images: bool) -> str:
    """`references` is markdown-it's table of definitions."""
    if not _MARKUP.search(markdown):
        return markdown
    tokens = _parser().parseInline(markdown, {"references": references})[0].children or ()
    return "".join(_texts(tokens, with_images))


def _texts(tokens: Iterable[Token], with_images: bool) -> Iterator[str]:
    for token in tokens:
        if token.type in ("text", "text_special", "code_inline"):
            yield token.content
        elif token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "image" and with_images:
            yield from _texts(token.children or (), with_images)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")
