"""The URL of a doc, a blog post or a page within its section. `inner` is its path in the section's folder."""

import posixpath
import re
from typing import Any

from ...._patterns import lazily_compiled
from ...configs.values import is_false, text_at
from ...site.served import resolved

_NUMBER_PREFIX = lazily_compiled(r"^(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])")  # `01-intro`, but no date or version
_DATED = lazily_compiled(r"(?P<folder>.*)(?P<date>\d{4}[-/]\d{1,2}[-/]\d{1,2})[-/]?(?P<text>.*?)(?:/index)?")


def doc_id(inner: str, front_matter: Any, options: dict[str, Any]) -> str:
    names = posixpath.splitext(inner)[0].split("/")
    if not is_false(options.get("numberPrefixParser")) and not is_false(text_at(front_matter, "parse_number_prefixes")):
        names = [_NUMBER_PREFIX.sub("", name) for name in names]
    return "/".join([*names[:-1], text_at(front_matter, "id") or names[-1]])


def route_of(kind: str, inner: str, front_matter: Any, options: dict[str, Any]) -> str:
    stem, slug = posixpath.splitext(inner)[0], text_at(front_matter, "slug")
    if kind == "docs":
        *folders, name = stem.lower().split("/")
        is_index = name in ("index", "readme", *folders[-1:])
        url = "/" + doc_id(inner, front_matter, options)
        return resolved(url, slug or "./")[0] if slug or is_index else url
    if slug:
        return "/" + slug.lstrip("/")
    if kind == "pages":
        return re.sub(r"(?<=/)index\Z", "", f"/{stem}")
    if dated := _DATED.fullmatch(stem):
        return f"/{dated['date'].replace('-', '/')}/{dated['folder']}{dated['text']}"
    return "/" + stem.removesuffix("/index")
