"""Asks servers whether links are alive. Nothing else in the package opens a socket."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

from .._declarations import Declared, Topic
from .._errors import needs_extra
from .._urls.policy import Policy
from .._validation import positive, seconds
from .status import Status

ONLINE = Topic.NETWORK.switch("ask servers whether external links are alive; needs linksift[online]")
REACH_PRIVATE = Topic.NETWORK.switch("let requests go to localhost and private addresses")


class Manners(Declared):
    policy: Policy = Topic.POLICY.group("which every request must pass, also after a redirect", Policy())
    reach_private: bool = REACH_PRIVATE
    timeout: float = Topic.LIMITS.one("SECONDS", seconds, "seconds for a URL, with its redirects and retries", 20)
    concurrency: int = Topic.LIMITS.one("N", positive, "requests under way at once", 32)
    per_host: int = Topic.LIMITS.one("N", positive, "requests under way to one host", 2)


def prober(policy: Policy, **manners: Any) -> Callable[..., Iterator[Status]]:
    """Gives the function that asks. Fails at once without httpx, and not after the documents have been read."""
    if find_spec("httpx") is None:
        raise ImportError(needs_extra("asking servers", "online"))
    from .probing import statuses

    return partial(statuses, manners=Manners({"policy": policy, **manners}))
