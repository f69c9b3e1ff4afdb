"""Hugo's pages: each one's language, logical path and URL."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...._patterns import lazily_compiled
from ...configs.values import dig, is_true, list_at, table_at, text_at
from ...paths import is_within, relative
from ...project.project import Project
from .config import Mount, default_language, lowered, prefix_of

_CONTENT = (".md", ".markdown", ".mdown", ".html", ".htm", ".adoc", ".asciidoc", ".org", ".rst", ".pandoc", ".pdc")
_DATE = lazily_compiled(r"(\d{4})-(\d\d)-(\d\d)")
_TOKEN = lazily_compiled(r":\w+(?:\[[^\]]*\])?")


class ContentPage(NamedTuple):
    source: str
    language: str
    path: str  # as `ref` and `.GetPage` know it: `/docs/intro`, in lower case
    kind: str  # `section` for an `_index`, `bundle` for an `index`, else `page`
    values: dict[str, Any]  # its front matter

    @property
    def is_draft(self) -> bool:
        return is_true(self.values.get("draft"))

    @property
    def folder(self) -> str:
        """What its relative references start from."""
        return posixpath.dirname(self.path) if self.kind == "page" else self.path


def is_content(path: str) -> bool:
    return path.lower().endswith(_CONTENT)


def content_pages(project: Project, settings: dict[str, Any], mounts: list[Mount]) -> Iterator[ContentPage]:
    languages = table_at(settings, "languages")
    for mount in mounts:
        inner_mounts = [
            each.folder for each in mounts if each.folder != mount.folder and is_within(each.folder, mount.folder)
        ]
        sources = project.files.below(mount.folder) if os.path.isdir(mount.folder) else [mount.folder]
        for source in filter(is_content, sources):
            if any(is_within(source, folder) for folder in inner_mounts):
                continue
            inner = (
                mount.target if source == mount.folder else posixpath.join(mount.target, relative(source, mount.folder))
            )
            stem = posixpath.splitext(inner)[0]
            language = mount.language or default_language(settings)
            if (suffix := posixpath.splitext(stem)[1][1:].lower()) in languages:
                stem, language = posixpath.splitext(stem)[0], suffix
            folder, name = posixpath.split(f"/{stem}")
            kind = {"_index": "section", "index": "bundle"}.get(name, "page")
            path = normalised(f"/{stem}" if kind == "page" else folder)
            yield ContentPage(source, language, path, kind, lowered(project.front_matter(source) or {}))


def normalised(path: str) -> str:
    return path.lower().replace(" ", "-")


def is_rendered(page: ContentPage, sections_above: list[ContentPage]) -> bool:
    """A section can pass `build` down to its pages."""
    cascaded = [each for section in sections_above for each in list_at(section.values, "cascade")]
    tables = [page.values, *(each for each in cascaded if dig(each, "target") is None and dig(each, "_target") is None)]
    renders = (dig(table, key, "render") for table in tables for key in ("build", "_build"))
    render = next((str(each).lower() for each in renders if each is not None), "always")
    return render not in ("never", "link", "false") and not is_true(page.values.get("headless"))


def url_of(page: ContentPage, settings: dict[str, Any]) -> str | None:
    """None if its permalink has a token that is not known."""
    prefix, own = prefix_of(settings, page.language), text_at(page.values, "url")
    template = own or _permalink(page, settings)
    folder, name = posixpath.split(page.path)
    if is_true(settings.get("disablepathtolower")) and page.kind == "page":
        name = re.sub(rf"(?i)(?:\.{re.escape(page.language)})?\.\w+\Z", "", os.path.basename(page.source))
    slug = text_at(page.values, "slug") if page.kind != "section" else ""
    url = _filled(template, page, name, slug) if template else posixpath.join(folder, slug or name)
    if url is None:
        return None
    if own:
        url = url if own.startswith("/") else f"{prefix}/{url}"
        return url if posixpath.splitext(url)[1] in (".html", ".xml", ".txt", ".json") else url.rstrip("/") + "/"
    url = prefix + "/" + _urlized(url, settings).strip("/")
    ugly = settings.get("uglyurls")
    is_ugly = is_true(ugly.get(page.path.split("/")[1]) if isinstance(ugly, dict) else ugly) and page.kind != "section"
    return url if url.endswith(".html") else url.rstrip("/") + (".html" if is_ugly else "/")


def _permalink(page: ContentPage, settings: dict[str, Any]) -> str:
    tables = table_at(settings, "permalinks") | table_at(settings, "languages", page.language, "permalinks")
    section = page.path.split("/")[1] if page.path.count("/") > 1 or page.kind == "section" else "/"
    if page.kind == "section":
        return text_at(tables, "section", section)
    return text_at(tables, "page", section) or text_at(tables, section)


def _filled(template: str, page: ContentPage, name: str, slug: str) -> str | None:
    sections = (page.path if page.kind == "section" else posixpath.dirname(page.path)).strip("/").split("/")
    title = str(page.values.get("title") or "")
    values = {":section": sections[0], ":sections": "/".join(sections), ":title": title, ":slug": slug or title}
    values |= {":sections[1:]": "/".join(sections[1:]), ":sections[last]": sections[-1]}
    values |= dict.fromkeys((":filename", ":contentbasename"), name)
    values |= dict.fromkeys((":slugorfilename", ":slugorcontentbasename"), slug or name)
    if dated := _DATE.match(str(page.values.get("date") or page.values.get("publishdate") or name)):
        values |= dict(zip((":year", ":month", ":day"), dated.groups(), strict=True))
    if any(token not in values for token in _TOKEN.findall(template)):
        return None
    return re.sub("/+", "/", _TOKEN.sub(lambda token: values[token[0]], template))


def _urlized(path: str, settings: dict[str, Any]) -> str:
    kept = "".join(each for each in path.strip() if unicodedata.category(each)[0] in "LMN" or each in " ./_#+~-@")
    hyphenated = re.sub(r" +-? *|- +", "-", kept)
    return hyphenated if is_true(settings.get("disablepathtolower")) else hyphenated.lower()
