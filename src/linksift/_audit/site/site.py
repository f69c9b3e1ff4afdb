"""What the judge asks of a site. A generator's module overrides what its generator does otherwise."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, ClassVar, Self
from urllib.parse import unquote, urlsplit

from ..._urls.parsing import has_scheme
from ..configs.values import Text
from ..findings import Unjudged
from ..pages.links import LocalLink, Missing, Syntax, Target
from ..pages.page import Page, is_page
from ..project.files import is_within, joined, relative
from ..project.project import Workspace
from .anchors import ANYTHING, Anchors, literal_ids
from .hosting import declared_redirects
from .served import SiteMap

TEMPLATE = Unjudged("template placeholders")
OUTSIDE = Unjudged("outside the site")
IN_PARTIAL = Unjudged("relative to a page that includes this one")

DRAFT = Missing(why="is a draft, which is not published")
_TEMPLATE_FILES = (".html", ".astro", ".vue", ".hbs", ".jsx", ".tsx", ".js")


class Site:
    """`home` is the folder of its configuration, and `content` that of its pages."""

    name: ClassVar[str]  # as the setting `site` has it
    dialect: ClassVar[str] = "audited"
    has_urls: ClassVar[bool] = True  # else it has no map, and `rewrite` answers for every link
    adds_base: ClassVar[bool] = False  # to a Markdown link with a leading `/`
    needs_listing: ClassVar[bool] = False  # a page is published only once the table of contents names it

    def __init__(self, workspace: Workspace, home: str, content: str) -> None:
        self.workspace, self.files = workspace, workspace.files
        self.home, self.content = home, content
        self.declared_url: str | None = None  # where the configuration says that it is served, or only the path
        self.is_assumed = False

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        """The sites whose configuration is in `folder`."""
        return ()

    @classmethod
    def assumed(cls, workspace: Workspace, folder: str) -> Self:
        """For pages in `folder` that the caller says are of this generator, though no configuration does."""
        site = cls(workspace, folder, folder)
        site.is_assumed = True
        return site

    def owns(self, path: str) -> bool:
        return is_within(path, self.content)

    def is_template(self, path: str) -> bool:
        """Whether `path` is part of the theme, where links mean nothing until the build fills them in."""
        return any(is_within(path, folder) for folder in self.template_folders())

    def template_folders(self) -> list[str]:
        return []

    def dialect_of(self, path: str) -> str:
        return "audited mdx" if path.endswith(".mdx") and self.dialect == "audited" else self.dialect

    # Where pages are served

    @cached_property
    def base(self) -> str | None:
        """The path below which the site is served, with a `/` at both ends. None if nothing says."""
        url = self.workspace.settings.site_url or self.declared_url
        return None if url is None else f"/{unquote(urlsplit(url).path).strip('/')}/".replace("//", "/")

    @cached_property
    def map(self) -> SiteMap:
        site_map = SiteMap(self.files)
        self.fill(site_map)
        top = self.workspace.repositories.top_of(self.home) or self.home
        for url, destination in declared_redirects(self.workspace, [*self.static_folders(), self.home, top]):
            site_map.add_redirect(self._without_base(url), self._without_base(destination))
        for folder in self.static_folders():
            site_map.add_folder("/", folder)
        return site_map

    def fill(self, site_map: SiteMap) -> None:
        """Add the pages, and what else the build writes."""

    def static_folders(self) -> list[str]:
        return []

    def url_of(self, source: str) -> str | None:
        """From where a page's relative links are followed. None for a part of other pages."""
        return None

    def sources_for(self, url: str) -> list[str]:
        """The files that would be served at `url`, were they there."""
        stem = joined(self.content, url.removesuffix(".html"))
        return [stem, f"{stem}.md", f"{stem}.mdx", os.path.join(stem, "index.md")]

    # What the generator does to a link

    def expand(self, link: LocalLink) -> LocalLink | Unjudged:
        """A link that holds a template's tag, with the tag's value in its place."""
        return TEMPLATE

    def rewrite(self, link: LocalLink) -> Target | None:
        """Where the generator makes `link` lead. None if it leaves the link to the browser."""
        return None

    def url_in(self, link: LocalLink) -> str:
        """The path that reaches the browser."""
        gains_base = self.adds_base and link.is_absolute and link.syntax is not Syntax.HTML
        return (self.base or "/") + link.path[1:] if gains_base else link.path

    def excuse(self, missing: Missing) -> Unjudged | None:
        """Why a URL that the map lacks may still be served."""
        return None

    def own_links(self, page: Page) -> Iterable[LocalLink]:
        """Those in the generator's own syntax."""
        return self.includes(page)

    def includes(self, page: Page) -> Iterable[LocalLink]:
        """The files that become part of `page`, each with its `target`."""
        return ()

    def navigation(self) -> Iterable[LocalLink]:
        return ()

    def lists(self, page: str) -> bool:
        """Whether readers reach `page` without a link: it is the home page, or the generator lists it by itself."""
        return os.path.splitext(page)[0] == os.path.join(self.content, "index")

    def may_define_labels(self, page: Page) -> bool:
        """Whether a reference that the page does not define may still become a link."""
        return any(each.kind == "link" for each in self.includes(page))

    # Anchors

    def anchors(self, page: Page) -> Anchors:
        parts, anchors = [page], Anchors(set(self._theme_ids))
        for part in parts:  # it grows, since an included file may include others
            for included in self.includes(part):
                target = included.target
                read = self.workspace.pages.read(target) if isinstance(target, str) and is_page(target) else None
                if isinstance(read, Page) and read not in parts:
                    parts.append(read)
                elif included.kind == "link" and not isinstance(target, str):
                    anchors.generated.append(ANYTHING)
            anchors.add_ids(part.outline.ids)
        self.add_anchors(anchors, parts)
        return anchors

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        """Those of headings and the like. `parts` is a page, and then all that it includes."""
        raise NotImplementedError

    @cached_property
    def _theme_ids(self) -> set[str]:
        paths = (path for folder in self.template_folders() for path in self.files.below(folder))
        texts = (self.workspace.text(path) for path in paths if path.endswith(_TEMPLATE_FILES))
        return {name for text in texts for name in literal_ids(text or "")}

    # For the generators' modules

    def file_at(self, *paths: str) -> Target:
        return self.files.first_file(*paths) or Missing(paths)

    def static_url_of(self, source: str) -> str | None:
        """None for a file that is in no static folder."""
        folders = (folder for folder in self.static_folders() if is_within(source, folder))
        return next(("/" + relative(source, folder) for folder in folders), None)

    def include(self, page: Page, written: str, start: int, paths: list[str], *, is_code: bool = False) -> LocalLink:
        """The directive that names `written` at offset `start`, and means the first of `paths` that is there."""
        inside = [path for path in paths if self.workspace.is_in_repository(path, self.home)]
        target = self.file_at(*inside) if inside else Unjudged("includes from outside the repository")
        kind, location = "resource" if is_code else "link", page.locate(start, start + len(written))
        return LocalLink(page.path, written.partition("#")[0], location, kind=kind, target=target)

    def links_in_settings(self, values: Iterable[Any]) -> Iterator[LocalLink]:
        """Those of `values` that are paths, as in a sidebar or a page's front matter."""
        for value in values:
            if isinstance(value, Text) and value and not has_scheme(value) and not value.startswith("//"):
                yield LocalLink(value.path, str(value), self.workspace.locate(value), Syntax.COMPONENT)

    def _without_base(self, url: str) -> str:
        return url[len(self.base) - 1 :] if self.base and url.startswith(self.base) else url
