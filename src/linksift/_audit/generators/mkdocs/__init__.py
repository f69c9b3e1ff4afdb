"""MkDocs: a link to a source file is rewritten; any other is left for the browser to follow from the page's URL."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Self

from ...._git.ignoring import Patterns
from ...._patterns import lazily_compiled
from ...._urls.parsing import has_scheme
from ...configs.values import dig, is_true, table_at, text_at, texts_at, values_in
from ...findings import Unjudged
from ...pages.links import LocalLink, Missing, Syntax, Target
from ...pages.page import Page, is_markdown, is_notebook
from ...project.files import is_within, joined, relative
from ...project.project import Workspace
from ...site.anchors import Anchors
from ...site.served import GENERATED_PAGES, SiteMap
from ...site.site import Site
from .config import NAMES, Config, load
from .headings import add_anchors

_PAGE_MAKERS = lazily_compiled(
    r"gen-files|api-autonav|autoapi|mkapi|monorepo|multirepo|coverage|gallery|simple\Z|mkdoxy"
)
_SNIPPET = lazily_compiled(r"""^[ \t>]*-+8<-+[ \t]+["'](?P<path>[^"':\n]+)(?::[^"'/\n]*)?["']""", re.MULTILINE)
_SNIPPET_BLOCK = lazily_compiled(
    r"^[ \t]*-+8<-+[ \t]*\r?\n(?P<paths>(?:(?![ \t]*-+8<).*\n){1,50}+)[ \t]*-+8<-+", re.MULTILINE
)
_INCLUDE = lazily_compiled(
    r"""\{%-?\s*include(?:-markdown)?\s+["'](?P<path>[^"'*\n]+)["']|\{!>?\s*(?P<bare>[^\s!]+)[^!\n]*!\}"""
)
_WRITTEN_PAGE = lazily_compiled(
    r"""(?: / | \b (?: open | Path | File ) \( | config, | [^=!]= ) \s* ["'] (?: docs/ )? ([\w/.-]+ \.md) ["']""",
    re.VERBOSE,
)
_SERVED_BY_THEMES = (
    r"/(?:assets/(?:javascripts|stylesheets|images/(?:social/|favicon))|search/|feed_|llms|objects\.inv)"
)


class MkDocs(Site):
    name = "mkdocs"
    dialect = "mkdocs"

    def __init__(self, workspace: Workspace, home: str, content: str, config: Config | None = None) -> None:
        super().__init__(workspace, home, content)
        self._config = config or Config({}, is_known=False)
        self._plugins = self._config.plugins
        self.declared_url = text_at(self._config.values, "site_url") or None
        left_out = [".*", "/templates/", *texts_at(self._plugins, "exclude", "glob")]
        left_out += (text_at(self._config.values, key) for key in ("exclude_docs", "draft_docs"))
        patterns = Patterns(map(str.strip, re.sub(r"\s#.*", "", "\n".join(left_out)).splitlines()), content)
        self._is_left_out = cache(patterns.covers)  # asked of a page for each of its links

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        configs = (
            load(workspace, os.path.join(folder, name)) for name in NAMES if name in workspace.files.listing(folder)
        )
        return [cls(workspace, folder, os.path.normpath(os.path.join(folder, each.docs_dir)), each) for each in configs]

    def template_folders(self) -> list[str]:
        return [joined(self.home, self._config.custom_dir)] if self._config.custom_dir else []

    def static_folders(self) -> list[str]:
        return self.template_folders()

    def fill(self, site_map: SiteMap) -> None:
        for path in self.files.below(self.content, hidden=True):
            if self._is_page(path) and self._is_published(path):
                site_map.add_page(self._url_for(relative(path, self.content)), path)
        site_map.add_folder("/", self.content, lambda path: not is_markdown(path) and self._is_published(path))
        for name in ("sitemap.xml", "sitemap.xml.gz", "404.html"):
            site_map.add_file(f"/{name}")
        for old, new in self._redirects.items():
            site_map.add_redirect(self._url_for(old), self._url_for(new) if is_markdown(str(new)) else "")
        site_map.add_unknown(_SERVED_BY_THEMES)
        if self._blog is not None:
            site_map.add_unknown(re.escape(f"/{self._blog}/".replace("/./", "/")))
        for locale in self._locales:
            site_map.add_redirect(f"/{locale}/*", "/:splat")
        if "mike" in self._plugins or dig(self._config.values, "extra", "version") is not None:
            # mike puts each version below the configured URL.
            site_map.add_unknown(r"/(?:latest|stable|dev|main|v?\d[\w.]*)(?:/|\Z)", Unjudged("other versions"))
        for name in self._written_by_scripts:
            site_map.add_page(self._url_for(name))

    def url_of(self, source: str) -> str | None:
        if not self._is_published(source):
            return None
        inner = relative(source, self.content)
        return self._url_for(inner) if self._is_page(source) else f"/{inner}"

    def rewrite(self, link: LocalLink) -> Target | None:
        is_post = self._blog is not None and is_within(link.source, joined(self.content, f"{self._blog}/posts"))
        is_rewritten = link.syntax is Syntax.MARKDOWN and (self._config.rewrites_absolute_links or not link.is_absolute)
        path = joined(self.content if link.is_absolute else link.folder, link.path)
        if not link.path or self.url_of(link.source) is None:
            return None
        if is_rewritten and (target := self._source_file(path, link)) is not None:
            return target
        if is_post and not link.is_absolute:
            return Unjudged("relative to a blog post's URL")
        if self._is_in_generated_folder(path):
            return GENERATED_PAGES
        return None

    def includes(self, page: Page) -> Iterator[LocalLink]:
        if "8<" in page.text:
            yield from self._snippets_in(page)
        if "{%" in page.text or "{!" in page.text:
            yield from self._includes_in(page)

    def navigation(self) -> Iterator[LocalLink]:
        for link in self.links_in_settings(values_in(self._config.values.get("nav"))):
            if is_markdown(link.path) and "*" not in link.path and not link.is_absolute:
                yield link._replace(target=self._source_file(joined(self.content, link.path), link))

    def lists(self, page: str) -> bool:
        is_post = self._blog is not None and is_within(page, joined(self.content, self._blog))
        has_own_menu = any(re.search("awesome-|literate-nav|i18n", name) for name in self._plugins)
        return not self._config.values.get("nav") or is_post or has_own_menu or super().lists(page)

    def may_define_labels(self, page: Page) -> bool:
        has_autorefs = "mkdocstrings" in self._plugins or "autorefs" in self._plugins
        is_appended_to = "auto_append" in self._config.extensions.get("pymdownx.snippets", {})
        return has_autorefs or is_appended_to or super().may_define_labels(page)

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        add_anchors(anchors, parts, self._config)

    def _snippets_in(self, page: Page) -> Iterator[LocalLink]:
        """They are obeyed in code too, but a missing one there is more often an example than a fault."""
        options = self._config.extensions.get("pymdownx.snippets")
        for written, start in _snippets(page.text):
            is_in_prose = written in page.prose
            paths = [joined(each, written) for each in self._included_from]
            link = self.include(page, written, start, paths, is_code=not is_in_prose)
            is_certain = options is not None and (is_in_prose or is_true(options.get("check_paths")))
            yield link if is_certain else _unjudged_if_missing(link)

    def _includes_in(self, page: Page) -> Iterator[LocalLink]:
        for found, offset in page.in_prose(_INCLUDE, having="{"):
            group = "path" if found["path"] else "bare"
            paths = [joined(each, found[group]) for each in (os.path.dirname(page.path), *self._included_from)]
            link = self.include(page, found[group], offset + found.start(group), paths)
            is_certain = "include-markdown" in self._plugins and group == "path" and not has_scheme(found[group])
            yield link if is_certain else _unjudged_if_missing(link)

    def _source_file(self, path: str, link: LocalLink) -> Target | None:
        """None for a link that names no source, and may be a URL."""
        found = self.files.first_file(path, *self._in_other_languages(path))
        if found and self._is_published(found):
            return found
        if not is_markdown(path):
            return None
        inner = relative(path, self.content)
        if inner in self._redirects:
            return self.map.find(self._url_for(inner))
        is_written_by_script = any(f"/{inner}".endswith(f"/{name}") for name in self._written_by_scripts)
        if is_written_by_script or self._is_in_generated_folder(path):
            return GENERATED_PAGES
        if found and is_within(found, self.content):
            return Missing(why="is left out of the site by MkDocs")
        return Missing(why="is outside docs_dir, so MkDocs does not publish it") if found else Missing((path,))

    def _is_in_generated_folder(self, path: str) -> bool:
        """A plugin that makes pages puts them in a folder of their own, which holds at most an index."""
        if not any(map(_PAGE_MAKERS.search, self._plugins)) or not is_within(path, self.content):
            return False
        folder = os.path.dirname(path) if os.path.splitext(path)[1] else path
        if self.files.first_file(path, f"{path}.md"):
            return False
        return not any(
            is_markdown(name) and name not in ("index.md", "SUMMARY.md") for name in self.files.listing(folder)
        )

    def _in_other_languages(self, path: str) -> Iterator[str]:
        """The i18n plugin finds `a.md` as `a.fr.md`, and falls back from `fr/a.md` to `en/a.md`."""
        stem, extension = os.path.splitext(path)
        first, _, rest = relative(path, self.content).partition("/")
        for locale in self._locales:
            yield f"{stem}.{locale}{extension}"
            yield joined(self.content, f"{locale}/{rest}" if first in self._locales else f"{locale}/{first}/{rest}")
        if first in self._locales:
            yield joined(self.content, rest)

    def _is_page(self, path: str) -> bool:
        return is_markdown(path) or (
            is_notebook(path) and any("jupyter" in name or "notebooks" in name for name in self._plugins)
        )

    def _is_published(self, path: str) -> bool:
        return is_within(path, self.content) and not self._is_left_out(path)

    def _url_for(self, inner: str) -> str:
        folder, _, name = f"/{os.path.splitext(inner)[0]}".rpartition("/")
        if name in ("index", "README"):
            return f"{folder}/"
        return f"{folder}/{name}/" if self._config.has_directory_urls else f"{folder}/{name}.html"

    @cached_property
    def _included_from(self) -> list[str]:
        declared = texts_at(self._config.extensions, "pymdownx.snippets", "base_path")
        top = self.workspace.repositories.top_of(self.home) or self.home
        return [*(joined(self.home, each) for each in declared), self.home, self.content, top]

    @cached_property
    def _redirects(self) -> dict[str, str]:
        return {old: str(new) for old, new in table_at(self._plugins, "redirects", "redirect_maps").items()}

    @cached_property
    def _blog(self) -> str | None:
        return text_at(self._plugins, "blog", "blog_dir", default="blog") if "blog" in self._plugins else None

    @cached_property
    def _locales(self) -> list[str]:
        languages = dig(self._plugins, "i18n", "languages") or ()
        return [
            text_at(each, "locale") or each for each in languages if isinstance(each, str) or text_at(each, "locale")
        ]

    @cached_property
    def _written_by_scripts(self) -> list[str]:
        """The pages that hooks are seen to open or to build a path to."""
        scripts = (self.workspace.text(joined(self.home, str(each))) or "" for each in self._config.scripts)
        return [name for script in scripts for name in _WRITTEN_PAGE.findall(script)]


def _unjudged_if_missing(link: LocalLink) -> LocalLink:
    return link if isinstance(link.target, str) else link._replace(target=Unjudged("snippets"))


def _snippets(text: str) -> Iterator[tuple[str, int]]:
    for found in _SNIPPET.finditer(text):
        yield found["path"], found.start("path")
    for block in _SNIPPET_BLOCK.finditer(text):
        for line in re.finditer(r"(?m)^[ \t]*([^\s;:][^\s:]*)(?!://)", block["paths"]):
            yield line[1], block.start("paths") + line.start(1)
