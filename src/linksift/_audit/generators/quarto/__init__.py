"""Quarto: a link names a source or what is rendered from it, and a leading `/` is the project's folder."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from ...._git.asking import folders_up_from
from ...._patterns import lazily_compiled
from ...configs.values import dig, list_at, tables_in, text_at, texts_at
from ...pages.kinds import is_html
from ...pages.links import Link
from ...pages.page import Dialect, Page
from ...paths import is_within, joined, relative
from ...project.project import Project
from ...site.anchors import ANYTHING, Anchors, attribute_ids, headings_of
from ...site.hosting import add_hosts_redirects
from ...site.outcomes import GENERATED, Found, Missing, NotChecked, Outcome
from ...site.served import resolved
from ...site.site import Generator, Site
from ...site.slugs import with_typographic_dashes, without_emoji_codes
from .includes import SOURCES, directives, documents_with, included, labels_in, lower_reference

_PROFILE = lazily_compiled(r"_quarto-[\w.-]+\.ya?ml")
_NOT_RENDERED = lazily_compiled(r"/[_.]|/README\.\w+\Z")
_FOR_GITHUB = lazily_compiled(r"/\.|/(?:README|CLAUDE|AGENTS)\.md\Z")
# Under these keys a text may also be a title, a pattern or `auto`.
_MAY_NAME_FILES = "contents chapters appendices part section menu left right center logo favicon cover-image".split()  # noqa: SIM905
_FILE_NAME = lazily_compiled(r"[^*!\[<{]+\.(?:q?md|ipynb|[Rr]md|ya?ml|ejs|png|svg|jpe?g|ico|gif|webp)")
_BUILT = (
    r"/(?:site_libs/|(?:search|listings)\.json|sitemap\.xml|(?:robots|llms[\w-]*)\.txt)|.*(?:_files/|-preview\.html)"
)
_OTHER_FORMATS = (".pdf", ".docx", ".pptx", ".epub", ".ipynb", ".xml")  # the last is a listing's feed
_MADE_ANCHORS = lazily_compiled(
    r"(?:ref|tabset|listing|quarto|toc|cell|annotated-cell)-|(?:fn|fnref|cb)\d|category="
    r"|(?:refs|references|footnotes|citation|title-block-header|TOC)\Z"
)
_WRITES_HEADINGS = lazily_compiled(r"""(?:output|results) *[:=] *["']?asis|\bchild *[:=]|(?m:^ +template: )""")


def read(project: Project, folder: str, marker: str | None) -> Site[list[Any]]:
    """The site's `config` is a list: `_quarto.yml`, its profiles, and the files that those name."""
    profiles = filter(_PROFILE.fullmatch, project.files.listing(folder))
    configs = [project.data(joined(folder, name)) for name in (os.path.basename(marker), *profiles)] if marker else []
    named = [joined(folder, name) for config in configs for name in texts_at(config, "metadata-files")]
    configs += map(project.data, filter(project.files.first_file, named))
    site = Site(GENERATOR, project, folder, folder, configs, is_assumed=not marker)
    site.not_pages = [joined(folder, name) for name in ("_extensions", "_freeze")]
    site.defines_labels = True  # to Pandoc, each heading is a definition
    outputs = {joined(folder, name) for name in ("_site", "_book", *_settings(site, "project", "output-dir"))}
    site.disowns = lambda path: any(is_within(path, each) for each in outputs - {folder}) or _is_for_github(path, site)
    return site


def _settings(site: Site[list[Any]], *keys: str) -> list[str]:
    return [text for config in site.config for text in texts_at(config, *keys)]


def _is_for_github(path: str, site: Site[list[Any]]) -> bool:
    """A plain Markdown file that is neither rendered nor named like a part of other pages."""
    name = f"/{relative(path, site.home)}"
    wanted = [each.removeprefix("./").strip("/") for each in _settings(site, "project", "render") if each[:1] != "!"]
    is_wanted = not wanted or any(fnmatchcase(f"{name}/", f"*/{each.replace('**/', '')}/*") for each in wanted)
    return bool(_FOR_GITHUB.search(name)) or (name.endswith(".md") and not is_wanted and "/_" not in name)


def publish(site: Site[list[Any]]) -> None:
    for path in site.project.files.below(site.home):
        name = f"/{relative(path, site.home)}"
        if name.endswith(SOURCES) and not _NOT_RENDERED.search(name):
            _add_page(path, name, site)
    site.served.add_page("/")  # without an index, it leads on to the first page
    site.served.add_folder("/", site.home)
    site.served.add_unknown(_BUILT)
    for config in site.config:
        if "quartodoc" in config:
            site.served.add_unknown(re.escape(f"/{text_at(config, 'quartodoc', 'dir', default='reference')}"))
    add_hosts_redirects(site)
    site.navigation = list(site.links_in(_menus(site)))  # without the host's redirects, whose base path is not known


def _add_page(path: str, name: str, site: Site[list[Any]]) -> None:
    front_matter, folder, stem = site.project.front_matter(path), os.path.dirname(name), os.path.splitext(name)[0]
    site.urls[path] = f"{stem}.html"
    outputs = [text_at(table, "output-file") for table in tables_in(front_matter) if "output-file" in table]
    site.served.add_page(site.urls[path], path)
    for output in outputs:
        site.served.add_file(_url(folder, output if "." in output else f"{output}.html"), path)
    for alias in texts_at(front_matter, "aliases"):
        site.served.add_redirect(_url(folder, alias.partition("#")[0]), "")
    for extension in _OTHER_FORMATS:
        if re.search(r"\bfeed\b" if extension == ".xml" else extension[1:], f"{front_matter}"):
            site.served.add_file(stem + extension)


def _url(folder: str, path: str) -> str:
    return resolved(f"{folder.rstrip('/')}/", path)[0]


def _menus(site: Site[list[Any]]) -> Iterator[str]:
    for table in tables_in([dig(config, key) for config in site.config for key in ("website", "book")]):
        yield from texts_at(table, "href") + texts_at(table, "file")
        yield from (text for key in _MAY_NAME_FILES for text in texts_at(table, key) if _FILE_NAME.fullmatch(text))


def _own_links(page: Page) -> Iterator[Link]:
    yield from directives(page)
    listings = list_at(page.front_matter, "listing")
    named = [text for listing in listings for key in ("contents", "template") for text in texts_at(listing, key)]
    named = [text for text in named if not text.startswith("/")]  # which there only anchors a pattern
    yield from page.links_in(filter(_FILE_NAME.fullmatch, named + texts_at(page.front_matter, "image")))


def lower(link: Link, site: Site[list[Any]]) -> Outcome:
    if link.directive:
        return included(link, site) if link.kind == "include" else lower_reference(link, site)
    if link.source.endswith((".yml", ".yaml")):
        return _target(site.home, link, site) if link.path else GENERATED
    if link.is_absolute:
        target = _target(site.home, link, site)
        return NotChecked.UNKNOWN_ROOT if site.is_assumed and isinstance(target, Missing) else target
    documents = documents_with(link.source, site)
    if not documents or (len(documents) > 1 and not link.path):
        return NotChecked.IN_PARTIAL
    if not link.path:
        return Found(documents[0])
    targets = [_target(os.path.dirname(each), link, site) for each in documents]
    return next((each for each in targets if not isinstance(each, Missing)), targets[0])


def _target(folder: str, link: Link, site: Site[list[Any]]) -> Outcome:
    path = joined(folder, link.path)
    if link.kind == "image" and not link.extension:  # Pandoc adds the one that suits the format
        return site.file_at(path, f"{path}.png", f"{path}.svg")
    if found := site.project.files.first_file(path):
        return Found(found)
    if not is_within(path, site.home):
        return NotChecked.OUTSIDE if link.extension in ("", ".html") else Missing((path,))
    url = "/" if path == site.home else f"/{relative(path, site.home)}" + "/" * link.path.endswith("/")
    target = site.served.find(url)
    if not isinstance(target, Missing) or not target.url:
        return target
    if _settings(site, "project", "pre-render") and not site.project.files.find(os.path.dirname(path)):
        return NotChecked.BUILT
    sources = [path.removesuffix(".html") + ".qmd"] if link.extension in ("", ".html") else []
    return Missing((path, *sources))


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[list[Any]]) -> None:
    if is_html(parts[0].path):
        return
    headings = headings_of(parts) + [title for part in parts for title in part.raw_html_headings]
    anchors.add_slugs(headings, _pandoc_slug, with_typographic_dashes, without_emoji_codes)
    anchors.add_templated(headings, _pandoc_slug)
    anchors.names.update(text_at(table, "id") for table in tables_in(parts[0].front_matter))  # of listings
    if _has_own_filters(parts[0], site):
        anchors.generated.append(ANYTHING)
    for part in parts:
        anchors.names.update(attribute_ids(part), labels_in(part.text))
        anchors.generated.append(ANYTHING if _WRITES_HEADINGS.search(part.text) else _MADE_ANCHORS)


def _has_own_filters(page: Page, site: Site[list[Any]]) -> bool:
    """A filter for only some pages often writes their content. Those of the whole project seldom do."""
    folders = (each for each in folders_up_from(os.path.dirname(page.path)) if is_within(each, site.home))
    shared = (site.project.text(joined(folder, "_metadata.yml")) or "" for folder in folders)
    return bool(dig(page.front_matter, "filters")) or any(re.search(r"(?m)^filters:", text) for text in shared)


def _pandoc_slug(heading: str) -> str:
    words = re.sub(r"[^\w\s.-]", "", heading.lower().replace("...", "")).split()
    return re.sub(r"\A[\W\d_]+", "", "-".join(words)) or "section"


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect("pandoc", _own_links), has_urls=False)
