"""The external links of an audit, and what `online` finds wrong with them."""

from collections.abc import Callable, Iterable, Iterator
from urllib.parse import urlsplit

from ..._online.status import DEAD, MOVED, NO_NETWORK, SKIPPED, UNVERIFIED, Status
from ..._patterns import lazily_compiled
from ..._secrets import mask
from ..findings import Fault, Fix

Prober = Callable[[list[str]], Iterable[Status]]

_RULES = {DEAD: "dead-link", MOVED: "moved-link", UNVERIFIED: "unverified-link"}
_HOME_PAGE = lazily_compiled(r"(?i)(?:/[a-z]{2}(?:[-_][a-z]{2})?)?(?:/(?:index|home|default)(?:\.\w+)?)?/?")


def asking_once(probe: Prober) -> Prober:
    """For `--fix`, which audits several times."""
    known: dict[str, Status] = {}

    def ask(urls: list[str]) -> Iterable[Status]:
        if new := [url for url in urls if url not in known]:
            known.update((status.url, status) for status in probe(new))
        return known.values()

    return ask


def faults_of(urls: list[str], probe: Prober) -> Iterator[tuple[Fault | None, bool]]:
    """For each of `urls`, its fault and whether it was asked about. A lack of network is the fault of only one."""
    statuses = {status.url: status for status in probe(urls)}
    unchecked = sum(statuses[url].message == NO_NETWORK for url in urls)
    for status in map(statuses.__getitem__, urls):
        if status.message == NO_NETWORK:
            others = f", nor {unchecked - 1:,} more" if unchecked > 1 else ""
            fault = Fault(_RULES[UNVERIFIED], f"was not checked{others}: {NO_NETWORK}") if unchecked else None
            yield fault, False
            unchecked = 0  # it has been said
        elif status.state == MOVED:
            yield Fault(_RULES[MOVED], f"has moved to `{mask(status.moved_to or '')}`", _fix_for(status)), True
        elif status.state in _RULES:
            what = "is dead" if status.state == DEAD else "could not be verified"
            yield Fault(_RULES[status.state], f"{what}: {status.message}"), True
        else:
            yield None, status.state != SKIPPED


def _fix_for(status: Status) -> Fix | None:
    """Sites send the pages that they have dropped to their home page, and a signed address is a secret."""
    address = status.moved_to or ""
    if mask(address) != address:
        return None
    old, new = urlsplit(status.url), urlsplit(address)
    if old.path.removesuffix("/") != new.path.removesuffix("/"):
        return None if _HOME_PAGE.fullmatch(new.path) else Fix(address, is_safe=False)
    is_less_secure = (old.scheme, new.scheme) == ("https", "http")
    is_same_page = (old.query, old.fragment) == (new.query, new.fragment)
    return Fix(address, is_safe=address == status.final_url and is_same_page and not is_less_secure)
