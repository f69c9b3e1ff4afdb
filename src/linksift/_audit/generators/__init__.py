"""Finds the site that serves a page, from the configuration above it or beside it."""

import os
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from ..._git.asking import folders_up_from
from ..pages.kinds import is_markdown, is_rst
from ..pages.page import Dialect, Page
from ..paths import folder_of, is_within
from ..project.project import Project
from ..site.hosting import add_hosts_redirects
from ..site.site import Generator, Site
from .github import on_github
from .html import is_build_output
from .routes import Routes, site_of

# Each module's name, and the files that may mark its generator. Where two claim a page, the first has it.
_MARKERS = {
    "mkdocs": r"mkdocs\.ya?ml|zensical\.(?:toml|yml)|properdocs\.ya?ml",
    "docusaurus": r"docusaurus\.config\.[cm]?[jt]s",
    "vitepress": r"\.vitepress",
    "starlight": r"astro\.config\.[cm]?[jt]s",
    "mintlify": r"docs\.json|mint\.json",
    "nextra": r"next\.config\.[cm]?[jt]s",
    "fumadocs": r"(?:source|next)\.config\.[cm]?[jt]s",
    "docfx": r"docfx\.json",
    "quarto": r"_quarto\.ya?ml",
    "zola": r"zola\.toml|config\.toml",
    "hugo": r"(?:hugo|config)\.(?:toml|ya?ml|json)|config",
    "mdbook": r"book\.toml",
    "sphinx": r"conf\.py|_toc\.yml",
    "jekyll": r"_config\.(?:ya?ml|toml)",
    "gitbook": r"\.gitbook\.ya?ml|\.gitbook",
    "docsify": r"index\.html",
    "wiki": r"_Sidebar\.md|_Footer\.md",
    "others": r"\.vuepress|scaffolds|_\w+\.yml|.*(?:conf.*|eleventy.*|\.json)",
    "obsidian": r"\.obsidian",  # last, since a vault may be only how the pages of a site are edited
}
SITES = ("github", *(name for name in _MARKERS if name != "others"), "html")

# A configuration may also sit in a folder beside the documents, and point at them.
_BESIDE = ("", "website", "site", "docs", "doc", "documentation", "docs-site", "docusaurus", "www")


class Sites:
    """`chosen`, `root`, `site_url` and `routes` are the settings of those names."""

    def __init__(
        self,
        project: Project,
        named_folders: list[str],
        chosen: str | None = None,
        root: str | None = None,
        site_url: str | None = None,
        routes: Routes = (),
    ) -> None:
        self.project, self.root, self.site_url = project, root, site_url
        self._named_folders, self._chosen = named_folders, chosen
        self.github = on_github(project, is_certain=chosen == "github")
        self.origins: dict[Site[Any], tuple[str, str]] = {}  # the generator's name, and the file that showed it
        self._routed = site_of(routes, project) if routes else None
        if self._routed:
            self.origins[self._routed] = "routes", ""
        self._owner_of, self.published = cache(self._find_owner), cache(self._publish)
        self.near, self._configured_in = cache(self._find_near), cache(self._read_configurations)
        self._assumed = cache(lambda name, folder: _generator(name).read(project, folder, None))

    def of(self, path: str) -> Site[Any]:
        return self.published(self._owner_of(path))

    def dialect_of(self, path: str) -> Dialect:
        return self._owner_of(path).generator.dialect

    def page_at(self, path: str) -> Page | Exception:
        return self.project.pages.read(path, self.dialect_of(path))

    def is_template(self, path: str) -> bool:
        """Whether `path` is part of a theme, where links mean nothing until the build fills them in."""
        return any(is_within(path, each) for site in self.near(folder_of(path)) for each in site.theme + site.not_pages)

    def named_above(self, path: str) -> str:
        """The outermost folder that the caller named. For a file named alone, its repository or its own folder."""
        folder = folder_of(path)
        named = min((each for each in self._named_folders if is_within(path, each)), key=len, default=None)
        return named or self.project.top_of(folder) or folder

    def _find_owner(self, path: str) -> Site[Any]:
        if self._routed and self._routed.owns(path) and not is_rst(path):
            return self._routed
        if self._chosen == "github":
            return self.github
        near = (site for site in self.near(folder_of(path)) if _can_read(self.origins[site][0], path))
        if owner := next((site for site in near if site.owns(path)), None):
            return owner
        is_built = not is_markdown(path) and is_build_output(self.project, self.named_above(path))
        name = self._chosen or ("quarto" if path.endswith(".qmd") else "html" if is_built else None)
        folder = self.root if self.root and is_within(path, self.root) else self.named_above(path)
        if name and _can_read(name, path) and (site := self._assumed(name, folder)):
            self.origins[site] = name, folder
            return site
        return self.github

    def _publish(self, site: Site[Any]) -> Site[Any]:
        site.url = self.site_url or site.url
        site.routes = [("/", site.content)]
        site.generator.publish(site)
        if site.generator.has_urls:
            add_hosts_redirects(site)
            for folder in site.static:
                site.served.add_folder("/", folder)
        return site

    def _find_near(self, folder: str) -> list[Site[Any]]:
        return [site for each in self._folders_near(folder) for site in self._configured_in(each)]

    def _folders_near(self, folder: str) -> Iterator[str]:
        """The nearest first, up to the top of the repository."""
        for above in folders_up_from(folder):
            names = self.project.files.listing(above)
            yield from (os.path.normpath(os.path.join(above, name)) for name in _BESIDE if not name or name in names)
            if above == self.project.top_of(folder):
                return

    def _read_configurations(self, folder: str) -> list[Site[Any]]:
        sites, names = [], self.project.files.listing(folder)
        for generator, pattern in _MARKERS.items():
            markers = filter(re.compile(pattern).fullmatch, names) if self._chosen in (None, generator) else ()
            for marker in (os.path.join(folder, name) for name in markers):
                if site := _generator(generator).read(self.project, folder, marker):
                    sites.append(site)
                    self.origins[site] = generator, marker
                    break
        return sites


def _can_read(generator: str, path: str) -> bool:
    return generator == "sphinx" or not is_rst(path)


@cache
def _generator(name: str) -> Generator:
    generator: Generator = import_module(f"{__name__}.{name}").GENERATOR
    return generator
