import os
import pickle
import socket
import threading
from pathlib import Path

import pytest

from linksift._cli import main
from linksift._online.per_host import Headers
from linksift.online import probe

SECRET = "Zq81/s3cr3t"
FLAG = f"harbour.test=X-Key:Bearer {SECRET}"


def ask(url, host="harbour.test", **headers):
    (status,) = probe([url], reach_private=True, headers={host: headers or {"X-Key": f"Bearer {SECRET}"}})
    return status


def sent(server):
    return ["X-Key" in each for each in server.headers]


@pytest.fixture
def private(server):
    server.routes["/private"] = lambda got: (200 if got.headers["X-Key"] == f"Bearer {SECRET}" else 404,)
    return server.at("/private")


@pytest.mark.parametrize(
    ("host", "way", "is_sent"),
    [
        ("A.Test", "https://a.test./", True),
        ("BÜCHER.test:443", "https://xn--bcher-kva.test/", True),
        ("[0::1]:80", "http://[::1]/", True),
        ("a.test", "http://a.test/ https://a.test:8443/", True),
        ("a.test", "https://www.a.test/", False),
        ("a.test", "https://a.test@b.test/", False),
        ("a.test:443", "http://a.test/", False),
        ("a.test:80", "http://a.test/ http://a.test:81/", False),
        ("a.test", "https://a.test/ http://a.test/", False),
        ("a.test", "https://a.test/ http://a.test/ https://a.test/", False),
        ("a.test", "https://b.test/ https://a.test/", False),
    ],
)
def test_a_header_is_for_its_host_alone(host, way, is_sent):
    assert bool(Headers("headers", {host: {"A": "b"}}).for_last_of(way.split())) == is_sent


def test_a_header_stops_at_the_first_redirect_to_another_host(server):
    server.routes |= {"/a": (302, "Location: /b"), "/b": (302, f"Location: {server.at('/c', 'other.test')}")}
    server.routes["/c"] = (302, f"Location: {server.at('/d')}")
    assert (ask(server.at("/a")).state, sent(server)) == ("alive", [True, True, False, False])


def test_own_headers_replace_the_usual_ones_and_join_cookies(server):
    server.routes["/a"] = (302, "Location: /b", "Set-Cookie: tide=1")
    ask(server.at("/a"), **{"cookie": "me=é", "user-agent": "mine"})
    got = server.headers[-1]
    assert (got["Cookie"].encode("latin-1").decode(), got.get_all("User-Agent")) == ("tide=1; me=é", ["mine"])


def test_a_proxy_gets_no_header_with_connect(monkeypatch):
    heard = []

    def refuse():
        with proxy.accept()[0] as connection:
            heard.append(connection.recv(65536))
            connection.sendall(b"HTTP/1.1 403 No\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as proxy:
        threading.Thread(target=refuse, daemon=True).start()
        monkeypatch.setenv("https_proxy", f"127.0.0.1:{proxy.getsockname()[1]}")
        ask("https://harbour.test/")
    assert (heard[0][:7], SECRET.encode() in heard[0]) == (b"CONNECT", False)


def test_a_header_unlocks_no_private_address(server):
    (status,) = probe([server.url()], headers={"harbour.test": {"A": "b"}})
    assert (status.state, "--reach-private" in status.message, server.requests) == ("skipped", True, [])


@pytest.mark.parametrize("line", [f"Location: /in/{SECRET}", "Location: /?a=Bearer+Zq81%2Fs3cr3t", f"{SECRET} x: y"])
def test_a_value_that_the_server_repeats_is_hidden(server, tree, run, line):
    server.routes["/a"] = (301, line)
    assert b"s3cr3t" not in pickle.dumps(ask(server.at("/a")))
    page = tree({"a.md": server.at("/a")}) / "a.md"
    run("check", "--header", FLAG, "--fix", "--unsafe-fixes")
    assert page.read_text() == server.at("/a")


def test_the_cache_serves_no_answer_across_a_header(server, private, tree, run, monkeypatch):
    tree({"a.md": f"{private} {server.at('/open')}"})
    assert [run("check", *flags)[0] for flags in ([], ["--header", FLAG], [])] == [1, 0, 1]
    assert server.counts["/open"] == 2
    monkeypatch.setenv("LINKSIFT_HEADERS", f"other.test=A:b\r\n\r\n{FLAG}\r\n")
    assert (run("check")[0], run("check", "--header", "HARBOUR.test=x-key:other")[0]) == (0, 1)


@pytest.mark.parametrize("flags", [["--header", FLAG], [f"--header={FLAG}"]])
def test_a_report_does_not_hold_the_value(server, private, tree, run, flags):
    tree({"a.md": private})
    assert run(*flags, "a.md", "-o", "out.html", "--no-redact")[0] == 0
    report = Path("out.html").read_text(encoding="utf-8")
    assert (sent(server), "--header" in report, "s3cr3t" in report) == ([True], True, False)


@pytest.mark.parametrize("command", ["extract", "check", "replace"])
@pytest.mark.parametrize(
    "words",
    [
        ["--head", FLAG],
        ["-H", FLAG],
        [f"-H{FLAG}"],
        [f"--headers={FLAG}"],
        [f"-header={FLAG}"],
        ["--header", *FLAG.split()],
        ["--header", "harbour.test=X-Key:", SECRET],
        *(["--header", FLAG + end] for end in ("\n", "\r\nA: b", "\x7f", "\x85", "\udc80")),
        *(["--header", each] for each in (SECRET, f"A: {SECRET}==", f"a.test={SECRET}:b", f"*=A:{SECRET}")),
        *(["--header", f"{host}=A:{SECRET}"] for host in ("https://a.test", "a.test:99999", "*.a.test", "")),
    ],
)
def test_a_wrong_flag_is_refused_without_its_value(tree, capsys, command, words):
    tree({"a.md": ""})
    with pytest.raises(SystemExit) as stop:
        main([command, "a.md", "--online", *words])
    output, errors = capsys.readouterr()
    assert (stop.value.code == 2 or output.startswith("usage"), "s3cr3t" in output + errors) == (True, False)


def test_a_wrong_variable_matters_only_online(tree, run, capsys, monkeypatch):
    tree({"a.md": ""})
    monkeypatch.setitem(os.environ, "LINKSIFT_HEADERS", SECRET)
    assert main(["check", "-q"]) == 0
    with pytest.raises(SystemExit):
        run("check")
    assert "LINKSIFT_HEADERS takes HOST=Name:value (" in capsys.readouterr().err


@pytest.mark.parametrize("key", ["header", "headers", "delays", "fragments"])
def test_a_settings_file_cannot_give_them(tree, run, capsys, key):
    tree({"a.md": "", "linksift.toml": f'{key} = ["a.test=A:b"]'})
    with pytest.raises(SystemExit):
        run("check")
    assert "unknown key" in capsys.readouterr().err
