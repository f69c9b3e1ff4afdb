"""The rules that a parsed URL must pass, and the reason when it does not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any
from unicodedata import category, normalize
from urllib.parse import unquote

from .._declarations import Declared, Topic
from .._patterns import lazily_compiled
from .._secrets import mask
from .._validation import instance, restore_fields, string
from .hosts import is_private, site_of, site_of_url
from .parsing import AUTHORITY, canonical_host, scheme_name, split

_Patterns = tuple[re.Pattern[str], ...]
_POLICY = Topic.POLICY
_set_of = partial(_POLICY.several, kind=frozenset)

_WEB = frozenset({"http", "https"})
_WEB_AND_MAIL = _WEB | {"mailto"}
_FILE_NAME = lazily_compiled(r"[^/?#]*+//(?:[^/?#]*+/)++([^;?#]*)")
_IPV6 = lazily_compiled(r"\[?[0-9A-Fa-f]*+:[0-9A-Fa-f:.]++\]?")
# The punctuation that RFC 5892 allows in a name: of Catalan, Hebrew, Tibetan and Japanese.
_MARKS_WITHIN_WORDS = "\u00b7\u05f3\u05f4\u0f0b\u30fb"
_DEFAULT_PORTS = {"http": 80, "https": 443, "ftp": 21, "ws": 80, "wss": 443}


def _port(name: str, value: Any) -> int:
    if not 0 <= (port := instance(name, value, int)) <= 65535:
        raise ValueError(f"{name} takes numbers from 0 to 65535, not {port}")
    return port


def _extension(name: str, value: Any) -> str:
    extension = string(name, value).removeprefix(".").lower()
    if not extension or re.search(r"[*/?\s,]", extension):
        raise ValueError(f"{name} takes extensions such as 'pdf' or 'tar.gz', not {value!r}")
    return extension


def domain_name(name: str, value: Any) -> str:
    written = string(name, value).removeprefix(".")
    if _IPV6.fullmatch(written):
        host = canonical_host(written if written.startswith("[") else f"[{written}]")
    else:
        host = canonical_host(written) if _is_spelled_as_a_name(written) else None
    if host is None:
        example = "'example.com', which covers its subdomains"
        raise ValueError(f"{name} takes separate names such as {example}, not {mask(value)!r}")
    return host


def _is_spelled_as_a_name(written: str) -> bool:
    """The URL parser cannot tell: it takes `a.com,b.org` for one host, and drops the line end between two."""
    labels = normalize("NFKC", written).replace("\N{IDEOGRAPHIC FULL STOP}", ".").removesuffix(".").split(".")
    return all(label and all(map(_may_stand_in_a_label, label)) for label in labels)


def _may_stand_in_a_label(character: str) -> bool:
    if character.isascii():
        return character.isalnum() or character in "-_"
    return character in _MARKS_WITHIN_WORDS or not category(character).startswith(("P", "Z"))  # punctuation, spaces


def pattern(name: str, value: Any) -> re.Pattern[str]:
    """Check an argument that is a regular expression."""
    if isinstance(value, re.Pattern) and isinstance(value.pattern, str):
        return value
    try:
        return re.compile(string(name, value))
    except re.error as error:
        raise ValueError(f"{name}: {value!r} is not a regular expression: {error}") from None


@dataclass(frozen=True, init=False)
class Policy(Declared):
    """Which URLs to accept. An allow-list of None allows everything, and an empty one nothing.

    `schemes` defaults to http and https, with mailto when `emails=True`. A domain covers its
    subdomains. Patterns are regular expressions, searched in the parsed URL. Deny wins over allow.
    An extension, such as `pdf` or `tar.gz`, is matched at the end of the path.
    """

    # Release 1.0.0 pickled these by position, so a new one goes at the end.
    schemes: frozenset[str] | None = _set_of("SCHEME", scheme_name, "accept these instead of http and https", None)
    allow_credentials: bool = _POLICY.switch("accept URLs with a user name or password")
    ports: frozenset[int] | None = _set_of("PORT", _port, "accept only these ports", None)
    allow_private: bool = _POLICY.toggle("accept localhost and private addresses", default=True)
    allow_domains: frozenset[str] | None = _set_of("DOMAIN,...", domain_name, "accept only these and subdomains", None)
    deny_domains: frozenset[str] = _set_of("DOMAIN,...", domain_name, "reject these and their subdomains")
    same_site: bool = _POLICY.switch("accept only the registrable domain of the base")
    allow_patterns: _Patterns | None = _POLICY.several("REGEX", pattern, "accept only URLs that hold a match", None)
    deny_patterns: _Patterns = _POLICY.several("REGEX", pattern, "reject URLs that hold a match")
    deny_extensions: frozenset[str] = _set_of("EXTENSION", _extension, "reject paths that end so, as in pdf or tar.gz")

    def __init__(
        self,
        *,
        schemes: Iterable[str] | None = None,
        allow_credentials: bool = False,
        ports: Iterable[int] | None = None,
        allow_private: bool = True,
        allow_domains: Iterable[str] | None = None,
        deny_domains: Iterable[str] = (),
        same_site: bool = False,
        allow_patterns: Iterable[str | re.Pattern[str]] | None = None,
        deny_patterns: Iterable[str | re.Pattern[str]] = (),
        deny_extensions: Iterable[str] = (),
    ) -> None:
        arguments = locals()
        super().__init__({name: arguments[name] for name in self._declarations})

    __setstate__ = restore_fields


class Gate:
    """A policy at work on one document. Links share few origins, so each is looked at once."""

    def __init__(self, policy: Policy, base_url: str | None = None, emails: bool = False) -> None:
        self._policy = policy
        self._base_url = base_url if policy.same_site else None
        usual_schemes = _WEB_AND_MAIL if emails else _WEB
        self._schemes = usual_schemes if policy.schemes is None else policy.schemes
        self._endings = tuple(map(".{}".format, policy.deny_extensions))
        self._looks_past_origin = bool(policy.deny_patterns or self._endings) or policy.allow_patterns is not None
        self._reasons: dict[str, str | None] = {}

    def reason_against(self, url: str) -> str | None:
        """The first rule that a parsed URL fails, or None."""
        # In a web URL a slash follows the host, and the host is all that the next rules look at.
        origin = url[: url.find("/", len("https://"))] if url.startswith(("https://", "http://")) else url
        if origin not in self._reasons:
            self._reasons[origin] = self._reason_against_origin(origin)
        if (reason := self._reasons[origin]) or not self._looks_past_origin:
            return reason
        allowed, denied = self._policy.allow_patterns, self._policy.deny_patterns
        if (allowed is not None and not _matches(allowed, url)) or _matches(denied, url):
            return "pattern"
        return "extension" if self._endings and file_name_in(url).endswith(self._endings) else None

    def _reason_against_origin(self, origin: str) -> str | None:
        policy, parts = self._policy, AUTHORITY.match(origin)
        assert parts, "a parsed URL has a scheme"
        scheme, userinfo, host, port = parts.groups()
        if scheme not in self._schemes:
            return "scheme"
        if userinfo and not policy.allow_credentials:
            return "credentials"
        port_in_use = int(port) if port else _DEFAULT_PORTS.get(scheme)
        if policy.ports is not None and host and port_in_use not in policy.ports:
            return "port"
        if policy.deny_domains or policy.allow_domains is not None or self._base_url or not policy.allow_private:
            return _reason_against_hosts(policy, origin, self._base_url)
        return None


def file_name_in(url: str) -> str:
    """The last segment of a parsed URL's path, in lower case and without a parameter such as `;jsessionid=1`."""
    name = _FILE_NAME.match(url)
    return unquote(name[1]).lower() if name else ""


def denies(policy: Policy, url: str) -> str | None:
    """The deny rules alone, which is all that a wrapper on the way to a link must pass."""
    if any(is_within(host, policy.deny_domains) for host in hosts_of(url)):
        return "domain"
    return "pattern" if _matches(policy.deny_patterns, url) else None


def _reason_against_hosts(policy: Policy, origin: str, base_url: str | None) -> str | None:
    hosts, allowed = hosts_of(origin), policy.allow_domains
    if not policy.allow_private and any(map(is_private, hosts)):
        return "private"
    if any(is_within(host, policy.deny_domains) for host in hosts):
        return "domain"
    if allowed is not None and not (hosts and all(is_within(host, allowed) for host in hosts)):
        return "domain"
    if base_url and (set(map(site_of, hosts)) or {site_of_url(origin)}) != {site_of_url(base_url)}:
        return "off-site"
    return None


def hosts_of(url: str) -> list[str]:
    """The hosts that a URL leads to: its own, or those of a mail's recipients."""
    if url.startswith("mailto:"):
        written = [
            address.rpartition("@")[2].strip() for address in unquote(split(url)[0]).split(",") if "@" in address
        ]
    else:
        parts = AUTHORITY.match(url)
        written = [parts["host"]] if parts and parts["host"] else []
    # The parser leaves the host of an unknown scheme, as in `ssh://0x7F.1`, the way it was written.
    return [canonical_host(host) or "invalid" for host in written]


def is_within(host: str, domains: frozenset[str]) -> bool:
    return any(host == domain or host.endswith(f".{domain}") for domain in domains)


def _matches(patterns: Iterable[re.Pattern[str]], url: str) -> bool:
    return any(expression.search(url) for expression in patterns)
