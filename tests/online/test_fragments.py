import gzip

import pytest

import linksift
from linksift._online import anchors
from linksift.online import probe

HTML = "Content-Type: text/html"
PAGE = """<meta charset=windows-1252><h1 id=tides><a name=old></a><p id="café"><p id=a%20b><h2 id=user-content-usage>
<input name=field><!-- <p id=comment> --><script>"<p id=script>"</script>""".encode("cp1252")


def ask(server, fragments, body=PAGE, headers=(HTML,), path="/page"):
    server.routes["/page"], server.bodies["/page"] = (200, *headers), body
    return list(probe([server.at(f"{path}#{each}") for each in fragments], reach_private=True, fragments=True))


def test_one_request_settles_all_fragments_of_a_page(server):
    good = ["tides", "old", "café", "caf%C3%A9", "a%20b", "usage", "Usage", "", "TOP", "L3", "L3C1-L8C2", "/a", "!a"]
    good += [":~:text=a", "tides:~:text=a"]
    bad = ["Tides", "field", "comment", "script", "gone:~:text=a", "L3x", "topic"]
    assert [each.state for each in ask(server, good + bad)] == ["alive"] * len(good) + ["unverified"] * len(bad)
    assert server.requests == [("GET", "harbour.test", "/page")]


def test_the_anchor_is_sought_where_redirects_lead(server):
    server.routes |= {"/old": (301, "Location: /page"), "/own": (302, "Location: /page#tides")}
    assert [each.state for each in ask(server, ["tides", "gone"], path="/old")] == ["moved", "unverified"]
    assert ask(server, ["gone"], path="/own")[0].state == "alive"


def test_only_html_is_read(server):
    assert ask(server, ["page=2"], None, ["Content-Type: application/pdf"])[0].state == "alive"


def test_a_packed_page_is_unpacked(server):
    statuses = ask(server, ["tides", "gone"], gzip.compress(PAGE), [HTML, "Content-Encoding: gzip"])
    assert [each.state for each in statuses] == ["alive", "unverified"]


@pytest.mark.parametrize(
    ("body", "coding"),
    [
        (b" " * 200_000 + PAGE, "identity"),
        (gzip.compress(b" " * 200_000 + PAGE), "gzip"),
        (gzip.compress(PAGE)[:20], "gzip"),
        (PAGE, "br"),
        (b"<div>" * 15_000, "identity"),
        (b'<meta http-equiv="Refresh" content="0; URL=/new">', "identity"),
    ],
    ids=["long", "unpacks long", "damaged", "unknown coding", "too deep", "refresh"],
)
def test_a_page_that_was_not_read_whole_is_not_said_to_lack_an_anchor(server, monkeypatch, body, coding):
    monkeypatch.setattr(anchors, "MAX_PAGE_BYTES", 100_000)
    (status,) = ask(server, ["tides"], body, [HTML, f"Content-Encoding: {coding}"])
    assert (status.state, "not checked" in status.message) == ("alive", True)


def test_check_warns_whatever_a_run_without_fragments_has_cached(server, tree, run):
    server.routes["/page"], server.bodies["/page"] = (200, HTML), PAGE
    tree({"a.md": f"{server.at('/page#gone')} {server.at('/page#tides')}"})
    assert run("check")[:2] == (0, "")
    assert run("check", "--fragments")[:2] == (
        0,
        f"a.md:1:1: missing-remote-anchor: `{server.at('/page#gone')}` leads to a page that has no such anchor\n",
    )
    assert "(unverified: the page has no such anchor)" in run("a.md", "--fragments")[1]


def test_a_move_is_still_reported_where_missing_anchors_are_ignored(server, tree, run):
    server.routes |= {"/old": (301, "Location: /page"), "/page": (200, HTML)}
    server.bodies["/page"] = PAGE
    tree({"a.md": server.at("/old#gone")})
    assert "moved-link" in run("check", "--fragments", "--ignore-rule", "missing-remote-anchor")[1]


def test_an_endless_page_is_cut_and_its_beginning_counts(server):
    def endless(got):
        got.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE)
        while True:
            got.wfile.write(b" " * 2**20)

    server.routes["/a"] = endless
    found, unread = probe([server.at("/a#tides"), server.at("/a#gone")], reach_private=True, fragments=True)
    assert (found.state, found.message, unread.state, "not checked" in unread.message) == ("alive", None, "alive", True)


def test_a_run_without_fragments_prunes_no_missing_anchor_from_the_baseline(server, tree, run):
    server.routes["/page"], server.bodies["/page"] = (200, HTML), PAGE
    known = tree({"a.md": server.at("/page#gone")}) / "known.json"
    run("check", "--fragments", "--baseline", "known.json", "--update-baseline")
    run("check", "--baseline", "known.json", "--prune-baseline")
    assert "missing-remote-anchor" in known.read_text()


def test_python_callers_of_check_can_ask_for_fragments(server, tree):
    server.routes["/page"], server.bodies["/page"] = (200, HTML), PAGE
    folder = tree({"a.md": server.at("/page#gone")})
    assert linksift.check(folder, online=True, reach_private=True) == []
    (finding,) = linksift.check(folder, online=True, reach_private=True, fragments=True)
    assert finding.rule == "missing-remote-anchor"
