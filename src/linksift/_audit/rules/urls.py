"""What can be wrong with a destination itself, wherever it leads."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ..._patterns import lazily_compiled
from ..._secrets import has_secret
from ..._urls.cleaning import tracking_parameters
from ..._urls.flags import is_template
from ..._urls.parsing import host_of, parse
from ..._urls.policy import Gate, Policy
from ..findings import ERROR, WARNING
from ..pages.links import Link, Syntax, is_url
from ..pages.page import Page
from .rule import Fix, Problem, Rule

INVALID_URL = Rule(
    "invalid-url",
    ERROR,
    "A destination that is empty, misspelled or does not parse",
    "Correct the URL, or put it in a code span if it is an example.",
)
UNSAFE_SCHEME = Rule(
    "unsafe-scheme",
    ERROR,
    "A link that runs code or opens a file on the reader's machine",
    "Link to a web address or to a file of the repository.",
)
SECRET = Rule(
    "secret",
    ERROR,
    "A password or token in a URL",
    "Revoke the secret, since the history keeps it, and take it out of the link.",
)
POLICY = Rule(
    "policy",
    ERROR,
    "A domain, port, pattern or private host that the policy forbids",
    "Link elsewhere, or change the policy in the settings.",
)
INSECURE_SCHEME = Rule(
    "insecure-scheme", ERROR, "An http link, where https is required", "Write https:// if the site serves it."
)
TRACKING_PARAMETER = Rule(
    "tracking-parameter", WARNING, "A tracking parameter in a URL", "Delete the parameter.", is_off=True
)

_SLIP_IN_SCHEME = lazily_compiled(
    r"""(?x) https?:// (?P<twice> https? ) //      # the parser has taken the second colon for an empty port
           | (?! https?: ) (?= [htps]{3,7} :// ) (?: h+ t+ [tps]+ | t+ h? t* p+ s* | h p t+ s? ) ://"""
)
_LEAK = "holds a password or token; revoke it and take it out"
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


class UrlRules:
    def __init__(self, policy: Policy, *, require_https: bool, finds_tracking: bool) -> None:
        self._require_https, self._finds_tracking = require_https, finds_tracking
        # Schemes and credentials have rules of their own here, and must not hide the policy's other reasons.
        self._gate = cache(lambda scheme: Gate(replace(policy, schemes=frozenset({scheme}), allow_credentials=True)))
        self._broken = cache(lambda url, kind: list(self._broken_by(url, kind)))  # a site repeats its URLs often

    def problems(self, link: Link, text: str) -> list[Problem]:
        """The gravest first."""
        if malformed := _malformed(link, text):
            return [malformed]
        return [rule.broken_by(link, message) for rule, message in self._broken(link.reference, link.kind)]

    def _broken_by(self, url: str, kind: str) -> Iterator[tuple[Rule, str]]:
        if _leaks_secret(url):
            yield SECRET, _LEAK
        if is_url(url):
            if parsed := parse(url, "https://host" if url.startswith("//") else None):
                yield from self._broken_by_parsed(parsed, kind)
            elif not is_template(url):
                yield INVALID_URL, "is not a valid URL"
        if self._finds_tracking and (names := tracking_parameters(url)):
            yield TRACKING_PARAMETER, f"tracks its readers with {', '.join(names)}"

    def _broken_by_parsed(self, url: str, kind: str) -> Iterator[tuple[Rule, str]]:
        scheme, host = url.partition(":")[0], host_of(url)
        danger = _UNSAFE_SCHEMES.get("file" if len(scheme) == 1 else scheme)  # `C:\docs` has the scheme `c`
        if danger and (scheme != "data" or kind == "link"):
            yield UNSAFE_SCHEME, danger
        if host and "{" not in host and (reason := self._gate(scheme).reason_against(url)):
            yield POLICY, _POLICY_REASONS[reason]
        if self._require_https and scheme == "http" and not _LOOPBACK.fullmatch(host or ""):
            yield INSECURE_SCHEME, "is not encrypted; use https://"


def _malformed(link: Link, text: str) -> Problem | None:
    """It parses, but is surely not what was meant."""
    url, meant = link.reference, None
    if not url and link.syntax is Syntax.MARKDOWN:
        # `[](){#id}` makes an anchor, and in a book's summary `[Later]()` is a draft.
        is_meant = link.kind == "link" and (
            text.endswith("[](", 0, link.location.start) or link.source.endswith("SUMMARY.md")
        )
        return None if is_meant else INVALID_URL.broken_by(link, "this link has no destination")
    if link.syntax is Syntax.VOID:
        why, meant = "has a space, so Markdown shows it as text", url.replace(" ", "%20")
    elif (slip := _SLIP_IN_SCHEME.match(url)) and not _leaks_secret(url):
        why = "has its scheme twice" if slip["twice"] else "has a misspelled scheme"
        meant = f"{slip['twice'] or 'https'}://{url[slip.end() :]}"
    else:
        return None
    return INVALID_URL.broken_by(link, why, meant)._replace(fixes=(Fix(meant, is_safe=False),))


def secrets_in_unused_definitions(page: Page) -> Iterator[Problem]:
    """No link shows them, but the repository does."""
    return (Problem(SECRET, at, _LEAK, url) for _, (url, at) in page.unused_definitions if _leaks_secret(url))


def _leaks_secret(url: str) -> bool:
    """A token for a server on the reader's own machine is a tutorial's example."""
    return has_secret(url) and not _LOOPBACK.fullmatch(host_of(parse(url) or "") or "")
