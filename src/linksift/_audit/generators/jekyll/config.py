"""What a Jekyll configuration says of each file: whether it is read, its collection, its values and its URL."""

import os
import re
from fnmatch import fnmatch
from typing import Any

from ...configs.values import dig, is_true, list_at, table_at, text_at, texts_at
from ...pages.kinds import is_markdown
from ...paths import is_within, joined, relative
from ...project.project import Project
from .permalinks import document_url, page_url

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
        excluded = (*texts_at(settings, "exclude"), *_ALWAYS_EXCLUDED)
        self._excluded = [each.strip("/").removeprefix("./") for each in excluded]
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
        """Outside collections, Jekyll passes over what begins with `_` or `.`."""
        names = relative(path, self._content).split("/")
        included = texts_at(self.settings, "include")
        is_special = any(name.startswith(("_", ".", "#")) and name not in included for name in names)
        return not is_special and (names[-1] in included or not self._is_excluded("/".join(names)))

    def _is_excluded(self, inner: str) -> bool:
        return any(fnmatch(inner, each) or fnmatch(inner, f"{each}/*") for each in self._excluded)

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

    def url_for(self, path: str) -> str | None:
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
        return document_url(collection, inner, values, text_at(options, "permalink"), style)
