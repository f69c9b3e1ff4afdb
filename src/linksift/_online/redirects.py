"""The answers on one link's way in, its status out: whether it is there, and where it has moved to."""

from typing import NamedTuple

import httpx

from .status import ALIVE, DEAD, MOVED, UNVERIFIED, Status

_PERMANENT, _TEMPORARY = (301, 308), (302, 303, 307)
REDIRECTS = _PERMANENT + _TEMPORARY
_GONE = (404, 410)


class Hop(NamedTuple):
    url: str
    code: int

    @property
    def page(self) -> str:
        return self.url.partition("#")[0]


def status_after(hops: list[Hop]) -> Status:
    """The first hop is the link itself, and the last is no redirect."""
    link, (final_url, code) = hops[0], hops[-1]
    if not httpx.codes.is_success(code):
        message = f"{code} {httpx.codes.get_reason_phrase(code)}".strip()
        return Status(link.url, DEAD if code in _GONE else UNVERIFIED, code, final_url, message)
    home = _permanent_home(hops)
    if home.page == link.page:
        return Status(link.url, ALIVE, code, final_url)
    return Status(link.url, MOVED, code, final_url, moved_to=home.url)


def with_fragment_of(earlier: str, url: str) -> str:
    """A redirect without a fragment keeps the one before it (RFC 9110, section 10.2.2)."""
    _, sign, fragment = earlier.partition("#")
    return url if "#" in url else url + sign + fragment


def _permanent_home(hops: list[Hop]) -> Hop:
    """Where permanent redirects alone lead. A page that the redirects come back to only wanted to set a cookie."""
    end = next(index for index, hop in enumerate(hops) if hop.code not in _PERMANENT)
    visited_later = {hop.page for hop in hops[end + 1 :]}
    return next((hop for hop in hops[:end] if hop.page in visited_later), hops[end])
