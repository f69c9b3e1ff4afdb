"""What Nextra and Fumadocs have from Next.js: routes, `public`, redirects and languages. Their headings are alike too.

Settings are searched for in the text, since plugins wrap a configuration in calls that only running it would undo.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..._patterns import lazily_compiled
from ..configs.values import Text, dig, table_at, text_at, texts_at
from ..pages.kinds import is_markdown
from ..pages.links import Link, Syntax
from ..pages.page import Page
from ..paths import is_within, joined, relative
from ..project.project import Project
from ..site.anchors import Anchors, attribute_ids, headings_of
from ..site.outcomes import Missing, NotChecked, Outcome
from ..site.site import Generator, Site
from ..site.slugs import github_slug
from .imports import add_anchors_of_components, aliased, imported_pages

LOCALE = r"[a-z]{2}(?:-\w{2,4})?"
_COMMENT = lazily_compiled(r"(?ms)^[ \t]*+(?://[^\n]*|/\*.*?(?:\*/|\Z))")
_IMPORTED = lazily_compiled(r"""(?:from |require\(|import\()["'](\.[^"'\n]+)""")
_ROUTE = lazily_compiled(r"(?:/src)?(?:/app(.*)/(?:page|route)|/pages(?!/_)(.*?)(?:/index)?)\.(?:[jt]sx?|mdx?)")
_LEFT_OUT_OF_URL = lazily_compiled(r"/(?:\([^/]*\)|@[^/]*|\[(?:lang|locale|lng)\])(?![^/])")
_PARAMETER = lazily_compiled(r"(/?:\w+(?:\([^/]*\))?[*+?]?|\(.*\))")
_CODE_OR_COMMENT = lazily_compiled(r"(?ms)^[ \t]*+(`{3,}+|~{3,}+).*?(?:^[ \t]*\1|\Z)|`[^`\n]*`|\{/\*.*?(?:\*/|\Z)")
_SRC = lazily_compiled(r"""<[A-Z][^<>]{0,500}?\ssrc=["'](/[^/"'\n][^"'\n]*)""")
_OWN_ID = lazily_compiled(r"\[#([^\]]+)\]\s*\Z")


@dataclass
class Config:
    code: dict[str, str]  # of `next.config` and the files that it imports, by path
    sources: list[tuple[str, str]]  # URL prefixes, each with a folder of pages
    aliases: dict[str, str]  # of imports
    locales: list[str] = field(default_factory=list)  # the default one first
    keeps_locale: bool = True  # a link that names no language stays in that of its page


def code_at(project: Project, path: str) -> str:
    """With blanks for the comments that begin a line."""
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), project.text(path) or "")


def setting(name: str, code: str, constants: str = "") -> str:
    """The text in `name: "…"`, or in the constant that stands there."""
    if constant := re.search(rf"\b{name}:\s*(\w+)\s*[,}}\n]", code):
        name, code = constant[1], code + constants
    found = re.search(rf"""\b{name}["']?\s*[:=]\s*["'`]([^"'`$\n]*)["'`]""", code)
    return found[1] if found else ""


def site_of(generator: Generator, project: Project, home: str, sources: list[tuple[str, str]]) -> Site[Config]:
    paths = [joined(home, name) for name in project.files.listing(home) if name.startswith("next.config.")]
    stems = [joined(home, name) for path in paths for name in _IMPORTED.findall(code_at(project, path))]
    paths += (stem + ending for stem in stems for ending in ("", ".js", ".mjs", ".ts"))
    options = dig(project.script(joined(home, "tsconfig.json")), "compilerOptions")
    aliases = {
        alias.rstrip("*"): joined(home, f"{text_at(options, 'baseUrl')}/{folder.rstrip('*')}")
        for alias in table_at(options, "paths")
        for folder in texts_at(options, "paths", alias)[:1]
    }
    sources = [(f"/{prefix.strip('/')}/".replace("//", "/"), folder) for prefix, folder in sources]
    config = Config({path: code_at(project, path) for path in paths}, sources, aliases)
    folders = [folder for _, folder in sources]
    url = setting("basePath", "".join(config.code.values())) or "/"
    return Site(generator, project, home, folders[0], config, url=url, folders=folders, static=[joined(home, "public")])


def find_locales(site: Site[Config], code: str, default: str) -> None:
    """Where code computes the list, the names of the pages tell, or else those of their folders."""
    listed = re.search(r"\b(?:locales|languages):\s*\[([^\]]*)", code)
    paths = [relative(path, folder) for folder in site.folders for path in site.project.files.below(folder)]
    locales = (
        re.findall(r"""["']([\w-]+)["']""", listed[1] if listed else "")
        or re.findall(rf"(?m)\.({LOCALE})\.mdx?$", "\n".join(paths))
        or re.findall(rf"(?m)^({LOCALE})/", "\n".join(paths))
    )
    site.config.locales.extend(dict.fromkeys(filter(None, [default, *locales])))


def split_locale(stem: str, locales: list[str]) -> tuple[str, str]:
    """`ja/a` and `a.ja` are both the page `a` in `ja`."""
    (first, _, rest), (name, _, last) = stem.partition("/"), stem.rpartition(".")
    if first in locales:
        return first, rest
    return (last, name) if name and last in locales else ("", stem)


def url_for(stem: str) -> str:
    """Without a final `/`, even for the top."""
    return _LEFT_OUT_OF_URL.sub("", stem).removesuffix("/index")


def publish(site: Site[Config], pages: list[tuple[str, str]]) -> None:
    """`pages` are the folders in which each Markdown file is a page, with their URL prefixes."""
    locales, served = site.config.locales, site.served
    slash = "/" * any(re.search(r"trailingSlash:\s*true", code) for code in site.config.code.values())
    site.routes = list(site.config.sources)
    site.listed.update(site.folders)
    defaults: list[tuple[str, str | None]] = []
    for prefix, folder in pages:
        for path in filter(is_markdown, site.project.files.below(folder)):
            locale, stem = split_locale(os.path.splitext(relative(path, folder))[0], locales)
            url = url_for(prefix + stem)
            site.urls[path] = (f"/{locale}" * bool(locale) + url + slash) or "/"
            served.add_page(site.urls[path], path)
            defaults += [(url, path)] * (locale in ("", *locales[:1]))
    for url, path in _routes(site):
        if "[" in url:
            _add_dynamic(url, site, [prefix for prefix, folder in pages if not is_within(path, folder)])
        elif path not in site.urls:
            site.urls |= {path: url + slash or "/"} if is_markdown(path) else {}
            defaults.append((url, path if is_markdown(path) else None))
    for url, source in defaults:  # these stand in where a language lacks a page
        for prefix in ("", *(f"/{locale}" for locale in locales)):
            served.add_page(prefix + url, source)
    served.add_unknown(r"/(?:_next/|(?:sitemap[\w-]*|robots|manifest|favicon|(?:apple-)?icon|feed|rss)\.\w+\Z)")
    for path, code in site.config.code.items():
        _add_redirects(site, path, code)


def _routes(site: Site[Config]) -> Iterator[tuple[str, str]]:
    for name in ("app", "pages", "src/app", "src/pages"):
        for path in site.project.files.below(joined(site.home, name)):
            if route := _ROUTE.fullmatch(f"/{relative(path, site.home)}"):
                yield _LEFT_OUT_OF_URL.sub("", route[1] or route[2] or ""), path


def _add_dynamic(url: str, site: Site[Config], prefixes: list[str]) -> None:
    """Code decides what such a route serves, unless it is the one that serves a folder of pages."""
    if re.sub(r"\[[^/]*\]\Z", "", url) not in prefixes:
        as_rule = re.sub(r"\[[^/]*\]", lambda name: ":rest*" if "..." in name[0] else ":name", url)
        _add_unknown(as_rule, site, NotChecked.GENERATED_PAGES)


def _add_unknown(source: str, site: Site[Config], why: NotChecked) -> None:
    """`source` is written as that of a redirect."""
    locales = "".join(f"/{re.escape(locale)}|" for locale in site.config.locales)
    pattern = "".join(map(_as_pattern, _PARAMETER.split(source.rstrip("/"))))
    site.served.add_unknown(rf"(?:{locales}){pattern}/?\Z", why)


def _add_redirects(site: Site[Config], path: str, code: str) -> None:
    """And rewrites. A rule with a condition holds another table, and is passed over."""
    for rule in re.finditer(r"\{[^{}]*\}", code):
        old, new = setting("source", rule[0]), setting("destination", rule[0])
        if not old.startswith("/") or "destination" not in rule[0]:
            continue
        if not new.startswith("/") or re.search(r"[(?+]|\*.", old):
            _add_unknown(old, site, NotChecked.WILDCARD)
            continue
        for prefix in ("", *(f"/{locale}" for locale in site.config.locales)):
            for rest, splat in (("/*", "/:splat"), ("", "")):  # `/a/:rest*` takes `/a` too
                site.served.add_redirect(prefix + re.sub(r"/:\w+\*", rest, old), re.sub(r"/:\w+\*", splat, new))
        if ":" not in new:
            start = code.rindex(new, *rule.span())
            site.navigation += site.links_in([Text(new, path, start, start + len(new))])


def _as_pattern(piece: str) -> str:
    if not _PARAMETER.fullmatch(piece):
        return re.escape(piece)
    if one := re.fullmatch(r"(/?):\w+(\([\w|-]+\))?", piece):  # `:name`, or `:name(a|b)`
        return one[1] + (one[2] or "[^/]+")
    return "(?:/.*)?" if piece.startswith("/") else ".*"


def outside_code(pattern: re.Pattern[str], page: Page) -> Iterator[re.Match[str]]:
    return pattern.finditer(_CODE_OR_COMMENT.sub(lambda code: " " * len(code[0]), page.text))


def directives(page: Page) -> Iterator[Link]:
    """Imported pages, and the files of `public` that a component shows, as in `<Video src="/a.mp4" />`."""
    if page.path.endswith(".mdx"):
        yield from imported_pages(page)
        for found in outside_code(_SRC, page):
            yield Link(page.path, found[1], page.locate(*found.span(1)), Syntax.COMPONENT, "resource")


def lower(link: Link, site: Site[Config]) -> Link | Outcome:
    """Next's own link adds the base path and the language."""
    if link.directive:
        path = aliased(link.reference, link.folder, site.config.aliases)
        return site.included(path) if path else NotChecked.MODULE_FILES
    if link.kind == "image" and link.syntax is Syntax.MARKDOWN and link.path and not link.is_absolute:
        return site.file_at(aliased(link.path, link.folder, site.config.aliases) or joined(link.folder, link.path))
    if link.kind != "link" and link.path.startswith(site.base or "/"):
        return link
    own, named = ((url + "/").split("/")[1] for url in (site.urls.get(link.source, ""), link.path))
    if (
        site.config.keeps_locale
        and link.is_absolute
        and own in site.config.locales
        and named not in site.config.locales
    ):
        translated = link.with_path(f"/{own}{link.path}")
        link = link if isinstance(site.served.find(translated.path), Missing) else translated
    return site.with_base(link)


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    """`## Title [#id]` names its own."""
    anchors.add_slugs([each for each in headings_of(parts) if not _OWN_ID.search(each)], github_slug)
    for part in parts:
        anchors.names.update(attribute_ids(part), *(_OWN_ID.findall(each.text) for each in part.headings))
        add_anchors_of_components(anchors, site, part, site.config.aliases)
