"""Decides which generator serves a document, from the configuration above it or beside it."""

import os
from collections.abc import Iterator

from ..._git.asking import folders_up_from
from ..pages.page import is_markdown
from ..project.files import folder_of, is_within
from ..project.project import Workspace
from ..site.site import Site
from .docusaurus import Docusaurus
from .github import GitHub
from .html import BuiltSite
from .hugo import Hugo
from .jekyll import Jekyll
from .mdbook import MdBook
from .mkdocs import MkDocs
from .obsidian import Obsidian
from .others import OtherGenerator
from .sphinx import Sphinx
from .starlight import Starlight
from .vitepress import VitePress

__all__ = ["Site", "Sites"]

# Where two claim a page, the first has it. A vault may be only how the pages of a site are edited.
_GENERATORS: tuple[type[Site], ...] = (
    MkDocs,
    Docusaurus,
    VitePress,
    Starlight,
    Hugo,
    MdBook,
    Sphinx,
    Jekyll,
    OtherGenerator,
    Obsidian,
    BuiltSite,
)
# A configuration may also sit in a folder beside the documents, and point at them.
_BESIDE = ("", "website", "site", "docs", "doc", "documentation", "docs-site", "docusaurus", "www")


class Sites:
    def __init__(self, workspace: Workspace, named_folders: list[str]) -> None:
        self._workspace, self._named_folders = workspace, named_folders
        self._chosen = workspace.settings.site
        self.github = GitHub(workspace)
        self._configured: dict[str, list[Site]] = {}
        self._near: dict[str, list[Site]] = {}
        self._assumed: dict[tuple[type[Site], str], Site] = {}
        self._by_path: dict[str, Site] = {}

    def of(self, path: str) -> Site:
        if path not in self._by_path:
            self._by_path[path] = self._detect(path)
        return self._by_path[path]

    def is_template(self, path: str) -> bool:
        return any(site.is_template(path) for site in self._sites_near(folder_of(path)))

    def served_near(self, path: str) -> Site | None:
        """The site that `site-url` means: the page's own, or for a README the one in its repository."""
        sites = (self.of(path), *self._sites_near(os.path.dirname(path)))
        return next((site for site in sites if site.has_urls), None)

    def named_above(self, path: str) -> str:
        """The outermost folder that the caller named. For a file named alone, its repository or its own folder."""
        folder = os.path.dirname(path)
        named = min((each for each in self._named_folders if is_within(path, each)), key=len, default=None)
        return named or self._workspace.repositories.top_of(folder) or folder

    def _detect(self, path: str) -> Site:
        if self._chosen == GitHub.name:
            return self.github
        if owner := next((site for site in self._sites_near(folder_of(path)) if site.owns(path)), None):
            return owner
        if self._chosen:
            return self._assume(next(kind for kind in _GENERATORS if kind.name == self._chosen), path)
        is_built = not is_markdown(path) and BuiltSite.is_output(self._workspace, self.named_above(path))
        return self._assume(BuiltSite, path) if is_built else self.github

    def _assume(self, kind: type[Site], path: str) -> Site:
        root = self._workspace.settings.root
        folder = root if root and is_within(path, root) else self.named_above(path)
        if (kind, folder) not in self._assumed:
            self._assumed[kind, folder] = kind.assumed(self._workspace, folder)
        return self._assumed[kind, folder]

    def _sites_near(self, folder: str) -> list[Site]:
        if folder not in self._near:
            self._near[folder] = [site for each in self._folders_near(folder) for site in self._configured_in(each)]
        return self._near[folder]

    def _folders_near(self, folder: str) -> Iterator[str]:
        """The nearest first, up to the top of the repository."""
        for above in folders_up_from(folder):
            names = self._workspace.files.listing(above)
            yield from (os.path.normpath(os.path.join(above, name)) for name in _BESIDE if not name or name in names)
            if ".git" in names:
                return

    def _configured_in(self, folder: str) -> list[Site]:
        if folder not in self._configured:
            kinds = (kind for kind in _GENERATORS if self._chosen in (None, kind.name))
            self._configured[folder] = [site for kind in kinds for site in kind.configured(self._workspace, folder)]
        return self._configured[folder]
