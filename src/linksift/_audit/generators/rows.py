"""Makes a generator out of a row of facts."""

import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from ..pages.kinds import is_html, is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import is_within, joined, relative
from ..project.project import Project
from ..site.anchors import ANYTHING, Anchors, attribute_ids, headings_of
from ..site.outcomes import Found, Missing, NotChecked, Outcome
from ..site.site import Generator, Site
from ..site.slugs import github_slug
from .github import served_by_any


def _nothing(site: Site[Any]) -> Iterable[Any]:
    return ()


class Row(NamedTuple):
    sign: str = ""  # a regular expression for something in its configuration, if that file's name is a common one
    content: str | Callable[[Any], str] = "."
    shows_readme: bool = False  # the README beside the configuration is a page, and not written for GitHub
    static: tuple[str, ...] = ()
    theme: tuple[str, ...] = ()
    url: Callable[[Any], str | None] = lambda config: None
    names_files: bool = False  # links name sources, as on GitHub; else they are URLs
    prefix: str = ""  # a link that begins so names a source from the top of `content`
    # The URLs of a page, its own first, from its path without extension and its front matter.
    urls: Callable[[str, Any], list[str]] = lambda stem, front_matter: [re.sub(r"(?<=/)(?:index|README)\Z", "", stem)]
    opens_folders: bool = False  # a folder's URL leads on to one of its pages
    partials: str = r"(?!)"  # the paths of files that are only included
    navigation: Callable[[Site[Any]], Iterable[Link]] = _nothing
    redirects: Callable[[Site[Any]], Iterable[tuple[str, str]]] = _nothing
    generated: Callable[[Site[Any]], Iterable[str]] = _nothing  # how the URLs begin that the build makes up
    own_ids: str = r"(?!)()"  # finds what makes an anchor, besides a heading
    respelled: Callable[[str], str] = str  # what is done to a heading before it becomes an anchor
    made_anchors: str = r"(?!)"  # how the anchors begin that the build makes up
    odd_headings: str = r"(?!)"  # the anchor of a heading that holds this cannot be foreseen
    includes: str = r"(?!)"  # a page that holds this may have any anchor
    dialect: Dialect = Dialect()
    lower_directive: Callable[[Link, Site[Any]], Outcome] | None = None  # for the links that `dialect` adds


def generator_of(row: Row, **own_steps: Any) -> Generator:
    """`own_steps` replace those of `Generator` that no fact of a row can describe."""

    def read(project: Project, folder: str, marker: str | None) -> Site[Any] | None:
        return _read(row, generator, project, folder, marker)

    steps = read, partial(_publish, row), partial(_lower, row), partial(_add_anchors, row)
    generator = Generator(*steps, row.dialect, has_urls=not row.names_files)._replace(**own_steps)
    return generator


def _read(row: Row, generator: Generator, project: Project, folder: str, marker: str | None) -> Site[Any] | None:
    if marker and row.sign and not re.search(row.sign, project.text(marker) or ""):
        return None
    config = project.data(marker) if marker and marker.endswith((".json", ".toml", ".yml", ".yaml")) else {}
    content = project.files.find(joined(folder, row.content(config) if callable(row.content) else row.content))
    site = Site(generator, project, folder, content or folder, config, url=row.url(config))
    site.is_assumed, for_github = not marker, None if row.shows_readme else joined(folder, "README.md")
    site.static = [joined(folder, name) for name in row.static]
    site.theme = [joined(folder, name) for name in row.theme]
    site.disowns = lambda path: path == for_github or "/." in f"/{relative(path, folder)}"
    return site


def _publish(row: Row, site: Site[Any]) -> None:
    if not row.names_files:
        publish_folder(row, site, "/", site.content)
    for url in site.urls.values() if row.opens_folders else ():
        for slash in re.finditer("/", url):
            site.served.add_page(url[: slash.end()])
    for old, new in row.redirects(site):
        site.served.add_redirect(old, new)
    for pattern in row.generated(site):
        site.served.add_unknown(pattern)
    site.navigation += row.navigation(site)


def publish_folder(row: Row, site: Site[Any], prefix: str, folder: str) -> None:
    for path in filter(is_markdown, site.project.files.below(folder)):
        stem = prefix + os.path.splitext(relative(path, folder))[0]
        if not re.search(row.partials, stem):
            for url in row.urls(stem, site.project.front_matter(path)):
                site.urls.setdefault(path, url)
                site.served.add_page(url, path)
                if re.search(r"/_?index(?:\.[\w-]+)?\Z", stem):  # the files beside it follow it to its URL
                    site.served.add_folder(url, os.path.dirname(path), lambda each: not is_markdown(each))
    site.served.add_folder(prefix, folder, lambda path: not is_markdown(path))


def _lower(row: Row, link: Link, site: Site[Any]) -> Link | Outcome:
    if link.directive and row.lower_directive:
        return row.lower_directive(link, site)
    if not link.path:
        return Found(link.source)
    if row.prefix and link.path.startswith(row.prefix):
        return _source_at(joined(site.content, link.path.removeprefix(row.prefix)), site)
    if link.is_absolute and row.names_files:
        target = _source_at(joined(site.content, link.path), site)
        # A URL may as well belong to the host, of which the site is only a part.
        return NotChecked.OUTSIDE if isinstance(target, Missing) and link.extension in ("", ".html") else target
    if not link.is_absolute:
        target = _source_at(joined(link.folder, link.path), site)
        if not isinstance(target, Found) and re.search(row.partials, f"/{relative(link.source, site.content)}"):
            return NotChecked.IN_PARTIAL
        if row.names_files or (isinstance(target, Found) and link.extension and not row.prefix):
            return target
    return link.with_path(re.sub(r"\.mdx?\Z", "", link.path)) if not row.prefix else link


def _source_at(path: str, site: Site[Any]) -> Outcome:
    if found := served_by_any(path, site.project.files):
        return found
    if is_within(path, site.content):
        generated = site.served.find(f"/{relative(path, site.content)}")
        if isinstance(generated, NotChecked):
            return generated
    return Missing((path,))


def _add_anchors(row: Row, anchors: Anchors, parts: list[Page], site: Site[Any]) -> None:
    """Each of these generators spells an anchor in its own way, so only letters and digits are compared."""
    page, anchors.is_assumed = parts[0], True
    if is_html(page.path):
        return
    titles = [title for part in parts for title in part.raw_html_headings + re.findall(row.own_ids, part.text)]
    anchors.add_slugs(headings_of(parts) + titles, github_slug, row.respelled)
    anchors.names.update(*map(attribute_ids, parts))
    is_open = re.search(row.includes, page.text) or re.search(row.odd_headings, "\n".join(headings_of(parts)))
    anchors.generated.append(ANYTHING if is_open else re.compile(row.made_anchors))
