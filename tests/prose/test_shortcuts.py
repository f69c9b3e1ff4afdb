"""Each shortcut of the scanner gives what the general path does."""

import re
from unittest.mock import patch

from builders import everything
from hypothesis import given
from hypothesis import strategies as st

from linksift import extract
from linksift._prose import scanner, tails

PIECES = (
    "https://example.com/¦www.example.org¦WWW.example.org¦https:\\/\\/a.example¦"
    "a¦/¦é¦を¦。¦.¦?¦&gt;¦(¦)¦<¦>¦'¦\"¦*¦_¦|¦,¦ ¦\n"
)
PROSE = st.lists(st.sampled_from(PIECES.split("¦")), min_size=2, max_size=15).map("".join)


@given(PROSE)
def test_a_plain_tail_ends_where_the_walk_would_end_it(text):
    quick = everything(extract(text, format="text"))
    never_complete = re.compile(tails._PLAIN.pattern.replace("(?P<complete>", "(?P<complete> (?!)"), re.VERBOSE)
    with patch.object(tails, "_PLAIN", never_complete):
        assert everything(extract(text, format="text")) == quick


@given(PROSE)
def test_the_quick_look_passes_over_no_link(text):
    quick = everything(extract(text, format="text"))
    with patch.object(scanner, "may_hold_links", return_value=True):
        assert everything(extract(text, format="text")) == quick
