"""The settings of `check`. One that is declared here has a flag and a key in the settings file."""

import os
import re
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

from .._declarations import Declaration, Declared, Topic, flattened
from .._online.manners import FRAGMENTS, ONLINE, REACH_PRIVATE
from .._urls.parsing import base_address, split
from .._urls.policy import Policy, pattern
from .._validation import choice, did_you_mean, path, string, strings
from .generators import SITES
from .rules import RULES
from .rules.online import MISSING_REMOTE_ANCHOR

_SETTINGS = Topic.SETTINGS
_site = partial(choice, allowed=SITES)


def _folder(name: str, value: Any) -> str:
    if not os.path.isdir(folder := path(name, value)):
        raise ValueError(f"{name} must be a folder, and {folder!r} is none")
    return os.path.abspath(folder)


def _web_address(name: str, value: Any) -> str:
    url = base_address(name, value)
    if not url.startswith(("http://", "https://")):
        raise ValueError(f"{name} must begin with https:// or http://, not {url.partition(':')[0]}:")
    return split(url)[0]


def _routes(name: str, value: Any) -> tuple[tuple[str, str], ...]:
    """A mapping, or the words of a command line."""
    pairs = value.items() if isinstance(value, Mapping) else (each.partition("=")[::2] for each in strings(name, value))
    routes = []
    for prefix, folder in pairs:
        if not string(name, prefix).startswith("/") or not folder:
            raise ValueError(f"{name} takes a URL's path and a folder, as in /docs/=content/docs, not {prefix!r}")
        routes.append((f"{prefix.rstrip('/')}/", _folder(name, folder)))
    return tuple(routes)


def _rule(name: str, value: Any) -> str:
    if (rule := string(name, value)) not in RULES:
        raise ValueError(f"{name}: unknown rule {rule!r}{did_you_mean(rule, RULES)}")
    return rule


_ROUTES: Any = Declaration(
    _SETTINGS, "serve a folder below a path, for any generator", None, _routes, "append", "PATH=FOLDER"
)


class Settings(Declared):
    """A setting that Python callers should have too needs a line in the signature of `check`."""

    root: str | None = _SETTINGS.one("FOLDER", _folder, "what a leading / means")
    site: str | None = _SETTINGS.one("NAME", _site, f"{', '.join(SITES)} (default: detected)")
    site_url: str | None = _SETTINGS.one("URL", _web_address, "where the site is served; links into it are local")
    repo_url: str | None = _SETTINGS.one("URL", _web_address, "the repository's; links to its files are local")
    exclude: tuple[str, ...] = _SETTINGS.several("PATTERN", string, "leave out paths, written as in .gitignore")
    ignore_urls: tuple[re.Pattern[str], ...] = _SETTINGS.several("REGEX", pattern, "do not check links that match")
    ignore_rules: tuple[str, ...] = _SETTINGS.several("RULE", _rule, "switch rules off")
    enable_rules: tuple[str, ...] = _SETTINGS.several("RULE", _rule, "switch rules on")
    strict: bool = _SETTINGS.toggle("fail on warnings too")
    baseline: str | None = Topic.FIXING.one("FILE", path, "known findings, which do not count")
    require_https: bool = Topic.POLICY.toggle("report http:// links, except to this machine")
    policy: Policy = Topic.POLICY.group("which URLs to accept; see `Policy`", Policy())
    online: bool = ONLINE
    reach_private: bool = REACH_PRIVATE
    routes: tuple[tuple[str, str], ...] | None = _ROUTES
    office: bool = _SETTINGS.toggle("also check the Word, PDF, sheet and slide files in a folder")
    fragments: bool = FRAGMENTS

    @cached_property
    def rules(self) -> frozenset[str]:
        """The names of those that are on."""
        on = {name for name, rule in RULES.items() if not rule.is_off}.union(self.enable_rules)
        on -= set() if self.fragments else {MISSING_REMOTE_ANCHOR.name}
        return frozenset(name for name in on if self.online or not RULES[name].is_online) - set(self.ignore_rules)


_ONLY_FOR_EXTRACTING = ("schemes", "allow_credentials", "same_site", "deny_extensions")
FLAGS = {name: each for name, each in flattened(Settings).items() if name not in _ONLY_FOR_EXTRACTING}
# The stored format: keys may be added, but none may go or change its meaning. A stranger's file starts no request.
KEYS = {name: each for name, each in FLAGS.items() if each.topic is not Topic.NETWORK}
