"""Starlight: `src/content/docs/a/b.md` is served at `/a/b/`, and links reach the browser as they are written."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from ..._patterns import lazily_compiled
from ..configs.values import Code, dig, is_true, list_at, table_at, tables_in, text_at
from ..findings import Unjudged
from ..pages.links import LocalLink, Syntax, Target
from ..pages.page import Page, is_markdown
from ..project.files import is_within, joined, relative
from ..project.project import Workspace
from ..site.anchors import Anchors, attribute_ids, to_slug
from ..site.served import SiteMap
from ..site.site import Site
from ..site.slugs import github_slug, github_slugs, with_typographic_dashes
from .imports import add_anchors_of_components, imported_pages

_CONFIGURATION = lazily_compiled(r"astro\.config\.[cm]?[jt]s")
_PAGES = (".md", ".mdx", ".mdoc", ".markdown")
_ROUTES = (".astro", ".md", ".mdx", ".html")
_ENDPOINTS = (".js", ".ts")
_PARAMETER = lazily_compiled(r"\[[^\]]+\]")
_LOCALE = lazily_compiled(r"[a-z]{2}(?:-[a-z]{2,4})?")
# Plugins that make pages, with their default folder. The option `base` or `output` names another.
_PAGE_MAKERS = {"openapi": "api", "typedoc": "api", "changelogs": "changelog", "obsidian": "notes", "tags": "tags"}
_FOLDER_OPTION = lazily_compiled(r"""\b(?:base|output):\s*["'`]/?([\w/-]+?)/?["'`]""")


class Starlight(Site):
    name = "starlight"

    def __init__(self, workspace: Workspace, home: str, content: str, configuration: str | None = None) -> None:
        super().__init__(workspace, home, content)
        self._code = (configuration and workspace.text(configuration)) or ""
        self._astro: Any = workspace.script(configuration) if configuration else {}
        self._options: Any = workspace.script(configuration, "starlight") if configuration else {}
        self._src = joined(home, text_at(self._astro, "srcDir", default="src"))
        self._aliases = {"~/": self._src, "@/": self._src, "/src/": self._src}
        self._aliases |= {f"@{name}/": os.path.join(self._src, name) for name in self.files.listing(self._src)}
        if configuration:
            self.content = os.path.join(self._src, "content", "docs")
            is_computed = isinstance(dig(self._astro, "base"), Code)
            self.declared_url = None if is_computed else text_at(self._astro, "base", default="/")

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        paths = (
            os.path.join(folder, name) for name in workspace.files.listing(folder) if _CONFIGURATION.fullmatch(name)
        )
        return [cls(workspace, folder, folder, path) for path in paths if "starlight" in (workspace.text(path) or "")]

    def owns(self, path: str) -> bool:
        return super().owns(path) or is_within(path, self.static_folders()[0])

    def static_folders(self) -> list[str]:
        return [joined(self.home, text_at(self._astro, "publicDir", default="public"))]

    def fill(self, site_map: SiteMap) -> None:
        sources = (path for path in self.files.below(self.content) if not self._is_draft(path))
        pages = {url: path for path in sources if path.endswith(_PAGES) and (url := self.url_of(path))}
        for url, path in pages.items():
            site_map.add_page(url, path)
        self._add_fallbacks(site_map, pages)
        self._add_routes(site_map)
        for url, destination in table_at(self._astro, "redirects").items():
            new = destination if isinstance(destination, str) else text_at(destination, "destination")
            site_map.add_redirect(_with_wildcards(url, rest="*"), _with_wildcards(new, rest=":splat"))
        site_map.add_unknown(r"/(?:sitemap-[\w-]+\.xml|llms[\w-]*\.txt|404(?:\.html|/)?\Z|pagefind/|_astro/)")
        if made := [folder for name, folder in _PAGE_MAKERS.items() if f"starlight-{name}" in self._code]:
            code = self._code + (self.workspace.text(os.path.join(self._src, "content.config.ts")) or "")
            folders = "|".join(map(re.escape, _FOLDER_OPTION.findall(code) or made))
            site_map.add_unknown(rf"(?:/{_LOCALE.pattern})?/(?:{folders})(?:/|\Z)")
        if "starlight-blog" in self._code:
            site_map.add_unknown(r"(?:/[\w-]+)?/blog(?:/?\Z|/(?:tags|authors|\d+)(?:/|\Z)|/rss\.xml)")

    def url_of(self, source: str) -> str | None:
        if not is_within(source, self.content):
            return "/" + relative(source, self.static_folders()[0])
        if os.path.basename(source).startswith("_"):
            return None
        names = os.path.splitext(relative(source, self.content))[0].split("/")
        slug = text_at(self.workspace.front_matter(source), "slug") or "/".join(map(github_slug, names))
        url = re.sub(r"/index\Z", "", "/" + slug.strip("/")).rstrip("/")
        if text_at(self._astro, "build", "format") == "file":
            return f"{url or '/index'}.html"
        return (url or "/") if text_at(self._astro, "trailingSlash") == "never" else f"{url}/"

    def rewrite(self, link: LocalLink) -> Target | None:
        """A link to a source file is judged as that file, since a plugin commonly rewrites it."""
        if link.syntax is not Syntax.MARKDOWN or not link.path:
            return None
        if alias := next((alias for alias in self._aliases if link.path.startswith(alias)), None):
            return self.file_at(joined(self._aliases[alias], link.path.removeprefix(alias)))
        if link.kind == "image" and link.path.startswith(("@", "~")):
            return Unjudged("aliases of Vite")
        if is_markdown(link.path):
            return self.file_at(joined(self.content if link.is_absolute else link.folder, link.path))
        return self.file_at(joined(link.folder, link.path)) if link.kind == "image" and not link.is_absolute else None

    def includes(self, page: Page) -> Iterable[LocalLink]:
        return imported_pages(self, page, self._aliases) if page.path.endswith(".mdx") else ()

    def may_define_labels(self, page: Page) -> bool:
        return False  # an imported page is compiled on its own

    def own_links(self, page: Page) -> Iterator[LocalLink]:
        yield from self.includes(page)
        places = [dig(self.workspace.front_matter(page.path), key) for key in ("hero", "prev", "next")]
        yield from self.links_in_settings(table.get("link") for table in tables_in(places))

    def navigation(self) -> Iterator[LocalLink]:
        """An entry gets the base path and the language in front."""
        items = [
            each for table in tables_in({"items": dig(self._options, "sidebar")}) for each in list_at(table, "items")
        ]
        values = (dig(each, "slug") or dig(each, "link") if isinstance(each, dict) else each for each in items)
        for link in self.links_in_settings(values):
            path = re.sub(r"(?<![^/])index\Z", "", link.reference.lstrip("/"))
            yield link._replace(reference=(self.base or "/") + self._default_prefix[1:] + path)

    def lists(self, page: str) -> bool:
        """A translation is listed where its original is."""
        sidebar, inner = dig(self._options, "sidebar"), relative(page, self.content)
        folders = [text_at(table, "autogenerate", "directory") for table in tables_in(sidebar)]
        if not isinstance(sidebar, list) or inner.partition("/")[0] in self._locales or super().lists(page):
            return True
        return any(folder and is_within(page, joined(self.content, folder)) for folder in folders)

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        anchors.names.add("_top")
        for part in parts:
            headings = [each.text for each in part.outline.headings]
            # Astro drops a final hyphen in some versions. `{#id}` takes a plugin, which many sites have.
            for texts in (headings, map(with_typographic_dashes, headings), to_slug(part.outline.headings)):
                anchors.names.update(form for slug in github_slugs(texts) for form in (slug, slug.removesuffix("-")))
            anchors.names.update(attribute_ids(part))
            add_anchors_of_components(anchors, self, part, self._aliases)

    def _add_fallbacks(self, site_map: SiteMap, pages: dict[str, str]) -> None:
        """Where a language lacks a page, the default language's is served."""
        prefixes = tuple(f"/{locale}/" for locale in self._locales)
        for url, path in pages.items():
            is_translation = self._default_prefix == "/" and url.startswith(prefixes)
            if is_translation or not url.startswith(self._default_prefix):
                continue
            for prefix in prefixes:
                site_map.add_page(prefix + url.removeprefix(self._default_prefix), path)

    def _add_routes(self, site_map: SiteMap) -> None:
        folder = os.path.join(self._src, "pages")
        for path in self.files.below(folder):
            stem, extension = os.path.splitext("/" + relative(path, folder))
            url = re.sub(r"/index\Z", "/", stem)
            if "/_" in stem or extension not in _ROUTES + _ENDPOINTS:
                continue
            if "[" in url:
                pieces = map(re.escape, _PARAMETER.split(url.rstrip("/")))
                site_map.add_unknown((".*" if "[..." in url else "[^/]+").join(pieces) + r"/?\Z")
            elif extension in _ENDPOINTS:
                site_map.add_file(url)
            else:
                site_map.add_page(url)

    def _is_draft(self, path: str) -> bool:
        return path.endswith(_PAGES) and is_true(dig(self.workspace.front_matter(path), "draft"))

    @cached_property
    def _locales(self) -> list[str]:
        locales = dig(self._options, "locales")
        if isinstance(locales, Code) or "..." in table_at(locales):
            return list(filter(_LOCALE.fullmatch, self.files.listing(self.content)))
        return [name.lower() for name in table_at(locales) if name != "root"]

    @cached_property
    def _default_prefix(self) -> str:
        default = text_at(self._options, "defaultLocale")
        return f"/{default}/" if default in self._locales else "/"


def _with_wildcards(url: str, rest: str) -> str:
    """Astro's `[name]` as the `:name` of other hosts, and its `[...name]` as `rest`."""
    return re.sub(r"\[\.\.\.\w+\]", rest, re.sub(r"\[(\w+)\]", r":\1", url))
