"""One server: its addresses, its connections, and how much it may be asked."""

import asyncio
import socket
import ssl
from collections.abc import Callable, Collection
from contextlib import aclosing
from functools import partial
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from ipaddress import ip_address
from typing import NamedTuple
from urllib.request import Request

import anyio
import httpx

from .. import __version__
from .._urls.hosts import is_ip_address, is_private, site_of, site_of_url
from .._urls.parsing import without_userinfo
from .anchors import Page, read_page
from .proxies import proxy_for

_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; linksift/{__version__})", "Accept": "text/html, */*;q=0.8"}
_NO_SUCH_NAME = {getattr(socket, name) for name in ("EAI_NONAME", "EAI_NODATA") if hasattr(socket, name)}
_CONNECT_PATIENCE = 5  # seconds for one of several addresses


class _WithinOneSite(DefaultCookiePolicy):
    """The standard library knows no public suffixes, and would take a cookie for all of `github.io`."""

    def set_ok(self, cookie: Cookie, request: Request) -> bool:
        is_own = not cookie.domain_specified or site_of(cookie.domain.lstrip(".")) == site_of_url(request.full_url)
        return is_own and super().set_ok(cookie, request)


def new_cookies() -> httpx.Cookies:
    """For one link's redirects. Some servers show a page only to a visitor who brings their cookie back."""
    return httpx.Cookies(CookieJar(_WithinOneSite(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain)))


class Question(NamedTuple):
    method: str
    url: str
    cookies: httpx.Cookies
    headers: dict[str, str]  # the user's own
    fragments: Collection[str]  # to look for in the page; without any, no body is read


class Resolution(NamedTuple):
    addresses: list[str]
    does_not_exist: bool = False  # as opposed to a name server that gave no answer

    @property
    def is_private(self) -> bool:
        """One private address is enough: an attacker could add a public one just to pass this test."""
        return any(is_private(f"[{each}]" if ":" in each else each) for each in self.addresses)


async def _resolve(name: str) -> Resolution:
    if is_ip_address(name):
        return Resolution([name.strip("[]")])
    look_up = partial(socket.getaddrinfo, name, None, socket.AF_UNSPEC, socket.SOCK_STREAM)
    try:  # on a thread of its own, which nothing waits for if it hangs
        found = await anyio.to_thread.run_sync(look_up, abandon_on_cancel=True, limiter=anyio.CapacityLimiter(1))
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
        self.silences = 0  # requests in a row that got no answer
        self._resolution: asyncio.Future[Resolution] | None = None
        self._transports: dict[object, httpx.AsyncHTTPTransport] = {}  # by proxy

    async def resolution(self) -> Resolution:
        """The name is looked up once, so that the addresses that were checked are those that are connected to."""
        self._resolution = self._resolution or asyncio.ensure_future(_resolve(self.name))
        return await asyncio.shield(self._resolution)

    async def ask(self, question: Question, addresses: list[str]) -> tuple[httpx.Response, Page | None]:
        """Raises httpx's errors."""
        method, url, cookies, own, fragments = question
        headers = _HEADERS | ({"Accept-Encoding": "gzip"} if fragments else {})
        request = httpx.Request(method, without_userinfo(url.partition("#")[0]), headers=headers)
        request.headers.encoding = "latin-1"  # it takes any bytes through unchanged
        cookies.set_cookie_header(request)
        for name, value in own.items():
            earlier = f"{request.headers[name]}; " if name == "Cookie" and name in request.headers else ""
            request.headers[name] = earlier + value.encode().decode("latin-1")
        proxy = proxy_for(url)
        response = await (self._send(request, proxy) if proxy else self._send_directly(request, addresses))
        response.request, response.headers.encoding = request, "latin-1"
        async with aclosing(response):
            cookies.extract_cookies(response)
            if method == "HEAD":
                await response.aread()  # there is no body, and this frees the connection for the next
            return response, await read_page(response) if fragments else None

    async def close(self) -> None:
        transports, self._transports = self._transports, {}
        for transport in transports.values():
            await transport.aclose()

    async def _send_directly(self, request: httpx.Request, addresses: list[str]) -> httpx.Response:
        """To the first of `addresses` that takes a connection."""
        address, *others = addresses
        patience = {"connect": _CONNECT_PATIENCE if others else None}
        extensions = {"sni_hostname": self.name.strip("[]").rstrip("."), "timeout": patience}
        url = request.url.copy_with(host=address)
        try:
            return await self._send(httpx.Request(request.method, url, headers=request.headers, extensions=extensions))
        except (httpx.ConnectError, httpx.ConnectTimeout):
            if not others:
                raise
        return await self._send_directly(request, others)

    async def _send(self, request: httpx.Request, proxy: httpx.Proxy | None = None) -> httpx.Response:
        """Hosts share no connection, since its certificate was checked for one name only."""
        route = (proxy.url, proxy.auth) if proxy else None
        if route not in self._transports:
            self._transports[route] = httpx.AsyncHTTPTransport(verify=self._tls(), proxy=proxy)
        return await self._transports[route].handle_async_request(request)
