"""What a Jekyll configuration says of each file: whether it is read, its collection, its values and its URL."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from fnmatch import fnmatch, translate
from typing import Any

from ...configs.dates import is_future, moment_of, zone_named
from ...configs.values import dig, is_false, is_true, list_at, table_at, text_at, texts_at
from ...pages.kinds import is_markdown
from ...paths import is_within, joined, relative
from ...project.project import Project
from .permalinks import POST_NAME, document_url, page_url

_ALWAYS_EXCLUDED = (
    "node_modules",
    "vendor/bundle",
    "vendor/cache",
    "vendor/gems",
    "vendor/ruby",
    "Gemfile*",
    "gemfiles",
)


class Config:
    def __init__(self, project: Project, home: str, content: str, settings: dict[str, Any]) -> None:
        self._project, self._content, self.settings = project, content, settings
        self._included_paths = _paths(texts_at(settings, "include") or [".htaccess"])
        self._included = _pattern(self._included_paths)
        self._excluded = _pattern(_paths([*texts_at(settings, "exclude"), *_ALWAYS_EXCLUDED]) - self._included_paths)
        self._zone = zone_named(text_at(settings, "timezone"))
        # Without a Gemfile, GitHub Pages builds it, with plugins that make a repository's Markdown work as it is.
        gems = project.text(os.path.join(home, "Gemfile")) or "github-pages"
        self.plugins = f"{gems} {settings.get('plugins')}"  # a text in which to look for names
        self.has_theme = "theme" in settings or "remote_theme" in settings or "github-pages" in self.plugins
        self.collections = table_at(settings, "collections") or dict.fromkeys(texts_at(settings, "collections"))
        self.layouts = joined(content, text_at(settings, "layouts_dir", default="_layouts"))
        self.includes = joined(content, text_at(settings, "includes_dir", default="_includes"))

    def is_for_github(self, path: str) -> bool:
        """What Jekyll passes over, and the README at the top unless it is also the home page."""
        is_readme = path == os.path.join(self._content, "README.md") and self._project.front_matter(path) is None
        return is_readme or not (self.is_read(path) or self.collection_of(path))

    def has(self, plugin: str) -> bool:
        return "github-pages" in self.plugins or f"jekyll-{plugin}" in self.plugins

    def is_read(self, path: str) -> bool:
        """Outside collections, what begins with `_` or `.` is passed over, unless `include` has its name or path."""
        inner, path_so_far = relative(path, self._content), ""
        for name in inner.split("/") if inner not in self._included_paths else ():
            path_so_far += f"{name}/"
            is_special = name.startswith(("_", ".", "#", "~")) or name.endswith("~")
            if (is_special or self._is_excluded(path_so_far[:-1])) and not _is_among(self._included, name):
                return False
        return True

    def _is_excluded(self, inner: str) -> bool:
        return _is_among(self._excluded, inner)

    def collection_of(self, path: str) -> str | None:
        inner = relative(path, self._content)
        if self._is_excluded(inner) or inner.startswith("_site/"):
            return None
        if not {"_posts", "_drafts"}.isdisjoint(inner.split("/")):
            return "posts"
        return next((name for name in self.collections if is_within(path, self.folder_of(name))), None)

    def folder_of(self, collection: str) -> str:
        return joined(self._content, f"{text_at(self.settings, 'collections_dir')}/_{collection}")

    def values(self, path: str) -> dict[str, Any]:
        """The front matter, over the defaults for its path and type. The more specific default wins."""
        inner, kind = relative(path, self._content), self.collection_of(path) or "pages"
        values: dict[str, Any] = {}
        defaults = list_at(self.settings, "defaults")
        for default in sorted(defaults, key=lambda each: len(text_at(each, "scope", "path"))):
            scope = text_at(default, "scope", "path").strip("/.")
            is_in_scope = not scope or fnmatch(inner, f"{scope}*") or f"/{scope}" in f"/{inner}"
            if is_in_scope and text_at(default, "scope", "type", default=kind) == kind:
                values |= table_at(default, "values")
        return values | (self._project.front_matter(path) or {})

    def is_published(self, path: str) -> bool:
        if is_false(self.values(path).get("published")) and not is_true(self.settings.get("unpublished")):
            return False
        if "_drafts" in relative(path, self._content).split("/") and not is_true(self.settings.get("show_drafts")):
            return False
        collection = self.collection_of(path)
        if collection is None or is_true(dig(self.collections, collection, "future")):
            return True
        allows_future = is_true(self.settings.get("future", "github-pages" in self.plugins))
        return allows_future or not all(date and is_future(date, self._zone) for date in self.dates_of(path))

    def dates_of(self, path: str) -> list[datetime | None]:
        """What a document's date may be in the site's time zone, the likeliest first."""
        written, named = self.values(path).get("date"), POST_NAME.match(os.path.basename(path))
        date = moment_of(written) or moment_of(named and named["date"])
        if date is None or not (date.tzinfo or re.search(r":\d\d:\d\d", str(written))):
            return [date]
        # Without a zone, YAML takes a time with seconds for UTC, unless it is in quotes.
        with suppress(OverflowError):
            moved = date.replace(tzinfo=date.tzinfo or UTC).astimezone(self._zone or UTC)
            # With no `timezone` it is that of the machine that builds: a server's, or the author's.
            return [moved] if self._zone and date.tzinfo else [moved, date]
        return [date]

    def urls_for(self, path: str) -> list[str]:
        """The likeliest first. There is more than one only where a date is in doubt."""
        dates = self.dates_of(path) if self.collection_of(path) else [None]
        return list(dict.fromkeys(filter(None, (self._url_for(path, date) for date in dates))))

    def _url_for(self, path: str, date: datetime | None) -> str | None:
        collection, inner = self.collection_of(path), relative(path, self._content)
        is_optional = is_markdown(path) and (self.has("optional-front-matter") or collection == "posts")
        if self._project.front_matter(path) is None and not is_optional:
            return None
        style, values = text_at(self.settings, "permalink", default="date"), self.values(path)
        if collection is None:
            return page_url(inner, values, style) if self.is_read(path) else None
        options = self.collections.get(collection)
        if collection == "posts":
            # The folders above `_posts` are categories.
            above, inner = re.split(r"(?:^|/)_(?:posts|drafts)/", inner, maxsplit=1)
            above = above.removeprefix(text_at(self.settings, "collections_dir"))
            values |= {"folders": [each for each in above.split("/") if each]}
        elif is_true(dig(options, "output")):
            inner = relative(path, self.folder_of(collection))
        else:
            return None
        return document_url(collection, inner, values | {"date": date}, text_at(options, "permalink"), style)


def _paths(written: list[str]) -> set[str]:
    return {each.removeprefix("./").lstrip("/") for each in written} - {"", "."}


def _pattern(paths: set[str]) -> re.Pattern[str]:
    """Each stands for all that begins with it, as `README` does for `README.md`. It may be a glob too."""
    forms = (form for each in paths for form in (re.escape(each), translate(each.rstrip("/") + "/*")))
    return re.compile("|".join(forms) or "(?!)")


def _is_among(pattern: re.Pattern[str], path: str) -> bool:
    return pattern.match(f"{path}/") is not None
