"""The external links of an audit, and what `online` finds wrong with them."""

from collections.abc import Callable, Iterable, Iterator

from .._online.status import DEAD, MOVED, NO_NETWORK, SKIPPED, UNVERIFIED, Status
from .._secrets import mask
from .findings import Fault

Prober = Callable[[list[str]], Iterable[Status]]

_RULES = {DEAD: "dead-link", MOVED: "moved-link", UNVERIFIED: "unverified-link"}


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
            yield Fault(_RULES[MOVED], f"has moved to `{mask(status.final_url or '')}`"), True
        elif status.state in _RULES:
            what = "is dead" if status.state == DEAD else "could not be verified"
            yield Fault(_RULES[status.state], f"{what}: {status.message}"), True
        else:
            yield None, status.state != SKIPPED
