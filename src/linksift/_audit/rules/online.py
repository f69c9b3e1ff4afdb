"""What servers say of the external links."""

import re
from collections.abc import Callable, Iterable, Iterator
from urllib.parse import urlsplit

from ..._online.per_host import HIDDEN
from ..._online.status import DEAD, NO_ANCHOR, NO_NETWORK, SKIPPED, UNVERIFIED, Status
from ..._patterns import lazily_compiled
from ..._secrets import mask
from ..findings import ERROR, WARNING
from ..pages.links import Link
from .rule import Fix, Problem, Rule

DEAD_LINK = Rule(
    "dead-link",
    ERROR,
    "An external link that gives 404 or 410, or whose host does not exist",
    "Link to the page's new address or to an archived copy, or take the link out.",
    is_online=True,
)
MOVED_LINK = Rule(
    "moved-link", WARNING, "An external link that redirects for good", "Link to where it leads now.", is_online=True
)
UNVERIFIED_LINK = Rule(
    "unverified-link",
    WARNING,
    "An external link that fails in another way, which may pass",
    "Open it in a browser. If the site turns programs away, name it in ignore-urls.",
    is_online=True,
)
MISSING_REMOTE_ANCHOR = Rule(
    "missing-remote-anchor",
    WARNING,
    "With --fragments, a #fragment that an external page lacks",
    "Open it in a browser, since a script may add the anchor. If it is gone, link to the section's new name.",
    is_online=True,
)

Prober = Callable[[list[str]], Iterable[Status]]

_HOME_PAGE = lazily_compiled(r"(?i)(?:/[a-z]{2}(?:[-_][a-z]{2})?)?(?:/(?:index|home|default)(?:\.\w+)?)?/?")


def statuses_of(links: list[Link], probe: Prober) -> list[Status]:
    urls = [re.sub(r"\A//", "https://", link.reference) for link in links]
    by_url = {status.url: status for status in probe(urls)}
    return [by_url[url] for url in urls]


def was_asked(status: Status) -> bool:
    return status.state != SKIPPED and status.message != NO_NETWORK


def online_problems(links: list[Link], statuses: list[Status]) -> Iterator[Problem]:
    """A lack of network is the problem of only the first link."""
    unchecked = [link for link, status in zip(links, statuses, strict=True) if status.message == NO_NETWORK]
    if unchecked:
        others = f", nor {len(unchecked) - 1:,} more" if len(unchecked) > 1 else ""
        yield UNVERIFIED_LINK.broken_by(unchecked[0], f"was not checked{others}: {NO_NETWORK}")
    for link, status in zip(links, statuses, strict=True):
        if status.message == NO_ANCHOR:
            yield MISSING_REMOTE_ANCHOR.broken_by(link, "leads to a page that has no such anchor")
        if status.moved_to:
            fix, message = _fix_for(status), f"has moved to `{mask(status.moved_to)}`"
            yield MOVED_LINK.broken_by(link, message)._replace(fixes=(fix,) if fix else ())
        elif status.state == DEAD:
            yield DEAD_LINK.broken_by(link, f"is dead: {status.message}")
        elif status.state == UNVERIFIED and status.message not in (NO_NETWORK, NO_ANCHOR):
            yield UNVERIFIED_LINK.broken_by(link, f"could not be verified: {status.message}")


def _fix_for(status: Status) -> Fix | None:
    """Sites send the pages that they have dropped to their home page, and a signed address is a secret."""
    address = status.moved_to or ""
    if mask(address) != address or HIDDEN in address:
        return None
    old, new = urlsplit(status.url), urlsplit(address)
    if old.path.removesuffix("/") != new.path.removesuffix("/"):
        return None if _HOME_PAGE.fullmatch(new.path) else Fix(address, is_safe=False)
    is_less_secure = (old.scheme, new.scheme) == ("https", "http")
    is_same_page = (old.query, old.fragment) == (new.query, new.fragment)
    return Fix(address, is_safe=address == status.final_url and is_same_page and not is_less_secure)
