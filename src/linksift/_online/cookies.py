"""The cookies of one link's redirects. Some servers show a page only to a visitor who brings theirs back."""

from email.message import Message
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from io import BytesIO
from urllib.request import Request
from urllib.response import addinfourl

from .._urls.hosts import site_of, site_of_url
from .._urls.parsing import without_userinfo


class Cookies:
    """Headers are bytes, which Latin-1 takes through the jar unchanged."""

    def __init__(self) -> None:
        self._jar = CookieJar(_WithinOneSite(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))

    def keep(self, url: str, set_cookies: list[bytes]) -> None:
        headers = Message()
        for each in set_cookies:
            headers["Set-Cookie"] = each.decode("latin-1")
        response = addinfourl(BytesIO(), headers, url)
        self._jar.extract_cookies(response, Request(without_userinfo(url)))  # type: ignore[arg-type]  # it needs only info()

    def headers_for(self, url: str) -> dict[bytes, bytes]:
        request = Request(without_userinfo(url))
        self._jar.add_cookie_header(request)
        value = request.get_header("Cookie")
        return {b"Cookie": value.encode("latin-1")} if value else {}


class _WithinOneSite(DefaultCookiePolicy):
    """The standard library knows no public suffixes, and would take a cookie for all of `github.io`."""

    def set_ok(self, cookie: Cookie, request: Request) -> bool:
        is_own = not cookie.domain_specified or site_of(cookie.domain.lstrip(".")) == site_of_url(request.full_url)
        return is_own and super().set_ok(cookie, request)
