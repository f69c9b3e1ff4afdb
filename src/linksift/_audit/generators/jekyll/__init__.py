"""Jekyll: a file with front matter is served at its permalink, and any other is copied. Liquid runs first."""

import os
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from functools import cached_property
from typing import Any, Self

from ...._patterns import lazily_compiled
from ...._readers.markdown.plugins.templates import TAG, live_liquid
from ...configs.values import dig, is_false, is_true, list_at, table_at, text_at, texts_at
from ...findings import Unjudged
from ...pages.links import LocalLink, Missing, Syntax, Target
from ...pages.page import Page, is_markdown, is_page
from ...project.files import is_within, joined, relative
from ...project.project import Workspace
from ...site.anchors import ANYTHING, Anchors, attribute_ids, to_slug
from ...site.served import SiteMap
from ...site.site import TEMPLATE, Site
from ...site.slugs import github_slug, kramdown_slug, numbered, with_typographic_dashes
from ..github import GitHub
from .liquid import LINK_TAG, value_of
from .permalinks import document_url, page_url

_NAMES = ("_config.yml", "_config.yaml")
_OF_OTHER_GENERATORS = frozenset({"_toc.yml", "scaffolds"})  # Jupyter Book and Hexo have a `_config.yml` too
_ALWAYS_EXCLUDED = (
    "node_modules",
    "vendor/bundle",
    "vendor/cache",
    "vendor/gems",
    "vendor/ruby",
    "Gemfile*",
    "gemfiles",
)
_MAY_HAVE_FRONT_MATTER = (".html", ".htm", ".xml", ".json", ".txt", ".css", ".scss", ".sass", ".js")
_INCLUDE = lazily_compiled(r"\{%-?\s*include(?:_cached|(?P<relative>_relative))?\s+(?P<path>[^\s%]+)")


class Jekyll(Site):
    name = "jekyll"
    dialect = "jekyll"

    def __init__(self, workspace: Workspace, home: str, content: str, settings: dict[str, Any] | None = None) -> None:
        super().__init__(workspace, home, content)
        self._settings = settings or {}
        self._github = GitHub(workspace)
        self._excluded = [
            each.strip("/").removeprefix("./") for each in (*texts_at(settings, "exclude"), *_ALWAYS_EXCLUDED)
        ]
        self.declared_url = text_at(settings, "baseurl", default="/")
        # Without a Gemfile, GitHub Pages builds it, with plugins that make a repository's Markdown work as it is.
        gems = workspace.text(os.path.join(home, "Gemfile")) or "github-pages"
        self._plugins = f"{gems} {self._settings.get('plugins')}"  # a text in which to look for names

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        names = workspace.files.listing(folder)
        found = [workspace.data(os.path.join(folder, name)) for name in _NAMES if name in names]
        if _OF_OTHER_GENERATORS & names.keys():
            return []
        return [
            cls(workspace, folder, joined(folder, text_at(each, "source")), each)
            for each in found
            if "source_dir" not in each
        ]

    def owns(self, path: str) -> bool:
        """The README at the top is for GitHub, unless it is also the home page."""
        is_for_github = path == os.path.join(self.content, "README.md") and self.workspace.front_matter(path) is None
        return (
            super().owns(path) and not is_for_github and (self._is_read(path) or self._collection_of(path) is not None)
        )

    def template_folders(self) -> list[str]:
        return [self._special_folder("layouts"), self._special_folder("includes")]

    def fill(self, site_map: SiteMap) -> None:
        for path, url in self._urls.items():
            values = self._values(path)
            if is_false(values.get("published")) or f"{os.sep}_drafts{os.sep}" in path:
                continue
            has_extension = not is_page(path) or url.endswith((".html", ".xml", ".json", ".txt"))
            if url.endswith("/") or not has_extension:
                site_map.add_page(url, path)
            site_map.add_file(url if has_extension else f"{url}.html", path)
            if is_markdown(path) and os.path.basename(path).lower() == "readme.md" and self._has("readme-index"):
                site_map.add_redirect(url.rpartition("/")[0] + "/", url)
            for old in (f"/{each.lstrip('/')}" for each in texts_at(values, "redirect_from")):
                site_map.add_redirect(old, url)
        site_map.add_folder("/", self.content, lambda path: self._is_read(path) and path not in self._urls)
        for collection in self._collections:
            site_map.add_folder(f"/{collection}", self._folder_of(collection), lambda path: path not in self._urls)
        self._add_generated(site_map)

    def url_of(self, source: str) -> str | None:
        return self._urls.get(source) or ("/" + relative(source, self.content) if self._is_read(source) else None)

    def expand(self, link: LocalLink) -> LocalLink | Unjudged:
        """Jekyll 3 needed `{{ site.baseurl }}` before `{% link %}`, and 4 does not, so either is good."""
        base = (self.base or "/").rstrip("/")
        if tag := LINK_TAG.search(link.reference):
            fragment = link.reference[tag.end() :].partition("#")[2]
            return TEMPLATE if "{" in fragment else link._replace(reference=f"#{fragment}", target=self._linked(tag))
        values = {tag: value_of(tag, self._settings, base) for tag in TAG.findall(link.reference)}
        reference = TAG.sub(lambda tag: values[tag[0]] or "", link.reference)
        if None in values.values() or "{" in reference:
            return TEMPLATE
        return link._replace(reference=re.sub(r"^/+", "/", reference or "/"), syntax=Syntax.HTML)

    def rewrite(self, link: LocalLink) -> Target | None:
        path = joined(self.content if link.is_absolute else link.folder, link.path)
        if link.path and link.syntax is Syntax.MARKDOWN and self._has("relative-links"):
            if found := self.files.first_file(path):
                return found
            if is_markdown(path):
                return Missing((path,))
        # A page without front matter is written for GitHub too, where a folder and any file can be linked to.
        is_for_github = is_markdown(link.source) and self.workspace.front_matter(link.source) is None
        if is_for_github and not link.is_absolute and not isinstance(target := self._github.rewrite(link), Missing):
            return target
        return None

    def includes(self, page: Page) -> Iterator[LocalLink]:
        """One that is absent may be the theme's."""
        for start, end, _ in live_liquid(page.text):
            if found := _INCLUDE.match(page.text, start, end):
                folder = os.path.dirname(page.path) if found["relative"] else self._special_folder("includes")
                written = found["path"]
                link = self.include(
                    page, written, found.start("path"), [joined(folder, written)], is_code=not is_markdown(written)
                )
                is_of_theme = self._has_theme and not found["relative"] and not isinstance(link.target, str)
                yield link._replace(target=Unjudged("includes of the theme")) if is_of_theme or "{" in written else link

    def own_links(self, page: Page) -> Iterator[LocalLink]:
        """A `{% link %}` stops the build wherever it stands. Those that are destinations have been judged as such."""
        yield from self.includes(page)
        judged = {each.location.line for each in page.result.relative if "{%" in each.url}
        for start, end, _ in live_liquid(page.text):
            tag, location = LINK_TAG.match(page.text, start, end), page.locate(start, end)
            if tag and location.line not in judged:
                yield LocalLink(page.path, tag["path"], location, target=self._linked(tag))

    def lists(self, page: str) -> bool:
        """A layout lists posts and collections, and many themes list every page that has a title."""
        is_collected = "/_" in f"/{relative(page, self.content)}"
        return is_collected or "title" in self._values(page) or super().lists(page)

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        headings = [text for part in parts for text in to_slug(part.outline.headings)]
        is_gfm = text_at(self._settings, "kramdown", "input", default="GFM").upper() == "GFM"
        slug_of = github_slug if is_gfm else kramdown_slug
        for texts in (headings, map(with_typographic_dashes, headings)):
            anchors.names.update(numbered(map(slug_of, texts)))
        anchors.names.update(github_slug(text, keeps_joiners=True) for text in headings if is_gfm)  # by Ruby's version
        anchors.names.update(*map(attribute_ids, parts), ["markdown-toc"])
        anchors.add_templated(headings, lambda text: text.strip() and slug_of(text))
        if not headings and "layout" in self._values(parts[0].path) and len(parts[0].prose) < len(parts[0].text) / 2:
            anchors.generated.append(ANYTHING)  # its layout writes the page

    def _linked(self, tag: re.Match[str]) -> Target:
        written = tag["path"].strip()
        if tag["tag"] == "link":
            folders = (self.content, joined(self.content, text_at(self._settings, "collections_dir")))
            return self.file_at(*(joined(folder, written) for folder in folders))
        name = os.path.basename(written)
        posts = (path for path in self._urls if self._collection_of(path) == "posts")
        return next(
            (path for path in posts if os.path.splitext(os.path.basename(path))[0] == name), Missing(why="is no post")
        )

    def _add_generated(self, site_map: SiteMap) -> None:
        site_map.add_unknown(r"/(?:feed(?:/.*)?\.xml|sitemap\.xml|robots\.txt|redirects\.json)\Z|.*/page/?\d+/?\Z")
        if self._has_theme:
            site_map.add_unknown(r"/assets/(?:css/|js/|[^/]*\.(?:css|js|svg)\Z)", Unjudged("files of the theme"))
        for template in table_at(self._settings, "jekyll-archives", "permalinks").values():
            site_map.add_unknown(re.sub(r":\w+", "[^/]+", re.escape(str(template).rstrip("/"))) + r"/?\Z")
        if "jekyll-archives" in self._plugins:
            site_map.add_unknown(r"/(?:tag|category)/|/\d{4}(?:/\d\d){0,2}/?\Z")
        for language in texts_at(self._settings, "languages"):
            site_map.add_redirect(f"/{language}/*", "/:splat")

    def _has(self, plugin: str) -> bool:
        return "github-pages" in self._plugins or f"jekyll-{plugin}" in self._plugins

    def _is_read(self, path: str) -> bool:
        """Outside collections, Jekyll passes over what begins with `_` or `.`."""
        names = relative(path, self.content).split("/")
        included = texts_at(self._settings, "include")
        is_special = any(name.startswith(("_", ".", "#")) and name not in included for name in names)
        return not is_special and (names[-1] in included or not self._is_excluded("/".join(names)))

    def _is_excluded(self, inner: str) -> bool:
        return any(fnmatch(inner, each) or fnmatch(inner, f"{each}/*") for each in self._excluded)

    def _collection_of(self, path: str) -> str | None:
        inner = relative(path, self.content)
        if self._is_excluded(inner) or inner.startswith("_site/"):
            return None
        if not {"_posts", "_drafts"}.isdisjoint(inner.split("/")):
            return "posts"
        return next((name for name in self._collections if is_within(path, self._folder_of(name))), None)

    def _folder_of(self, collection: str) -> str:
        return joined(self.content, f"{text_at(self._settings, 'collections_dir')}/_{collection}")

    def _values(self, path: str) -> dict[str, Any]:
        """The front matter, over the defaults for its path and type. The more specific default wins."""
        inner, kind = relative(path, self.content), self._collection_of(path) or "pages"
        values: dict[str, Any] = {}
        defaults = list_at(self._settings, "defaults")
        for default in sorted(defaults, key=lambda each: len(text_at(each, "scope", "path"))):
            scope = text_at(default, "scope", "path").strip("/.")
            is_in_scope = not scope or fnmatch(inner, f"{scope}*") or f"/{scope}" in f"/{inner}"
            if is_in_scope and text_at(default, "scope", "type", default=kind) == kind:
                values |= table_at(default, "values")
        return values | (self.workspace.front_matter(path) or {})

    def _url_for(self, path: str) -> str | None:
        collection, inner = self._collection_of(path), relative(path, self.content)
        is_optional = is_markdown(path) and (self._has("optional-front-matter") or collection == "posts")
        if self.workspace.front_matter(path) is None and not is_optional:
            return None
        style, values = text_at(self._settings, "permalink", default="date"), self._values(path)
        if collection is None:
            return page_url(inner, values, style) if self._is_read(path) else None
        options = self._collections.get(collection)
        if collection == "posts":
            # The folders above `_posts` are categories.
            above, inner = re.split(r"(?:^|/)_(?:posts|drafts)/", inner, maxsplit=1)
            above = above.removeprefix(text_at(self._settings, "collections_dir"))
            values |= {"folders": [each for each in above.split("/") if each]}
        elif is_true(dig(options, "output")):
            inner = relative(path, self._folder_of(collection))
        else:
            return None
        return document_url(collection, inner, values, text_at(options, "permalink"), style)

    def _special_folder(self, name: str) -> str:
        return joined(self.content, text_at(self._settings, f"{name}_dir", default=f"_{name}"))

    @cached_property
    def _urls(self) -> dict[str, str]:
        """Of each file that Jekyll renders."""
        paths = (
            path
            for path in self.files.below(self.content)
            if is_markdown(path) or path.endswith(_MAY_HAVE_FRONT_MATTER)
        )
        wanted = (path for path in paths if self._is_read(path) or self._collection_of(path))
        return {path: url for path in wanted if (url := self._url_for(path))}

    @cached_property
    def _collections(self) -> dict[str, Any]:
        return table_at(self._settings, "collections") or dict.fromkeys(texts_at(self._settings, "collections"))

    @cached_property
    def _has_theme(self) -> bool:
        return "theme" in self._settings or "remote_theme" in self._settings or "github-pages" in self._plugins
