"""An audit's settings, checked."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .._urls.parsing import base_address, split
from .._urls.policy import Policy, pattern
from .._validation import choice, collection, did_you_mean, instance, strings
from .findings import RULES

SITES = ("github", "mkdocs", "docusaurus", "vitepress", "starlight", "hugo", "mdbook", "jekyll", "obsidian", "html")

# The stored format. Keys may be added; none may go or change its meaning.
POLICY_KEYS = ("allow_domains", "deny_domains", "ports", "allow_private", "allow_patterns", "deny_patterns")
KEYS = (
    "root",
    "site",
    "require_https",
    "exclude",
    "ignore_urls",
    "ignore_rules",
    "enable_rules",
    *POLICY_KEYS,
    "site_url",
    "repo_url",
    "strict",
    "baseline",
)


@dataclass(frozen=True, slots=True)
class Settings:
    root: str | None
    site: str | None
    policy: Policy
    require_https: bool
    exclude: tuple[str, ...]
    ignore_urls: tuple[re.Pattern[str], ...]
    rules: frozenset[str]
    site_url: str | None
    repo_url: str | None
    strict: bool
    baseline: str | None
    online: bool

    @classmethod
    def checked(
        cls,
        *,
        policy: Policy,
        root: str | os.PathLike[str] | None = None,
        site: str | None = None,
        require_https: bool = False,
        exclude: Iterable[str] = (),
        ignore_urls: Iterable[str] = (),
        ignore_rules: Iterable[str] = (),
        enable_rules: Iterable[str] = (),
        site_url: str | None = None,
        repo_url: str | None = None,
        strict: bool = False,
        baseline: str | os.PathLike[str] | None = None,
        online: bool = False,
    ) -> "Settings":
        if root is not None and not os.path.isdir(os.fspath(root)):
            raise ValueError(f"root must be a folder, and {os.fspath(root)!r} is none")
        if instance("policy", policy, Policy).same_site:
            raise ValueError("same_site needs a base URL, which files on disk lack; use allow_domains")
        rules = {name for name, rule in RULES.items() if not rule.is_off} | _rules("enable_rules", enable_rules)
        if not instance("online", online, bool):
            rules = {name for name in rules if not RULES[name].is_online}
        return cls(
            root=None if root is None else os.path.abspath(root),
            site=None if site is None else choice("site", site, SITES),
            policy=policy,
            require_https=instance("require_https", require_https, bool),
            exclude=strings("exclude", exclude),
            ignore_urls=tuple(pattern("ignore_urls", each) for each in collection("ignore_urls", ignore_urls)),
            rules=frozenset(rules - _rules("ignore_rules", ignore_rules)),
            site_url=None if site_url is None else _web_address("site_url", site_url),
            repo_url=None if repo_url is None else _web_address("repo_url", repo_url),
            strict=instance("strict", strict, bool),
            baseline=None if baseline is None else os.fspath(baseline),
            online=online,
        )

    @classmethod
    def from_keys(cls, values: dict[str, Any]) -> "Settings":
        policy = Policy(**{key: value for key, value in values.items() if key in POLICY_KEYS})
        return cls.checked(policy=policy, **{key: value for key, value in values.items() if key not in POLICY_KEYS})


def _web_address(name: str, value: str) -> str:
    url = base_address(name, value)
    if not url.startswith(("http://", "https://")):
        raise ValueError(f"{name} must begin with https:// or http://, not {url.partition(':')[0]}:")
    return split(url)[0]


def _rules(name: str, values: Iterable[str]) -> set[str]:
    rules = strings(name, values)
    for rule in rules:
        if rule not in RULES:
            raise ValueError(f"{name}: unknown rule {rule!r}{did_you_mean(rule, RULES)}")
    return set(rules)
