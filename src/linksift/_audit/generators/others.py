"""Generators that linksift recognises but does not model. Only what is wrong under any of them is reported."""

import os
import re

from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Page
from ..paths import joined
from ..project.project import Project
from ..site.anchors import ANYTHING, Anchors
from ..site.outcomes import Found, Missing, NotChecked, Outcome
from ..site.site import Generator, Site, publish_nothing
from . import github

# A file that gives the generator away, and the folders beside it that hold the documents.
_CONTENT_BY_MARKER = {
    r"\.vuepress": (".",),
    r"astro\.config\.[cm]?[jt]s": ("src",),
    r"(?:next|nuxt|svelte|rspress)\.config\.[cm]?[jt]s|gatsby-config\.[jt]s": ("pages", "content", "app", "src"),
    r"\.eleventy\.c?js|eleventy\.config\.[cm]?js|pelicanconf\.py|config\.toml": ("content",),
    r"scaffolds": ("source",),  # Hexo
}


def read(project: Project, folder: str, marker: str | None) -> Site[bool] | None:
    """The site's `config` is false, so that GitHub's `lower` takes a leading `/` for uncertain."""
    names = project.files.listing(folder)
    serves_readme = ".vuepress" in names
    marked = (
        each for pattern, each in _CONTENT_BY_MARKER.items() if any(re.fullmatch(pattern, name) for name in names)
    )
    folders = [folder] if serves_readme else [joined(folder, name) for each in marked for name in each]
    if not folders:
        return None
    site = Site(GENERATOR, project, folder, folders[0], False, folders=folders)
    site.disowns = lambda path: os.path.basename(path) == "README.md" and not serves_readme
    return site


def lower(link: Link, site: Site[bool]) -> Outcome:
    if link.path and not is_markdown(link.path):
        return NotChecked.OTHER_ADDRESSES
    target = github.lower(link, site)
    in_content = site.file_at(*(joined(folder, link.path) for folder in site.folders))
    return in_content if isinstance(target, Missing) and isinstance(in_content, Found) else target


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[bool]) -> None:
    anchors.generated.append(ANYTHING)
    anchors.why_unknown = NotChecked.OTHER_GENERATORS_ANCHORS


GENERATOR = Generator(read, publish_nothing, lower, add_anchors, has_urls=False)
