"""Asks servers whether links are alive. Nothing else in the package opens a socket."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec

from .. import _defaults
from .._errors import needs_extra
from .._urls.policy import Policy
from .status import Status


def prober(
    policy: Policy,
    *,
    reach_private: bool,
    timeout: float = _defaults.ONLINE_TIMEOUT,
    concurrency: int = _defaults.CONCURRENCY,
    per_host: int = _defaults.PER_HOST,
) -> Callable[..., Iterator[Status]]:
    """`statuses` with its manners. Fails at once without httpx, and not after the documents have been read."""
    if find_spec("httpx") is None:
        raise ImportError(needs_extra("asking servers", "online"))
    from .probing import statuses
    from .visiting import Manners

    return partial(statuses, manners=Manners(policy, reach_private, timeout, concurrency, per_host))
