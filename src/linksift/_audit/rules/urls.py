"""What can be wrong with a destination itself, wherever it leads."""

from collections.abc import Iterator
from dataclasses import replace

from ..._patterns import lazily_compiled
from ..._secrets import has_secret
from ..._urls.cleaning import tracking_parameters
from ..._urls.parsing import host_of, parse
from ..._urls.policy import Gate
from ..._urls.verdicts import ACCEPTED, RELATIVE
from ..findings import Fault
from ..settings import Settings

SECRET = Fault("secret", "holds a password or token; revoke it and take it out")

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
    "extension": "has an extension that the policy does not allow",
}
# Browsers count these as secure without TLS, since the traffic never leaves the machine.
_LOOPBACK = lazily_compiled(r"(?:.*\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]")


def leaks_secret(url: str) -> bool:
    """A token for a server on the reader's own machine is a tutorial's example."""
    return has_secret(url) and not _LOOPBACK.fullmatch(host_of(parse(url) or "") or "")


class UrlRules:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._gates: dict[str, Gate] = {}
        self._faults: dict[tuple[str, str, str, bool], list[Fault]] = {}

    def faults(self, url: str, kind: str, status: str, is_template: bool) -> list[Fault]:
        """The gravest first. Each message completes a sentence that begins with the URL."""
        key = url, kind, status, is_template
        if key not in self._faults:  # a site repeats its URLs often
            self._faults[key] = list(self._faults_of(*key))
        return self._faults[key]

    def _faults_of(self, url: str, kind: str, status: str, is_template: bool) -> Iterator[Fault]:
        if leaks_secret(url):
            yield SECRET
        if status != RELATIVE or url.startswith("//"):
            parsed = url if status == ACCEPTED else parse(url, "https://host" if status == RELATIVE else None)
            if parsed:
                yield from self._faults_of_parsed(parsed, kind)
            elif not is_template:
                yield Fault("invalid-url", "is not a valid URL")
        if "tracking-parameter" in self._settings.rules and (names := tracking_parameters(url)):
            yield Fault("tracking-parameter", f"tracks its readers with {', '.join(names)}")

    def _faults_of_parsed(self, url: str, kind: str) -> Iterator[Fault]:
        scheme, host = url.partition(":")[0], host_of(url)
        danger = _UNSAFE_SCHEMES.get("file" if len(scheme) == 1 else scheme)  # `C:\docs` has the scheme `c`
        if danger and (scheme != "data" or kind == "link"):
            yield Fault("unsafe-scheme", danger)
        if host and "{" not in host and (reason := self._gate(scheme).reason_against(url)):
            yield Fault("policy", _POLICY_REASONS[reason])
        if self._settings.require_https and scheme == "http" and not _LOOPBACK.fullmatch(host or ""):
            yield Fault("insecure-scheme", "is not encrypted; use https://")

    def _gate(self, scheme: str) -> Gate:
        """Schemes and credentials have rules of their own here, and must not hide the policy's other reasons."""
        if scheme not in self._gates:
            relaxed = replace(self._settings.policy, schemes=frozenset({scheme}), allow_credentials=True)
            self._gates[scheme] = Gate(relaxed)
        return self._gates[scheme]
