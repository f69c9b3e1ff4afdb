"""What an element loads or submits to, as opposed to what it links to."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from ..._model import Candidate, Location
from ..._positions import Locate
from ..shared.entities import decoded
from ..shared.styles import loaded_by_styles
from .linked_data import is_name_or_template, linked_by_data
from .scripts import given_as_data, opened_by_handler
from .syntax import ATTRIBUTES, SPACE, end_of_raw_text, quoting_at, value_span, value_spans

Offsets = tuple[int, int]
CodeReader = Callable[[str, int, int, Locate], Iterator[Candidate]]  # of a span in a text

_IMAGE, _RESOURCE = "image", "resource"
_KINDS_BY_TAG: dict[str, dict[str, str]] = {
    "img": {"src": _IMAGE, "srcset": _IMAGE},
    "image": {"href": _IMAGE, "xlink:href": _IMAGE},
    "use": {"href": _IMAGE, "xlink:href": _IMAGE},
    "source": {"src": _RESOURCE, "srcset": _IMAGE},
    "video": {"src": _RESOURCE, "poster": _IMAGE},
    "input": {"src": _IMAGE, "formaction": _RESOURCE},
    "link": {"href": _RESOURCE, "imagesrcset": _IMAGE},
    "object": {"data": _RESOURCE},
    "form": {"action": _RESOURCE, "action-xhr": _RESOURCE},
    "button": {"formaction": _RESOURCE},
    **{tag: {"src": _RESOURCE} for tag in ("script", "iframe", "frame", "audio", "track", "embed")},
    **{f"amp-{tag}": {"src": _IMAGE, "srcset": _IMAGE} for tag in ("img", "anim")},
    **{f"amp-{tag}": {"src": _RESOURCE, "poster": _IMAGE} for tag in ("video", "video-iframe")},
    **{f"amp-{tag}": {"src": _RESOURCE} for tag in ("audio", "iframe", "list", "script")},
}
# What only Outlook reads, in its conditional comments.
_KINDS_IN_VML = {"href": "link", "src": _IMAGE}
_VML_TAGS = ("v:roundrect", "v:rect", "v:shape", "v:oval", "v:fill", "v:image", "v:imagedata")
# What a script moves to `src` or `srcset` once the element comes into view, and HTML 3's backgrounds.
_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-srcset", "data-lazy-srcset", "data-poster", "background")
_LAZY_IMAGES = ("data-original", "data-lazy")  # on other elements, these names mean other things
_LAZY_BACKGROUNDS = ("data-bg", "data-background", "data-background-image")  # a URL, or CSS
_PLAYERS = ("script", "iframe", "video", "audio", "source", "embed", "track")

_SHARED_IMAGE = re.compile(
    r"(?:og|twitter):image(?:\d?|:url|:secure_url|:src)|msapplication-tileimage|image|thumbnailurl"
)
_SHARED_URL = re.compile(r"(?:og|twitter):(?:url|(?:video|audio|player)(?::url|:secure_url|:stream)?)")
_SHARING_PREFIXES = ("og:", "twitter:", "article:", "al:", "music:", "video:", "book:")
_PATH = re.compile(r"(?!#|\w+\(|[\[{]|[\d.]+\Z).*[/.?]")  # not `#tab.1`, `rgba(0,0,0,.5)`, JSON or `0.5`
_REST_OF_TAG = re.compile(f"{ATTRIBUTES} >?", re.VERBOSE)

# A URL in a srcset ends at a space, not at a comma: `/w_100,h_50/a.png 2x, b.png`.
_SRCSET_ITEM = re.compile(rf"[{SPACE},]*+([^{SPACE}]++)(?:(?<=,)|(?:[^,(]++|\([^)]*+\)?)*+)")
_REFRESH = re.compile(
    r"""\s*+ [\d.]++ (?=[\s;,]) \s*+ [;,]?+ \s*+ (?: url \s*+ = \s*+ )?+
        (?: '([^']+) | "([^"]+) | &\#39;(.+?)(?:&\#39;|$) | &quot;(.+?)(?:&quot;|$) | (.*\S) )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


@cache
def tags_with_resources(is_thorough: bool) -> re.Pattern[str]:
    """For `marked`. Any element may have a style or be lazy, so a quick look at what follows picks those."""
    tags = "|".join(("a", "area", "meta", *_KINDS_BY_TAG, *(_VML_TAGS if is_thorough else ())))
    json = r"""data-[^\s=]{1,80}+ \s*+ = \s*+ ["']?+ \s*+ [\[{&]"""
    cut_short = r"""="[^"<]*+< | ='[^'<]*+<"""  # the look ends at a `<`, even at one in a value
    hints = "|".join((r"url\(", r"image-set\(", *_LAZY_SOURCES, "data-bg", "data-href", "onclick", json, cut_short))
    names = rf"(?: {tags} ) (?! > )"
    if is_thorough:
        names += rf"| style | script | [a-z][\w:-]{{0,40}}+ (?= [{SPACE}/] [^<]*? (?: {hints} ) )"
    return re.compile(rf"< (?: {names} ) (?=([{SPACE}/>]))", re.VERBOSE | re.IGNORECASE | re.ASCII)


def resources_of(
    tag: str, values: dict[str, str], source: str, offset: int, locate: Locate, is_thorough: bool
) -> Iterator[Candidate]:
    """In the attributes of the element whose name ends at `offset`. Their `original` is left to `as_written`."""
    spans: dict[str, Offsets] = {}
    for name, value in values.items():
        if is_thorough and (read := _reader_of_value(name, value)):
            spans = spans or value_spans(source, offset)
            if span := spans.get(name):
                code = decoded(source, *span)
                for found in read(code.text(), 0, len(code.text()), code.locating(locate)):
                    found.escapes += quoting_at(source, span[0])
                    yield found
        elif value.strip() and (kind := _kind_of(tag, name, values, is_thorough)):
            is_refresh, span = tag == "meta" and _is_refresh(values), value_span(source, offset, name)
            references = [value[start:end] for start, end in _urls_in(value, name, is_refresh)]
            first, last = span or (0, 0)
            written = _urls_in(source[first:last], name, is_refresh) if span else []
            places = [locate(first + start, first + end) for start, end in written]
            if len(places) != len(references):  # an entity stands for a separator; no place is better than a wrong one
                places = [Location(locate(offset, offset).source)] * len(references)
            escapes = (("srcset",) if "srcset" in name else ()) + (quoting_at(source, first) if span else ())
            for reference, place in zip(references, places, strict=True):
                yield Candidate(reference, reference, place, kind, escapes=escapes)


def reader_of_content(tag: str, values: dict[str, str]) -> CodeReader | None:
    """For an element whose text holds URLs."""
    if tag != "script":
        return loaded_by_styles if tag == "style" else None
    is_linked_data = values.get("type", "").strip().lower().startswith("application/ld+json")
    return linked_by_data if is_linked_data else given_as_data  # JSON comes under any type, even `text/template`


def _reader_of_value(name: str, value: str) -> CodeReader | None:
    """For an attribute that holds code."""
    if (name == "style" and "(" in value) or (name in _LAZY_BACKGROUNDS and "url(" in value):
        return loaded_by_styles
    if name.startswith("data-") and value.lstrip().startswith(("{", "[")):
        return given_as_data
    return opened_by_handler if name == "onclick" and ("location" in value or "open" in value) else None


def _kind_of(tag: str, name: str, values: dict[str, str], is_thorough: bool) -> str | None:
    if tag == "meta" and name == "content":
        if _is_refresh(values):
            return _RESOURCE
        return _kind_of_shared(values) if is_thorough else None
    if name in _KINDS_BY_TAG.get(tag, ()):
        return _KINDS_BY_TAG[tag][name]
    if not is_thorough:
        return None
    if name in _LAZY_SOURCES or (tag == "img" and name in _LAZY_IMAGES):
        is_path = "/" in values[name] or "." in values[name]  # not `data-lazy="true"` or `background="white"`
        kind = _RESOURCE if tag in _PLAYERS and name.endswith("src") else _IMAGE
        return kind if is_path else None
    if name == "data-href" or name in _LAZY_BACKGROUNDS:
        kind = _IMAGE if name in _LAZY_BACKGROUNDS else _RESOURCE if tag in ("link", "style") else "link"
        return kind if _PATH.match(values[name].strip()) and not is_name_or_template(values[name]) else None
    return _KINDS_IN_VML.get(name) if tag in _VML_TAGS else None


def _urls_in(value: str, name: str, is_refresh: bool) -> list[Offsets]:
    """Where they stand in the value of attribute `name`."""
    if is_refresh:
        match = _REFRESH.match(value)
        return [match.span(match.lastindex or 0)] if match else []
    if "srcset" in name:
        items = _SRCSET_ITEM.finditer(value.rstrip("\t\n\f\r ,"))
        return [(item.start(1), item.start(1) + len(item[1].rstrip(","))) for item in items]
    return [(0, len(value))]


def _is_refresh(values: dict[str, str]) -> bool:
    return values.get("http-equiv", "").lower() == "refresh"


def _kind_of_shared(values: dict[str, str]) -> str | None:
    """Of what Open Graph, Twitter's cards or microdata tell a site that shows a preview of the page."""
    names = [values[key].strip().lower() for key in ("property", "name", "itemprop") if key in values]
    if any(map(_SHARED_IMAGE.fullmatch, names)):
        return _IMAGE
    is_shared = "itemprop" in values or any(name.startswith(_SHARING_PREFIXES) for name in names)
    is_url = any(map(_SHARED_URL.fullmatch, names)) or re.fullmatch(r"https?://\S+", values["content"].strip())
    return _RESOURCE if is_shared and is_url else None


def content_span(source: str, offset: int, tag: str) -> Offsets:
    rest = _REST_OF_TAG.match(source, offset)
    start = rest.end() if rest else offset
    # Such a tag is empty in XHTML and SVG, and may have no end tag to look for.
    return start, start if source.endswith("/>", 0, start) else end_of_raw_text(source, start, tag)
