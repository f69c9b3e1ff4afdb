"""Hugo's pages: each one's language, logical path and front matter, and whether it is built."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from ...configs.values import dig, is_true, list_at, table_at, text_at, texts_at
from ...paths import is_within, relative
from ...project.project import Project
from ...site.slugs import lowered_as_in_go
from .config import Mount, default_language, lowered

_CONTENT = (".md", ".markdown", ".mdown", ".html", ".htm", ".adoc", ".asciidoc", ".org", ".rst", ".pandoc", ".pdc")
_WILDCARDS = {"**": ".*", "*": "[^/]*", "?": "[^/]", "{": "(?:", ",": "|", "}": ")"}


class ContentPage(NamedTuple):
    source: str
    language: str
    path: str  # as `ref` and `.GetPage` know it: `/docs/intro`, in lower case
    kind: str  # `section` for an `_index`, `bundle` for an `index`, else `page`
    values: dict[str, Any]  # its front matter
    written: str = ""  # `path` as it is on disk

    @property
    def kind_in_targets(self) -> str:
        return "home" if self.path == "/" else "section" if self.kind == "section" else "page"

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
            written, values = f"/{stem}" if kind == "page" else folder, lowered(project.front_matter(source) or {})
            yield ContentPage(source, language, normalised(written), kind, values, written)


def normalised(path: str) -> str:
    return lowered_as_in_go(path).replace(" ", "-")


def pages_above(page: ContentPage, by_path: dict[tuple[str, str], ContentPage]) -> list[ContentPage]:
    """The nearest first."""
    paths = map(str, PurePosixPath(page.path).parents)
    return [found for path in paths if (found := by_path.get((page.language, path)))]


def with_cascade(page: ContentPage, tables: Iterable[dict[str, Any]]) -> ContentPage:
    """With what `tables`, the nearest first, pass down. A page's own front matter wins."""
    values = page.values
    for cascade in (each for table in tables for each in list_at(table, "cascade") if isinstance(each, dict)):
        if is_target(cascade.get("target") or cascade.get("_target"), page.kind_in_targets, page.path, page.language):
            values = cascade | values
    return page._replace(values=values)


def is_target(target: Any, kind: str, path: str, language: str) -> bool:
    """Whether a cascade or a permalink is meant for such a page."""
    languages = texts_at(target, "lang") + texts_at(target, "sites", "matrix", "languages")
    facts = {"kind": kind, "path": path, "environment": "production"}
    is_in_language = not languages or any(_matches(each, language) for each in languages)
    return is_in_language and all(_matches(text_at(target, key) or "**", fact) for key, fact in facts.items())


def _matches(glob: str, text: str) -> bool:
    def translated(piece: re.Match[str]) -> str:
        if piece["set"]:
            return piece[0].replace("[!", "[^")
        return _WILDCARDS.get(piece[0][:2]) or re.escape(piece[0])

    pattern = re.sub(r"\*+|(?P<set>\[!?[\w-]+\])|.", translated, glob.lower().removeprefix("! "))
    try:
        return (re.fullmatch(pattern, text) is None) == glob.startswith("! ")
    except re.error:
        return False  # the build fails


def is_rendered(page: ContentPage) -> bool:
    render = dig(page.values.get("build") or page.values.get("_build"), "render")
    return str(render).lower() not in ("never", "link", "false") and not is_true(page.values.get("headless"))
