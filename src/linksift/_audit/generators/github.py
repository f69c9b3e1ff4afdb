"""Files as GitHub shows them. That is also the guess for pages whose generator, if they have one, is unknown."""

import os
import posixpath
import re
from functools import lru_cache, partial
from typing import Any
from urllib.parse import unquote

from ..._git.asking import folders_up_from
from ..._patterns import lazily_compiled
from ..pages.kinds import is_html, is_markdown, is_notebook
from ..pages.links import Link, Syntax
from ..pages.page import Page
from ..paths import is_within, joined, relative
from ..project.files import Files
from ..project.project import Project
from ..site.anchors import Anchors, attribute_ids, without_footnote_marks
from ..site.outcomes import OUT_OF_REPOSITORY, Found, Missing, NotChecked, Outcome
from ..site.site import Generator, Site, publish_nothing
from ..site.slugs import github_slug

# A file is shown at /owner/repository/blob/branch/…, so two steps above the top are the repository's own pages.
_REPOSITORY_PAGE = lazily_compiled(
    r"""(?: \./ )? (?: \.\./ ){2,}
        (?: actions | archive | blame | blob | branches | commits? | compare | contributors | discussions | fork
          | graphs | issues | labels | milestones? | network | packages | projects | pulls? | pulse | raw | releases
          | security | stargazers | tags | tree | wiki ) (?: / | \Z )""",
    re.VERBOSE,
)
_README_NAMES = ("README.md", "readme.md", "Readme.md", "README.rst")
_STATIC_FOLDERS = ("", "public", "static", "assets", "docs", "src", ".vuepress/public")
_NOT_A_FILE = lazily_compiled(r"(?:\.html?|\.php|\.aspx?|\.\d+|\.x)?")  # the extension of a URL, or of `/v1.2`
_SLUGGED_TWO_WAYS = lazily_compiled(r"[\u200c\u200d]|\[\^")  # a joiner, or a footnote's mark
_NOTEBOOK_CELL = lazily_compiled(r"scrollTo=|cell-id=")
_SIGNS_OF_A_BOOK = frozenset({"book.json", "SUMMARY.md", "_sidebar.md"})


def on_github(project: Project, *, is_certain: bool = False) -> Site[bool]:
    """Only if it `is_certain` that GitHub shows the pages does a leading `/` mean the top of the repository."""
    return Site(GENERATOR, project, "", "", is_certain)


def lower(link: Link, site: Site[bool]) -> Outcome:
    if link.base is not None:
        return NotChecked.BASE
    if not link.path:
        return Found(link.source)
    return _from_the_top(link, site) if link.is_absolute else _beside(link, site.project)


def shown_at(path: str, files: Files, indexes: tuple[str, ...] = _README_NAMES) -> Found | Missing:
    """A file, or a folder, which shows its README."""
    found = files.find(path)
    if found is None:
        return Missing((path,))
    index = files.first_file(*(os.path.join(found, name) for name in indexes)) if files.is_folder(found) else None
    return Found(index or found)


def served_by_any(path: str, files: Files) -> Found | None:
    """What some generator might serve for `path`."""
    stem = path.removesuffix(".html")
    pages = [stem + extension for extension in (".md", ".mdx", ".markdown", ".html")]
    indexes = [os.path.join(path, name) for name in ("index.md", "index.mdx", "index.html", *_README_NAMES)]
    found = files.first_file(path, *pages, *indexes) or files.find(path)
    return Found(found) if found else None


def _beside(link: Link, project: Project) -> Outcome:
    if link.syntax is Syntax.COMPONENT and _NOT_A_FILE.fullmatch(link.extension):
        return NotChecked.COMPONENT
    if ".." in link.path and (target := _past_the_top(link, project)):
        return target
    path, is_in_html = joined(link.folder, link.path), is_html(link.source)
    target = shown_at(path, project.files, ("index.html", *_README_NAMES) if is_in_html else _README_NAMES)
    if isinstance(target, Found):
        return target
    if _REPOSITORY_PAGE.match(link.path):
        return NotChecked.REPOSITORY_PAGES
    found = project.files.first_file(f"{path}.html") if is_in_html else None
    return Found(found) if found else target


def _past_the_top(link: Link, project: Project) -> Outcome | None:
    """Also if it comes back in by the folder's name, which another clone need not have."""
    tops = [each for each in project.boundary.tops if is_within(link.folder, each)]
    top = min(tops, key=len, default=None) or project.top_of(link.folder)
    if top is None:
        return None
    from_top = posixpath.normpath(posixpath.join(relative(link.folder, top), link.path)) + "/"
    if not from_top.startswith("../"):
        return None
    # One step up is the branch's name.
    if _REPOSITORY_PAGE.match(from_top) or from_top.split("/")[1] in project.default_branches(top):
        return NotChecked.REPOSITORY_PAGES
    return OUT_OF_REPOSITORY._replace(paths=(joined(link.folder, link.path),))


def _from_the_top(link: Link, site: Site[bool]) -> Outcome:
    """GitHub means the repository. A generator that we do not know may mean its own folder, or a static one."""
    top, files, path = site.project.top_of(link.folder), site.project.files, link.path
    if top and site.config:
        return shown_at(joined(top, path), files)
    if top is None or is_html(link.source) or _NOT_A_FILE.fullmatch(link.extension):
        return NotChecked.UNKNOWN_ROOT
    roots = filter(files.find, _possible_roots(top, link.folder))
    if found := files.first_file(*(joined(root, path) for root in roots)):
        return Found(found)
    # Some other folder may be served as the top. A file that merely has the same name shows nothing.
    is_elsewhere = not is_markdown(path) and files.ending_in(path, top)
    is_in_repository = path.count("/") == 1 or files.find(joined(top, path.split("/")[1]))
    if is_elsewhere and not is_in_repository:
        return NotChecked.UNKNOWN_ROOT
    return Missing(tuple(joined(folder, path) for folder in _way_down(top, link.folder)))


@lru_cache(maxsize=2**8)
def _possible_roots(top: str, folder: str) -> list[str]:
    return [joined(each, static) for static in _STATIC_FOLDERS for each in _way_down(top, folder)]


def _way_down(top: str, folder: str) -> list[str]:
    return [each for each in reversed(folders_up_from(folder)) if is_within(each, top)]


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Any]) -> None:
    page = parts[0]
    if is_html(page.path):
        return
    headings = [each.text for each in page.headings] + page.raw_html_headings
    anchors.names = {name.lower() for name in anchors.names | attribute_ids(page)}
    anchors.add_slugs(headings, partial(github_slug, keeps_joiners=True))
    if _SLUGGED_TWO_WAYS.search("".join(headings)):
        anchors.add_slugs(list(map(without_footnote_marks, headings)), github_slug)
    if os.path.basename(page.path) in _README_NAMES:
        anchors.names.add("readme")
    if is_notebook(page.path):  # Jupyter changes nothing but the spaces
        anchors.names.update(unquote(heading).lower().replace(" ", "-") for heading in headings)
        anchors.generated.append(_NOTEBOOK_CELL)
    anchors.fold = lambda fragment: fragment.lower().removeprefix("user-content-")
    if _is_in_book(os.path.dirname(page.path), site.project):
        anchors.is_assumed = True
        anchors.names.update([f"id-{name}" for name in anchors.names if name[:1].isdigit()])  # as GitBook does


def _is_in_book(folder: str, project: Project) -> bool:
    """Several generators use these names. They show the same files as GitHub, with other anchors."""
    above = (each for each in folders_up_from(folder) if is_within(each, project.top_of(folder) or ""))
    return any(_SIGNS_OF_A_BOOK & project.files.listing(each).keys() for each in above)


GENERATOR = Generator(lambda project, *_: on_github(project), publish_nothing, lower, add_anchors, has_urls=False)
