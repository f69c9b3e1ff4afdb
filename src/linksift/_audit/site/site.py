"""The record that a generator fills for one site, and the four functions that make a generator."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import unquote, urlsplit

from ..pages.links import Link, Syntax
from ..pages.page import Dialect, Page, links_among
from ..paths import is_within
from ..project.project import Project
from .anchors import Anchors
from .outcomes import Found, Missing, NotChecked, Outcome
from .served import Served

Config = TypeVar("Config")


class Generator(NamedTuple):
    # The site whose configuration is this file, if it is one. Without a file, the pages are in the folder itself.
    read: Callable[[Project, str, str | None], "Site[Any] | None"]
    # Fills in what is served. It is called once, and only for a site that has a page to check.
    publish: Callable[["Site[Any]"], None]
    # What the generator makes of a link: another link, or an outcome. It changes nothing, so fixes can be tried on it.
    lower: Callable[[Link, "Site[Any]"], Link | Outcome]
    # Adds the anchors of a page, which is given with all that it includes.
    add_anchors: Callable[[Anchors, list[Page], "Site[Any]"], None]
    dialect: Dialect = Dialect()
    fills_placeholders: bool = False  # else `lower` is never given a link that has one
    has_urls: bool = True  # else `lower` gives an outcome for every link
    needs_listing: bool = False  # a page is published only once the table of contents names it


@dataclass(eq=False)
class Site(Generic[Config]):
    generator: Generator
    project: Project
    home: str  # the folder of its configuration
    content: str  # the folder of its pages
    config: Config  # the generator's own record
    _: KW_ONLY
    url: str | None = None  # where it is served, or only the path
    repo_url: str | None = None  # the repository that its configuration names
    folders: list[str] = field(default_factory=list)  # all that have its pages, if there is more than `content`
    static: list[str] = field(default_factory=list)  # folders that are copied to the top of the site
    theme: list[str] = field(default_factory=list)  # folders of templates, whose ids every page has
    not_pages: list[str] = field(default_factory=list)  # other folders in which links mean nothing before the build
    disowns: Callable[[str], bool] = lambda path: False  # a page in its folders that is written for GitHub
    is_assumed: bool = False  # the caller named the generator, and no configuration says where the site begins

    # `publish` fills these, and `served`.
    urls: dict[str, str] = field(default_factory=dict)  # of each page, also of a draft; a mere part of pages has none
    routes: list[tuple[str, str]] = field(default_factory=list)  # URL prefixes, each with the folder of its sources
    navigation: list[Link] = field(default_factory=list)
    listed: set[str] = field(default_factory=set)  # the pages and folders that menus list without a link
    defines_labels: bool = False  # a plugin may make a link of a reference that has no definition

    @cached_property
    def served(self) -> Served:
        return Served(self.project.files)

    @cached_property
    def base(self) -> str | None:
        """The path below which the site is served, with a `/` at both ends. None if nothing says."""
        try:
            path = None if self.url is None else unquote(urlsplit(self.url).path)
        except ValueError:  # as for `http://[your site]/`
            return None
        return None if path is None else f"/{path.strip('/')}/".replace("//", "/")

    def owns(self, path: str) -> bool:
        folders = [*(self.folders or [self.content]), *self.static]
        return any(is_within(path, folder) for folder in folders) and not self.disowns(path)

    def url_of(self, source: str) -> str | None:
        """From where a file's relative links are followed."""
        return self.urls.get(source) or self.served.url_of_copy(source)

    def without_base(self, url: str) -> str:
        return url[len(self.base) - 1 :] if self.base and url.startswith(self.base) else url

    def with_base(self, link: Link) -> Link:
        """For a generator that puts the base path before a leading `/`, except in raw HTML."""
        gains_base = self.base not in (None, "/") and link.is_absolute and link.syntax is not Syntax.HTML
        return link.with_path(f"{self.base}{link.path[1:]}") if gains_base else link

    def file_at(self, *paths: str) -> Found | Missing:
        found = self.project.files.first_file(*paths)
        return Found(found) if found else Missing(paths)

    def included(self, *paths: str) -> Outcome:
        """Without git, the folder above `home` stands for the repository, since a README there is often included."""
        top = os.path.realpath(self.project.top_of(self.home) or os.path.dirname(self.home))
        inside = [path for path in paths if is_within(os.path.realpath(path), top)]
        return self.file_at(*inside) if inside else NotChecked.INCLUDE_OUTSIDE

    def links_in(self, values: Iterable[Any], directive: str = "") -> Iterator[Link]:
        """Those of a configuration's `values` that are paths."""
        return (link._replace(directive=directive) for link in links_among(values, self.project.locate))


def address_of(host: str, base: str) -> str:
    """For `Site.url`. Only `base` if `host` is no URL, or has a path that tells of another base."""
    found = re.fullmatch(r"(https?://[\w.:-]+)(/[^?#]*)?", host)
    if not found or (found[2] or "").strip("/") not in ("", base.strip("/")):
        return base
    return f"{found[1]}/{base.strip('/')}".rstrip("/") + "/"


def publish_nothing(site: Site[Any]) -> None:
    """For a generator whose links name files."""
