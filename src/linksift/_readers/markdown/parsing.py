"""One document's tokens, and the way back from them to its source."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..._model import Location, Notice
from ..._positions import Locate, with_plain_line_ends
from .dialects import EXTRACTED, parser_for
from .plugins import footnotes, limits
from .plugins.masking import unmasked

# An underscore inside a word is no emphasis.
_MARKUP = re.compile(r"[*`\[<&\\~]|(?<![^\W_])_|_(?![^\W_])")
_INLINE_PARSER = MarkdownIt("commonmark").enable("strikethrough").disable("text_join")


class Parse:
    """The blocks are parsed at once. Inline text is parsed on request, as most of it cannot hold a link.

    `source` is the Markdown. It may be cut from a longer `document`, in which `locate` places its offsets.
    """

    def __init__(self, source: str, dialect: str, document: str, locate: Locate) -> None:
        self.source, self.locate = source, locate
        self.document, self.is_whole_document = document, source is document
        self._parser, self.is_for_audit = parser_for(dialect), dialect not in EXTRACTED
        self._env: dict[str, Any] = {}
        self._text = with_plain_line_ends(source).replace("\0", "\ufffd")  # neither moves an offset
        self.tokens = self._parser.parse(self._text, self._env)

    def shown_tokens(self) -> Iterable[Token]:
        return footnotes.without_unused(self.tokens, self._text, self._env)

    def children(self, inline: Token) -> list[Token]:
        """Their offsets count from the start of `inline`."""
        if inline.children is None:
            self._env["inline_start"] = inline.meta["start"]
            inline.children = self._parser.inline.parse(inline.content, self._parser, self._env, [])
        return inline.children

    def plain(self, markdown: str, *, with_images: bool) -> str:
        """Inline Markdown as its reader sees it: for labels, and for the slugs of headings."""
        if not _MARKUP.search(markdown):  # a shortcut for most labels
            return unmasked(markdown)
        (inline,) = _INLINE_PARSER.parseInline(markdown, {"references": self._env.get("references", {})})
        return unmasked("".join(_texts(inline.children or (), with_images)))

    def written(self, location: Location) -> str:
        return self.document[location.start : location.end]

    def warnings(self) -> list[Notice]:
        return [Notice("too-deep", message, self.locate(at, at)) for message, at in limits.passed(self._env).items()]


def plain_with_entities(markdown: str) -> str:
    """Inline Markdown as text in which `&amp;` stays as it is written, and `\\&` becomes that."""
    tokens = _INLINE_PARSER.parseInline(markdown)[0].children or []
    for token in tokens:
        if token.type == "text_special" and token.markup.startswith(("&", "\\&")):
            token.content = token.markup.replace("\\&", "&amp;")
    return "".join(_texts(tokens, with_images=False))


def _texts(tokens: Iterable[Token], with_images: bool) -> Iterator[str]:
    for token in tokens:
        if token.type in ("text", "text_special", "code_inline"):
            yield token.content
        elif token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "image" and with_images:
            yield from _texts(token.children or (), with_images)
