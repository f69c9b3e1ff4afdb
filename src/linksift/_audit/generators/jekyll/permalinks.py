"""The URL of a page, a post or a document of a collection, after Jekyll's permalink templates."""

import posixpath
import re
from datetime import datetime
from typing import Any

from ...._patterns import lazily_compiled
from ...configs.values import list_at, text_at

POST_NAME = lazily_compiled(r"(?P<date>\d{4}-\d{1,2}-\d{1,2})-(?P<title>.+)")

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_DATE_PARTS = {
    "year": "%Y",
    "short_year": "%y",
    "month": "%m",
    "day": "%d",
    "y_day": "%j",
    "hour": "%H",
    "minute": "%M",
    "second": "%S",
    "w_year": "%G",
    "week": "%V",
    "w_day": "%u",
    "short_month": "%b",
    "long_month": "%B",
    "short_day": "%a",
    "long_day": "%A",
}
_OUTPUT_EXTENSIONS = {**dict.fromkeys((".md", ".markdown", ".mkd", ".mkdn"), ".html"), ".scss": ".css", ".sass": ".css"}


def page_url(inner: str, values: dict[str, Any], style: str) -> str | None:
    """`inner` is the file's path in the site; `values`, its front matter over its defaults."""
    folder, name = posixpath.split(inner)
    stem, extension = _output_name(name)
    if extension != ".html":
        usual = "/:path/:basename:output_ext"
    else:
        usual = "/:path/" if stem == "index" else _with_ending("/:path/:basename", style)
    return _filled(text_at(values, "permalink") or usual, {"path": folder, "basename": stem, "output_ext": extension})


def document_url(collection: str, inner: str, values: dict[str, Any], template: str, style: str) -> str | None:
    """`inner` is the file's path in its collection, and `template` the collection's own, if it has one.

    The `date` of `values` is a `datetime`, or None.
    """
    stem, extension = _output_name(posixpath.basename(inner))
    named = POST_NAME.fullmatch(stem)
    title = text_at(values, "slug") or (named["title"] if named else stem)
    categories = [word for key in ("folders", "category", "categories") for word in _words(values, key)]
    parts = {
        "collection": collection,
        "path": posixpath.splitext(inner)[0],
        "name": _slug(stem),
        "title": re.sub(r"[^\w.~!$&'()+,;=@]+", "-", title).strip("-"),
        "slug": _slug(title),
        "output_ext": extension,
        "categories": "/".join(dict.fromkeys(each.lower() for each in categories)),
        "slugified_categories": "/".join(dict.fromkeys(map(_slug, categories))),
    } | _date_parts(values["date"])
    usual = _STYLES.get(style, style) if collection == "posts" else _with_ending("/:collection/:path", style)
    return _filled(text_at(values, "permalink") or template or usual, parts)


def _output_name(name: str) -> tuple[str, str]:
    stem, extension = posixpath.splitext(name)
    return stem, _OUTPUT_EXTENSIONS.get(extension.lower(), extension)


def _with_ending(template: str, style: str) -> str:
    """The site's style for posts also decides how other URLs end."""
    style = _STYLES.get(style, style)
    return template + next((ending for ending in ("/", ":output_ext") if style.endswith(ending)), "")


def _date_parts(day: datetime | None) -> dict[str, str]:
    if day is None:
        return {}
    return {name: day.strftime(code) for name, code in _DATE_PARTS.items()} | {
        "i_month": str(day.month),
        "i_day": str(day.day),
    }


def _filled(template: str, parts: dict[str, str]) -> str | None:
    """None if the template has a placeholder that is not known."""
    names = "|".join(sorted(parts, key=len, reverse=True))
    url = re.sub(rf":({names})", lambda name: parts[name[1]], template)
    return None if re.search(r":[a-z_]+", url) else re.sub(r"/+(?:\./)?", "/", f"/{url}")


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text).strip("-").lower()


def _words(values: dict[str, Any], key: str) -> list[str]:
    value = values.get(key)
    return value.split() if isinstance(value, str) and key == "categories" else list(map(str, list_at(values, key)))
