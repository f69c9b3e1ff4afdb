"""Where Python-Markdown, kramdown and Pandoc, which are older than CommonMark, make a link that it would not."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from .blocks import INTERRUPTS, definition, html_block, start_of
from .masking import before_parsing, masked

_WORD = r"""(?:[^\s()\[\]<>"'`]++|\([^\s()]*+\))++"""  # as in `shot (1).png`
_SPACED_DESTINATION = re.compile(rf"""(?<=\]\(){_WORD}(?: ++(?!\([^\s()]*+\)\)){_WORD})++(?=\)| +["'])""")
_HOLDS_NO_MARKDOWN = re.compile(r"<(?:[!?]|(?:script|style|pre|textarea)\b)", re.IGNORECASE)


def spaces_in_destinations(md: MarkdownIt) -> None:
    """`![map](img/north shore.png)`"""
    before_parsing(md, "spaces", lambda text: _SPACED_DESTINATION.sub(lambda found: masked(found[0]), text))


def definitions_anywhere(md: MarkdownIt) -> None:
    """A definition needs no blank line above it."""
    md.block.ruler.push("definition_ends_paragraph", _begins_definition, {"alt": ["paragraph"]})


def _begins_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return silent and definition(state, line, end, silent)


def markdown_in_any_html(md: MarkdownIt) -> None:
    """Pandoc reads the Markdown between tags, so most HTML is only part of a paragraph."""
    md.block.ruler.at("html_block", _verbatim_html, INTERRUPTS)


def _verbatim_html(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return bool(_HOLDS_NO_MARKDOWN.match(state.src, start_of(state, line))) and html_block(state, line, end, silent)


def markdown_below_inline_tags(md: MarkdownIt) -> None:
    """In nbconvert, a lone `<img>` begins no HTML block. Those are just the tags that cannot interrupt a paragraph."""
    md.block.ruler.at(
        "html_block",
        lambda state, line, end, silent: html_block(state, line, end, True) and html_block(state, line, end, silent),
        INTERRUPTS,
    )
