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
