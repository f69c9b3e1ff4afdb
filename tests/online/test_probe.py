import asyncio
import socket
import ssl
import threading
import time
from urllib.parse import quote

import httpx
import pytest
import trustme

from linksift import Policy
from linksift._online import hosts, visiting
from linksift.online import probe


def one(url, **options):
    (status,) = probe([url], **{"reach_private": True} | options)
    return status


@pytest.mark.parametrize(
    ("query", "state", "code", "methods"),
    [
        ("", "alive", 200, "HEAD"),
        ("head=405", "alive", 200, "HEAD GET"),
        ("head=404", "alive", 200, "HEAD GET"),
        ("head=404&retry=1", "alive", 200, "HEAD GET"),
        ("code=404", "dead", 404, "HEAD GET"),
        ("code=410", "dead", 410, "HEAD GET"),
        ("code=403", "unverified", 403, "HEAD GET"),
        ("code=500", "unverified", 500, "HEAD GET"),
        ("code=429&retry=0", "unverified", 429, "HEAD HEAD HEAD"),
        ("code=301&to=/", "moved", 200, "HEAD HEAD"),
        ("code=302&to=/", "alive", 200, "HEAD HEAD"),
        (f"code=308&to={quote('/?code=404')}", "dead", 404, "HEAD HEAD GET GET"),
        ("code=302&to=self", "unverified", 302, "HEAD " * 11 + "GET " * 11),
    ],
)
def test_an_answer_gives_a_state(server, query, state, code, methods):
    status = one(server.url(query))
    assert (status.state, status.code) == (state, code)
    assert [request[:2] for request in server.requests] == [(each, "harbour.test") for each in methods.split()]


def test_each_url_is_asked_once_and_answered_in_order(server):
    slow, moved, is_overtaken = server.at("/slow"), server.url("code=301&to=/new"), threading.Event()
    server.routes = {"/slow": lambda _: is_overtaken.wait() and (200,), "/new": lambda _: is_overtaken.set() or (200,)}
    statuses = list(probe([slow, f"{moved}#a", slow, f"{moved}#b", "no url"], reach_private=True))
    assert [each.url for each in statuses] == [slow, f"{moved}#a", f"{moved}#b", "no url"]
    assert (statuses[2].final_url, len(server.requests)) == (f"{server.url()}new#b", 3)


@pytest.mark.parametrize(("limits", "most"), [({"per_host": 1}, 2), ({"per_host": 9, "concurrency": 3}, 3)])
def test_only_so_many_requests_are_under_way(monkeypatch, limits, most):
    under_way, counts = set(), []

    async def ask(host, question, addresses):
        under_way.add(question.url)
        for _ in range(20):  # every other visit gets its chance to begin
            await asyncio.sleep(0)
        counts.append(len(under_way))
        under_way.remove(question.url)
        return httpx.Response(200), None

    monkeypatch.setattr(hosts.Host, "ask", ask)
    urls = [f"http://{host}/{n}" for n in range(5) for host in ("127.0.0.1", "[::1]")]
    assert {each.state for each in probe(urls, reach_private=True, **limits)} == {"alive"}
    assert max(counts) == most


def test_retry_after_is_obeyed(server, pauses):
    assert (one(server.url("first=503&retry=7")).state, pauses) == ("alive", [7])


def test_a_host_that_asks_for_a_long_rest_gets_it(server):
    statuses = list(probe([server.url("code=429&retry=3600"), server.url()], reach_private=True, per_host=1))
    assert ([each.state for each in statuses], len(server.requests)) == (["unverified"] * 2, 1)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed")
@pytest.mark.parametrize("zone", ["EAST-9", "WEST+9"])
def test_a_date_without_a_zone_is_in_utc(server, monkeypatch, pauses, zone):
    date = "Tue Jan  1 00:00:05 2030"
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", zone)
            time.tzset()
            assert (one(server.url(f"first=503&retry={quote(date)}")).state, pauses) == ("alive", [5])
    finally:
        time.tzset()


def test_pauses_between_retries_count_against_the_timeout(server, monkeypatch, pauses):
    monkeypatch.setattr(visiting, "_PAUSES", (500, 1500))
    status = one(server.url("code=503"), timeout=1900)  # enough for either pause, but not for both
    assert (status.code, [method for method, _, _ in server.requests]) == (503, ["HEAD", "GET", "GET"])


def test_a_silent_host_is_given_up(server, monkeypatch):
    waits, timeout = [], asyncio.timeout
    monkeypatch.setattr(asyncio, "timeout", lambda seconds: waits.append(seconds) or timeout(0))  # it is up at once
    urls = [server.url(f"silent=1&n={n}") for n in range(20)]
    statuses = list(probe(urls, reach_private=True, timeout=900, per_host=1))
    assert {each.state for each in statuses} == {"unverified"}
    messages = ["no answer came within 900 s"] * 4 + ["its host has stopped answering"] * 16
    assert ([each.message for each in statuses], waits) == (messages, [900] * 4)


def test_a_refused_connection_and_failed_tls_are_not_dead(server):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        port = closed.getsockname()[1]
    statuses = probe([f"http://harbour.test:{port}/", server.url().replace("http", "https")], reach_private=True)
    assert [(each.state, each.message[:22]) for each in statuses] == [("unverified", "no connection was made")] * 2


def test_a_name_that_does_not_exist_is_dead_unless_none_does(server, names, loopback_is_public):
    urls = ["http://gone.test/", server.url()]
    assert [each.state for each in probe(urls, reach_private=True)] == ["dead", "alive"]
    names.clear()
    assert {(each.state, each.message) for each in probe(urls)} == {("unverified", "there seems to be no network")}


@pytest.mark.parametrize("host", ["harbour.test", "127.0.0.1"])
def test_an_answer_from_this_machine_shows_no_network(server, host):
    urls = [server.url(host=host), "http://gone.test/", server.url("code=302&to=http://gone.test/", host)]
    assert [each.state for each in probe(urls, reach_private=True)] == ["alive", "unverified", "unverified"]


def test_only_the_ordinary_names_of_the_links_are_looked_up(server, monkeypatch):
    asked, resolve = set(), socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda name, *rest: asked.add(name) or resolve(name, *rest))
    urls = ["http://gone.test/", "http://a.onion/", "http://www.a.ONION./", server.url("code=302&to=http://b.onion/")]
    states = [each.state for each in probe(urls, reach_private=True)]
    assert (states, asked) == (["unverified", "skipped", "skipped", "unverified"], {"gone.test", "harbour.test"})


@pytest.mark.parametrize(
    "url",
    [
        "http://harbour.test:{port}/?token=a1b2c3d4e5",
        "http://bob:pw@harbour.test:{port}/",
        "http://harbour.test:{port}/{{id}}",
        "http://harbour.test:{port}/denied",
        "http://www.example.com:{port}/",
        "ftp://harbour.test:{port}/",
    ],
)
def test_some_urls_are_never_sent(server, names, url):
    names["www.example.com"] = "127.0.0.1"
    status = one(url.format(port=server.server_port), policy=Policy(deny_patterns=["denied"]))
    assert (status.state, server.requests) == ("skipped", [])


@pytest.mark.parametrize("host", ["harbour.test", "127.0.0.1", "0x7f.1"])
def test_a_private_address_is_refused_also_behind_a_name(server, host):
    status = one(server.url(host=host), reach_private=False)
    assert (status.state, "private" in status.message, server.requests) == ("skipped", True, [])


@pytest.mark.parametrize("host", ["127.0.0.1", "other.test"])
def test_every_hop_must_pass(server, loopback_is_public, host):
    url = server.url(f"code=302&to={server.url(host=host)}")
    status = one(url, reach_private=False, policy=Policy(deny_domains=["other.test"]))
    assert (status.state, len(server.requests)) == ("unverified", 1)


def test_the_address_that_was_judged_is_the_one_connected_to(server, monkeypatch):
    asked, resolve = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda name, *rest: asked.append(name) or resolve(name, *rest))
    assert (one(server.url("head=405")).state, asked) == ("alive", ["harbour.test"])


def test_behind_a_proxy_a_name_is_resolved_and_refused_first(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url(host="127.0.0.1"))
    assert (one("http://other.test/a", reach_private=False).state, server.requests) == ("skipped", [])
    assert (one("http://other.test/a").state, server.requests) == (
        "alive",
        [("HEAD", "other.test", "http://other.test/a")],
    )


def test_a_caller_who_stops_early_does_not_wait_for_a_silent_server(server):
    threads = set(threading.enumerate())
    statuses = probe([server.url(), server.url("silent=1")], reach_private=True, timeout=900_000)
    assert next(statuses).state == "alive"
    statuses.close()
    assert [each for each in set(threading.enumerate()) - threads if "portal" in each.name] == []


def test_it_works_inside_a_running_loop(server):
    async def ask():
        return one(server.url())

    assert asyncio.run(ask()).state == "alive"


def test_a_certificate_is_held_to_the_name_and_not_to_the_address(server, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("harbour.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    server.tls = tls
    urls = [server.url(host=host).replace("http", "https") for host in ("harbour.test", "other.test")]
    right, wrong = probe(urls, reach_private=True, concurrency=1)
    assert (right.state, wrong.state, "CERTIFICATE" in wrong.message) == ("alive", "unverified", True)
