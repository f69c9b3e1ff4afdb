import pytest

from linksift.online import probe


def one(url):
    (status,) = probe([url], reach_private=True)
    return status


def in_turn(*answers):
    remaining = iter(answers)
    return lambda request: next(remaining)


@pytest.mark.parametrize(
    ("codes", "state", "moved_to"),
    [
        ((301,), "moved", "/1"),
        ((301, 308), "moved", "/2"),
        ((301, 302), "moved", "/1"),
        ((308, 301, 307, 301), "moved", "/2"),
        ((302, 301), "alive", None),
    ],
)
def test_a_link_has_moved_as_far_as_permanent_redirects_lead(server, codes, state, moved_to):
    server.routes = {f"/{n}": (code, f"Location: /{n + 1}") for n, code in enumerate(codes)}
    status = one(server.at("/0#part"))
    assert (status.state, status.final_url) == (state, server.at(f"/{len(codes)}#part"))
    assert status.moved_to == (moved_to and server.at(f"{moved_to}#part"))


def test_the_fragment_of_a_redirect_replaces_that_of_the_link(server):
    server.routes = {"/a": (301, "Location: /b#new"), "/b": (301, "Location: /c")}
    status = one(server.at("/a#old"))
    assert status.moved_to == status.final_url == server.at("/c#new")


def test_a_link_that_ends_at_an_error_has_not_moved(server):
    server.routes = {"/a": (301, "Location: /b"), "/b": (404,)}
    status = one(server.at("/a"))
    assert (status.state, status.moved_to) == ("dead", None)


@pytest.mark.parametrize("back", [301, 302])
@pytest.mark.parametrize(("link", "moved_to"), [("/page", None), ("/old", "/page")])
def test_a_detour_that_comes_back_is_no_move(server, back, link, moved_to):
    server.routes = {
        "/old": (301, "Location: /page"),
        "/page": in_turn((301, "Location: /detour"), (200,)),
        "/detour": (back, "Location: /page"),
    }
    status = one(server.at(link))
    assert (status.state, status.moved_to) == (("moved", server.at(moved_to)) if moved_to else ("alive", None))


def needing(cookie, otherwise=(404,)):
    return lambda request: (200,) if request.headers["Cookie"] == cookie else otherwise


@pytest.mark.parametrize("cookie", ["seen=1", "seen=caf\xe9"])
def test_a_cookie_is_brought_back(server, cookie):
    server.routes["/a"] = needing(cookie, (301, "Location: /a", f"Set-Cookie: {cookie}; Path=/"))
    assert one(server.at("/a")).state == "alive"


@pytest.mark.parametrize(
    ("giver", "attribute", "taker", "is_sent"),
    [
        ("a.harbour.test", "Domain=harbour.test", "b.harbour.test", True),
        ("localhost", "Path=/", "localhost", True),
        ("127.0.0.1", "Path=/", "127.0.0.1", True),
        ("harbour.test", "Path=/", "b.harbour.test", False),
        ("harbour.test", "Path=/", "other.test", False),  # though they have one address
        ("harbour.test", "Domain=other.test", "other.test", False),
        ("a.github.io", "Domain=github.io", "b.github.io", False),
        ("harbour.test", "Path=/elsewhere", "harbour.test", False),
        ("harbour.test", "Secure", "harbour.test", False),
    ],
)
def test_a_cookie_goes_only_where_it_belongs(server, names, giver, attribute, taker, is_sent):
    names |= dict.fromkeys((giver, taker), "127.0.0.1")
    server.routes["/a"] = (302, f"Location: {server.at('/b', taker)}", f"Set-Cookie: seen=1; {attribute}")
    server.routes["/b"] = needing("seen=1")
    assert one(server.at("/a", giver)).code == (200 if is_sent else 404)


def test_no_link_gets_the_cookies_of_another(server):
    server.routes = {"/a": (200, "Set-Cookie: seen=1"), "/b": needing(None)}
    statuses = probe([server.at("/a"), server.at("/b")], reach_private=True, per_host=1)
    assert [each.state for each in statuses] == ["alive", "alive"]


@pytest.mark.parametrize(
    ("headers", "path"),
    [
        (["Location: /b", "Location: /b"], "/b"),
        (["Location: /b", "Location: /c"], "/b"),
        (["Location: /caf\xc3\xa9?q=%20", "Server: caf\xe9"], "/caf%C3%A9?q=%20"),
        (["Location: /caf\xe9"], "/caf%E9"),
    ],
)
def test_the_first_location_is_followed_byte_for_byte(server, headers, path):
    server.routes["/a"] = (302, *headers)
    assert (one(server.at("/a")).final_url, list(server.counts)) == (server.at(path), ["/a", path])


@pytest.mark.parametrize("error_page", ["/?code=404", "/?code=403", "/a", "http://gone.test/", "http://["])
def test_a_link_is_alive_when_only_head_is_led_astray(server, error_page):
    server.routes["/a"] = lambda request: (302, f"Location: {error_page}") if request.command == "HEAD" else (200,)
    status = one(server.at("/a"))
    assert (status.state, status.final_url) == ("alive", server.at("/a"))
