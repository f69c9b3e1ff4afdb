"""Asks servers whether links are alive. Needs the extra `online`."""

from collections.abc import Iterable, Iterator, Mapping

from ._declarations import described
from ._online import prober
from ._online.manners import Manners
from ._online.status import Status
from ._urls.policy import Policy
from ._validation import strings

__all__ = ["Status", "probe"]


def probe(
    urls: Iterable[str],
    *,
    policy: Policy = Policy(),  # noqa: B008 - it is immutable
    reach_private: bool = False,
    timeout: float = Manners.timeout,
    concurrency: int = Manners.concurrency,
    per_host: int = Manners.per_host,
    headers: Mapping[str, Mapping[str, str]] | None = None,
    delays: Mapping[str, float] | None = None,
    fragments: bool = False,
) -> Iterator[Status]:
    """Yield one `Status` for each distinct URL, in order."""
    ask = prober(
        policy,
        reach_private=reach_private,
        timeout=timeout,
        concurrency=concurrency,
        per_host=per_host,
        headers=headers,
        delays=delays,
        fragments=fragments,
    )
    return ask(strings("urls", urls))


probe.__doc__ = f"{probe.__doc__}\n{described(Manners)}"
