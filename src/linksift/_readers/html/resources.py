"""What an element loads or submits to, as opposed to what it links to."""

import re
from collections.abc import Callable, Iterator

from .syntax import SPACE, value_span

Offsets = tuple[int, int]

_IMAGE, _RESOURCE = "image", "resource"
RESOURCE_TAGS: dict[str, dict[str, str]] = {
    "img": {"src": _IMAGE, "srcset": _IMAGE},
    "image": {"href": _IMAGE, "xlink:href": _IMAGE},
    "use": {"href": _IMAGE, "xlink:href": _IMAGE},
    "source": {"src": _RESOURCE, "srcset": _IMAGE},
    "video": {"src": _RESOURCE, "poster": _IMAGE},
    "input": {"src": _IMAGE, "formaction": _RESOURCE},
    "link": {"href": _RESOURCE, "imagesrcset": _IMAGE},
    "object": {"data": _RESOURCE},
    "form": {"action": _RESOURCE},
    "button": {"formaction": _RESOURCE},
    "meta": {"content": _RESOURCE},
    **{tag: {"src": _RESOURCE} for tag in ("script", "iframe", "frame", "audio", "track", "embed")},
}

# A URL in a srcset ends at a space, not at a comma: `/w_100,h_50/a.png 2x, b.png`.
_SRCSET_ITEM = re.compile(rf"[{SPACE},]*+([^{SPACE}]++)(?:(?<=,)|(?:[^,(]++|\([^)]*+\)?)*+)")
_REFRESH = re.compile(
    r"""\s*+ [\d.]++ (?=[\s;,]) \s*+ [;,]?+ \s*+ (?: url \s*+ = \s*+ )?+
        (?: '([^']+) | "([^"]+) | &\#39;(.+?)(?:&\#39;|$) | &quot;(.+?)(?:&quot;|$) | (.*\S) )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def resources_of(
    tag: str, values: dict[str, str], source: str, offset: int
) -> Iterator[tuple[str, Offsets | None, str]]:
    """The reference, span and kind of each resource, for the element whose name ends at `offset`."""
    if tag == "meta" and values.get("http-equiv", "").lower() != "refresh":
        return
    kinds = RESOURCE_TAGS.get(tag, {})
    for name, value in values.items():
        if name not in kinds or not value.strip():
            continue
        find = _SPANS_IN.get(name, _whole)
        references = [value[start:end] for start, end in find(value)]
        for reference, span in zip(references, _spans_in_source(source, offset, name, len(references)), strict=True):
            yield reference, span, kinds[name]


def _spans_in_source(source: str, offset: int, name: str, count: int) -> list[Offsets] | list[None]:
    """An entity that stands for a separator changes their `count`. Then no position is better than a wrong one."""
    if value := value_span(source, offset, name):
        written = _SPANS_IN.get(name, _whole)(source[value[0] : value[1]])
        if len(written) == count:
            return [(value[0] + start, value[0] + end) for start, end in written]
    return [None] * count


def _whole(value: str) -> list[Offsets]:
    return [(0, len(value))]


def _in_srcset(value: str) -> list[Offsets]:
    items = _SRCSET_ITEM.finditer(value.rstrip("\t\n\f\r ,"))
    return [(item.start(1), item.start(1) + len(item[1].rstrip(","))) for item in items]


def _in_refresh(value: str) -> list[Offsets]:
    match = _REFRESH.match(value)
    return [match.span(match.lastindex or 0)] if match else []


_SPANS_IN: dict[str, Callable[[str], list[Offsets]]] = {
    "srcset": _in_srcset,
    "imagesrcset": _in_srcset,
    "content": _in_refresh,
}
