"""An audit's settings, checked; and as a project stores them in `pyproject.toml` or `linksift.toml`."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .._batch.walking import folders_up_from
from .._options import Options
from .._readers.decoding import Decoder
from .._urls.policy import Policy, pattern
from .._validation import choice, collection, did_you_mean, instance, strings
from .findings import ERROR, RULES

SITES = ("github", "mkdocs", "docusaurus")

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
    ) -> "Settings":
        if root is not None and not os.path.isdir(os.fspath(root)):
            raise ValueError(f"root must be a folder, and {os.fspath(root)!r} is none")
        if instance("policy", policy, Policy).same_site:
            raise ValueError("same_site needs a base URL, which files on disk lack; use allow_domains")
        rules = {name for name, rule in RULES.items() if rule.severity == ERROR}
        return cls(
            root=None if root is None else os.path.abspath(root),
            site=None if site is None else choice("site", site, SITES),
            policy=policy,
            require_https=instance("require_https", require_https, bool),
            exclude=strings("exclude", exclude),
            ignore_urls=tuple(pattern("ignore_urls", each) for each in collection("ignore_urls", ignore_urls)),
            rules=frozenset((rules | _rules("enable_rules", enable_rules)) - _rules("ignore_rules", ignore_rules)),
        )

    @classmethod
    def from_keys(cls, values: dict[str, Any]) -> "Settings":
        policy = Policy(**{key: value for key, value in values.items() if key in POLICY_KEYS})
        return cls.checked(policy=policy, **{key: value for key, value in values.items() if key not in POLICY_KEYS})


def _rules(name: str, values: Iterable[str]) -> set[str]:
    rules = strings(name, values)
    for rule in rules:
        if rule not in RULES:
            raise ValueError(f"{name}: unknown rule {rule!r}{did_you_mean(rule, RULES)}")
    return set(rules)


def find_stored(start: str) -> tuple[str, dict[str, Any]] | None:
    """The nearest settings at or above `start`, within its repository: their file and their values."""
    for folder in folders_up_from(os.path.abspath(start)):
        for path in (os.path.join(folder, name) for name in ("linksift.toml", "pyproject.toml")):
            if os.path.isfile(path) and (values := load_stored(path)) is not None:
                return path, values
        if os.path.exists(os.path.join(folder, ".git")):
            break
    return None


def load_stored(path: str) -> dict[str, Any] | None:
    """None for a `pyproject.toml` that says nothing about linksift. Any fault is a `ValueError` naming the file."""
    import tomllib

    with open(path, "rb") as file:
        data = file.read()
    text = Decoder(data, Options({})).decode(data)
    is_shared = os.path.basename(path) == "pyproject.toml"
    if is_shared and "linksift" not in text:
        return None
    try:
        document = tomllib.loads(re.sub(r"\r\n?", "\n", text))
        table = instance("tool", document.get("tool", {}), dict).get("linksift", None if is_shared else document)
        return None if table is None else _values(instance("tool.linksift", table, dict), os.path.dirname(path))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None


def _values(table: dict[str, Any], folder: str) -> dict[str, Any]:
    values = {}
    for written, value in table.items():
        key = written.replace("-", "_")
        if key not in KEYS:
            raise ValueError(f"unknown key {written!r}{did_you_mean(written, (key.replace('_', '-') for key in KEYS))}")
        if key in values:
            raise ValueError(f"{written!r} is given twice, with `-` and with `_`")
        values[key] = os.path.join(folder, instance(written, value, str)) if key == "root" else value
    Settings.from_keys(values)
    return values
