"""A built site: a folder of HTML that a static host serves as it is."""

import os
from contextlib import suppress

from ..._errors import LinksiftError
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..pages.reading import Unread, parsed_page
from ..paths import joined
from ..project.project import Project
from ..site.anchors import Anchors
from ..site.outcomes import NotChecked, Outcome
from ..site.site import Generator, Site
from . import github

_WRITTEN_BY_A_BUILD = frozenset({"sitemap.xml", "sitemap-index.xml", "404.html", ".nojekyll", "searchindex.js"})
_OUTPUT_FOLDERS = frozenset({"_site", "site", "public", "dist", "build", "book", "html", "out"})


def is_build_output(project: Project, folder: str) -> bool:
    """Not any folder with an `index.html`: an application's source has one too."""
    names = project.files.listing(folder)
    is_marked = bool(_WRITTEN_BY_A_BUILD & names.keys()) or os.path.basename(folder) in _OUTPUT_FOLDERS
    return "index.html" in names and is_marked and "package.json" not in names


def read(project: Project, folder: str, marker: str | None) -> Site[None]:
    url = None if _lies_below_a_base(project, folder) else "/"
    return Site(GENERATOR, project, folder, folder, None, url=url, static=[folder])


def _lies_below_a_base(project: Project, folder: str) -> bool:
    """Whether the home page's links with a leading `/` fit the folder better without their first names."""
    path = project.files.first_file(os.path.join(folder, "index.html"))
    with suppress(OSError, LinksiftError), open(path or "", "rb") as file:
        links = parsed_page(file, Unread(file.name, file.name, Dialect())).links
        names = [link.path.strip("/").split("/") for link in links if link.is_absolute and not link.is_url]
        rests = [["/".join(each[dropped:]) for each in names] for dropped in range(4)]
        found = [sum(1 for rest in each if rest and project.files.find(joined(folder, rest))) for each in rests]
        return max(found) > found[0]
    return False


def publish(site: Site[None]) -> None:
    site.routes = []
    site.served.add_unknown("/cdn-cgi/")  # Cloudflare's, on every site behind it


def lower(link: Link, site: Site[None]) -> Link | Outcome:
    return NotChecked.UNKNOWN_BASE if link.is_absolute and site.url is None else link


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[None]) -> None:
    if is_markdown(parts[0].path):
        github.add_anchors(anchors, parts, site)


GENERATOR = Generator(read, publish, lower, add_anchors)
