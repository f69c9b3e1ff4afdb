"""Starlight: `src/content/docs/a/b.md` is served at `/a/b/`, and links reach the browser as they are written."""

import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..._patterns import lazily_compiled
from ..configs.values import Code, dig, is_true, list_at, table_at, tables_in, text_at
from ..pages.kinds import is_markdown, is_page
from ..pages.links import Link, Syntax
from ..pages.page import Dialect, Page
from ..paths import joined, relative
from ..project.project import Project
from ..site.anchors import Anchors, attribute_ids, to_slug
from ..site.outcomes import NotChecked, Outcome
from ..site.site import Generator, Site, address_of
from ..site.slugs import github_slug, github_slugs, with_typographic_dashes
from .imports import add_anchors_of_components, aliased, imported_pages, lower_import

_PAGES = (".md", ".mdx", ".mdoc", ".markdown")
_ROUTES = (".astro", ".md", ".mdx", ".html")
_ENDPOINTS = (".js", ".ts")
_PARAMETER = lazily_compiled(r"\[[^\]]+\]")
_LOCALE = lazily_compiled(r"[a-z]{2}(?:-[a-z]{2,4})?")
# Plugins that make pages, with their default folder. The option `base` or `output` names another.
_PAGE_MAKERS = {"openapi": "api", "typedoc": "api", "changelogs": "changelog", "obsidian": "notes", "tags": "tags"}
_FOLDER_OPTION = lazily_compiled(r"""\b(?:base|output):\s*["'`]/?([\w/-]+?)/?["'`]""")


class Config(NamedTuple):
    code: str
    astro: Any
    options: Any  # Starlight's own
    src: str
    aliases: dict[str, str]


def read(project: Project, folder: str, marker: str | None) -> Site[Config] | None:
    code = (marker and project.text(marker)) or ""
    if marker and "starlight" not in code:
        return None
    astro, options = (project.script(marker), project.script(marker, "starlight")) if marker else ({}, {})
    src = joined(folder, text_at(astro, "srcDir", default="src"))
    aliases = dict.fromkeys(("~/", "@/", "/src/"), src)
    aliases |= {f"@{name}/": os.path.join(src, name) for name in project.files.listing(src)}
    content = joined(src, "content/docs") if marker else folder
    site = Site(GENERATOR, project, folder, content, Config(code, astro, options, src, aliases), is_assumed=not marker)
    site.static = [joined(folder, text_at(astro, "publicDir", default="public"))]
    if marker and not isinstance(dig(astro, "base"), Code):
        site.url = address_of(text_at(astro, "site"), text_at(astro, "base", default="/"))
    return site


def publish(site: Site[Config]) -> None:
    locales, default = _locales(site), text_at(site.config.options, "defaultLocale")
    default_prefix = f"/{default}/" if default in locales else "/"
    for path in site.project.files.below(site.content):
        if (path.endswith(_PAGES) or is_page(path)) and not os.path.basename(path).startswith("_"):
            site.urls[path] = _url_of(path, site)
    drafts = {path for path in site.urls if is_true(dig(site.project.front_matter(path), "draft"))}
    pages = {url: path for path, url in site.urls.items() if path.endswith(_PAGES) and path not in drafts}
    for url, path in pages.items():
        site.served.add_page(url, path)
    prefixes = tuple(f"/{locale}/" for locale in locales)
    for url, path in pages.items():  # where a language lacks a page, the default language's is served
        if url.startswith(default_prefix) and not (default_prefix == "/" and url.startswith(prefixes)):
            for prefix in prefixes:
                site.served.add_page(prefix + url.removeprefix(default_prefix), path)
    _add_routes(site)
    _add_redirects(site)
    _add_generated(site)
    _add_sidebar(site, default_prefix)
    site.listed.update(joined(site.content, locale) for locale in locales)  # where their originals are


def _locales(site: Site[Config]) -> list[str]:
    locales = dig(site.config.options, "locales")
    if isinstance(locales, Code) or "..." in table_at(locales):
        return list(filter(_LOCALE.fullmatch, site.project.files.listing(site.content)))
    return [name.lower() for name in table_at(locales) if name != "root"]


def _url_of(source: str, site: Site[Config]) -> str:
    names = os.path.splitext(relative(source, site.content))[0].split("/")
    slug = text_at(site.project.front_matter(source), "slug") or "/".join(map(github_slug, names))
    url = re.sub(r"/index\Z", "", "/" + slug.strip("/")).rstrip("/")
    if text_at(site.config.astro, "build", "format") == "file":
        return f"{url or '/index'}.html"
    return (url or "/") if text_at(site.config.astro, "trailingSlash") == "never" else f"{url}/"


def _add_routes(site: Site[Config]) -> None:
    folder, served = os.path.join(site.config.src, "pages"), site.served
    for path in site.project.files.below(folder):
        stem, extension = os.path.splitext("/" + relative(path, folder))
        url = re.sub(r"/index\Z", "/", stem)
        if "/_" in stem or extension not in _ROUTES + _ENDPOINTS:
            continue
        if "[" in url:
            pieces = map(re.escape, _PARAMETER.split(url.rstrip("/")))
            served.add_unknown((".*" if "[..." in url else "[^/]+").join(pieces) + r"/?\Z")
        elif extension in _ENDPOINTS:
            served.add_file(url)
        else:
            served.add_page(url)


def _add_redirects(site: Site[Config]) -> None:
    for url, destination in table_at(site.config.astro, "redirects").items():
        new = destination if isinstance(destination, str) else text_at(destination, "destination")
        site.served.add_redirect(_with_wildcards(url, rest="*"), _with_wildcards(site.without_base(new), rest=":splat"))
        if new.startswith("/") and "[" not in new:
            site.navigation += site.links_in([new], "redirect")


def _with_wildcards(url: str, rest: str) -> str:
    """Astro's `[name]` as the `:name` of other hosts, and its `[...name]` as `rest`."""
    return re.sub(r"\[\.\.\.\w+\]", rest, re.sub(r"\[(\w+)\]", r":\1", url))


def _add_generated(site: Site[Config]) -> None:
    code, served = site.config.code, site.served
    served.add_unknown(r"/(?:sitemap-[\w-]+\.xml|llms[\w-]*\.txt|404(?:\.html|/)?\Z|pagefind/|_astro/)")
    if made := [folder for name, folder in _PAGE_MAKERS.items() if f"starlight-{name}" in code]:
        options = _FOLDER_OPTION.findall(code + (site.project.text(joined(site.config.src, "content.config.ts")) or ""))
        served.add_unknown(rf"(?:/{_LOCALE.pattern})?/(?:{'|'.join(map(re.escape, options or made))})(?:/|\Z)")
    for route in re.findall(r"""\broute:\s*["'`]/?([\w/-]+?)/?["'`]""", code):  # a plugin's own page
        served.add_page(f"/{route}/")
    if "starlight-blog" in code:
        served.add_unknown(r"(?:/[\w-]+)?/blog(?:/?\Z|/(?:tags|authors|\d+)(?:/|\Z)|/rss\.xml)")


def _add_sidebar(site: Site[Config], default_prefix: str) -> None:
    """An entry gets the base path and the language in front."""
    sidebar = dig(site.config.options, "sidebar")
    items = [each for table in tables_in({"items": sidebar}) for each in list_at(table, "items")]
    values = (dig(each, "slug") or dig(each, "link") if isinstance(each, dict) else each for each in items)
    for link in site.links_in(values):
        path = re.sub(r"(?<![^/])index\Z", "", link.reference.lstrip("/"))
        site.navigation.append(link._replace(reference=(site.base or "/") + default_prefix[1:] + path))
    folders = filter(None, (text_at(table, "autogenerate", "directory") for table in tables_in(sidebar)))
    site.listed.update(joined(site.content, folder) for folder in (folders if isinstance(sidebar, list) else ["."]))


def directives(page: Page) -> Iterator[Link]:
    if page.path.endswith(".mdx"):
        yield from imported_pages(page)
    places = [dig(page.front_matter, key) for key in ("hero", "prev", "next")]
    yield from page.links_in(table.get("link") for table in tables_in(places))


def lower(link: Link, site: Site[Config]) -> Link | Outcome:
    """A link to a source file counts as that file, since a plugin commonly rewrites it."""
    if link.directive == "redirect":  # with the base path or without it
        return site.with_base(link._replace(reference=site.without_base(link.reference), directive=""))
    if link.directive:
        return lower_import(link, site, site.config.aliases)
    if link.syntax is not Syntax.MARKDOWN or not link.path:
        return link
    if not link.path.startswith(".") and (path := aliased(link.path, link.folder, site.config.aliases)):
        return site.file_at(path)
    if link.kind == "image" and link.path.startswith(("@", "~")):
        return NotChecked.VITE_ALIASES
    if is_markdown(link.path) or (link.kind == "image" and not link.is_absolute):
        return site.file_at(joined(site.content if link.is_absolute else link.folder, link.path))
    return link


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    anchors.names.add("_top")
    for part in parts:
        headings = [each.text for each in part.headings]
        # Astro drops a final hyphen in some versions. `{#id}` takes a plugin, which many sites have.
        for texts in (headings, map(with_typographic_dashes, headings), to_slug(part.headings)):
            anchors.names.update(form for slug in github_slugs(texts) for form in (slug, slug.removesuffix("-")))
        anchors.names.update(attribute_ids(part))
        add_anchors_of_components(anchors, site, part, site.config.aliases)


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect(directives=directives))
