"""Asks servers whether links are alive. Nothing else in the package opens a socket."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

from .._errors import needs_extra
from .._urls.policy import Policy
from .manners import Manners
from .status import Status


def prober(policy: Policy, **manners: Any) -> Callable[..., Iterator[Status]]:
    """Gives the function that asks. Fails at once without httpx, and not after the documents have been read."""
    if find_spec("httpx") is None:
        raise ImportError(needs_extra("asking servers", "online"))
    from .probing import statuses

    return partial(statuses, manners=Manners({"policy": policy, **manners}))
