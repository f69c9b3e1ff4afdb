"""One server: its addresses, its connections, and how much it may be asked."""

import asyncio
import socket
import ssl
import string
import time
from collections import defaultdict
from collections.abc import Callable
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import quote

import httpx

from .. import __version__
from .._urls.hosts import is_ip_address, is_private
from .._urls.parsing import AUTHORITY, without_userinfo
from .proxies import proxy_for

_HEADERS = {
    b"User-Agent": f"Mozilla/5.0 (compatible; linksift/{__version__})".encode(),
    b"Accept": b"text/html, */*;q=0.8",
}
_MAX_SILENCES = 4  # in a row, after which a host is not waited for again
_NO_SUCH_NAME = {getattr(socket, name) for name in ("EAI_NONAME", "EAI_NODATA") if hasattr(socket, name)}
_CONNECT_PATIENCE = 5  # seconds for one of several addresses


class Answer(NamedTuple):
    code: int
    location: str | None
    retry_after: str | None
    set_cookies: list[bytes]

    @classmethod
    def of(cls, response: httpx.Response) -> "Answer":
        """Of a repeated header the first counts. As in a browser, an address keeps its bytes, in any encoding."""
        values = defaultdict(list)
        for name, value in response.headers.raw:
            values[name.lower()].append(value)
        location = next((quote(each, safe=string.punctuation + " \t") for each in values[b"location"] if each), None)
        retry_after = next((each.decode("latin-1") for each in values[b"retry-after"]), None)
        return cls(response.status_code, location, retry_after, values[b"set-cookie"])


class Resolution(NamedTuple):
    addresses: list[str]
    does_not_exist: bool = False  # as opposed to a name server that gave no answer

    @property
    def is_private(self) -> bool:
        """One is enough: a name may have a public address only to pass this test."""
        return any(is_private(f"[{each}]" if ":" in each else each) for each in self.addresses)


async def resolve(name: str) -> Resolution:
    if is_ip_address(name):
        return Resolution([name.strip("[]")])
    try:
        found = await asyncio.get_running_loop().getaddrinfo(name, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        return Resolution([], isinstance(error, UnicodeError) or error.errno in _NO_SUCH_NAME)
    addresses = (ip_address(str(each[4][0]).partition("%")[0]) for each in found)
    return Resolution([str(each) for each in sorted(dict.fromkeys(addresses), key=lambda each: each.version)])


class Host:
    def __init__(self, name: str, per_host: int, tls: Callable[[], ssl.SSLContext]) -> None:
        self.name, self._tls = name, tls
        self.turn = asyncio.Semaphore(per_host)
        self.waiting = 0  # requests that have or want a turn
        self.rests_until = 0.0  # by `time.monotonic`
        self.silences = 0
        self._resolution: asyncio.Future[Resolution] | None = None
        self._proxies: dict[tuple[str, str | None], httpx.Proxy | None] = {}
        self._transports: dict[httpx.Proxy | None, httpx.AsyncHTTPTransport] = {}

    @property
    def is_given_up(self) -> bool:
        return self.silences >= _MAX_SILENCES

    def rest(self, seconds: float) -> None:
        self.rests_until = max(self.rests_until, time.monotonic() + seconds)

    async def resolution(self) -> Resolution:
        """Asked for once, so that the addresses that were judged are those that are connected to."""
        self._resolution = self._resolution or asyncio.ensure_future(resolve(self.name))
        return await asyncio.shield(self._resolution)

    def proxy(self, url: str) -> httpx.Proxy | None:
        parts = AUTHORITY.match(url)
        assert parts
        service = parts["scheme"], parts["port"]
        if service not in self._proxies:
            self._proxies[service] = proxy_for(parts["scheme"], self.name, parts["port"])
        return self._proxies[service]

    async def ask(self, method: str, url: str, addresses: list[str], own_headers: dict[bytes, bytes]) -> Answer:
        """The body is never read. Raises httpx's errors."""
        target, proxy = httpx.URL(without_userinfo(url.partition("#")[0])), self.proxy(url)
        headers = {b"Host": target.netloc, **_HEADERS, **own_headers}
        if proxy:
            return await self._send(httpx.Request(method, target, headers=headers), proxy)
        for address in addresses:
            is_last = address == addresses[-1]
            patience = {"connect": None if is_last else _CONNECT_PATIENCE}
            extensions = {"sni_hostname": self.name.strip("[]").rstrip("."), "timeout": patience}
            request = httpx.Request(method, target.copy_with(host=address), headers=headers, extensions=extensions)
            try:
                return await self._send(request, None)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if is_last:
                    raise
        raise httpx.ConnectError("it has no address")

    async def close(self) -> None:
        transports, self._transports = self._transports, {}
        for transport in transports.values():
            await transport.aclose()

    async def _send(self, request: httpx.Request, proxy: httpx.Proxy | None) -> Answer:
        """Each host has its own connections: one that was made for another name proves nothing about this one."""
        if proxy not in self._transports:
            self._transports[proxy] = httpx.AsyncHTTPTransport(verify=self._tls(), proxy=proxy)
        response = await self._transports[proxy].handle_async_request(request)
        try:
            if request.method == "HEAD":
                await response.aread()  # there is no body, and this frees the connection for the next
        finally:
            await response.aclose()
        return Answer.of(response)
