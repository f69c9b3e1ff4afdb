"""What is never sent a request."""

import re

from .._secrets import has_secret, is_one_time
from .._urls.flags import is_template
from .._urls.hosts import is_private
from .._urls.parsing import host_of
from .._urls.policy import Gate
from .._urls.unwrapping import hops
from .manners import Manners
from .status import PRIVATE

ONE_TIME = "it is a one-time link, where a visit can sign in, confirm or unsubscribe"

_EXAMPLE = re.compile(r"(?:\A|\.)example(?:\.(?:com|org|net|edu))?\.?\Z")  # RFC 2606
_OUTSIDE_DNS = (".onion", ".alt", ".i2p")  # a look-up would only tell others of the name (RFC 7686, RFC 9476)


def why_not_asked(url: str, manners: Manners) -> str | None:
    """Of a parsed URL that was found in a document."""
    if has_secret(url):
        return "it holds a secret"
    return "it is a template" if is_template(url) else why_not_followed(url, url, manners)


def why_not_followed(url: str, first: str, manners: Manners) -> str | None:
    """Of any hop on the way from `first`. A secret is no reason here, since servers redirect to signed downloads."""
    host = (host_of(url) or "").rstrip(".")
    if reason := Gate(manners.policy, first).reason_against(url):
        return f"the policy rejects it ({reason})"
    if not url.startswith(("http://", "https://")):
        return "it is no web address"
    if _EXAMPLE.search(host):
        return "its domain is reserved for examples"
    if f".{host}".endswith(_OUTSIDE_DNS):
        return "its name is not for ordinary name servers"
    if not manners.reach_private and is_private(host):
        return PRIVATE
    return ONE_TIME if any(map(is_one_time, hops(url))) else None
