"""Reads the target out of a known redirect wrapper. The wrapper holds it, so nothing is fetched."""

from collections.abc import Callable
from functools import partial
from urllib.parse import unquote

from .._patterns import lazily_compiled
from .._proofpoint import decode_v2, decode_v3
from .hosts import site_of
from .parsing import has_scheme, host_of, parse, split

_MAX_WRAPPERS = 5  # a mail forwarded through several gateways collects two or three


def hops(url: str) -> list[str]:
    """`url`, then each URL that it wraps. The last is where the reader would land."""
    chain = [url]
    while len(chain) <= _MAX_WRAPPERS and (target := _target(chain[-1])):
        chain.append(target)
    return chain


def _target(url: str) -> str | None:
    for address, read in _WRAPPERS:
        if address.match(url):
            target = read(url)
            return parse(target) if target else None
    return None


def _parameter(names: tuple[str, ...], url: str) -> str | None:
    pairs = (pair.partition("=") for pair in (split(url)[1] or "").split("&"))
    values = {unquote(value) for name, _, value in pairs if name in names and value}
    # With two different targets, which one the service follows is not ours to guess.
    return values.pop() if len(values) == 1 else None


def _google(url: str) -> str | None:
    # google.co.uk is Google's; google.evil.com is a subdomain that anyone can make.
    is_googles = site_of(host_of(url) or "").startswith("google.")
    if not is_googles:
        return None
    # In a link from a page of results, `q` holds the words that were searched for.
    is_search = not has_scheme(_parameter(("q",), url) or "")
    return _parameter(("url",) if is_search else ("q", "url"), url)


def _last_segment(url: str) -> str:
    return unquote(split(url)[0].rpartition("/")[2])


def _proofpoint_v2(url: str) -> str | None:
    encoded = _parameter(("u",), url)
    return encoded and decode_v2(encoded)


_from_url, _from_u = partial(_parameter, ("url",)), partial(_parameter, ("u",))
_PROOFPOINT = r"urldefense\.(?:proofpoint\.com|com|us)"
_TEAMS = r"(?:statics\.teams\.cdn\.office\.net|teams\.public\.onecdn\.static\.microsoft)"
_KNOWN: dict[str, Callable[[str], str | None]] = {
    r"(?:[\w-]+\.)*safelinks\.protection\.(?:outlook\.com|office365\.us|(?:partner\.)?outlook\.cn)/": _from_url,
    r"outlook\.(?:office|office365|live)\.com/mail/safelink\.html\?": _from_url,
    rf"{_TEAMS}/evergreen-assets/safelinks/\d+/atp-safelinks\.html\?": _from_url,
    r"secure-web\.cisco\.com/[\w-]+/": _last_segment,
    r"link\.edgepilot\.com/[sx]/": _from_u,  # AppRiver
    r"linkprotect\.cudasvc\.com/url\?": partial(_parameter, ("a",)),  # Barracuda
    r"(?:[\w-]+\.)+trendmicro\.com/wis/clicktime/v1/query\?": _from_url,
    r"clicktime\.symantec\.com/[\w-]+\?": _from_u,
    rf"{_PROOFPOINT}/v1/url\?": _from_u,
    rf"{_PROOFPOINT}/v2/url\?": _proofpoint_v2,
    rf"{_PROOFPOINT}/v3/__": decode_v3,
    r"(?:www\.)?google\.(?:com|(?:com?\.)?[a-z]{2})/url\?": _google,
    r"(?:(?:l|lm|m|www)\.)?(?:facebook|messenger)\.com/l\.php\?": _from_u,
    r"l\.instagram\.com/\?": _from_u,
    r"(?:www\.)?linkedin\.com/(?:redir/redirect|safety/go)/?\?": _from_url,
}
_WRAPPERS = [(lazily_compiled(f"https?://{address}"), read) for address, read in _KNOWN.items()]
