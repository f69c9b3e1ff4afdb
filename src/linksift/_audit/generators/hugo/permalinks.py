"""The URL of a page of Hugo: from its path, its `url`, or a pattern in `permalinks`."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from ...._patterns import lazily_compiled
from ...configs.values import dig, is_true, list_at, table_at, text_at
from ...site.slugs import lowered_as_in_go, without_accents
from .config import prefix_of
from .content import ContentPage, is_target

TOKEN = lazily_compiled(r"(?<!\\):(?P<name>\w+)(?:\[(?P<first>\d{,9}|last)(?P<colon>:(?P<end>\d{,9}|last))?\])?")

# By Hugo's names, and by Go's layouts. A part that has no leading zeros begins with `-`.
_DATE_PARTS = {
    "year": "-%Y",
    "month": "%m",
    "monthname": "%B",
    "day": "%d",
    "weekday": "%w",
    "weekdayname": "%A",
    "yearday": "-%j",
    "2006": "%Y",
    "06": "%y",
    "01": "%m",
    "1": "-%m",
    "Jan": "%b",
    "January": "%B",
    "02": "%d",
    "2": "-%d",
    "002": "%j",
    "Mon": "%a",
    "Monday": "%A",
    "15": "%H",
    "04": "%M",
    "05": "%S",
}


def url_of(page: ContentPage, above: list[ContentPage], settings: dict[str, Any]) -> str | None:
    """None if its permalink has a token whose value is not known. `above` has the nearest page first."""
    prefix, own = prefix_of(settings, page.language), text_at(page.values, "url")
    template = own or permalink_for(page.kind_in_targets, page.path, page.language, settings)
    folder, name = posixpath.split(page.written if is_true(settings.get("disablepathtolower")) else page.path)
    slug = text_at(page.values, "slug") if page.kind != "section" else ""
    url = _filled(template, page, above, settings) if template else posixpath.join(folder, slug or name)
    if url is None:
        return None
    if own:
        url = url if own.startswith("/") else f"{prefix}/{url}"
        return url if posixpath.splitext(url)[1] in (".html", ".xml", ".txt", ".json") else url.rstrip("/") + "/"
    url = prefix + "/" + _urlized(url, settings).strip("/")
    is_ugly = has_ugly_urls(page, settings) and page.kind != "section"
    return url if url.endswith(".html") else url.rstrip("/") + (".html" if is_ugly else "/")


def has_ugly_urls(page: ContentPage, settings: dict[str, Any]) -> bool:
    ugly = settings.get("uglyurls")
    return is_true(ugly.get(page.path.split("/")[1]) if isinstance(ugly, dict) else ugly)


def permalink_for(kind: str, path: str, language: str, settings: dict[str, Any]) -> str:
    return next((pattern for target, pattern in _rules(settings) if is_target(target, kind, path, language)), "")


def _rules(settings: dict[str, Any]) -> Iterator[tuple[Any, str]]:
    """Targets with their patterns. They are written as a list, or as tables by kind and section."""
    tables = table_at(settings, "permalinks")
    if not tables:
        yield from ((dig(each, "target"), text_at(each, "pattern")) for each in list_at(settings, "permalinks"))
    for kind, patterns in [*((kind, table_at(tables, kind)) for kind in tables), ("{page,term}", tables)]:
        for key in sorted(patterns, key=len, reverse=True):
            if pattern := text_at(patterns, key):
                section = key.strip(" /")
                yield {"kind": kind, "path": f"/{section}{{,/**}}" if section else "/*"}, pattern


def _filled(template: str, page: ContentPage, above: list[ContentPage], settings: dict[str, Any]) -> str | None:
    values = _values(page, above)
    tokens = {token[0]: values.get(token["name"]) for token in TOKEN.finditer(template)}
    if None in tokens.values():
        return None
    url = TOKEN.sub(lambda token: _urlized("/".join(_sliced(tokens[token[0]] or [], token)), settings), template)
    return re.sub("/+", "/", url.replace("\\:", ":"))


def _values(page: ContentPage, above: list[ContentPage]) -> dict[str, list[str]]:
    """Of each token that is known, as the names of a path."""
    # A folder is a section only if it has an `_index`, or is at the top.
    sections = [each for each in (page, *above) if each.kind == "section" and each.path != "/"][::-1]
    top = page.path.split("/")[1:2] if sections or page.path.count("/") > 1 else []
    name, slug = posixpath.basename(page.written), text_at(page.values, "slug")
    filename = "" if page.kind == "section" else name
    values = {"section": top, "sections": sections[-1].path.split("/")[1:] if sections else top}
    values |= {"title": [str(page.values.get("title") or "")], "slug": [_slug_or_title(page)]}
    values |= {"filename": [filename], "slugorfilename": [slug or filename]}
    values |= {"contentbasename": [name], "slugorcontentbasename": [slug or name]}
    if not top or (sections and sections[0].path.count("/") == 1):  # else Hugo makes up a title, in the plural
        slugs = list(map(_slug_or_title, sections))
        values |= {"sectionslug": slugs[:1], "sectionslugs": slugs}
    if date := page.values.get("date", datetime.min):
        for token, code in _DATE_PARTS.items():
            values[token] = [date.strftime(code[1:]).lstrip("0") if code[0] == "-" else date.strftime(code)]
    return values


def _slug_or_title(page: ContentPage) -> str:
    return str(page.values.get("slug") or page.values.get("title") or "")


def _sliced(names: list[str], token: re.Match[str]) -> list[str]:
    """`:sections[1:]`, `:sections[:last]` or `:sections[0]`."""
    first, end = (-1 if each == "last" else int(each) if each else None for each in token.group("first", "end"))
    return names[first:end] if token["colon"] or first is None else names[first:][:1]


def _urlized(path: str, settings: dict[str, Any]) -> str:
    path = without_accents(path) if is_true(settings.get("removepathaccents")) else path
    kept = "".join(each for each in path if unicodedata.category(each)[0] in "LM" or re.match(r"[\d ./_#+~@-]", each))
    hyphenated = re.sub(r" +-? *|- +", "-", kept.strip())
    return hyphenated if is_true(settings.get("disablepathtolower")) else lowered_as_in_go(hyphenated)
