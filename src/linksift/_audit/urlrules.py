"""What can be wrong with a destination itself, wherever it leads."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from .._results import Occurrence
from .._urls.cleaning import tracking_parameters
from .._urls.parsing import AUTHORITY, parse
from .._urls.policy import Gate, Policy
from .._urls.secrets import has_secret
from .findings import Fault
from .settings import Settings

_UNSAFE_SCHEMES = {
    "javascript": "runs code",
    "vbscript": "runs code",
    "data": "opens a page that no server vouches for",
    "file": "works only on its author's machine",
}
_POLICY_REASONS = {
    "port": "has a port that the policy does not allow",
    "private": "leads to a private host",
    "domain": "leads to a domain that the policy does not allow",
    "pattern": "is ruled out by the policy's patterns",
}
# Browsers count these as secure without TLS, since the traffic never leaves the machine.
_LOOPBACK = re.compile(r"(?:.*\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]")


def faults_of(found: Occurrence, is_template: bool, settings: Settings) -> Iterator[Fault]:
    """The gravest first. Each message completes a sentence that begins with the URL."""
    url = found.url
    if has_secret(url):
        yield Fault("secret", "holds a password or token; revoke it and take it out")
    parsed = parse(url, "https://host" if url.startswith("//") else None)
    parts = AUTHORITY.match(parsed) if parsed else None
    if parsed and parts:
        scheme, host = parts["scheme"], parts["host"]
        danger = _UNSAFE_SCHEMES.get("file" if len(scheme) == 1 else scheme)  # `C:\docs` has the scheme `c`
        if danger and (scheme != "data" or found.kind == "link"):
            yield Fault("unsafe-scheme", danger)
        if host and "{" not in host and (reason := Gate(_for(settings.policy, scheme)).reason_against(parsed)):
            yield Fault("policy", _POLICY_REASONS[reason])
        if settings.require_https and scheme == "http" and not _LOOPBACK.fullmatch(host):
            yield Fault("insecure-scheme", "is not encrypted; use https://")
    elif (found.reason or url.startswith("//")) and not is_template:
        yield Fault("invalid-url", "is not a valid URL")
    if "tracking-parameter" in settings.rules and (names := tracking_parameters(url)):
        yield Fault("tracking-parameter", f"tracks its readers with {', '.join(names)}")


@cache
def _for(policy: Policy, scheme: str) -> Policy:
    """Schemes and credentials have rules of their own here, and must not hide the policy's other reasons."""
    return replace(policy, schemes=frozenset({scheme}), allow_credentials=True)
