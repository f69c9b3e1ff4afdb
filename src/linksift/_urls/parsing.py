"""References in, serialised WHATWG URLs out, by ada.

The serialisation is regular, so its parts are read back with a pattern, at a tenth of the cost of
asking the parser for each.
"""

import re
from functools import lru_cache
from typing import Any

from ada_url import join_url

from .._patterns import lazily_compiled
from .._validation import instance

_SCHEME = r"[a-zA-Z][a-zA-Z0-9+.\-]*"
# The parser ignores leading controls and spaces, and tabs and line ends anywhere.
_STARTS_WITH_SCHEME = lazily_compiled(r"[\x00- ]*+[a-zA-Z][a-zA-Z0-9+.\-\t\n\r]*+:")
_SURROGATE = lazily_compiled("[\ud800-\udfff]")

# Most URLs are written just as the parser would write them, and this pattern tells so in a fifth of its time.
_PLAIN = r"[A-Za-z0-9._~!$&()*+,;=:@%/?-]*+"
_NEEDS_NO_PARSING = re.compile(rf"https?://(?:(?!xn--)[a-z0-9-]++\.)++[a-z]++/{_PLAIN}(?:#{_PLAIN})?")

AUTHORITY = re.compile(
    r"""(?P<scheme> [^:]+ ) :
        (?: // (?: (?P<userinfo> [^/?\#@]* ) @ )?
               (?P<host> \[ [^\]]* \] | [^/?\#:]* )
               (?: : (?P<port> \d+ ) )?
        )?""",
    re.VERBOSE,
)


def parse(reference: str, base: str | None = None) -> str | None:
    """The URL that `reference` means, or None if it is invalid or needs a base."""
    if is_ordinary(reference):
        return reference
    if base is None and not _STARTS_WITH_SCHEME.match(reference):
        return None
    try:
        return join_url(base or "about:blank", reference)
    except ValueError:
        repaired = without_surrogates(reference)
        return parse(repaired, base) if repaired != reference else None


def is_ordinary(reference: str) -> bool:
    """Whether it is a web URL without a user or a port, which the parser would leave as it is."""
    may_have_dot_segment = "/." in reference or "/%2" in reference  # `%2e` is a dot too
    return not may_have_dot_segment and _NEEDS_NO_PARSING.fullmatch(reference) is not None


def as_base(declared: str, outer: str | None) -> str | None:
    """Browsers ignore a base such as `data:` or `javascript:`, against which nothing resolves."""
    base = parse(declared, outer)
    return base if base and parse("x", base) and not base.startswith(("data:", "javascript:")) else None


def without_surrogates(text: str) -> str:
    """Lone surrogates cannot be encoded for a native parser; browsers read each as U+FFFD."""
    return _SURROGATE.sub("\ufffd", text)


def has_scheme(reference: str) -> bool:
    return _STARTS_WITH_SCHEME.match(reference) is not None


def host_of(url: str) -> str | None:
    parts = AUTHORITY.match(url)
    return (parts["host"] or None) if parts else None


def without_userinfo(url: str) -> str:
    parts = AUTHORITY.match(url)
    if not parts or parts["userinfo"] is None:
        return url
    return url[: parts.start("userinfo")] + url[parts.start("host") :]


def split(url: str) -> tuple[str, str | None, str | None]:
    """What precedes the query, the query and the fragment. None is absent; "" is present and empty."""
    rest, hash_sign, fragment = url.partition("#")
    head, question_mark, query = rest.partition("?")
    return head, query if question_mark else None, fragment if hash_sign else None


@lru_cache(maxsize=4096)
def canonical_host(host: str) -> str | None:
    """`host` as it would stand in an http URL, without a trailing dot; None if it is no host."""
    url = parse(f"http://{host}/")
    parsed = url and host_of(url)
    if not parsed or url != f"http://{parsed}/":
        return None
    return parsed.rstrip(".") or None


def base_address(name: str, value: Any) -> str:
    """Check an argument that links will be resolved against."""
    url = parse(instance(name, value, str))
    if url is None or parse("x", url) is None:
        raise ValueError(f"{name} must be an absolute URL, such as https://example.com/docs/")
    return without_userinfo(url)


def scheme_name(name: str, value: Any) -> str:
    """Check an argument that names a scheme."""
    scheme = instance(name, value, str)
    if not re.fullmatch(_SCHEME, scheme):
        raise ValueError(f"{name} takes a scheme's name, such as 'https', not {scheme!r}")
    return scheme.lower()
