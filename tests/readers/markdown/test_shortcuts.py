"""Each shortcut of the Markdown reader gives what the general path does."""

import re
from unittest.mock import patch

import pytest
from builders import everything
from hypothesis import given
from hypothesis import strategies as st

from linksift import extract
from linksift._readers.markdown import links, parsing
from linksift._readers.markdown.plugins import blocks, inlines, runs

PIECES = (
    "\n¦\n\n¦\n\n¦\n- ¦\n* a¦\n\n# ¦\n\nword ¦> ¦    ¦```¦===¦|¦\n|-|\n¦import a¦"
    "[a](b)¦[a *b*](c&amp;d)¦[`c`](d)¦[a_b_](e)¦"
    "[r]¦\n[r]: /def\n¦[¦]¦](¦)¦!¦`¦\\¦*¦$$¦<a href=x>¦<x:y>¦https://example.com¦é¦ "
)
MARKDOWN = st.lists(st.sampled_from(PIECES.split("¦")), min_size=3, max_size=25).map("".join)
NEVER, ALWAYS = re.compile(r"(?!)"), re.compile("")
SWITCHED_OFF = {
    "runs of one-line blocks": (runs, "_ONE_LINE_BLOCK", NEVER),
    "lines of words": (blocks, "WORDS", NEVER),
    "plain links": (inlines, "_PLAIN_LINK", NEVER),
    "labels without markup": (parsing, "_MARKUP", ALWAYS),
    "paragraphs without links": (links, "may_hold_links", lambda text, options: True),
}


@pytest.mark.parametrize("shortcut", SWITCHED_OFF)
@given(MARKDOWN, st.sampled_from(["a.md", "a.mdx"]))
def test_a_shortcut_changes_no_link(shortcut, text, name):
    quick = everything(extract(text, source=name, resources=True))
    with patch.object(*SWITCHED_OFF[shortcut]):
        assert everything(extract(text, source=name, resources=True)) == quick
