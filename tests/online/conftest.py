"""A server on loopback, and a stand-in resolver under which every name leads to it or to nothing."""

import asyncio
import os
import socket
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from linksift._cli import main
from linksift._online import hosts, visiting

HEADERS = {"to": "Location", "retry": "Retry-After"}


class Handler(BaseHTTPRequestHandler):
    """The query says what to answer: `code`, `head` for HEAD alone, `first` for the first request, `to`, `silent`."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        server, asked = self.server, dict(parse_qsl(urlsplit(self.path).query))
        with server.lock:
            server.requests.append((self.command, self.headers["Host"].partition(":")[0], self.path))
            server.counts[self.path] += 1
            server.headers.append(self.headers)
        if "silent" in asked:
            server.stopping.wait()
        if route := server.routes.get(self.path):
            return self.answer(*(route(self) if callable(route) else route))
        special = asked.get("head") if self.command == "HEAD" else None
        special = asked.get("first", special) if server.counts[self.path] == 1 else special
        asked = {name: self.path if value == "self" else value for name, value in asked.items()}
        headers = [f"{header}: {asked[name]}" for name, header in HEADERS.items() if name in asked]
        return self.answer(int(special or asked.get("code", 200)), *headers)

    def answer(self, code, *headers):
        self.send_response(code)
        body = self.server.bodies.get(self.path)
        for header in headers:
            self.send_header(*header.split(": ", 1))
        self.send_header("Content-Length", str(2**40 if body is None else len(body)))  # 2**40 would never be read
        self.end_headers()
        if body and self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    tls = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.lock, self.stopping = threading.Lock(), threading.Event()
        self.requests, self.counts = [], Counter()
        self.headers, self.bodies = [], {}  # those of each request; for a path, its bytes
        self.routes = {}  # for a path, its code and header lines, or a function of the request that gives them

    def url(self, query="", host="harbour.test"):
        return f"http://{host}:{self.server_port}/{query and '?'}{query}"

    def at(self, path, host="harbour.test"):
        return f"http://{host}:{self.server_port}{path}"

    def finish_request(self, request, address):
        super().finish_request(self.tls.wrap_socket(request, server_side=True) if self.tls else request, address)

    def handle_error(self, request, address):
        pass  # a client that hangs up


@pytest.fixture
def server():
    with Server() as running:
        threading.Thread(target=running.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield running
        running.stopping.set()
        running.shutdown()


@pytest.fixture
def run(capsys):
    """The command runs in this process, where the stand-in resolver holds."""

    def run(*words):
        return main([*words, "--online", "--reach-private"]), *capsys.readouterr()

    return run


@pytest.fixture
def pauses(monkeypatch):
    """The seconds of each pause. None is really taken, and the clock stands at the start of 2030."""
    taken, sleep = [], asyncio.sleep
    monkeypatch.setattr(visiting, "time", SimpleNamespace(monotonic=lambda: 0.0, time=lambda: 1_893_456_000.0))
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: (seconds and taken.append(seconds)) or sleep(0))
    return taken


@pytest.fixture
def loopback_is_public(monkeypatch):
    """So that one name can stand for the web, and a literal address for what lies behind the firewall."""
    monkeypatch.setattr(hosts.Resolution, "is_private", False)


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The names that exist. No connection may go anywhere but to loopback."""
    known = {"harbour.test": "127.0.0.1", "other.test": "127.0.0.1", "127.0.0.1": "127.0.0.1"}
    connect = socket.socket.connect

    def resolve(name, port, *arguments, **keywords):
        if name not in known:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (known[name], port or 0))]

    def connect_to_loopback(self, address):
        assert address[0] == "127.0.0.1"
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket.socket, "connect", connect_to_loopback)
    for name in [name for name in os.environ if name.lower().endswith(("_proxy", "linksift_headers"))]:
        monkeypatch.delenv(name)
    return known
