"""GitHub's footnotes."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from .blocks import start_of

_MARK = r"\[\^([^\s\]]{1,999}+)\]"
_DEFINITION = re.compile(rf"{_MARK}:")
_USE = re.compile(rf"{_MARK}(?!:)|(?<=\S){_MARK}")


def footnotes(md: MarkdownIt) -> None:
    footnote_plugin(md, inline=False, move_to_end=False)
    # With a token for each mark, `[text[^1]](page.md)` would count as a link inside a link, and be lost.
    md.disable("footnote_ref")
    md.block.ruler.push("footnote_ends_quote", _begins_footnote, {"alt": ["blockquote"]})


def _begins_footnote(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """On GitHub a footnote also ends the quote or the table before it."""
    return silent and not state.is_code_block(line) and bool(_DEFINITION.match(state.src, start_of(state, line)))


def without_unused(tokens: list[Token], text: str, env: dict[str, Any]) -> Iterator[Token]:
    """GitHub does not show a footnote that nothing refers to."""
    if "footnotes" not in env:
        yield from tokens
        return
    used = {(use[1] or use[2]).lower() for use in _USE.finditer(text)}
    are_shown = [True]
    for token in tokens:
        if token.type == "footnote_reference_open":
            are_shown.append(token.meta["label"].lower() in used)
        elif token.type == "footnote_reference_close":
            are_shown.pop()
        elif are_shown[-1]:
            yield token
