"""Asks servers whether links are alive. Needs the extra `online`."""

from collections.abc import Iterable, Iterator

from . import _defaults
from ._online import prober
from ._online.status import Status
from ._urls.policy import Policy
from ._validation import instance, positive, seconds, strings

__all__ = ["Status", "probe"]


def probe(
    urls: Iterable[str],
    *,
    policy: Policy = Policy(),  # noqa: B008 - it is immutable
    reach_private: bool = False,
    timeout: float = _defaults.ONLINE_TIMEOUT,
    concurrency: int = _defaults.CONCURRENCY,
    per_host: int = _defaults.PER_HOST,
) -> Iterator[Status]:
    """Yield one `Status` for each distinct URL, in order.

    Every hop must pass `policy`, and only with `reach_private` may it be a private address. `timeout` is the
    seconds that one URL may take. `concurrency` and `per_host` limit the requests that are under way at once.
    """
    return prober(
        instance("policy", policy, Policy),
        reach_private=instance("reach_private", reach_private, bool),
        timeout=seconds("timeout", timeout),
        concurrency=positive("concurrency", concurrency),
        per_host=positive("per_host", per_host),
    )(strings("urls", urls))
