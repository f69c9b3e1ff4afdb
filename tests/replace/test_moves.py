"""Where a link is to lead, and how a map is read."""

import pickle

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from linksift._replace.maps import read_map
from linksift._replace.moves import Move, Moves, StuckError, value_of


def moves(*rows):
    return Moves(Move(*map(value_of, row.split(" ")), f"row {number}") for number, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    ("rows", "link", "new"),
    [
        (["a.example b.example"], "http://a.example/%7Ex/../é?q=a+b#F", "http://b.example/%7Ex/../é?q=a+b#F"),
        (["a.example b.example"], "HTTPS://WWW.A.Example.", "https://b.example"),
        (["a.example b.example"], "//me:pw@a.example:8080/", "//me:pw@b.example:8080/"),
        (["a.example b.example"], "ftp://a.example/x", "ftp://b.example/x"),
        (["a.example b.example"], "https://docs.a.example/", None),
        (["a.example b.example"], "https://a.example.org/", None),
        (["a.example b.example"], "https://a.example@c.example/", None),
        (["www.a.example b.example"], "https://a.example/", None),
        (["café.example b.example"], "https://xn--caf-dma.example/x", "https://b.example/x"),
        (["a.example:81 b.example"], "http://a.example:81/x", "http://b.example/x"),
        (["a.example:81 b.example"], "http://a.example/x", None),
        (["http://a.example https://a.example"], "http://a.example:80/x", "https://a.example/x"),
        (["https://a.example/docs b.example/d/"], "http://a.example/docs/x", "http://b.example/d/x"),
        (["a.example/docs/ b.example/d"], "http://a.example/docs?x", "http://b.example/d?x"),
        (["a.example/docs b.example"], "http://a.example/docs2", None),
        (["a.example/é b.example"], "http://a.example/%C3%A9#x", "http://b.example#x"),
        (["a.example/p b.example/?id=1#top"], "http://a.example/p?x=2", "http://b.example/?id=1&x=2#top"),
        (["a.example b.example", "a.example/x c.example"], "http://a.example/x/y", "http://c.example/y"),
        (["a.example b.example", "a.example/x a.example/x"], "http://a.example/x/y", None),
        (["a.example b.example", "b.example c.example"], "http://a.example/x", "http://c.example/x"),
        (["a.example/a a.example/a/b"], "http://a.example/a/x", "http://a.example/a/b/x"),
        (["a.example/a a.example/a/b"], "http://a.example/a/b/x", None),
        (["a.example www.a.example"], "http://www.a.example/x", None),
    ],
)
def test_a_link_moves_by_the_longest_match_and_keeps_its_rest(rows, link, new):
    assert pickle.loads(pickle.dumps(moves(*rows))).moved(link) == new


@pytest.mark.parametrize(
    ("row", "link", "cause"),
    [
        ("a.example/a/b a.example/a", "http://a.example/a/b/b", "again"),
        ("a.example b.example/?p=1", "http://a.example/x", "below-a-query"),
        ("a.example https://b.example", "ftp://a.example/x", "scheme"),
    ],
)
def test_no_destination_is_guessed(row, link, cause):
    with pytest.raises(StuckError, match=cause):
        moves(row).moved(link)


VALUES = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "https://"]),
    st.sampled_from(["a.example", "www.a.example", "b.example"]),
    st.sampled_from(["", "/", "/x", "/x/", "/x/x", "/y", "/x?q"]),
)


@given(st.lists(st.builds("{} {}".format, VALUES, VALUES), min_size=1, max_size=3), VALUES, st.sampled_from(["", "/x"]))
def test_what_has_moved_does_not_move_again(rows, link, tail):
    try:
        table = moves(*rows)
        new = table.moved(link + tail)
    except (ValueError, StuckError):
        new = None
    assume(new)
    assert table.moved(new) is None


@pytest.mark.parametrize(
    "content",
    [
        b"a.example,b.example/x;y\n",
        b'\xef\xbb\xbfMoves of a.example;\r\n;\r\nOld;New\r\n;\r\n a.example ;"b.example/x;y";\r\n',
        b"no.,old,new,by\n1,a.example,b.example/x;y,Ann",
        b"sep=|\nold|new\na.example|b.example/x;y",
        "old\tnew\r\na.example\tb.example/x;y\r\n".encode("utf-16"),
        b",New URL,Old URL\r,b.example/x;y,a.example\r,b.example/x;y,a.example\r",
    ],
)
def test_a_map_is_read_as_a_spreadsheet_saves_it(tree, content):
    assert read_map(tree({"m.csv": content}) / "m.csv").moved("http://a.example") == "http://b.example/x;y"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("old,new\na.example,b.example\n\nhttp://a.example/,c.example", "row 2 and row 4 give one old value two"),
        ("c.example,a.example\na.example,b.example/x\nb.example,a.example", "row 2 and row 3 lead in a circle"),
        ("sep=,\na.example,\nb.example,c.example", "row 2: it needs two cells"),
        ("a.example,b.example/x,y", "row 1: it needs two cells"),
        ("htps://a.example,htps://b.example\nc.example,d.example", "row 1: 'htps://a.example' is neither"),
        ("a.example,javascript:alert(1)", "row 1: 'javascript:alert.1.' is neither"),
        ("a.example,https://me:hunter2@b.example", r"row 1: 'https://\*\*\*@b.example' is neither"),
        ("old,new,note\na.example,b.example,\nc.example,,todo", "row 3: it needs two cells"),
        ("old,new\n", "no row has"),
        ("PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_a_wrong_map_is_an_error_that_names_the_rows(tree, content, message):
    tree({"m.csv": content})
    with pytest.raises(ValueError, match=f"m.csv: .*{message}"):
        read_map("m.csv")
