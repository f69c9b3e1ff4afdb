"""The options of the extract functions: as callers type them, and once checked."""

import codecs
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from typing import Any, TypedDict

from . import _defaults
from ._formats.table import BY_NAME
from ._urls.parsing import base_address, scheme_name
from ._urls.policy import Policy
from ._validation import choice, did_you_mean, instance, positive, restore_fields, strings

NO_BASE = "same_site needs a base_url (--base-url) to compare with"


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Past `max_url_length` a link is rejected; past any other, the document raises `LimitError`."""

    max_bytes: int = _defaults.MAX_BYTES
    max_unpacked_bytes: int = _defaults.MAX_UNPACKED_BYTES
    max_url_length: int = _defaults.MAX_URL_LENGTH
    max_links: int = _defaults.MAX_LINKS
    max_depth: int = _defaults.MAX_DEPTH
    max_members: int = _defaults.MAX_MEMBERS
    max_nesting: int = _defaults.MAX_NESTING

    def __post_init__(self) -> None:
        for field in fields(self):
            positive(field.name, getattr(self, field.name))

    def __setstate__(self, state: dict[str, int] | list[int]) -> None:
        restore_fields(self, state)


class ExtractOptions(TypedDict, total=False):
    """The types of the options of `extract`, for a wrapper's `**options: Unpack[ExtractOptions]`."""

    format: str | None
    source: str | os.PathLike[str] | None
    content_type: str | bytes | None
    encoding: str | None
    password: str | None
    base_url: str | None
    trust_document_base: bool
    assume_scheme: str | None
    bare_domains: bool
    emails: bool
    resources: bool
    unlinked: bool
    join_lines: bool
    refang: bool
    unwrap: bool
    strip_tracking: bool
    strip_query: bool
    strip_fragment: bool
    strip_params: Iterable[str]
    policy: Policy
    limits: Limits
    members: bool
    select: str | None
    skip: str | None
    context: bool


class Options:
    """What the caller asked for, checked, and never changed after. Defaults live on the class, to keep a call cheap."""

    format: str | None = None
    source: str | None = None
    content_type: str | None = None
    encoding: str | None = None
    password: str | None = None
    base_url: str | None = None
    trust_document_base = False
    assume_scheme: str | None = _defaults.ASSUMED_SCHEME
    bare_domains = False
    emails = False
    resources = False
    unlinked = False
    join_lines = True
    refang = False
    unwrap = False
    strip_tracking = False
    strip_query = False
    strip_fragment = False
    strip_params: frozenset[str] = frozenset()
    policy = Policy()
    limits = Limits()
    members = True
    select: str | None = None
    skip: str | None = None
    context = False

    def __init__(self, keywords: Mapping[str, Any]) -> None:
        for name, value in keywords.items():
            if name not in ExtractOptions.__annotations__:
                raise TypeError(f"unknown option {name!r}{did_you_mean(name, ExtractOptions.__annotations__)}")
            if value is not None or name not in _MAY_BE_NONE:
                value = _CHECKS.get(name, _switch)(name, value)
            setattr(self, name, value)

    def require_base(self) -> None:
        """For callers whose documents bring no address of their own."""
        if self.policy.same_site and self.base_url is None:
            raise ValueError(NO_BASE)


def _header(name: str, value: Any) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else instance(name, value, str)


def _source(name: str, value: Any) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike) else instance(name, value, str)


def _encoding(name: str, value: Any) -> str:
    import webencodings

    if webencodings.lookup(instance(name, value, str)):
        return str(value)
    try:
        b"\xff".decode(value, "replace")  # refuses codecs that are not for documents, such as "zip" and "idna"
    except (LookupError, UnicodeError):
        raise ValueError(f"unknown encoding {value!r}") from None
    return codecs.lookup(value).name


def _selector(name: str, value: Any) -> str:
    if not is_selector(instance(name, value, str)):
        raise ValueError(f"{name} takes a CSS selector, such as 'main' or 'nav, .sidebar', not {value!r}")
    return str(value)


@lru_cache(maxsize=64)
def is_selector(selector: str) -> bool:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("").css(selector)
    except (SelectolaxError, UnicodeError):
        return False
    return True


_switch = partial(instance, kind=bool)
_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    "format": partial(choice, allowed=BY_NAME),
    "source": _source,
    "content_type": _header,
    "encoding": _encoding,
    "password": partial(instance, kind=str),
    "base_url": base_address,
    "assume_scheme": scheme_name,
    "strip_params": lambda name, value: frozenset(strings(name, value)),
    "select": _selector,
    "skip": _selector,
    "policy": partial(instance, kind=Policy),
    "limits": partial(instance, kind=Limits),
}
_MAY_BE_NONE = _CHECKS.keys() - {"strip_params", "policy", "limits"}
