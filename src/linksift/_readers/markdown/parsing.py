"""One document's tokens, and the way back from them to its source."""

from collections.abc import Iterable
from typing import Any

from markdown_it.token import Token

from ..._model import Location, Notice
from ..._positions import Locate, with_plain_line_ends
from .dialects import EXTRACTED, parser_for
from .plain import plain_text
from .plugins import footnotes, limits
from .plugins.masking import unmasked


class Parse:
    """The blocks are parsed at once. Inline text is parsed on request, as most of it cannot hold a link.

    `source` is the Markdown. It may be cut from a longer `document`, in which `locate` places its offsets.
    """

    def __init__(self, source: str, dialect: str, document: str, locate: Locate) -> None:
        self.source, self.locate = source, locate
        self._document, self.is_whole_document = document, source is document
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
        return unmasked(plain_text(markdown, self._env.get("references", {}), with_images=with_images))

    def written(self, location: Location) -> str:
        return self._document[location.start : location.end]

    def warnings(self) -> list[Notice]:
        return [Notice("too-deep", message, self.locate(at, at)) for message, at in limits.passed(self._env).items()]
