"""Generators that linksift recognises but does not model. Only what is wrong under any of them is reported."""

import os
import re
from collections.abc import Iterable
from typing import Self

from ..findings import Unjudged
from ..pages.links import LocalLink, Missing, Target
from ..pages.page import Page, is_markdown
from ..project.files import joined
from ..project.project import Workspace
from ..site.anchors import ANYTHING, Anchors
from .github import GitHub, is_docsify

# A file that gives the generator away, and the folders beside it that hold the documents.
_CONTENT_BY_MARKER = {
    r"\.vuepress|docs\.json|mint\.json|_quarto\.yml|_toc\.yml|docfx\.json": (".",),
    r"astro\.config\.[cm]?[jt]s": ("src",),
    r"(?:next|nuxt|svelte|rspress)\.config\.[cm]?[jt]s|gatsby-config\.[jt]s": ("pages", "content", "app", "src"),
    r"\.eleventy\.c?js|eleventy\.config\.[cm]?js|pelicanconf\.py|config\.toml": ("content",),
    r"scaffolds": ("source",),  # Hexo
}
_MARKERS = {re.compile(marker): folders for marker, folders in _CONTENT_BY_MARKER.items()}

OTHER_ADDRESSES = Unjudged("another generator's addresses")


class OtherGenerator(GitHub):
    name = "other"

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        if is_docsify(workspace, folder):
            return [cls(workspace, folder, folder)]
        names = workspace.files.listing(folder)
        contents = (
            each for marker, folders in _MARKERS.items() if any(map(marker.fullmatch, names)) for each in folders
        )
        return [cls(workspace, folder, joined(folder, content)) for content in contents]

    def owns(self, path: str) -> bool:
        """A README among the sources is for GitHub."""
        serves_readme = ".vuepress" in self.files.listing(self.home) or is_docsify(self.workspace, self.home)
        return super().owns(path) and (os.path.basename(path) != "README.md" or serves_readme)

    def rewrite(self, link: LocalLink) -> Target:
        if not link.path:
            return link.source
        if not is_markdown(link.path):
            return OTHER_ADDRESSES
        target = super().rewrite(link)
        if isinstance(target, Missing):
            return self.files.first_file(joined(self.content, link.path)) or target
        return target

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        if is_docsify(self.workspace, self.home) and ":include" not in parts[0].text:
            super().add_anchors(anchors, parts)
        else:
            anchors.generated.append(ANYTHING)
