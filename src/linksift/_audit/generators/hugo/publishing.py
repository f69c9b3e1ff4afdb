"""What Hugo serves, and the index of its pages in which `ref` looks."""

import os
import posixpath
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from ...._patterns import lazily_compiled
from ...configs.values import dig, is_true, list_at, table_at, text_at, texts_at
from ...paths import joined, relative
from ...site.outcomes import NotJudged
from ...site.served import ANY_PAGE, resolved
from ...site.site import Site
from .config import Mount, default_language, mounts_of, prefix_of
from .content import ContentPage, content_pages, is_content, is_rendered, normalised, url_of

_FEEDS = r"index\.(?:xml|json|md|txt)|[\w.]*(?:feed|rss|atom|sitemap)\.xml"
_OTHER_OUTPUTS = rf"(?:.*/)?(?:{_FEEDS}|robots\.txt|llms[\w-]*\.txt|404\.html|page/\d+/?)\Z"
# Hugo can write a host's redirects from a template. Its lines without a tag, such as `/old /new 301`, are read.
_TEMPLATES_OF_REDIRECTS = ("index.redirects", "home.redir", "index.redir", "home.redirects")
_LITERAL_REDIRECT = lazily_compiled(r"^(/[^\s{]*)[ \t]+([^\s{]+)(?:[ \t]+[23]\d\d!?)?[ \t]*$", re.MULTILINE)


@dataclass
class Config:
    settings: dict[str, Any]
    mounts: list[Mount]  # of the content
    assets: list[Mount]
    lacks_theme: bool
    # `publish` fills the rest.
    pages: dict[str, ContentPage] = field(default_factory=dict)  # by their sources
    by_path: dict[tuple[str, str], ContentPage] = field(default_factory=dict)  # by language and path
    by_name: dict[str, list[str]] = field(default_factory=dict)  # the paths, by their last names
    sections: set[str] = field(default_factory=set)
    templates: dict[str, str] = field(default_factory=dict)  # the code of shortcodes and render hooks, by name
    hook: str | None = None  # the code of the link render hook; empty for Hugo's own, or an unknown theme's

    def hides(self, page: ContentPage) -> bool:
        return page.is_draft and not is_true(self.settings.get("builddrafts"))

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
    for language, path in config.by_path:  # a folder at the top is a section even without an `_index`
        prefix = prefix_of(settings, language)
        served.add_page(f"{prefix}/")
        served.add_page(f"{prefix}/{path.split('/')[1]}/" if path.count("/") > 1 else "/")
    for mount in mounts_of(settings, site.home, "static") + config.assets:  # an asset is published if a template asks
        served.add_folder(f"/{mount.target}", mount.folder)
    for mount in config.mounts:
        prefix = prefix_of(settings, mount.language or default_language(settings))
        served.add_folder(f"{prefix}/{mount.target}", mount.folder, lambda path: not is_content(path))
    _add_generated(site)
    _add_adapted(site)
    menus = table_at(settings, "menus") or table_at(settings, "menu")
    for link in site.links_in((dig(entry, "pageref") for name in menus for entry in list_at(menus, name)), "menu"):
        site.navigation.append(link._replace(reference="/" + link.reference.lstrip("/")))
    site.listed.update(site.folders, site.static)  # each section lists its pages


def _index(site: Site[Config]) -> None:
    project, config, settings = site.project, site.config, site.config.settings
    config.pages = {page.source: page for page in content_pages(project, settings, config.mounts)}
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
    url = url_of(page, config.settings)
    if url is None:
        served.add_unknown(ANY_PAGE, NotJudged.PERMALINKS)
        return
    if page.kind != "page":
        served.add_folder(url.removesuffix(".html"), os.path.dirname(page.source), lambda path: not is_content(path))
    if not _is_rendered(page, config):
        return
    site.urls[page.source] = url
    if not config.hides(page):
        served.add_page(url, page.source)
        for alias in texts_at(page.values, "aliases"):
            old = resolved(url.rstrip("/"), alias)[0]
            for each in (old, prefix_of(config.settings, page.language) + old):
                served.add_redirect(each, url)


def _is_rendered(page: ContentPage, config: Config) -> bool:
    """Not a page inside another's bundle, which is a resource of that page."""
    paths = map(str, PurePosixPath(page.path).parents)
    above = [found for path in paths if (found := config.by_path.get((page.language, path)))]
    is_resource = any(each.kind == "bundle" and each.path != "/" for each in above)
    return not is_resource and is_rendered(page, [page, *above])


def _add_generated(site: Site[Config]) -> None:
    served, settings = site.served, site.config.settings
    served.add_unknown(_OTHER_OUTPUTS)
    for plural in table_at(settings, "taxonomies").values() if "taxonomies" in settings else ("tags", "categories"):
        served.add_unknown(rf"(?:/[\w-]+)?/{re.escape(str(plural))}(?:/|\Z)")
    for target in site.config.targets_of_modules():
        if target.startswith(("content", "static")):
            served.add_unknown(re.escape("/" + target.partition("/")[2]), NotJudged.MODULE_FILES)
    if site.config.lacks_theme:
        served.add_unknown(r"/(?:css|js|fonts|webfonts|favicons?)[/.]", NotJudged.THEME_FILES)
    if isinstance(settings.get("permalinks"), list):
        served.add_unknown(ANY_PAGE, NotJudged.PERMALINKS)
    for name in _TEMPLATES_OF_REDIRECTS:
        for old, new in _LITERAL_REDIRECT.findall(site.project.text(joined(site.home, f"layouts/{name}")) or ""):
            served.add_redirect(old, new)


def _add_adapted(site: Site[Config]) -> None:
    """A content adapter makes pages below its own folder, though hardly among those of a subfolder on disk."""
    for mount in site.config.mounts:
        for path in site.project.files.below(mount.folder):
            if os.path.basename(path).startswith("_content."):
                folder = normalised(f"/{relative(path, mount.folder)}").rpartition("/")[0] + "/"
                parents = (posixpath.dirname(each) + "/" for _, each in site.config.by_path)
                on_disk = "|".join(
                    {re.escape(each) for each in parents if each.startswith(folder)} - {re.escape(folder)}
                )
                site.served.add_unknown(rf"(?:/[\w-]+)?(?!(?:{on_disk or '(?!)'})[^/]*/?\Z){re.escape(folder)}")
