"""MkDocs: a link to a source file is rewritten; any other is left for the browser to follow from the page's URL."""

import os
import re
from collections.abc import Iterator

from ...configs.values import dig, text_at, texts_at, values_in
from ...pages.kinds import is_markdown, is_notebook
from ...pages.links import Link, Syntax, is_url
from ...pages.page import Dialect
from ...paths import is_within, joined, relative
from ...project.project import Project
from ...site.outcomes import Found, Missing, NotChecked, Outcome
from ...site.site import Generator, Site
from .assets import assets, lower_asset
from .config import Config
from .headings import add_anchors
from .includes import directives, lower_include

_SERVED_BY_THEMES = (
    r"/(?:assets/(?:javascripts|stylesheets|images/(?:social/|favicon))|search/|feed_|llms|objects\.inv)"
)


def read(project: Project, folder: str, marker: str | None) -> Site[Config]:
    config = Config(project, folder, marker)
    site = Site(GENERATOR, project, folder, config.docs_dir, config, url=text_at(config.values, "site_url") or None)
    site.theme = site.static = [joined(folder, each) for each in texts_at(config.values, "theme", "custom_dir")]
    site.is_assumed, site.repo_url = not marker, text_at(config.values, "repo_url") or None
    has_autorefs = "mkdocstrings" in config.plugins or "autorefs" in config.plugins
    site.defines_labels = has_autorefs or "auto_append" in config.extensions.get("pymdownx.snippets", {})
    return site


def publish(site: Site[Config]) -> None:
    config, served = site.config, site.served
    renders_notebooks = any("jupyter" in name or "notebooks" in name for name in config.plugins)
    for path in site.project.files.below(site.content, hidden=True):
        if (is_markdown(path) or (renders_notebooks and is_notebook(path))) and config.publishes(path):
            site.urls[path] = config.url_for(relative(path, site.content))
            served.add_page(site.urls[path], path)
    served.add_folder("/", site.content, lambda path: not is_markdown(path) and config.publishes(path))
    for old, new in config.redirects.items():
        page, sign, fragment = str(new).partition("#")
        is_local = is_markdown(page) and not is_url(page)
        served.add_redirect(config.url_for(old), config.url_for(page) + sign + fragment if is_local else "")
    site.navigation += (*site.links_in(config.redirects.values(), "redirect"), *assets(site))
    _add_generated(site)
    entries = site.links_in(values_in(config.values.get("nav")), "nav")
    site.navigation += (
        each for each in entries if is_markdown(each.path) and "*" not in each.path and not each.is_absolute
    )
    if not config.values.get("nav") or any(re.search("awesome-|literate-nav|i18n", name) for name in config.plugins):
        site.listed.add(site.content)


def _add_generated(site: Site[Config]) -> None:
    config, served = site.config, site.served
    for name in ("sitemap.xml", "sitemap.xml.gz", "404.html"):
        served.add_file(f"/{name}")
    served.add_unknown(_SERVED_BY_THEMES)
    for blog in config.blogs:
        served.add_unknown(re.escape(f"/{blog.strip('/')}/".replace("/./", "/")))
        site.listed.add(joined(site.content, blog))
    for locale in config.locales:
        served.add_redirect(f"/{locale}/*", "/:splat")
    if "mike" in config.plugins or dig(config.values, "extra", "version") is not None:
        # mike puts each version below the configured URL.
        served.add_unknown(r"/(?:latest|stable|dev|main|v?\d[\w.]*)(?:/|\Z)", NotChecked.OTHER_VERSIONS)
    for name in config.written_by_scripts:
        served.add_page(config.url_for(name))


def lower(link: Link, site: Site[Config]) -> Link | Outcome:
    config = site.config
    if link.directive in ("nav", "redirect", "asset"):
        return _lower_configured(link, site)
    if link.directive:
        return lower_include(link, site)
    if not link.path or site.url_of(link.source) is None:
        return link
    path = joined(site.content if link.is_absolute else link.folder, link.path)
    is_marked = link.syntax is Syntax.MARKDOWN or (config.is_zensical and _is_href_or_src(link, site))
    is_rewritten = is_marked and (config.rewrites_absolute_links or not link.is_absolute)
    if is_rewritten and (target := _source_file(path, site)):
        return target
    posts = (joined(site.content, folder.replace("{blog}", blog)) for blog, folder in config.blogs.items())
    if not link.is_absolute and any(is_within(link.source, folder) for folder in posts):
        return NotChecked.BLOG_POST
    if _is_in_generated_folder(path, site):
        return NotChecked.GENERATED_PAGES
    # Zensical follows every relative link from the source's folder, which is one above the page's URL.
    has_own_folder = config.has_directory_urls and os.path.basename(link.source) not in ("index.md", "README.md")
    climbs = config.is_zensical and is_marked and has_own_folder and not link.is_absolute
    return link.with_path(f"../{link.path}") if climbs else link


def _lower_configured(link: Link, site: Site[Config]) -> Outcome:
    """Its path begins in `docs_dir`."""
    path = joined(site.content, link.path)
    if link.directive == "redirect" and link.path in site.config.redirects and path not in site.urls:
        return Missing((path,), "is itself redirected, and the redirects plugin follows no chain")
    return _source_file(path, site) or (lower_asset(link, site) if link.directive == "asset" else Missing((path,)))


def _is_href_or_src(link: Link, site: Site[Config]) -> bool:
    """Those are what Zensical rewrites in a page's raw HTML, if they have quotes."""
    if link.syntax is not Syntax.HTML or link.source not in site.urls:
        return False
    start, text = link.location.start or 0, site.project.text(link.source) or ""
    return re.search(r"""(?i)(?:href|src)=["']\Z""", text[max(start - len("href='"), 0) : start]) is not None


def _source_file(path: str, site: Site[Config]) -> Outcome | None:
    """None for a link that names no source, and may be a URL."""
    config = site.config
    found = site.project.files.first_file(path, *_in_other_languages(path, config))
    if found and (found in site.urls or config.publishes(found)):
        return Found(found)
    if not is_markdown(path):
        return None
    inner = relative(path, site.content)
    if inner in config.redirects:
        return site.served.find(config.url_for(inner))
    is_written_by_script = any(f"/{inner}".endswith(f"/{name}") for name in config.written_by_scripts)
    if is_written_by_script or _is_in_generated_folder(path, site):
        return NotChecked.GENERATED_PAGES
    if found and is_within(found, site.content):
        return Missing(why="is left out of the site by MkDocs")
    return Missing(why="is outside docs_dir, so MkDocs does not publish it") if found else Missing((path,))


def _is_in_generated_folder(path: str, site: Site[Config]) -> bool:
    """A plugin that makes pages puts them in a folder of their own, which holds at most an index."""
    files = site.project.files
    if not site.config.makes_pages or not is_within(path, site.content) or files.first_file(path, f"{path}.md"):
        return False
    names = files.listing(os.path.dirname(path) if os.path.splitext(path)[1] else path)
    return not any(is_markdown(name) and name not in ("index.md", "SUMMARY.md") for name in names)


def _in_other_languages(path: str, config: Config) -> Iterator[str]:
    """The i18n plugin finds `a.md` as `a.fr.md`, and falls back from `fr/a.md` to `en/a.md`."""
    if not config.locales:
        return
    stem, extension = os.path.splitext(path)
    first, _, rest = relative(path, config.docs_dir).partition("/")
    for locale in config.locales:
        yield f"{stem}.{locale}{extension}"
        yield joined(config.docs_dir, f"{locale}/{rest}" if first in config.locales else f"{locale}/{first}/{rest}")
    if first in config.locales:
        yield joined(config.docs_dir, rest)


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect("mkdocs", directives))
