"""The value of a Liquid tag in a link, where it follows from the configuration and the files alone."""

from collections.abc import Callable
from typing import Any

from ...._patterns import lazily_compiled
from ...configs.values import dig

LINK_TAG = lazily_compiled(r"""\{%-?\s*(?P<tag>link|post_url)\s+["']?(?P<path>[^{}%"']+?)["']?\s*-?%\}""")

_OUTPUT = lazily_compiled(r"\{\{-?(?P<value>[^|{}]+?)(?P<filters>(?:\|[^|{}]+?)*)-?\}\}")
_LITERAL = lazily_compiled(r"""'([^']*)'|"([^"]*)\"""")
# They name the site's own host, so a link that begins with one is as good as local.
_OWN_HOST = ("site.url", "site.github.url")


def value_of(tag: str, settings: dict[str, Any], base: str) -> str | None:
    """Of `{{ "/a" | relative_url }}` and the like. `base` has no final `/`."""
    output = _OUTPUT.fullmatch(tag)
    if output is None:
        return None
    value = _operand(output["value"], settings, base)
    for written in output["filters"].split("|")[1:]:
        name, _, argument = written.partition(":")
        operand = _operand(argument, settings, base) if argument else base
        if value is None or operand is None or name.strip() not in _FILTERS:
            return None
        value = _FILTERS[name.strip()](value, operand)
    return value


def _operand(written: str, settings: dict[str, Any], base: str) -> str | None:
    written = written.strip()
    if literal := _LITERAL.fullmatch(written):
        return literal[1] or literal[2] or ""
    if written in _OWN_HOST:
        return base if written == "site.github.url" else ""
    if written == "site.baseurl":
        return base
    value = dig({"site": settings}, *written.split("."))
    return str(value) if isinstance(value, str) else None


def _below_base(value: str, base: str) -> str:
    return value if "://" in value else f"{base}/{value.lstrip('/')}"


_FILTERS: dict[str, Callable[[str, str], str]] = {
    "relative_url": _below_base,
    "absolute_url": _below_base,
    "prepend": lambda value, other: other + value,
    "append": lambda value, other: value + other,
}
