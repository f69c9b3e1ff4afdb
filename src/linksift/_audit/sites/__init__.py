"""Decides which generator serves a document, from the configuration above it."""

import os
from collections.abc import Iterator

from ..._batch.ignoring import folders_up_from
from ..._model import Notice
from ..files import Files, is_within
from ..pages import Page
from ..settings import Settings
from .base import Anchors, LocalLink, Site
from .docusaurus import Docusaurus
from .github import GitHub
from .mkdocs import MkDocs
from .others import OtherGenerator

__all__ = ["LocalLink", "Sites"]

_GENERATORS: dict[str, type[MkDocs | Docusaurus | OtherGenerator]] = {
    "mkdocs": MkDocs,
    "docusaurus": Docusaurus,
    "other": OtherGenerator,
}
# A configuration may also sit in a folder beside the documents, and point at them.
_BESIDE = ("", "website", "site")


class Sites:
    def __init__(self, settings: Settings, files: Files) -> None:
        self._settings, self._files = settings, files
        self._github = GitHub("", files, settings.root)
        self._by_folder: dict[str, Site] = {}
        self._configured: dict[str, list[Site]] = {}
        self._anchors: dict[tuple[Page, Site], Anchors] = {}
        self.notices: list[Notice] = []

    def of(self, folder: str) -> Site:
        if folder not in self._by_folder:
            self._by_folder[folder] = self._detect(folder)
        return self._by_folder[folder]

    def anchors(self, page: Page, origin: Page) -> Anchors:
        """A README that links into the docs is read on GitHub, so GitHub renders its target too."""
        site = self.of(origin.folder)
        if (page, site) not in self._anchors:
            self._anchors[page, site] = Anchors(page.outline.ids) if page.is_html else site.anchors(page)
        return self._anchors[page, site]

    def _detect(self, folder: str) -> Site:
        chosen = self._settings.site
        if chosen == "github":
            return self._github
        for site in self._sites_above(folder):
            if is_within(folder, site.content) and (chosen is None or isinstance(site, _GENERATORS[chosen])):
                return site
        if chosen is None:
            return self._github
        # Without a configuration, the root or the top of the file system stands in for the content folder.
        return _GENERATORS[chosen](
            self._settings.root or list(folders_up_from(folder))[-1], self._files, self._settings.root
        )

    def _sites_above(self, folder: str) -> Iterator[Site]:
        for above in folders_up_from(folder):
            for name in _BESIDE:
                yield from self._configured_in(os.path.normpath(os.path.join(above, name)))
            if ".git" in self._files.listing(above):
                return

    def _configured_in(self, folder: str) -> list[Site]:
        if folder not in self._configured:
            arguments = folder, self._files, self._settings.root, self.notices
            self._configured[folder] = [site for kind in _GENERATORS.values() for site in kind.configured(*arguments)]
        return self._configured[folder]
