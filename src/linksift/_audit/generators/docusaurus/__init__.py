"""Docusaurus: a link to a `.md` file or an asset is rewritten; any other is a URL, which front matter can move."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, Self

from ...._git.ignoring import Patterns
from ...._patterns import lazily_compiled
from ...configs.values import Code, dig, is_true, list_at, tables_in, text_at, texts_at
from ...findings import Unjudged
from ...pages.links import LocalLink, Missing, Syntax, Target
from ...pages.page import Page, is_markdown
from ...project.files import is_within, joined, relative
from ...project.project import Workspace
from ...site.anchors import Anchors, attribute_ids, to_slug
from ...site.served import COMPUTED_ROUTES, SiteMap
from ...site.site import DRAFT, TEMPLATE, Site
from ...site.slugs import github_slugs
from ..imports import add_anchors_of_components, imported_pages
from .config import Section, has_unreadable_routes, options_of, sections_of
from .routes import doc_id, route_of

_CONFIGURATION = lazily_compiled(r"docusaurus\.config\.[cm]?[jt]s")
_CONTENT_PATH = lazily_compiled(r"""\bpath["']?:\s*["'`]([^"'`\n]+)""")
_ASSET_IN_CODE = lazily_compiled(
    r"""\{\s*(?P<function>require|useBaseUrl)\(\s*["'](?P<path>[^"'!]+)["']\s*\)(?:\.default)?\s*\}"""
)
_ID_IN_COMMENT = lazily_compiled(r"<!--\s*#(\S+).*-->\s*\Z")
_WITHOUT_EXTENSION = r"(?!.*\.\w{2,4}\Z)"  # as the URL of every page is
_REACT_PAGES = (".js", ".jsx", ".ts", ".tsx")
_MAKES_PAGES = lazily_compiled(r"typedoc|openapi|redoc|remote-content|graphql|changelog")


class _Place(NamedTuple):
    section: Section
    folder: str  # the section's own, or that of a translation
    locale: str  # `/fr`, or "" for the default one


class Docusaurus(Site):
    name = "docusaurus"
    dialect = "audited mdx"
    adds_base = True

    def __init__(self, workspace: Workspace, home: str, content: str, configuration: str | None = None) -> None:
        super().__init__(workspace, home, content)
        self._code = (configuration and workspace.text(configuration)) or ""
        self._settings: Any = workspace.script(configuration) if configuration else {}
        self._sections = list(sections_of(workspace, home, self._settings))
        docs = Section("docs", content, "/docs/", "", ["_*"], None, {})
        if configuration is None:
            self._sections = [docs]
        elif has_unreadable_routes(self._settings):  # then any `path` in it may be a folder of docs
            folders = (joined(home, path) for path in _CONTENT_PATH.findall(self._code) if path.strip("/."))
            self._sections += [docs._replace(folder=folder) for folder in folders]
        self.content = next((each.folder for each in self._sections if each.kind == "docs"), content)
        if configuration and not isinstance(dig(self._settings, "baseUrl"), Code):
            self.declared_url = text_at(self._settings, "baseUrl", default="/")
        self._aliases = {"@site/": home}

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        names = filter(_CONFIGURATION.fullmatch, workspace.files.listing(folder))
        return [cls(workspace, folder, folder, os.path.join(folder, name)) for name in names]

    def owns(self, path: str) -> bool:
        return self._place_of(path) is not None or any(is_within(path, each) for each in self.static_folders())

    def static_folders(self) -> list[str]:
        return [joined(self.home, each) for each in texts_at(self._settings, "staticDirectories") or ["static"]]

    def fill(self, site_map: SiteMap) -> None:
        for place in sorted(self._places, key=lambda place: not place.locale):  # a translation hides its original
            self._add_section(site_map, place)
        for locale in self._locales:
            site_map.add_redirect(f"/{locale}/*", "/:splat")
        site_map.add_page("/search")
        site_map.add_unknown(r"/(?:sitemap\.xml|404\.html|opensearch\.xml|llms[\w-]*\.txt|assets/(?:css|js)/)")
        self._add_redirects(site_map)
        if has_unreadable_routes(self._settings):
            site_map.add_unknown(_WITHOUT_EXTENSION, COMPUTED_ROUTES)

    def url_of(self, source: str) -> str | None:
        place = self._place_of(source)
        if place is None:
            return self.static_url_of(source)
        if self._is_left_out(source, place):
            return None
        url, trailing_slash = self._route(source, place), dig(self._settings, "trailingSlash")
        return {True: url.rstrip("/") + "/", False: url.rstrip("/") or "/"}.get(trailing_slash, url)

    def url_in(self, link: LocalLink) -> str:
        """A link with a leading `/` gets the base path unless it has it, and stays in its page's language."""
        place, base = self._place_of(link.source), self.base or "/"
        if not link.is_absolute or link.syntax is Syntax.HTML:
            return link.path
        path = link.path[len(base) - 1 :] if link.path.startswith(base) else link.path
        return base + ((place.locale if place else "") + path)[1:]

    def sources_for(self, url: str) -> list[str]:
        stems = [
            joined(each.folder, url.removeprefix(each.route)) for each in self._sections if url.startswith(each.route)
        ]
        return [stem + extension for stem in stems for extension in ("", ".md", ".mdx")]

    def expand(self, link: LocalLink) -> LocalLink | Unjudged:
        if link.reference.startswith("pathname://"):  # the way to say that the build should not look
            return Unjudged("pathname:// links")
        found = _ASSET_IN_CODE.fullmatch(link.reference)
        if found is None:
            return TEMPLATE
        path = found["path"] if found["function"] == "require" else "/" + found["path"].lstrip("/")
        return (
            link._replace(reference=path, syntax=Syntax.MARKDOWN) if path.startswith(("/", ".", "@site/")) else TEMPLATE
        )

    def rewrite(self, link: LocalLink) -> Target | None:
        place = self._place_of(link.source)
        if place is None or link.syntax is not Syntax.MARKDOWN or link.extension in ("", ".html"):
            return None
        if is_markdown(link.path):
            return self._source_file(link, place)
        if link.path.startswith("@site/"):
            return self.file_at(joined(self.home, link.path.removeprefix("@site/")))
        folders = self.static_folders() if link.is_absolute else [link.folder]
        target = self.file_at(*(joined(each, link.path) for each in folders))
        return None if isinstance(target, Missing) and link.kind == "link" else target  # `../v1.2` is a URL

    def includes(self, page: Page) -> Iterator[LocalLink]:
        return imported_pages(self, page, self._aliases)

    def may_define_labels(self, page: Page) -> bool:
        return False  # an imported page is compiled on its own

    def navigation(self) -> Iterator[LocalLink]:
        for section in self._sections:
            if section.kind == "docs" and section.sidebars:
                yield from self._sidebar_links(section, self.workspace.script(section.sidebars))
        menus = [dig(self._settings, "themeConfig", key) for key in ("navbar", "footer")]
        for link in self.links_in_settings(table.get("to") for table in tables_in(menus)):
            yield link._replace(reference="/" + link.reference.lstrip("/"))

    def lists(self, page: str) -> bool:
        """Only a page of the docs can be left out, and only by sidebars that name each page."""
        place = self._place_of(page)
        if place is None or place.locale or place.section.kind != "docs" or not place.section.sidebars:
            return True
        sidebars = self.workspace.script(place.section.sidebars)
        folders = [text_at(each, "dirName") for each in tables_in(sidebars) if each.get("type") == "autogenerated"]
        return not isinstance(sidebars, dict) or any(is_within(page, joined(place.folder, each)) for each in folders)

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        for part in parts:  # each is compiled on its own, so repeats are counted within it
            named = {each: found[1] for each in part.outline.headings if (found := _ID_IN_COMMENT.search(each.written))}
            headings = [each for each in part.outline.headings if each not in named]
            slugs = github_slugs(to_slug(headings))
            levels = [each.level for each in headings if to_slug([each])]
            # A page's title, which is its heading of level 1, gets no anchor.
            anchors.names.update(slug for slug, level in zip(slugs, levels, strict=True) if level > 1)
            anchors.names.update(named.values(), attribute_ids(part))
            add_anchors_of_components(anchors, self, part, self._aliases)
        if is_true(dig(self._settings, "markdown", "anchors", "maintainCase")):
            anchors.fold = str.lower

    def _source_file(self, link: LocalLink, place: _Place) -> Target:
        if link.path.startswith("@site/"):
            paths = [joined(self.home, link.path.removeprefix("@site/"))]
        else:
            roots = [] if link.path.startswith(("./", "../")) else [place.folder, place.section.folder, self.home]
            paths = [joined(each, link.path) for each in (roots if link.is_absolute else [link.folder, *roots])]
        target = self.file_at(*paths)
        if not isinstance(target, str) or self.is_assumed:
            return target
        if self.url_of(target) is None:
            return Missing(why="is not a page of the site, so Docusaurus leaves the link as it is")
        return DRAFT if self._is_draft(target) and not self._is_draft(link.source) else target

    def _add_section(self, site_map: SiteMap, place: _Place) -> None:
        section, prefix = place.section, re.escape(place.locale + place.section.route)
        for path in self._sources(place):
            site_map.add_page(self._route(path, place), path if is_markdown(path) else "")
        if section.kind == "blog":
            site_map.add_page(place.locale + section.route)
            site_map.add_unknown(rf"{prefix}(?:(?:tags|page|authors|archive)(?:/|\Z)|(?:rss|atom)\.xml|feed\.json)")
        elif section.kind == "docs":
            site_map.add_unknown(rf"{prefix}(?:category/|tags(?:/|\Z))")
            paths = (
                each for each in self.files.below(place.folder) if os.path.basename(each).startswith("_category_.")
            )
            categories = [
                *map(self.workspace.data, paths),
                section.sidebars and self.workspace.script(section.sidebars),
            ]
            for table in tables_in(categories):
                if table.get("type") == "generated-index" and text_at(table, "slug"):
                    site_map.add_page(place.locale + section.route + table["slug"].lstrip("/"))
            if _MAKES_PAGES.search(self._code):
                site_map.add_unknown(r"(?:/[^/]+)*/(?:api|reference|changelog)(?:/|\Z)")

    def _add_redirects(self, site_map: SiteMap) -> None:
        options = options_of(self._settings, "client-redirects")
        for rule in list_at(options, "redirects"):
            for url in texts_at(rule, "from"):
                site_map.add_redirect(url, text_at(rule, "to"))
        for extension in texts_at(options, "fromExtensions"):
            site_map.add_redirect(f"/*.{extension}", "/:splat")

    def _sidebar_links(self, section: Section, sidebars: Any) -> Iterator[LocalLink]:
        place = _Place(section, section.folder, "")
        sources = (
            path
            for path in self.files.below(section.folder)
            if is_markdown(path) and not self._is_left_out(path, place)
        )
        ids = {
            doc_id(relative(path, section.folder), self.workspace.front_matter(path), section.options): path
            for path in sources
        }
        for link in self.links_in_settings(_doc_ids(sidebars)):
            name = re.sub(r"^version-[^/]+/", "", link.reference) if link.reference not in ids else link.reference
            stem = joined(section.folder, name)
            yield link._replace(target=ids.get(name) or Missing((f"{stem}.md", f"{stem}.mdx"), "is the id of no doc"))
        hrefs = (table.get("href") for table in tables_in(sidebars) if table.get("type") == "link")
        yield from (link for link in self.links_in_settings(hrefs) if link.is_absolute)

    def _sources(self, place: _Place) -> Iterator[str]:
        for path in self.files.below(place.folder):
            is_source = is_markdown(path) or (place.section.kind == "pages" and path.endswith(_REACT_PAGES))
            if is_source and not self._is_left_out(path, place) and not self._is_draft(path):
                yield path

    def _route(self, source: str, place: _Place) -> str:
        section, front_matter = place.section, self.workspace.front_matter(source) if is_markdown(source) else None
        route = route_of(section.kind, relative(source, place.folder), front_matter, section.options)
        return place.locale + section.route + route[1:]

    def _is_draft(self, source: str) -> bool:
        return is_markdown(source) and is_true(dig(self.workspace.front_matter(source), "draft"))

    def _is_left_out(self, source: str, place: _Place) -> bool:
        return self._patterns[place.folder].covers(source)

    def _place_of(self, path: str) -> _Place | None:
        places = (place for place in self._places if path.startswith(place.folder + os.sep))
        return max(places, key=lambda place: len(place.folder), default=None)

    @cached_property
    def _patterns(self) -> dict[str, Patterns]:
        return {place.folder: Patterns(place.section.excluded, place.folder) for place in self._places}

    @cached_property
    def _locales(self) -> list[str]:
        locales = [*self.files.listing(os.path.join(self.home, "i18n")), *texts_at(self._settings, "i18n", "locales")]
        return list(dict.fromkeys(locales))

    @cached_property
    def _places(self) -> list[_Place]:
        places = [_Place(section, section.folder, "") for section in self._sections]
        default = text_at(self._settings, "i18n", "defaultLocale", default="en")
        for locale in self.files.listing(os.path.join(self.home, "i18n")):
            for section in self._sections:
                folder = self.files.find(joined(self.home, f"i18n/{locale}/{section.translations}"))
                if section.translations and folder:
                    places.append(_Place(section, folder, "" if locale == default else f"/{locale}"))
        return places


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
