"""The headers and delays that a user gives for hosts. No error quotes a header, since any part may be the secret."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from .._urls.parsing import AUTHORITY, canonical_host
from .._validation import seconds, string

Server = tuple[str, int | None]  # a host's name, and its port if only one is meant
EVERY_HOST: Server = ("*", None)
HIDDEN = "***"

_HOST = r"(\[[^\]]+\]|[^\s:/*]+)(?::([0-9]{1,5}))?"
_HEADER_NAME = r"[A-Za-z0-9!#$%&'*+.^_`|~-]+"  # RFC 9110, section 5.1
_SHORTEST_SECRET = 6  # characters; fewer would be found in addresses by chance


class Headers:
    """The values are kept out of its `repr`."""

    def __init__(self, name: str, by_host: Any) -> None:
        self._by_server: dict[Server, dict[str, str]] = {}
        for host, headers in _items(name, by_host):
            checked = (_checked_header(name, *each) for each in _items(f"each of {name}", headers))
            self._by_server.setdefault(_server(name, host), {}).update(checked)

    def has_host_of(self, url: str) -> bool:
        return any(host == server_of(url)[0] for host, _ in self._by_server)

    def for_last_of(self, way: list[str]) -> dict[str, str]:
        """`way` is a link and its redirects. Once that has left the link's host, or https, nothing is sent."""
        schemes = [url.partition(":")[0] for url in way]
        if len({server_of(url)[0] for url in way}) > 1 or schemes != sorted(schemes):  # http sorts before https
            return {}
        host, port = server_of(way[-1])
        return self._by_server.get((host, None), {}) | self._by_server.get((host, port), {})

    def hidden_in(self, text: str, link: str) -> str:
        """A server may repeat a value, or only the token of `Bearer token`, in a redirect or a malformed answer."""
        values = [value for headers in self._by_server.values() for value in headers.values()]
        for secret in (each for value in values for each in (value, *re.findall(r"[ =]([^ ;]+)", value))):
            if len(secret) >= _SHORTEST_SECRET and secret.lower() not in link.lower():
                text = re.sub("".join(map(_spellings, secret)), HIDDEN, text, flags=re.IGNORECASE)
        return text


def checked_delays(name: str, by_host: Any) -> dict[Server, float]:
    """A delay of 0 takes a host out of the one for `*`."""
    return {
        EVERY_HOST if host == "*" else _server(name, host): 0 if delay == 0 else seconds(name, delay)
        for host, delay in _items(name, by_host)
    }


def headers_written(name: str, lines: Iterable[str]) -> dict[str, dict[str, str]]:
    """Of two values for one header, the later counts."""
    by_host: dict[str, dict[str, str]] = {}
    for line in lines:
        if not (parts := re.fullmatch(r"(?s)([^=]*)=([^:]*):(.*)", line)):
            raise ValueError(f"{name} takes HOST=Name:value")
        host, port = _server(name, parts[1].strip())
        header, value = _checked_header(name, parts[2], parts[3])
        by_host.setdefault(host if port is None else f"{host}:{port}", {})[header] = value
    return by_host


def delays_written(name: str, lines: Iterable[str]) -> dict[str, float]:
    try:
        by_host = {host: float(delay) for host, delay in (line.split("=") for line in lines)}
    except ValueError:
        raise ValueError(f"{name} takes HOST=SECONDS, such as example.com=1.5") from None
    checked_delays(name, by_host)
    return by_host


def server_of(url: str) -> Server:
    parts = AUTHORITY.match(url)
    assert parts
    return (parts["host"] or "").rstrip("."), int(parts["port"] or (443 if parts["scheme"] == "https" else 80))


def _server(name: str, written: Any) -> Server:
    parts = re.fullmatch(_HOST, string(f"a host of {name}", written))
    if not parts or not (host := canonical_host(parts[1])) or not 0 < int(parts[2] or 1) < 2**16:
        raise ValueError(f"{name} needs one host, such as example.com or example.com:8443, without a scheme or a path")
    return host, int(parts[2]) if parts[2] else None


def _checked_header(name: str, header: Any, value: Any) -> tuple[str, str]:
    if not re.fullmatch(_HEADER_NAME, string(f"a name in {name}", header)):
        raise ValueError(f"{name} needs a header's name, such as Authorization")
    if header.lower() in ("content-length", "transfer-encoding"):
        raise ValueError(f"{name} cannot describe a body, since none is sent")
    if not string(f"a value in {name}", value).isprintable():
        raise ValueError(f"{name} has a value with a line break or another control character")
    if not value.strip():
        raise ValueError(f"{name} has an empty value")
    return header.title(), value.strip()


def _items(name: str, mapping: Any) -> Iterable[tuple[Any, Any]]:
    if not isinstance(mapping, Mapping):
        raise TypeError(f"{name} must be a mapping, not {type(mapping).__name__}")
    return mapping.items()


def _spellings(character: str) -> str:
    """A pattern for it as it may stand in a URL."""
    escaped = "".join(f"%{byte:02x}" for byte in character.encode())
    return f"(?:{escaped}|{'[ +]' if character == ' ' else re.escape(character)})"
