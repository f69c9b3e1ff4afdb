"""A built site: a folder of HTML that a static host serves as it is."""

import os
from functools import cached_property
from typing import Self

from ..findings import Unjudged
from ..pages.links import LocalLink, Target
from ..pages.page import Page, is_markdown
from ..project.files import joined, relative
from ..project.project import Workspace
from ..site.anchors import Anchors
from ..site.served import SiteMap
from ..site.site import Site
from .github import GitHub

_WRITTEN_BY_A_BUILD = frozenset({"sitemap.xml", "sitemap-index.xml", "404.html", ".nojekyll", "searchindex.js"})
_OUTPUT_FOLDERS = frozenset({"_site", "site", "public", "dist", "build", "book", "html", "out"})


class BuiltSite(Site):
    name = "html"

    @classmethod
    def assumed(cls, workspace: Workspace, folder: str) -> Self:
        site = cls(workspace, folder, folder)
        site.declared_url = "/"
        return site

    @staticmethod
    def is_output(workspace: Workspace, folder: str) -> bool:
        """Not any folder with an `index.html`: an application's source has one too."""
        names = workspace.files.listing(folder)
        is_marked = bool(_WRITTEN_BY_A_BUILD & names.keys()) or os.path.basename(folder) in _OUTPUT_FOLDERS
        return "index.html" in names and is_marked and "package.json" not in names

    def static_folders(self) -> list[str]:
        return [self.content]

    def fill(self, site_map: SiteMap) -> None:
        site_map.add_unknown("/cdn-cgi/")  # Cloudflare's, on every site behind it

    def url_of(self, source: str) -> str:
        return "/" + relative(source, self.content)

    def sources_for(self, url: str) -> list[str]:
        return []

    def rewrite(self, link: LocalLink) -> Target | None:
        return Unjudged("below a base path; give site-url") if link.is_absolute and self._has_unknown_base else None

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        if is_markdown(parts[0].path):
            GitHub(self.workspace).add_anchors(anchors, parts)

    @cached_property
    def _has_unknown_base(self) -> bool:
        """Whether the home page's links with a leading `/` fit the folder better without their first names."""
        home = self.workspace.pages.read(os.path.join(self.content, "index.html"))
        if self.workspace.settings.site_url or self.workspace.settings.root or not isinstance(home, Page):
            return False
        links = (LocalLink(home.path, each.url, each.location) for each in home.result.relative)
        names = [
            link.path.strip("/").split("/") for link in links if link.is_absolute and not link.path.startswith("//")
        ]

        def found(dropped: int) -> int:
            rests = ("/".join(each[dropped:]) for each in names)
            return sum(1 for rest in rests if rest and self.files.find(joined(self.content, rest)))

        return max(map(found, (1, 2, 3))) > found(0)
