from base64 import b64encode
from urllib.parse import unquote

import pytest

from linksift.online import probe


def one(url):
    (status,) = probe([url], reach_private=True)
    return status


@pytest.mark.parametrize("scheme", ["http://", ""])
@pytest.mark.parametrize("password", ["tide#pool", "tide/pool", "tide?pool", "12/pool", "tide@://pool", "tide%23pool"])
def test_a_password_reaches_the_proxy_whatever_signs_it_has(server, monkeypatch, scheme, password):
    expected = "Basic " + b64encode(f"ann:{unquote(password)}".encode()).decode()
    server.routes["http://other.test/"] = lambda got: (200 if got.headers["Proxy-Authorization"] == expected else 407,)
    monkeypatch.setenv("http_proxy", f"{scheme}ann:{password}@127.0.0.1:{server.server_port}")
    assert one("http://other.test/").state == "alive"


@pytest.mark.parametrize("proxy", ["gopher://ann:tide#pool@127.0.0.1", "ann:tide/pool@127.0.0.1:x", "ann:tide#pool"])
def test_a_proxy_that_cannot_be_used_is_not_quoted(monkeypatch, proxy):
    monkeypatch.setenv("http_proxy", proxy)
    status = one("http://other.test/")
    assert (status.state, "proxy" in status.message, "tide" in status.message) == ("unverified", True, False)


def test_no_proxy_may_name_a_port(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url(host="127.0.0.1"))
    monkeypatch.setenv("no_proxy", f"harbour.test:{server.server_port}")
    list(probe([server.at("/direct"), "http://harbour.test/proxied"], reach_private=True))
    assert set(server.counts) == {"/direct", "http://harbour.test/proxied"}
