"""What Hugo serves, and the index of its pages in which `ref` looks."""

import os
import posixpath
import re
from dataclasses import dataclass, field
from typing import Any

from ...._patterns import lazily_compiled
from ...configs.values import dig, is_true, list_at, table_at, text_at, texts_at
from ...paths import joined, relative
from ...site.outcomes import Missing, NotChecked
from ...site.served import ANY_PAGE, resolved
from ...site.site import Site
from .config import Mount, default_language, for_language, mounts_of, prefix_of
from .content import ContentPage, content_pages, is_content, is_rendered, normalised, pages_above, with_cascade
from .dates import why_unpublished, with_dates
from .permalinks import TOKEN, has_ugly_urls, permalink_for, url_of

_FEEDS = r"index\.(?:xml|json|md|txt)|[\w.]*(?:feed|rss|atom|sitemap)\.xml"
_OTHER_OUTPUTS = rf"(?:.*/)?(?:{_FEEDS}|robots\.txt|llms[\w-]*\.txt|404\.html)\Z"
_NO_PAGE = r".*\.(?!html?\Z)[A-Za-z]\w{1,4}\Z"
# Hugo can write a host's redirects from a template. Its lines without a tag, such as `/old /new 301`, are read.
_TEMPLATES_OF_REDIRECTS = ("index.redirects", "home.redir", "index.redir", "home.redirects")
_LITERAL_REDIRECT = lazily_compiled(r"^(/[^\s{]*)[ \t]+([^\s{]+)(?:[ \t]+[23]\d\d!?)?[ \t]*$", re.MULTILINE)


@dataclass
class Config:
    settings: dict[str, Any]
    mounts: list[Mount]  # of the content
    assets: list[Mount]
    themes: list[str]  # their folders
    lacks_theme: bool
    # `publish` fills the rest.
    pages: dict[str, ContentPage] = field(default_factory=dict)  # by their sources
    by_path: dict[tuple[str, str], ContentPage] = field(default_factory=dict)  # by language and path
    unpublished: dict[str, Missing] = field(default_factory=dict)  # the reasons, by source
    by_language: dict[str, dict[str, Any]] = field(default_factory=dict)  # the settings
    by_name: dict[str, list[str]] = field(default_factory=dict)  # the paths, by their last names
    sections: set[str] = field(default_factory=set)
    templates: dict[str, str] = field(default_factory=dict)  # the code of shortcodes and render hooks, by name
    hook: str | None = None  # the code of the link render hook; empty for Hugo's own, or an unknown theme's

    def targets_of_modules(self) -> list[str]:
        mounts = (
            mount for module in list_at(self.settings, "module", "imports") for mount in list_at(module, "mounts")
        )
        return [text_at(mount, "target").strip("/") for mount in mounts]


def publish(site: Site[Config]) -> None:
    config, served, settings = site.config, site.served, site.config.settings
    _index(site)
    for page in config.pages.values():
        _add_page(page, site)
    _add_sections(site)
    for mount in mounts_of(settings, site.home, "static") + config.assets:  # an asset is published if a template asks
        served.add_folder(f"/{mount.target}", mount.folder)
    for mount in config.mounts:
        prefix = prefix_of(settings, mount.language or default_language(settings))
        served.add_folder(f"{prefix}/{mount.target}", mount.folder, lambda path: not is_content(path))
    _add_themes(site)
    _add_generated(site)
    _add_adapted(site)
    menus = table_at(settings, "menus") or table_at(settings, "menu")
    for link in site.links_in((dig(entry, "pageref") for name in menus for entry in list_at(menus, name)), "menu"):
        site.navigation.append(link._replace(reference="/" + link.reference.lstrip("/")))
    site.listed.update(site.folders, site.static)  # each section lists its pages


def _index(site: Site[Config]) -> None:
    project, config, settings = site.project, site.config, site.config.settings
    pages = list(content_pages(project, settings, config.mounts))
    as_written = {(page.language, page.path): page for page in pages}
    languages = {default_language(settings), *table_at(settings, "languages"), *(page.language for page in pages)}
    config.by_language = {language: for_language(settings, language) for language in languages}
    for page in pages:
        own_settings = config.by_language[page.language]
        tables = [page.values, *(each.values for each in pages_above(page, as_written)), own_settings]
        config.pages[page.source] = with_dates(with_cascade(page, tables), own_settings)
        if why := why_unpublished(config.pages[page.source], own_settings):
            config.unpublished[page.source] = why
    config.by_path = {(page.language, page.path): page for page in config.pages.values()}
    for _, path in config.by_path:
        config.by_name.setdefault(posixpath.basename(path), []).append(path)
    config.sections = {"/" + path.split("/")[1] for _, path in config.by_path if path.count("/") > 1}
    for path in (path for folder in reversed(site.theme) for path in project.files.below(folder)):  # its own come last
        if found := re.search(r"(?:shortcodes|_markup)/(.+?)\.\w+\Z", path.replace(os.sep, "/")):
            config.templates[found[1]] = project.text(path) or ""
    hooks = table_at(settings, "markup", "goldmark", "renderhooks", "link")
    is_asked_for = is_true(hooks.get("enabledefault")) or text_at(hooks, "useembedded") in ("always", "fallback")
    is_multilingual = len(table_at(settings, "languages")) > 1
    has_hook = is_asked_for or is_multilingual or config.lacks_theme or "render-image" in config.templates
    config.hook = config.templates.get("render-link", "" if has_hook else None)


def _add_page(page: ContentPage, site: Site[Config]) -> None:
    config, served = site.config, site.served
    settings, above = config.by_language[page.language], pages_above(page, config.by_path)
    url = url_of(page, above, settings)
    if url is None:
        served.add_unknown(ANY_PAGE, NotChecked.PERMALINKS)
        return
    if page.kind != "page":
        served.add_folder(url.removesuffix(".html"), os.path.dirname(page.source), lambda path: not is_content(path))
    is_resource = any(each.kind == "bundle" and each.path != "/" for each in above)  # of the bundle that it lies in
    if is_resource or not is_rendered(page):
        return
    site.urls[page.source] = url
    if page.source not in config.unpublished:
        served.add_page(url, page.source)
        for alias in texts_at(page.values, "aliases"):
            old = resolved(url.rstrip("/"), alias)[0]
            for each in (old, prefix_of(settings, page.language) + old):
                served.add_redirect(each, url)
                if has_ugly_urls(page, settings):
                    served.add_redirect(each.rstrip("/").removesuffix(".html") + ".html", url)


def _add_sections(site: Site[Config]) -> None:
    """The home page is there even without an `_index`, and so is a section for each folder at the top."""
    config = site.config
    tops = {(page.language, "/" + page.written.split("/")[1]) for page in config.pages.values() if "/" in page.path[1:]}
    for language, written in tops:
        if (language, normalised(written)) not in config.by_path:
            settings = config.by_language[language]
            section = ContentPage("", language, normalised(written), "section", {"title": written[1:]}, written)
            site.served.add_page(url_of(section, [], settings) or prefix_of(settings, language) + section.path)
    for language in {page.language for page in config.pages.values()}:
        site.served.add_page(f"{prefix_of(config.settings, language)}/")
        site.served.add_page("/")


def _add_themes(site: Site[Config]) -> None:
    """File by file: a page that is missing must not seem to lie in a theme's folder, which git may not hold."""
    config, files, served = site.config, site.project.files, site.served
    for folder in (joined(theme, "static") for theme in config.themes):
        for path in files.below(folder):
            if isinstance(served.find(url := f"/{relative(path, folder)}"), Missing):
                served.add_file(url, path)
    if config.lacks_theme:  # it may have any file, though hardly a page, or a file in one of the site's own folders
        folders = [*site.static, *site.folders, *(mount.folder for mount in config.assets)]
        names = {name for folder in folders for name in files.listing(folder)}
        names |= {url.split("/")[1] for url in site.urls.values()}
        own = "|".join(map(re.escape, names))
        served.add_unknown(
            rf"/(?:css|js|fonts|webfonts|favicons?)[/.]|(?!/(?:{own})/){_NO_PAGE}", NotChecked.THEME_FILES
        )


def _add_generated(site: Site[Config]) -> None:
    served = site.served
    served.add_unknown(_OTHER_OUTPUTS)
    for language, settings in site.config.by_language.items():
        pager = text_at(settings, "pagination", "path") or text_at(settings, "paginatepath", default="page")
        served.add_unknown(rf".*/(?i:{re.escape(pager.strip('/'))})/\d+(?:/|/index\.html|\.html)?\Z")
        for plural in table_at(settings, "taxonomies").values() if "taxonomies" in settings else ("tags", "categories"):
            served.add_unknown(rf"(?:/[\w-]+)?/{re.escape(str(plural))}(?:/|\Z)")
            for kind, path in (("taxonomy", f"/{plural}"), ("term", f"/{plural}/any")):
                if pattern := permalink_for(kind, path, language, settings).strip("/"):
                    pieces = TOKEN.split(f"{prefix_of(settings, language)}/{pattern}")[:: TOKEN.groups + 1]
                    served.add_unknown("[^/]*".join(map(re.escape, pieces)) + r"(?:/|\.html)?\Z")
    for target in site.config.targets_of_modules():
        if target.startswith(("content", "static")):
            served.add_unknown(re.escape("/" + target.partition("/")[2]), NotChecked.MODULE_FILES)
    for name in _TEMPLATES_OF_REDIRECTS:
        for old, new in _LITERAL_REDIRECT.findall(site.project.text(joined(site.home, f"layouts/{name}")) or ""):
            served.add_redirect(old, new)


def _add_adapted(site: Site[Config]) -> None:
    """A content adapter makes pages below its own folder, though hardly among those of a subfolder on disk.

    It makes other files only with `AddResource`.
    """
    for mount in site.config.mounts:
        for path in site.project.files.below(mount.folder):
            if os.path.basename(path).startswith("_content."):
                folder = normalised(f"/{relative(path, mount.folder)}").rpartition("/")[0] + "/"
                parents = (posixpath.dirname(each) + "/" for _, each in site.config.by_path)
                on_disk = "|".join(
                    {re.escape(each) for each in parents if each.startswith(folder)} - {re.escape(folder)}
                )
                never = [rf"(?:{on_disk})[^/]*/?\Z"] if on_disk else []
                never += [] if "AddResource" in (site.project.text(path) or "") else [_NO_PAGE]
                site.served.add_unknown(rf"(?:/[\w-]+)?(?!{'|'.join(never) or '(?!)'}){re.escape(folder)}")
