"""mdBook: the chapters that `SUMMARY.md` lists become `.html` files, and a link's `.md` is changed to match."""

import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from ..._patterns import lazily_compiled
from ..configs.values import dig, table_at, text_at
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import joined, relative
from ..project.project import Project
from ..site.anchors import Anchors, attribute_ids, headings_of
from ..site.outcomes import Found, Missing, NotChecked, Outcome
from ..site.served import resolved
from ..site.site import Generator, Site
from ..site.slugs import mdbook_slug, with_typographic_dashes

# It is obeyed inside code too, unless a backslash stands before it.
_INCLUDE = lazily_compiled(r"(?<!\\)\{\{\s*#(?:include|rustdoc_include|playground)\s+(?P<path>[^\s:{}]++)[^{}]*+\}\}")
_TERM = lazily_compiled(r"^(\S[^\n]{0,200})\n\s*: ", re.MULTILINE)
_README = lazily_compiled(r"(?i)(?<![^/])readme\.md\Z")
# Preprocessors whose anchors are known by their beginning.
_GENERATED_ANCHORS = {"admonish": "admonition-", "spec": "r-|grammar-|railroad-"}

Book = Site[dict[str, Any]]


def read(project: Project, folder: str, marker: str | None) -> Book:
    config = project.data(marker) if marker else {}
    content = joined(folder, text_at(config, "book", "src", default="src")) if marker else folder
    html = dig(config, "output", "html")
    theme, url = joined(folder, text_at(html, "theme", default="theme")), text_at(html, "site-url") or None
    return Site(GENERATOR, project, folder, content, config, url=url, theme=[theme], is_assumed=not marker)


def publish(site: Book) -> None:
    served = site.served
    for source in _chapters(site):
        name = _README.sub("index.md", relative(source, site.content))
        site.urls[source] = f"/{os.path.splitext(name)[0]}.html"
        served.add_page(site.urls[source], source)
    served.add_page("/", next(iter(site.urls), None))  # a copy of the first chapter
    for name in ("print.html", "toc.html", "404.html"):
        served.add_file(f"/{name}")
    if table_at(site.config, "output").keys() - {"html", "linkcheck", "linkcheck2", "markdown"}:
        served.add_unknown(r".*\.(?:pdf|epub|zip)\Z")  # the work of another backend
    served.add_folder("/", site.content, lambda path: not path.endswith(".md"))
    for url, destination in table_at(site.config, "output", "html", "redirect").items():
        _add_redirect("/" + url.lstrip("/").partition("#")[0], destination, site)


def _add_redirect(url: str, destination: Any, site: Book) -> None:
    """The destination reaches the browser as it is written, on a page at `url`."""
    base, inside = site.base or "/", ""
    for link in site.links_in([destination]):
        site.navigation.append(link._replace(base=quote(base + url[1:])))
        target, has_climbed = resolved(base + url[1:], link.path or url.rpartition("/")[2])
        # Without `site-url`, only a page that is there shows that a leading `/` means the top of the book.
        is_in_doubt = has_climbed or (link.is_absolute and not isinstance(site.served.find(target), Found))
        if target.startswith(base) and not (site.base is None and is_in_doubt):
            inside = site.without_base(target) + (f"#{link.fragment}" if link.fragment else "")
    site.served.add_redirect(url, inside)


def _chapters(site: Book) -> list[str]:
    """Without a summary, every page counts."""
    files = site.project.files
    path = files.first_file(os.path.join(site.content, "SUMMARY.md"))
    summary = site.project.pages.read(path, GENERATOR.dialect) if path else None
    if not isinstance(summary, Page):
        return list(filter(is_markdown, files.below(site.content)))
    paths = (joined(site.content, link.path) for link in summary.links if not link.is_url and not link.directive)
    return list(filter(None, map(files.first_file, paths)))


def directives(page: Page) -> Iterator[Link]:
    for found in _INCLUDE.finditer(page.text):
        kind = "include" if is_markdown(found["path"]) else "resource"
        yield page.directive("include", found["path"], found.start("path"), kind)


def lower(link: Link, site: Book) -> Link | Outcome:
    is_chapter = link.source in site.urls
    if link.directive:  # in a file that is no chapter, it may never be obeyed
        target = site.included(os.path.normpath(os.path.join(link.folder, link.reference)))
        return target if is_chapter or isinstance(target, Found) else NotChecked.IN_PARTIAL
    if link.source == os.path.join(site.content, "SUMMARY.md"):
        # A missing chapter is an error, though the build would write a stub.
        return site.file_at(joined(site.content, link.path)) if link.path else Found(link.source)
    if link.extension != ".md" or link.source.endswith(".toml"):
        return link
    path = joined(link.folder, link.path)
    url = "/" + relative(path, site.content).removesuffix(".md") + ".html"
    is_source = is_chapter and not link.is_absolute and not url.startswith("/../") and site.project.files.find(path)
    if not is_source or not isinstance(site.served.find(url), Missing):
        return link.with_path(link.path.removesuffix(".md") + ".html")
    if path in site.urls:
        return Missing(why="is served as index.html", meant=_README.sub("index.md", link.path))
    return Missing(why="is not in SUMMARY.md, so mdBook does not publish it")


def add_anchors(anchors: Anchors, parts: list[Page], site: Book) -> None:
    headings = headings_of(parts)
    headings += [text for part in parts for text in (*part.raw_html_headings, *_TERM.findall(part.prose))]
    anchors.add_slugs(headings, mdbook_slug, with_typographic_dashes)
    anchors.names.update(*map(attribute_ids, parts))
    anchors.add_templated(headings, lambda text: text.strip() and mdbook_slug(text))
    for name, beginning in _GENERATED_ANCHORS.items():
        if dig(site.config, "preprocessor", name) is not None:
            anchors.generated.append(re.compile(beginning))
    # `"/page.html#old" = "#new"`
    moved = (url.partition("#") for url in table_at(site.config, "output", "html", "redirect"))
    anchors.names.update(name for url, _, name in moved if "/" + url.lstrip("/") == site.url_of(parts[0].path))


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect(directives=directives), needs_listing=True)
