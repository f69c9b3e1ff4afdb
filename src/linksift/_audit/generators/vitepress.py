"""VitePress: `a/b.md` is served at `a/b`, and a link may spell that with `.md`, with `.html` or with neither."""

import os
import re
from collections.abc import Iterator
from typing import Any

from ..._git.ignoring import Patterns
from ..._model import Heading
from ..._patterns import lazily_compiled
from ..configs.values import Code, dig, list_at, may_hold, table_at, tables_in, text_at, texts_at
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import is_within, joined, relative
from ..project.project import Project
from ..site.anchors import ANYTHING, Anchors, attribute_ids, to_slug
from ..site.outcomes import NotChecked, Outcome
from ..site.served import ANY_PAGE
from ..site.site import Generator, Site, address_of
from ..site.slugs import vitepress_slug, without_emoji_codes
from .imports import add_anchors_of_components

_CONFIGURATIONS = [
    f"{stem}.{extension}" for stem in ("config", "config/index") for extension in ("ts", "mts", "js", "mjs")
]
_INCLUDE = lazily_compiled(r"<!--\s*@include:\s*(?P<path>[^\s#{]+?)(?:[#{][^>]*?)?\s*-->")
_SNIPPET = lazily_compiled(r"^[ \t]*<<< +(?P<path>[^\s#{\[]+)", re.MULTILINE)
_PARAMETER = lazily_compiled(r":(\w+)(\*|\+|\(\.\*\))?|\(\.\*\)")


def read(project: Project, folder: str, marker: str | None) -> Site[Any]:
    path = marker and project.files.first_file(*(joined(marker, name) for name in _CONFIGURATIONS))
    config = project.script(path) if path else {}
    content = joined(folder, text_at(config, "srcDir"))
    host = "" if isinstance(dig(config, "base"), Code) else text_at(config, "sitemap", "hostname")
    site = Site(GENERATOR, project, folder, content, config, url=address_of(host, text_at(config, "base", default="/")))
    site.static = [joined(content, text_at(config, "vite", "publicDir", default="public"))]
    site.theme, site.is_assumed = [joined(folder, ".vitepress/theme")], not marker
    return site


def publish(site: Site[Any]) -> None:
    config, served = site.config, site.served
    excluded = Patterns((f"/{each}" for each in texts_at(config, "srcExclude")), site.content)
    rules = (_rewrite_rule(old, new) for old, new in table_at(config, "rewrites").items() if isinstance(new, str))
    rewrites = list(filter(None, rules))
    for path in filter(is_markdown, site.project.files.below(site.content)):
        if excluded.covers(path) or is_within(path, site.static[0]):
            continue
        inner = relative(path, site.content)
        inner = next((found.expand(new) for old, new in rewrites if (found := old.fullmatch(inner))), inner)
        url = site.urls[path] = re.sub(r"(?<=/)index\.html\Z", "", f"/{os.path.splitext(inner)[0]}.html")
        if "[" in url:  # a dynamic route, such as `packages/[name].md`
            served.add_unknown("[^/]+".join(map(re.escape, re.split(r"\[\w+\]", url.removesuffix(".html")))))
        else:
            served.add_page(url, path)
    served.add_unknown(r"/(?:sitemap\.xml|llms[\w-]*\.txt|[\w/]*\.rss|feed\.\w+)\Z")
    if not isinstance(config, dict | None) or isinstance(dig(config, "rewrites"), Code):
        served.add_unknown(ANY_PAGE, NotChecked.COMPUTED_ROUTES)
    for locale in (config, *table_at(config, "locales").values()):
        sidebar = dig(locale, "themeConfig", "sidebar")
        for menu in (
            dig(locale, "themeConfig", "nav"),
            *(sidebar.values() if isinstance(sidebar, dict) else [sidebar]),
        ):
            site.navigation += _menu_links(menu, "", site)


def _menu_links(item: Any, base: str, site: Site[Any]) -> Iterator[Link]:
    if isinstance(dig(item, "base"), Code):
        return
    base = text_at(item, "base", default=base)
    for link in site.links_in([dig(item, "link")]):
        if not link.reference.startswith("#"):
            yield link._replace(reference=re.sub("/+", "/", f"/{base}{link.reference}"))
    for each in item if isinstance(item, list) else list_at(item, "items"):
        yield from _menu_links(each, base, site)


def _rewrite_rule(old: str, new: str) -> tuple[re.Pattern[str], str] | None:
    names = [found[1] for found in _PARAMETER.finditer(old)]
    if any(found[1] not in names for found in _PARAMETER.finditer(new)):
        return None
    literals = [re.escape(each) for each in _PARAMETER.sub("\0", old).split("\0")]
    groups = ["(.*)" if found[2] or not found[1] else "([^/]+)" for found in _PARAMETER.finditer(old)]
    pattern = "".join(literal + group for literal, group in zip(literals, [*groups, ""], strict=True))
    return re.compile(pattern), _PARAMETER.sub(lambda found: rf"\g<{names.index(found[1]) + 1}>", new.replace("\\", ""))


def directives(page: Page) -> Iterator[Link]:
    for pattern, having, kind in ((_INCLUDE, "@include", "include"), (_SNIPPET, "<<<", "resource")):
        for found, offset in page.in_prose(pattern, having):
            yield page.directive("include", found["path"], offset + found.start("path"), kind)
    places = [dig(page.front_matter, key) for key in ("hero", "features", "prev", "next")]
    yield from page.links_in(table.get("link") for table in tables_in(places))


def lower(link: Link, site: Site[Any]) -> Link | Outcome:
    if link.directive:
        folder = site.content if link.reference.startswith("@") else link.folder
        return site.included(joined(folder, link.reference.removeprefix("@")))
    if link.kind == "link" or not link.path or link.extension == ".html" or is_within(link.source, site.static[0]):
        return site.with_base(link.with_path(re.sub(r"\.md\Z", ".html", link.path)))
    # Vite imports an image or a video from the sources, in raw HTML too.
    if link.is_absolute:
        return site.file_at(joined(site.static[0], link.path), joined(site.content, link.path))
    return NotChecked.VITE_ALIASES if link.path.startswith(("@", "~")) else site.file_at(joined(link.folder, link.path))


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Any]) -> None:
    headings = to_slug(_with_entities(heading) for part in parts for heading in part.headings)
    anchors.add_slugs(headings, vitepress_slug, without_emoji_codes)
    anchors.is_assumed = may_hold(site.config, "markdown", "anchor", "slugify")
    for part in parts:
        anchors.names.update(attribute_ids(part))
        add_anchors_of_components(anchors, site, part, {"@/": site.content, "@theme/": site.theme[0]})
    if not any(part.headings for part in parts) and "<script" in parts[0].text:
        anchors.generated.append(ANYTHING)  # a component writes all of the page


def _with_entities(heading: Heading) -> Heading:
    """VitePress keeps them for Vue to decode, so `Q &amp; A` is `#q-amp-a`."""
    if not re.search(r"&#?\w+;|\\&", heading.written):
        return heading
    from ..._readers.markdown.parsing import plain_with_entities  # which loads the parser

    return heading._replace(text=plain_with_entities(heading.written))


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect(directives=directives))
