"""What Docusaurus serves, and what its sidebars and menus link to."""

import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...._git.ignoring import Patterns
from ...._patterns import lazily_compiled
from ...configs.values import dig, is_true, list_at, tables_in, text_at, texts_at
from ...pages.kinds import is_markdown, is_page
from ...paths import joined, relative
from ...project.project import Project
from ...site.outcomes import NotChecked
from ...site.site import Site
from .config import Section, has_unreadable_routes, options_of
from .menus import DOC_ID, configured_links
from .routes import doc_id, route_of

_WITHOUT_EXTENSION = r"(?!.*\.\w{2,4}\Z)"  # as the URL of every page is
_REACT_PAGES = (".js", ".jsx", ".ts", ".tsx")
_MAKES_PAGES = lazily_compiled(r"typedoc|openapi|redoc|remote-content|graphql|changelog")


class Config(NamedTuple):
    code: str
    settings: Any
    sections: list[Section]
    docs: dict[str, dict[str, str]]  # for the folder of each section, its pages by their ids

    def section_of(self, path: str) -> Section | None:
        sections = (section for section in self.sections if path.startswith(section.folder + os.sep))
        return max(sections, key=lambda section: len(section.folder), default=None)


def is_draft(source: str, project: Project) -> bool:
    return is_markdown(source) and is_true(dig(project.front_matter(source), "draft"))


def publish(site: Site[Config]) -> None:
    settings, served = site.config.settings, site.served
    for section in sorted(site.config.sections, key=lambda each: not each.locale):  # a translation hides its original
        _add_pages(section, site)
        _add_generated(section, site)
        _add_sidebars(section, site)
    site.routes = [(section.route, section.folder) for section in site.config.sections if not section.original]
    for locale in {*site.project.files.listing(joined(site.home, "i18n")), *texts_at(settings, "i18n", "locales")}:
        served.add_redirect(f"/{locale}/*", "/:splat")
    served.add_page("/search")
    served.add_unknown(r"/(?:sitemap\.xml|404\.html|opensearch\.xml|llms[\w-]*\.txt|assets/(?:css|js)/)")
    redirects = options_of(settings, "client-redirects")
    for rule in list_at(redirects, "redirects"):
        for url in texts_at(rule, "from"):
            served.add_redirect(url, text_at(rule, "to"))
    for extension in texts_at(redirects, "fromExtensions"):
        served.add_redirect(f"/*.{extension}", "/:splat")
    if has_unreadable_routes(settings):
        served.add_unknown(_WITHOUT_EXTENSION, NotChecked.COMPUTED_ROUTES)
    site.navigation += configured_links(settings, site.config.sections, site)
    site.listed.update(site.static)


def _add_pages(section: Section, site: Site[Config]) -> None:
    project, excluded = site.project, Patterns(section.excluded, section.folder)
    trailing_slash = dig(site.config.settings, "trailingSlash")
    for path in project.files.below(section.folder):
        is_source = is_markdown(path) or (section.kind == "pages" and path.endswith(_REACT_PAGES))
        if not (is_source or is_page(path)) or excluded.covers(path):
            continue
        inner, front_matter = relative(path, section.folder), project.front_matter(path) if is_markdown(path) else None
        url = section.locale + section.route + route_of(section.kind, inner, front_matter, section.options)[1:]
        if site.config.section_of(path) is section:
            site.urls[path] = {True: url.rstrip("/") + "/", False: url.rstrip("/") or "/"}.get(trailing_slash, url)
        if is_source and not is_draft(path, project):
            site.served.add_page(url, path if is_markdown(path) else None)
        if section.kind == "docs" and not section.original and is_markdown(path):
            site.config.docs.setdefault(section.folder, {})[doc_id(inner, front_matter, section.options)] = path


def _add_generated(section: Section, site: Site[Config]) -> None:
    project, served, route = site.project, site.served, section.locale + section.route
    if section.kind == "blog":
        served.add_page(route)
        lists = "|".join(_base_path(section, name) for name in ("tags", "page", "authors", "archive"))
        served.add_unknown(rf"{re.escape(route)}(?:(?:{lists})(?:/|\Z)|(?:rss|atom)\.xml|feed\.json)")
    elif section.kind == "docs":
        served.add_unknown(rf"{re.escape(route)}(?:category/|{_base_path(section, 'tags')}(?:/|\Z))")
        paths = (
            each for each in project.files.below(section.folder) if os.path.basename(each).startswith("_category_.")
        )
        for table in tables_in([*map(project.data, paths), section.sidebars and project.script(section.sidebars)]):
            if table.get("type") == "generated-index" and text_at(table, "slug"):
                served.add_page(route + table["slug"].lstrip("/"))
        if _MAKES_PAGES.search(site.config.code):
            served.add_unknown(r"(?:/[^/]+)*/(?:api|reference|changelog)(?:/|\Z)")


def _base_path(section: Section, name: str) -> str:
    """Of the pages that list tags, authors and so on, as a pattern."""
    return re.escape(text_at(section.options, f"{name}BasePath", default=name).strip("/"))


def _add_sidebars(section: Section, site: Site[Config]) -> None:
    """Only a page of the docs can be unlisted, and only by sidebars that name each page."""
    path = section.sidebars if section.kind == "docs" else None
    sidebars = site.project.script(path) if path else None
    folders = [text_at(each, "dirName") for each in tables_in(sidebars) if each.get("type") == "autogenerated"]
    is_all_listed = section.locale or not isinstance(sidebars, dict)
    site.listed.update(joined(section.folder, each) for each in (["."] if is_all_listed else folders))
    if not section.original:
        site.navigation += site.links_in(_doc_ids(sidebars), f"{DOC_ID}{section.folder}")
        hrefs = (table.get("href") for table in tables_in(sidebars) if table.get("type") == "link")
        site.navigation += (link for link in site.links_in(hrefs) if link.is_absolute)


def _doc_ids(item: Any) -> Iterator[Any]:
    """An item is an id, a list of items, a table with a `type`, or the shorthand `{"Label": [items]}`."""
    if isinstance(item, list):
        for each in item:
            yield from _doc_ids(each)
    elif not isinstance(item, dict):
        yield item
    elif item.get("type") in ("doc", "ref"):
        yield item.get("id")
    elif "type" in item or "items" in item:
        yield from _doc_ids([item.get("link"), item.get("items")])
    else:
        yield from _doc_ids([value for value in item.values() if not isinstance(value, str)])
