"""mdBook: the chapters that `SUMMARY.md` lists become `.html` files, and a link's `.md` is changed to match."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from ..._patterns import lazily_compiled
from ..configs.values import dig, table_at, text_at
from ..pages.links import LocalLink, Missing, Target
from ..pages.page import Page, is_markdown
from ..project.files import joined, relative
from ..project.project import Workspace
from ..site.anchors import Anchors, attribute_ids, to_slug
from ..site.served import SiteMap, resolved
from ..site.site import IN_PARTIAL, Site
from ..site.slugs import mdbook_slug, numbered, with_typographic_dashes

# It is obeyed inside code too, unless a backslash stands before it.
_INCLUDE = lazily_compiled(r"(?<!\\)\{\{\s*#(?:include|rustdoc_include|playground)\s+(?P<path>[^\s:{}]++)[^{}]*+\}\}")
_TERM = lazily_compiled(r"^(\S[^\n]{0,200})\n\s*: ", re.MULTILINE)
_README = lazily_compiled(r"(?i)(?<![^/])readme\.md\Z")
# Preprocessors whose anchors are known by their beginning.
_GENERATED_ANCHORS = {"admonish": "admonition-", "spec": "r-|grammar-|railroad-"}


class MdBook(Site):
    name = "mdbook"
    needs_listing = True

    def __init__(self, workspace: Workspace, home: str, content: str, settings: dict[str, Any] | None = None) -> None:
        super().__init__(workspace, home, content)
        self._settings = settings or {}
        self._summary = os.path.join(content, "SUMMARY.md")
        self.declared_url = text_at(settings, "output", "html", "site-url") or None

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        if "book.toml" not in workspace.files.listing(folder):
            return []
        settings = workspace.data(os.path.join(folder, "book.toml"))
        return [cls(workspace, folder, joined(folder, text_at(settings, "book", "src", default="src")), settings)]

    def template_folders(self) -> list[str]:
        return [joined(self.home, text_at(self._settings, "output", "html", "theme", default="theme"))]

    def fill(self, site_map: SiteMap) -> None:
        for source, url in self._chapters.items():
            site_map.add_page(url, source)
        site_map.add_page("/", next(iter(self._chapters), ""))  # a copy of the first chapter
        for name in ("print.html", "toc.html", "404.html"):
            site_map.add_file(f"/{name}")
        if table_at(self._settings, "output").keys() - {"html", "linkcheck", "linkcheck2", "markdown"}:
            site_map.add_unknown(r".*\.(?:pdf|epub|zip)\Z")  # the work of another backend
        site_map.add_folder("/", self.content, lambda path: not path.endswith(".md"))
        for url, destination in table_at(self._settings, "output", "html", "redirect").items():
            url = "/" + url.lstrip("/")
            is_local = isinstance(destination, str) and "://" not in destination
            site_map.add_redirect(url.partition("#")[0], resolved(url, destination)[0] if is_local else "")

    def url_of(self, source: str) -> str | None:
        return "/" + relative(source, self.content) if not is_markdown(source) else self._chapters.get(source)

    def rewrite(self, link: LocalLink) -> Target | None:
        if link.source == self._summary:  # a missing chapter is an error, though the build would write a stub
            return self.file_at(joined(self.content, link.path)) if link.path else link.source
        if link.extension != ".md" or link.is_absolute or link.source not in self._chapters:
            return None
        path = joined(link.folder, link.path)
        url = "/" + relative(path, self.content).removesuffix(".md") + ".html"
        if url.startswith("/../") or not self.files.find(path) or not isinstance(self.map.find(url), Missing):
            return None
        if path in self._chapters:
            return Missing(why=f"is served as index.html; did you mean `{_README.sub('index.md', link.path)}`?")
        return Missing(why="is not in SUMMARY.md, so mdBook does not publish it")

    def url_in(self, link: LocalLink) -> str:
        return re.sub(r"\.md\Z", ".html", link.path)

    def includes(self, page: Page) -> Iterator[LocalLink]:
        for found in _INCLUDE.finditer(page.text):
            written = found["path"]
            path = os.path.normpath(os.path.join(os.path.dirname(page.path), written))
            yield self.include(page, written, found.start("path"), [path], is_code=not is_markdown(written))

    def own_links(self, page: Page) -> Iterator[LocalLink]:
        """In a file that is no chapter, an include may never be obeyed."""
        for link in self.includes(page):
            yield link if page.path in self._chapters else link._replace(target=IN_PARTIAL)

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        headings = [text for part in parts for text in to_slug(part.outline.headings)]
        headings += [text for part in parts for text in (*part.outline.raw_html_headings, *_TERM.findall(part.prose))]
        for texts in (headings, map(with_typographic_dashes, headings)):
            anchors.names.update(numbered(map(mdbook_slug, texts)))
        anchors.names.update(*map(attribute_ids, parts))
        anchors.add_templated(headings, lambda text: text.strip() and mdbook_slug(text))
        for name, beginning in _GENERATED_ANCHORS.items():
            if dig(self._settings, "preprocessor", name) is not None:
                anchors.generated.append(re.compile(beginning))
        # `"/page.html#old" = "#new"`
        moved = (url.partition("#") for url in table_at(self._settings, "output", "html", "redirect"))
        anchors.names.update(name for url, _, name in moved if "/" + url.lstrip("/") == self.url_of(parts[0].path))

    @cached_property
    def _chapters(self) -> dict[str, str]:
        """Each one's URL, by its source. Without a summary, every page counts."""
        summary = self.workspace.pages.read(self._summary) if self.files.find(self._summary) else None
        if isinstance(summary, Page):
            links = (LocalLink(summary.path, each.url, each.location) for each in summary.result.relative)
            paths = [found for link in links if (found := self.files.first_file(joined(self.content, link.path)))]
        else:
            paths = list(filter(is_markdown, self.files.below(self.content)))
        inner = (_README.sub("index.md", relative(path, self.content)) for path in paths)
        return {path: f"/{os.path.splitext(name)[0]}.html" for path, name in zip(paths, inner, strict=True)}
