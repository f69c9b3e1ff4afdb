"""Hugo: links reach the browser as they are written, unless `ref` or a render hook looks the page up."""

import html
import posixpath
import re
from collections.abc import Iterator

from ...._model import Heading
from ...._patterns import lazily_compiled
from ...configs.values import is_true, table_at, text_at
from ...pages.links import Link, Syntax
from ...pages.page import Dialect, Page
from ...paths import joined
from ...project.project import Project
from ...site.anchors import ANYTHING, Anchors, attribute_ids, to_slug
from ...site.outcomes import GENERATED, Found, Missing, NotChecked, Outcome
from ...site.site import Generator, Site
from ...site.slugs import blackfriday_slug, hugo_ascii_slug, hugo_slug, with_typographic_dashes, without_emoji_codes
from .config import default_language, mounts_of, settings_in, themes_of
from .content import ContentPage, is_content, normalised
from .publishing import Config, publish
from .shortcodes import REF, directives, ref_directive, shortcodes_in

_TERM = lazily_compiled(r"^([^\s:].{0,200})\n\s*: ", re.MULTILINE)
# What leaves no trace in a slug: a destination, a tag, or the `_` of emphasis. Code is stepped over.
_MARKUP = lazily_compiled(r"(`[^`]*`)|\](?:\((?:[^()]|\([^()]*\))*+\)|\[[^\[\]]*\])|</?[A-Za-z][^<>]*>|\b_+|_+\b")
_SLUGS = {"github-ascii": hugo_ascii_slug, "blackfriday": blackfriday_slug}


def read(project: Project, folder: str, marker: str | None) -> Site[Config] | None:
    settings = settings_in(project, folder) if marker else {"contentdir": "."}
    if settings is None:
        return None
    themes = themes_of(settings, project, folder)
    content, assets, static = (mounts_of(settings, folder, each) for each in ("content", "assets", "static"))
    config = Config(settings, content, assets, themes, lacks_theme=not all(map(project.files.listing, themes)))
    url = re.sub(r"\Ahttps?://example\.(?:org|com)/?\Z", "/", text_at(settings, "baseurl"))  # as a new site has it
    site = Site(GENERATOR, project, folder, content[0].folder, config, url=url or None)
    site.folders, site.is_assumed = [mount.folder for mount in content], not marker
    site.static = [mount.folder for mount in static if not mount.target]
    site.theme = [joined(each, "layouts") for each in (folder, *themes)]
    site.not_pages = [joined(folder, name) for name in ("archetypes", "themes", "assets", "_vendor")]
    return site


def lower(link: Link, site: Site[Config]) -> Link | Outcome:
    config, page = site.config, site.config.pages.get(link.source)
    if link.directive.startswith("ref "):
        return _ref(link, page, site)
    if link.directive == "menu":
        home = ContentPage("", default_language(config.settings), "/", "section", {})
        return _get_page(link.path.lstrip("/"), home, home.language, config) or link._replace(directive="")
    if link.directive:
        return _included(link, page, site) if link.directive == "include" else NotChecked.SHORTCODE
    if link.has_placeholder:
        return _filled_in(link)
    is_hooked = config.hook is not None and link.syntax is Syntax.MARKDOWN and link.path
    if page and is_hooked and (target := _by_render_hook(link, page, site)):
        return target
    base = site.base or "/"
    gains_base = link.is_absolute and (is_true(config.settings.get("canonifyurls")) or config.hook is not None)
    return link.with_path(base + link.path[1:]) if gains_base and not link.path.startswith(base) else link


def _filled_in(link: Link) -> Link | Outcome:
    found = REF.match(link.reference)
    rest = link.reference[found.end() :].lstrip("/") if found else ""
    if found is None or "{" in rest or rest[:1] not in ("", "#", "?"):
        return NotChecked.TEMPLATE
    return link._replace(reference=found["path"] + rest, directive=ref_directive(found))


def _by_render_hook(link: Link, page: ContentPage, site: Site[Config]) -> Outcome | None:
    """It tries a destination as a page, then as a resource, and else leaves it."""
    if f'"{link.reference}"' in (site.config.hook or "") and link.reference.isalnum():
        return NotChecked.RENDER_HOOK
    if link.kind == "link" and (found := _get_page(link.path, page, page.language, site.config)):
        return found
    folders = [*(mount.folder for mount in site.config.assets), *site.static]
    folders += (joined(theme, name) for theme in site.config.themes for name in ("assets", "static"))
    if not link.is_absolute and not is_content(link.path):
        folders.insert(0, link.folder)
    resource = site.file_at(*(joined(folder, link.path) for folder in folders))
    return resource if isinstance(resource, Found) else None


def _included(link: Link, page: ContentPage | None, site: Site[Config]) -> Outcome:
    """The shortcode is the site's own, so an argument that names no file need not be wrong."""
    target = page and _get_page(link.reference, page, page.language, site.config)
    if not isinstance(target, Found) or target.path is None:
        folders = (link.folder, site.home, site.content, *site.theme)
        target = site.included(*(joined(folder, link.reference) for folder in folders))
    return target if isinstance(target, Found) else NotChecked.SHORTCODE


def _ref(link: Link, page: ContentPage | None, site: Site[Config]) -> Outcome:
    if page is None or not link.path:
        return NotChecked.TEMPLATE if page is None else Found(link.source)
    if found := _get_page(link.path, page, link.directive.removeprefix("ref ") or page.language, site.config):
        return found
    if any(target.startswith("content") for target in site.config.targets_of_modules()):
        return NotChecked.GENERATED_PAGES
    return Missing((joined(link.folder, link.path), joined(site.content, link.path)))


def _get_page(written: str, origin: ContentPage, language: str, config: Config) -> Outcome | None:
    """From the page's folder, then from the top, then by its name alone."""
    stem = posixpath.splitext(written)[0] if is_content(written) else written
    if posixpath.splitext(stem)[1][1:].lower() in table_at(config.settings, "languages") and stem != written:
        stem = posixpath.splitext(stem)[0]
    stem = normalised(re.sub(r"(?<![^/])_?index\Z", "", stem)) or "."
    starts = [origin.folder, posixpath.dirname(origin.folder)] if origin.kind == "bundle" else [origin.folder]
    paths = [posixpath.normpath(posixpath.join(start, stem)) for start in (*starts, "/")]
    if "/" not in stem.rstrip("/"):
        paths += config.by_name.get(stem.rstrip("/"), ())
    for path in paths:
        if page := config.by_path.get((language, path)):
            is_built = origin.source not in config.unpublished
            return (
                config.unpublished[page.source]
                if is_built and page.source in config.unpublished
                else Found(page.source)
            )
        if path == "/" or path in config.sections:
            return GENERATED
    return None


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    parser, templates = table_at(site.config.settings, "markup", "goldmark", "parser"), site.config.templates
    slug_of = _SLUGS.get(text_at(parser, "autoidtype") or text_at(parser, "autoheadingidtype"), hugo_slug)
    headings = to_slug(_with_images(heading) for part in parts for heading in part.headings)
    names_terms = is_true(parser.get("autodefinitiontermid"))
    if names_terms:
        headings += [term for part in parts for term in _terms(part)]
    anchors.add_slugs(headings, lambda text: slug_of(text) or "heading", with_typographic_dashes, without_emoji_codes)
    anchors.names.update(*map(attribute_ids, parts))
    anchors.add_templated(headings, slug_of)
    for name, arguments in (each for part in parts for each in shortcodes_in(part.text)):
        anchors.add_from_template(templates.get(name, ""))
        if names_terms and "\n: {{" in templates.get(name, ""):  # it lists terms, as a rule the titles of pages
            anchors.names.update(slug_of(text_at(page.values, "title")) for page in site.config.pages.values())
        if re.search(r"\bid=|<h[1-6]", templates.get(name, "id=")):  # it may make an anchor of an argument
            anchors.names.update(form for written, _ in arguments for form in (written, slug_of(written)))
    if not headings and not parts[0].prose.strip():
        anchors.generated.append(ANYTHING)  # its layout writes the page


def _with_images(heading: Heading) -> Heading:
    """An image's description counts as text."""
    if "![" not in heading.written:
        return heading
    return heading._replace(text=html.unescape(_MARKUP.sub(r"\1", heading.written)))


def _terms(page: Page) -> Iterator[str]:
    """Of definition lists, without the destinations of links in them."""
    return (re.sub(r"\]\([^)]*\)", "", term) for term in _TERM.findall(page.text.replace("\r", "")))


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect("hugo", directives), fills_placeholders=True)
