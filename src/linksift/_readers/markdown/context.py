"""The text around each link of a paragraph, as its reader sees it."""

from markdown_it.token import Token

from ..._context import around
from ..._model import Candidate
from .parsing import Parse
from .plugins.masking import unmasked

_MAX_PARAGRAPH = 20_000  # characters; parsing a longer one again is not worth its time


def add_context(found: list[Candidate], block: Token, parse: Parse) -> None:
    if not found or len(block.content) > _MAX_PARAGRAPH:
        return
    text = " ".join(unmasked(parse.plain(block.content, with_images=True)).split())
    done = 0
    for candidate in found:
        shown = candidate.original if candidate.kind == "bare" else candidate.text
        start = text.find(shown, done)
        if start < 0:  # it is taken to stand right after the link before
            start, shown = done, ""
        done = start + len(shown)
        candidate.surroundings = around(text, start, done)
