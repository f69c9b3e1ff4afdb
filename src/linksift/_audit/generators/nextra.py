"""Nextra: pages lie in `content`, `pages` or `app`, and a link is a URL that may end in `.md` or `.mdx`."""

import os
import re
from collections.abc import Iterator
from typing import Any

from ..._patterns import lazily_compiled
from ..configs.values import Text, dig, table_at
from ..pages.links import Link, Syntax
from ..pages.page import Dialect, Page
from ..paths import is_within, joined, relative
from ..project.project import Project
from ..site.anchors import Anchors
from ..site.outcomes import GENERATED, Missing, Outcome
from ..site.site import Generator, Site
from ..site.slugs import github_slug
from . import nextjs
from .nextjs import Config

_META = lazily_compiled(r"_meta(?:\.[\w-]+)?\.(?:json|[jt]sx?)")
_TABS_AND_SUMMARIES = lazily_compiled(r"<Tabs\s+items=\{\[([^\]]{0,2000})|<summary>([^\n]{0,300}?)</summary>")


def read(project: Project, folder: str, marker: str | None) -> Site[Config] | None:
    code = nextjs.code_at(project, marker) if marker else ""
    if marker and not re.search(r"""["']nextra["']""", code):
        return None
    prefixes = {"content": nextjs.setting("contentDirBasePath", code), "pages": "", "app": ""}
    sources = [(prefix, joined(folder, src + name)) for name, prefix in prefixes.items() for src in ("", "src/")]
    sources = [(prefix, path) for prefix, path in sources if project.files.find(path)]
    if not any(os.path.basename(path) == "app" for _, path in sources):  # only a route there serves `content`
        sources = [each for each in sources if os.path.basename(each[1]) == "pages"] or sources
    return nextjs.site_of(GENERATOR, project, folder, sources or [("", folder)])


def publish(site: Site[Config]) -> None:
    code = "".join(site.config.code.values())
    if re.search(r"\bi18n\b", code):
        nextjs.find_locales(site, code, nextjs.setting("defaultLocale", code))
    nextjs.publish(site, [each for each in site.config.sources if os.path.basename(each[1]) != "app"])
    for path in (path for folder in site.folders for path in site.project.files.below(folder)):
        if _META.fullmatch(os.path.basename(path)):
            words = re.finditer(r"""(?<![\w.-])([\w.-]++)["']?\s*:""", nextjs.code_at(site.project, path))
            keys = {word[1]: Text(word[1], path, *word.span(1)) for word in reversed(list(words))}  # with their places
            site.navigation += _menu(site, site.project.script(path), keys)


def _menu(site: Site[Config], table: Any, keys: dict[str, Text], above: str = "") -> Iterator[Link]:
    """A key names a page or a folder, unless its entry is a link, a separator or a menu."""
    for key, entry in table_at(table).items():
        yield from site.links_in([dig(entry, "href")])
        is_page = dig(entry, "type") not in ("separator", "menu") and not {"href", "..."} & table_at(entry).keys()
        if is_page and key in keys and isinstance(entry, str | dict) and not key.startswith("--"):
            yield from (link._replace(reference=above + key) for link in site.links_in([keys[key]], "menu"))
            yield from _menu(site, dig(entry, "items"), keys, f"{above}{key}/")


def lower(link: Link, site: Site[Config]) -> Link | Outcome:
    if link.directive == "menu":
        return _listed(link, site)
    if link.syntax is Syntax.MARKDOWN and not link.directive and link.extension in (".md", ".mdx"):
        link = link.with_path(os.path.splitext(link.path)[0])
    return nextjs.lower(link, site)


def _listed(link: Link, site: Site[Config]) -> Outcome:
    """It is looked for by its URL, since a menu in `content` may list a page of `app`, and the reverse."""
    prefix, folder = next(each for each in site.config.sources if is_within(link.source, each[1]))
    path = joined(link.folder, link.path)
    locale, stem = nextjs.split_locale(relative(path, folder), site.config.locales)
    url = nextjs.url_for(prefix + stem)
    for each in (url, *(f"/{name}{url}" for name in ([locale] if locale else site.config.locales))):
        if site.served.has_pages_in(f"{each}/") or not isinstance(site.served.find(each or "/"), Missing):
            return GENERATED
    return GENERATED if site.project.files.find(path) else Missing((f"{path}.mdx", f"{path}.md"))


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    nextjs.add_anchors(anchors, parts, site)
    for tabs, summary in (found for part in parts for found in _TABS_AND_SUMMARIES.findall(part.text)):
        anchors.names.update(github_slug(title.strip()) for title in (*tabs.split(","), summary))


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect(directives=nextjs.directives))
