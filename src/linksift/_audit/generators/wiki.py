"""A GitHub wiki: a page is named by its file alone, in any folder and any letter case, with `-` for a space."""

import os
import re
from collections.abc import Iterator

from ..._patterns import lazily_compiled
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import joined
from ..project.project import Project
from ..site.outcomes import Found, NotJudged, Outcome
from ..site.site import Generator, Site
from . import github

_IN_BRACKETS = lazily_compiled(r"\[\[(?:[^\[\]|\n]++\|)?+(?P<name>[^\[\]|\n=]++)\]\](?![(\[])")


def read(project: Project, folder: str, marker: str | None) -> Site[dict[str, str]] | None:
    if marker and "Home.md" not in project.files.listing(folder):
        return None
    return Site(GENERATOR, project, folder, folder, {})


def publish(site: Site[dict[str, str]]) -> None:
    for path in site.project.files.below(site.content):
        site.config.setdefault(_folded(os.path.splitext(os.path.basename(path))[0]), path)


def directives(page: Page) -> Iterator[Link]:
    for found, offset in page.in_prose(_IN_BRACKETS, having="[["):
        if "://" not in found["name"]:
            yield page.directive("page", found["name"], offset + found.start("name"), "link")


def lower(link: Link, site: Site[dict[str, str]]) -> Outcome:
    if not link.path:
        return Found(link.source)
    if page := site.config.get(_folded(os.path.basename(link.path.rstrip("/")))):
        return Found(page)
    if not link.directive and link.path.startswith(("/", "../", "wiki/", "_")):
        return NotJudged.REPOSITORY_PAGES
    paths = [joined(folder, link.path) for folder in (site.content, link.folder)]
    return site.file_at(*paths, *(f"{path}.md" for path in paths if not is_markdown(path)))


def _folded(name: str) -> str:
    return re.sub(r"\s", "-", name.strip()).lower()


GENERATOR = Generator(read, publish, lower, github.add_anchors, Dialect(directives=directives), has_urls=False)
