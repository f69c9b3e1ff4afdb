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
from ..site.outcomes import Found, NotChecked, Outcome
from ..site.site import Generator, Site
from . import github

_IN_BRACKETS = lazily_compiled(r"\[\[(?:[^\[\]|\n]++\|)?+(?P<name>[^\[\]|\n=]++)\]\](?![(\[])")
_OF_THE_REPOSITORY = lazily_compiled(r"\A(?:/|\.\./|_)|/(?:_\w+(?:/|\Z)|[0-9a-f]{40}\Z)")  # also a page's history


def read(project: Project, folder: str, marker: str | None) -> Site[dict[str, str]] | None:
    if marker and "Home.md" not in project.files.listing(folder):
        return None
    # A wiki is cloned from `owner/name.wiki`, and its pages often link to each other by their whole URL.
    remotes = project.remotes_of(folder) if project.top_of(folder) == folder else []
    url = next((f"{each.removesuffix('.wiki')}/wiki/" for each in remotes if each.endswith(".wiki")), None)
    return Site(GENERATOR, project, folder, folder, {}, url=url)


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
    name = link.path
    for way_in in ("wiki/", "./wiki/", "../wiki/", site.base):
        if way_in and f"{name}/".startswith(way_in):
            name = name[len(way_in) :] or "Home"
    if not link.directive and _OF_THE_REPOSITORY.search(name):
        return NotChecked.REPOSITORY_PAGES
    if page := site.config.get(_folded(os.path.basename(name.rstrip("/")))):
        return Found(page)
    paths = [joined(folder, name) for folder in (site.content, link.folder)]
    return site.file_at(*paths, *(f"{path}.md" for path in paths if not is_markdown(path)))


def _folded(name: str) -> str:
    return re.sub(r"\s", "-", name.strip()).lower()


GENERATOR = Generator(read, publish, lower, github.add_anchors, Dialect(directives=directives))
