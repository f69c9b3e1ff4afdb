"""VitePress: `a/b.md` is served at `a/b`, and a link may spell that with `.md`, with `.html` or with neither."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from ..._git.ignoring import Patterns
from ..._patterns import lazily_compiled
from ..configs.values import Code, dig, list_at, may_hold, table_at, tables_in, text_at, texts_at
from ..findings import Unjudged
from ..pages.links import LocalLink, Target
from ..pages.page import Page, is_markdown
from ..project.files import is_within, joined, relative
from ..project.project import Workspace
from ..site.anchors import ANYTHING, Anchors, attribute_ids, to_slug
from ..site.served import ANY_PAGE, COMPUTED_ROUTES, SiteMap
from ..site.site import Site
from ..site.slugs import numbered, vitepress_slug, without_emoji_codes
from .imports import add_anchors_of_components

_CONFIGURATIONS = [
    f"{stem}.{extension}" for stem in ("config", "config/index") for extension in ("ts", "mts", "js", "mjs")
]
_INCLUDE = lazily_compiled(r"<!--\s*@include:\s*(?P<path>[^\s#{]+?)(?:[#{][^>]*?)?\s*-->")
_SNIPPET = lazily_compiled(r"^[ \t]*<<< +(?P<path>[^\s#{\[]+)", re.MULTILINE)
_PARAMETER = lazily_compiled(r":(\w+)(\*|\+|\(\.\*\))?|\(\.\*\)")


class VitePress(Site):
    name = "vitepress"
    adds_base = True

    def __init__(self, workspace: Workspace, home: str, content: str, settings: Any = None) -> None:
        super().__init__(workspace, home, content)
        self._settings = settings
        self._public = joined(content, text_at(settings, "vite", "publicDir", default="public"))
        self._excluded = Patterns((f"/{each}" for each in texts_at(settings, "srcExclude")), content)
        self._aliases = {"@/": content, "@theme/": os.path.join(home, ".vitepress", "theme")}
        self.declared_url = text_at(settings, "base", default="/")

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        if ".vitepress" not in workspace.files.listing(folder):
            return []
        path = workspace.files.first_file(*(joined(folder, f".vitepress/{name}") for name in _CONFIGURATIONS))
        settings = workspace.script(path) if path else {}
        return [cls(workspace, folder, joined(folder, text_at(settings, "srcDir")), settings)]

    def template_folders(self) -> list[str]:
        return [os.path.join(self.home, ".vitepress", "theme")]

    def static_folders(self) -> list[str]:
        return [self._public]

    def fill(self, site_map: SiteMap) -> None:
        for path in filter(is_markdown, self.files.below(self.content)):
            url = self.url_of(path)
            if url and "[" in url:  # a dynamic route, such as `packages/[name].md`
                site_map.add_unknown("[^/]+".join(map(re.escape, re.split(r"\[\w+\]", url.removesuffix(".html")))))
            elif url and not is_within(path, self._public):
                site_map.add_page(url, path)
        site_map.add_unknown(r"/(?:sitemap\.xml|llms[\w-]*\.txt|[\w/]*\.rss|feed\.\w+)\Z")
        if not isinstance(self._settings, dict | None) or isinstance(dig(self._settings, "rewrites"), Code):
            site_map.add_unknown(ANY_PAGE, COMPUTED_ROUTES)

    def url_of(self, source: str) -> str | None:
        if is_within(source, self._public):
            return "/" + relative(source, self._public)
        if self._excluded.covers(source) or not is_markdown(source):
            return None
        inner = relative(source, self.content)
        inner = next((found.expand(new) for old, new in self._rewrites if (found := old.fullmatch(inner))), inner)
        return re.sub(r"(?<=/)index\.html\Z", "", f"/{os.path.splitext(inner)[0]}.html")

    def url_in(self, link: LocalLink) -> str:
        return re.sub(r"\.md\Z", ".html", super().url_in(link))

    def rewrite(self, link: LocalLink) -> Target | None:
        """Vite imports an image or a video from the sources, in raw HTML too."""
        if link.kind == "link" or not link.path or link.extension == ".html" or is_within(link.source, self._public):
            return None
        if link.is_absolute:
            return self.file_at(joined(self._public, link.path), joined(self.content, link.path))
        if link.path.startswith(("@", "~")):
            return Unjudged("aliases of Vite")
        return self.file_at(joined(link.folder, link.path))

    def includes(self, page: Page) -> Iterator[LocalLink]:
        for pattern in (_INCLUDE, _SNIPPET):
            for found, offset in page.in_prose(pattern):
                written = found["path"]
                folder = self.content if written.startswith("@") else os.path.dirname(page.path)
                path = joined(folder, written.removeprefix("@"))
                yield self.include(page, written, offset + found.start("path"), [path], is_code=pattern is _SNIPPET)

    def own_links(self, page: Page) -> Iterator[LocalLink]:
        yield from self.includes(page)
        front_matter = self.workspace.front_matter(page.path)
        places = [dig(front_matter, key) for key in ("hero", "features", "prev", "next")]
        yield from self.links_in_settings(table.get("link") for table in tables_in(places))

    def navigation(self) -> Iterator[LocalLink]:
        for settings in (self._settings, *table_at(self._settings, "locales").values()):
            sidebar = dig(settings, "themeConfig", "sidebar")
            menus = [*sidebar.values()] if isinstance(sidebar, dict) else [sidebar]
            for menu in (dig(settings, "themeConfig", "nav"), *menus):
                yield from self._menu_links(menu, "")

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        headings = [text for part in parts for text in to_slug(part.outline.headings)]
        for texts in (headings, map(without_emoji_codes, headings)):
            anchors.names.update(numbered(map(vitepress_slug, texts)))
        anchors.is_assumed = may_hold(self._settings, "markdown", "anchor", "slugify")
        for part in parts:
            anchors.names.update(attribute_ids(part))
            add_anchors_of_components(anchors, self, part, self._aliases)
        if not any(part.outline.headings for part in parts) and "<script" in parts[0].text:
            anchors.generated.append(ANYTHING)  # a component writes all of the page

    def _menu_links(self, item: Any, base: str) -> Iterator[LocalLink]:
        if isinstance(dig(item, "base"), Code):
            return
        base = text_at(item, "base", default=base)
        for link in self.links_in_settings([dig(item, "link")]):
            if not link.reference.startswith("#"):
                yield link._replace(reference=re.sub("/+", "/", f"/{base}{link.reference}"))
        for each in item if isinstance(item, list) else list_at(item, "items"):
            yield from self._menu_links(each, base)

    @cached_property
    def _rewrites(self) -> list[tuple[re.Pattern[str], str]]:
        """`"en/:rest*": ":rest*"`, as a pattern and its replacement."""
        rules = table_at(self._settings, "rewrites").items()
        return [rule for old, new in rules if isinstance(new, str) and (rule := _rewrite_rule(old, new))]


def _rewrite_rule(old: str, new: str) -> tuple[re.Pattern[str], str] | None:
    names = [found[1] for found in _PARAMETER.finditer(old)]
    if any(found[1] not in names for found in _PARAMETER.finditer(new)):
        return None
    literals = [re.escape(each) for each in _PARAMETER.sub("\0", old).split("\0")]
    groups = ["(.*)" if found[2] or not found[1] else "([^/]+)" for found in _PARAMETER.finditer(old)]
    pattern = "".join(literal + group for literal, group in zip(literals, [*groups, ""], strict=True))
    return re.compile(pattern), _PARAMETER.sub(lambda found: rf"\g<{names.index(found[1]) + 1}>", new.replace("\\", ""))
