"""The options of asking servers."""

from .._declarations import Declared, Topic
from .._urls.policy import Policy
from .._validation import positive, seconds
from .per_host import Headers, Server, checked_delays

ONLINE = Topic.NETWORK.switch("ask servers whether external links are alive; needs linksift[online]")
REACH_PRIVATE = Topic.NETWORK.switch("let requests go to localhost and private addresses")
FRAGMENTS = Topic.NETWORK.switch("look for each external link's #fragment in its HTML page")


class Manners(Declared):
    policy: Policy = Topic.POLICY.group("which every request must pass, also after a redirect", Policy())
    reach_private: bool = REACH_PRIVATE
    timeout: float = Topic.LIMITS.one("SECONDS", seconds, "seconds for a URL, with its redirects and retries", 20)
    concurrency: int = Topic.LIMITS.one("N", positive, "requests under way at once", 32)
    per_host: int = Topic.LIMITS.one("N", positive, "requests under way to one host", 2)
    headers: Headers | None = Topic.NETWORK.one("HEADERS", Headers, "{host: {name: value}}, for that host alone")
    delays: dict[Server, float] | None = Topic.NETWORK.one(
        "DELAYS", checked_delays, "{host: seconds} between two requests to it; `*` is every host"
    )
    fragments: bool = FRAGMENTS
