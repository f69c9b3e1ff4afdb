"""A URL in, the proxy that the environment names for it out."""

import re
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import httpx

from .._urls.parsing import AUTHORITY

# A password is often written without escapes, so only the last `@` says where it ends.
_PROXY = re.compile(r"(?s)(?:(?P<scheme>[A-Za-z0-9]+)://)?(?:(?P<userinfo>.*)@)?(?P<address>[^@]*)")


def proxy_for(url: str) -> httpx.Proxy | None:
    """Raises `ValueError` for one that cannot be used, and never quotes it."""
    target, proxies = AUTHORITY.match(url), getproxies()
    assert target
    scheme, _, host, port = target.groups()
    written = proxies.get(scheme) or proxies.get("all")
    port = port or ("443" if scheme == "https" else "80")
    if not written or proxy_bypass(host.strip("[]")) or proxy_bypass(f"{host}:{port}"):
        return None
    parts = _PROXY.fullmatch(written.strip())
    assert parts
    user, _, password = (parts["userinfo"] or "").partition(":")
    auth = (unquote(user), unquote(password)) if user or password else None
    try:
        return httpx.Proxy(f"{parts['scheme'] or 'http'}://{parts['address']}", auth=auth)
    except (httpx.InvalidURL, ValueError):
        raise ValueError(f"the proxy for {scheme} must be written as http://user:password@host:port") from None
