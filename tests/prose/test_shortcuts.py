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


def made_of(pieces, at_most):
    return st.lists(st.sampled_from(pieces.split("¦")), max_size=at_most).map("".join)


NEARLY_ORDINARY = st.tuples(
    st.sampled_from(["", " ", "<", "<URL:", "[url=", "(", "'", "_", "x"]),
    st.sampled_from(["https://", "http://"]),
    made_of(f"a.¦a.¦www.¦1.¦a-.¦-a.¦a_b.¦.¦{'a' * 41}.¦{'a' * 64}.¦u@", 6),
    st.sampled_from(["com", "com/", "com/a", "com:80", "c"]),
    made_of("/¦a¦.¦?¦#¦&gt¦;¦:¦@¦_¦~¦-¦é¦)", 3),
    st.sampled_from(["", " ", "\n", "\nb>", "|b>", "]b[/url]", " b"]),
).map("".join)


@given(st.lists(NEARLY_ORDINARY, max_size=8).map(" ".join), st.booleans())
def test_an_ordinary_link_is_read_as_any_other_would_be(text, is_all):
    options = {"format": "text", "emails": is_all, "bare_domains": is_all}
    quick = everything(extract(text, **options))
    with patch.object(scanner, "_ORDINARY", re.compile("(?!)")):
        assert everything(extract(text, **options)) == quick
