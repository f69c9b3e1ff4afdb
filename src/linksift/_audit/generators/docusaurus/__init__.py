"""Docusaurus: a link to a `.md` file or an asset is rewritten; any other is a URL, which front matter can move."""

import re

from ...._patterns import lazily_compiled
from ...configs.values import Code, dig, is_true, text_at, texts_at
from ...pages.kinds import is_markdown
from ...pages.links import Link, Syntax
from ...pages.page import Dialect, Page
from ...paths import joined
from ...project.project import Project
from ...site.anchors import Anchors, attribute_ids, to_slug
from ...site.outcomes import DRAFT, Found, Missing, NotChecked, Outcome
from ...site.site import Generator, Site, address_of
from ...site.slugs import github_slugs
from ..imports import add_anchors_of_components, imported_pages, lower_import
from .config import Section, sections_of
from .menus import DOC_ID, SIDEBAR_ID, sidebar_with_id
from .publishing import Config, is_draft, publish

_ASSET_IN_CODE = lazily_compiled(
    r"""\{\s*(?P<function>require|useBaseUrl)\(\s*["'](?P<path>[^"'!]+)["']\s*\)(?:\.default)?\s*\}"""
)
_ID_IN_COMMENT = lazily_compiled(r"<!--\s*#(\S+).*-->\s*\Z")


def read(project: Project, folder: str, marker: str | None) -> Site[Config]:
    code, settings = (project.text(marker) or "", project.script(marker)) if marker else (None, {})
    sections = sections_of(project, folder, settings, code)
    content = next((each.folder for each in sections if each.kind == "docs"), folder)
    generator = _BY_FORMAT.get(text_at(settings, "markdown", "format"), GENERATOR)
    site = Site(generator, project, folder, content, Config(code or "", settings, sections, {}), is_assumed=not marker)
    site.static = [joined(folder, each) for each in texts_at(settings, "staticDirectories") or ["static"]]
    site.folders = [section.folder for section in sections] or site.static
    if marker and not isinstance(dig(settings, "baseUrl"), Code):
        site.url = address_of(text_at(settings, "url"), text_at(settings, "baseUrl", default="/"))
    return site


def lower(link: Link, site: Site[Config]) -> Link | Outcome:
    if link.directive.startswith(DOC_ID):
        return _doc_with_id(link.reference, link.directive.removeprefix(DOC_ID), site)
    if link.directive.startswith(SIDEBAR_ID):
        return sidebar_with_id(link.reference, link.directive.removeprefix(SIDEBAR_ID), site.project)
    if link.directive:
        return lower_import(link, site, {"@site/": site.home})
    if link.has_placeholder:
        return _filled_in(link)
    section = site.config.section_of(link.source)
    if section and link.syntax is Syntax.MARKDOWN and link.extension not in ("", ".html"):
        if is_markdown(link.path):
            return _source_file(link, section, site)
        if link.path.startswith("@site/"):
            return site.file_at(joined(site.home, link.path.removeprefix("@site/")))
        asset = site.file_at(
            *(joined(each, link.path) for each in (site.static if link.is_absolute else [link.folder]))
        )
        if isinstance(asset, Found) or link.kind != "link":  # `../v1.2` is a URL
            return asset
    if not link.is_absolute or link.syntax is Syntax.HTML:
        return link
    # A link with a leading `/` gets the base path unless it has it, and stays in its page's language.
    return site.with_base(link.with_path((section.locale if section else "") + site.without_base(link.path)))


def _filled_in(link: Link) -> Link | Outcome:
    if link.reference.startswith("pathname://"):  # the way to say that the build should not look
        return NotChecked.PATHNAME
    if found := _ASSET_IN_CODE.fullmatch(link.reference):
        path = found["path"] if found["function"] == "require" else "/" + found["path"].lstrip("/")
        if path.startswith(("/", ".", "@site/")):
            return link._replace(reference=path, syntax=Syntax.MARKDOWN)
    return NotChecked.TEMPLATE


def _doc_with_id(name: str, folder: str, site: Site[Config]) -> Outcome:
    docs = site.config.docs.get(folder, {})
    name = name if name in docs else re.sub(r"^version-[^/]+/", "", name)
    stem = joined(folder, name)
    return Found(docs[name]) if name in docs else Missing((f"{stem}.md", f"{stem}.mdx"), "is the id of no doc")


def _source_file(link: Link, section: Section, site: Site[Config]) -> Outcome:
    if link.path.startswith("@site/"):
        paths = [joined(site.home, link.path.removeprefix("@site/"))]
    else:
        roots = [section.folder, section.original or section.folder, site.home]
        roots = [] if link.path.startswith(("./", "../")) else roots
        paths = [joined(each, link.path) for each in (roots if link.is_absolute else [link.folder, *roots])]
    found = site.project.files.first_file(*paths)
    if found is None or site.is_assumed:
        return site.file_at(*paths)
    if site.url_of(found) is None:
        return Missing(why="is not a page of the site, so Docusaurus leaves the link as it is")
    other = site.config.section_of(found)
    if other and other.plugin and section.plugin and other.plugin != section.plugin:
        return Missing(why="belongs to another plugin, so Docusaurus leaves the link as it is; link to its URL")
    return DRAFT if is_draft(found, site.project) and not is_draft(link.source, site.project) else Found(found)


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    for part in parts:  # each is compiled on its own, so repeats are counted within it
        named = {each: found[1] for each in part.headings if (found := _ID_IN_COMMENT.search(each.written))}
        headings = [each for each in part.headings if each not in named]
        slugs = github_slugs(to_slug(headings))
        levels = [each.level for each in headings if to_slug([each])]
        # A page's title, which is its heading of level 1, gets no anchor.
        anchors.names.update(slug for slug, level in zip(slugs, levels, strict=True) if level > 1)
        anchors.names.update(named.values(), attribute_ids(part))
        add_anchors_of_components(anchors, site, part, {"@site/": site.home})
    if is_true(dig(site.config.settings, "markdown", "anchors", "maintainCase")):
        anchors.fold = str.lower


GENERATOR = Generator(
    read, publish, lower, add_anchors, Dialect("docusaurus mdx", imported_pages), fills_placeholders=True
)
_BY_FORMAT = {
    name: GENERATOR._replace(dialect=Dialect(f"docusaurus {name}", imported_pages)) for name in ("md", "detect")
}
