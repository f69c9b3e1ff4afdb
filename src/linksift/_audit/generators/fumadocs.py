"""Fumadocs: each collection's folder is served below the `baseUrl` of its loader, and `meta.json` is the navigation."""

import os
import re
from collections.abc import Iterator

from ..._patterns import lazily_compiled
from ..configs.values import Text, texts_at
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import joined
from ..project.project import Project
from ..site.outcomes import GENERATED, Missing, Outcome
from ..site.served import ANY_PAGE
from ..site.site import Generator, Site
from . import nextjs
from .nextjs import Config

_SCRIPT = lazily_compiled(r"(?:lib|source|loader|i18n).*\.[cm]?[jt]sx?\Z")
_STATEMENT = lazily_compiled(r"(?m)^(?=(?:export|const|function|import)\b)")
_COLLECTION = lazily_compiled(r"(?:export )?const ([^=]+)=\s*define(?:Docs|Collections)\(")
_INCLUDE = lazily_compiled(r"<include([^<>\n]*)>\s*([^<>\s]+)\s*</include>")
# In `meta.json`: `[Text](url)`, or a path that may follow `...`. The rest are separators, `z...a` and `!excluded`.
_ENTRY = lazily_compiled(r"\[.*\]\((?P<url>.+)\)|(?!---|!|z?\.\.\.a?\Z|external:)(?:\.\.\.)?(?P<path>.+)")


def _code_of(project: Project, home: str) -> str:
    """Of the scripts in which collections, loaders and languages may be declared."""
    paths = [joined(home, name) for name in project.files.listing(home) if not re.match(r"\.|node_modules", name)]
    paths += [path for folder in paths for path in project.files.below(folder)]
    return "\n".join(nextjs.code_at(project, path) for path in paths if _SCRIPT.search(path, len(home)))


def _loaders(code: str) -> Iterator[tuple[str, str, str]]:
    """The URL prefix, the folder and the code of each."""
    statements = _STATEMENT.split(code)
    loaders = [each for each in statements if re.search(r"\bloader\(", each)]
    for collection in filter(None, map(_COLLECTION.match, statements)):
        names = "|".join(re.findall(r"\w+", collection[1]))
        # It may reach its loader under another name, by `import { a as b }` or `const b = createMDXSource(a)`.
        renamed = re.findall(rf"\b(?:{names}) as (\w+)|const (\w+) = \w*Source\(\s*(?:{names})\b", code)
        used = "|".join([names, *map("".join, renamed)])
        for loader in loaders:
            if re.search(rf"[:(,]\s*(?:{used})\s*[.,)}}\n]", loader) and (
                url := nextjs.setting("baseUrl", loader, code)
            ):
                yield url, nextjs.setting("dir", collection.string, code) or "content/docs", loader


def read(project: Project, folder: str, marker: str | None) -> Site[Config] | None:
    if marker and "fumadocs" not in (project.text(marker) or ""):
        return None
    sources = sorted({(prefix, joined(folder, name)) for prefix, name, _ in _loaders(_code_of(project, folder))})
    if marker and not sources:
        return None
    return nextjs.site_of(GENERATOR, project, folder, sources or [("/docs", folder)])


def publish(site: Site[Config]) -> None:
    code = _code_of(site.project, site.home)
    if default := nextjs.setting("defaultLanguage", code):
        nextjs.find_locales(site, code, default)
        site.config.keeps_locale = nextjs.setting("hideLocale", code) != "default-locale"
    nextjs.publish(site, site.config.sources)
    for prefix, _, loader in _loaders(code):
        made = re.findall(r"""baseDir:\s*["']([\w/-]*)""", loader)  # the pages of an OpenAPI schema
        for name in [""] if re.search(r"\b(?:slugs|url)\s*[:(]", loader) else made:
            site.served.add_unknown(ANY_PAGE + re.escape(f"{prefix.rstrip('/')}/{name}"))
    if not site.config.code:  # another framework's routes are not read
        site.served.add_unknown("".join(f"(?!{re.escape(prefix)})" for prefix, _ in site.routes) + ANY_PAGE)
    for path in (path for folder in site.folders for path in site.project.files.below(folder)):
        if re.fullmatch(r"meta(?:\.[\w-]+)?\.json", os.path.basename(path)):
            for entry in texts_at(site.project.script(path), "pages"):
                if isinstance(entry, Text) and (found := _ENTRY.fullmatch(entry)) and (part := found.lastgroup):
                    text = Text(found[part], path, *(entry.start + offset for offset in found.span(part)))
                    site.navigation += site.links_in([text], "menu" if part == "path" else "")


def directives(page: Page) -> Iterator[Link]:
    yield from nextjs.directives(page)
    for found in nextjs.outside_code(_INCLUDE, page):
        yield page.directive("include cwd" if "cwd" in found[1] else "include", found[2], found.start(2), "include")


def lower(link: Link, site: Site[Config]) -> Link | Outcome:
    path = joined(site.home if link.directive == "include cwd" else link.folder, link.path)
    if link.directive == "menu":
        stems = (path, *(f"{path}.{locale}" for locale in site.config.locales))
        paths = tuple(stem + ending for stem in stems for ending in (".mdx", ".md", ""))
        is_group = link.path.endswith(")")  # it may hold only pages that a loader makes
        return GENERATED if is_group or any(map(site.project.files.find, paths)) else Missing(paths)
    if link.directive.startswith("include"):
        return site.included(path)
    if not link.directive and not link.is_absolute and is_markdown(link.path):
        return site.file_at(path)
    return nextjs.lower(link, site)


GENERATOR = Generator(read, publish, lower, nextjs.add_anchors, Dialect(directives=directives))
