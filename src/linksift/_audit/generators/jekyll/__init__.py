"""Jekyll: a file with front matter is served at its permalink, and any other is copied. Liquid runs first."""

import os
import re
from collections.abc import Iterator

from ...._patterns import lazily_compiled
from ...._readers.markdown.plugins.templates import TAG, live_liquid
from ...configs.values import table_at, text_at, texts_at
from ...pages.kinds import is_markdown, is_page
from ...pages.links import Link, Syntax
from ...pages.page import Dialect, Page
from ...paths import joined, relative
from ...project.project import Project
from ...site.anchors import ANYTHING, Anchors, attribute_ids, headings_of
from ...site.outcomes import Found, Missing, NotChecked, Outcome
from ...site.served import Served
from ...site.site import Generator, Site
from ...site.slugs import github_slug, kramdown_slug, with_typographic_dashes
from .. import github
from .config import Config
from .liquid import LINK_TAG, value_of

_CONFIGURATIONS = ("_config.yml", "_config.yaml", "_config.toml")  # only the first that is there counts
_OF_OTHER_GENERATORS = frozenset({"_toc.yml", "scaffolds"})  # Jupyter Book and Hexo have a `_config.yml` too
_MAY_HAVE_FRONT_MATTER = (".html", ".htm", ".xml", ".json", ".txt", ".css", ".scss", ".sass", ".js")
_INCLUDE = lazily_compiled(r"\{%-?\s*include(?:_cached|(?P<relative>_relative))?\s+(?P<path>[^\s%]+)")


def read(project: Project, folder: str, marker: str | None) -> Site[Config] | None:
    names = (name for name in _CONFIGURATIONS if marker and name in project.files.listing(folder))
    settings = next((project.data(os.path.join(folder, name)) for name in names), {})
    if marker and ("source_dir" in settings or _OF_OTHER_GENERATORS & project.files.listing(folder).keys()):
        return None
    content = joined(folder, text_at(settings, "source"))
    config = Config(project, folder, content, settings)
    host, base = text_at(settings, "url"), text_at(settings, "baseurl").strip("/")
    url = f"{host.rstrip('/') if re.fullmatch('https?://[^/]+/?', host) else ''}/{base}"
    site = Site(GENERATOR, project, folder, content, config, url=url)
    site.theme, site.disowns, site.is_assumed = [config.layouts, config.includes], config.is_for_github, not marker
    return site


def publish(site: Site[Config]) -> None:
    config = site.config
    for path in site.project.files.below(site.content):
        may_be_rendered = is_markdown(path) or path.endswith(_MAY_HAVE_FRONT_MATTER)
        if may_be_rendered and (config.is_read(path) or config.collection_of(path)):
            for url in config.urls_for(path):
                site.urls.setdefault(path, url)
                _add_page(path, url, site)
            # A layout lists posts and collections, and many themes list every page that has a title.
            if "/_" in f"/{relative(path, site.content)}" or "title" in config.values(path):
                site.listed.add(path)
    site.served.add_folder("/", site.content, lambda path: config.is_read(path) and path not in site.urls)
    for name in config.collections:
        site.served.add_folder(f"/{name}", config.folder_of(name), lambda path: not _is_document(path, site))
    _add_generated(site.served, config)


def _is_document(path: str, site: Site[Config]) -> bool:
    """A collection without `output` has documents that get no URL."""
    return path in site.urls or (is_page(path) and site.project.front_matter(path) is not None)


def _add_page(path: str, url: str, site: Site[Config]) -> None:
    values, served = site.config.values(path), site.served
    if not site.config.is_published(path):
        return
    has_extension = not is_page(path) or url.endswith((".html", ".xml", ".json", ".txt"))
    if url.endswith("/") or not has_extension:
        served.add_page(url, path)
    served.add_file(url if has_extension else f"{url}.html", path)
    if os.path.basename(path).lower() == "readme.md" and site.config.has("readme-index"):
        served.add_redirect(url.rpartition("/")[0] + "/", url)
    for old in texts_at(values, "redirect_from"):
        served.add_redirect(f"/{old.lstrip('/')}", url)


def _add_generated(served: Served, config: Config) -> None:
    served.add_unknown(r"/(?:feed(?:/.*)?\.xml|sitemap\.xml|robots\.txt|redirects\.json)\Z|.*/page/?\d+/?\Z")
    if config.has_theme:
        served.add_unknown(r"/assets/(?:css/|js/|[^/]*\.(?:css|js|svg)\Z)", NotChecked.THEME_FILES)
    if pager := text_at(config.settings, "paginate_path").strip("/"):
        served.add_unknown("/" + re.escape(pager).replace(":num", r"\d+") + r"/?\Z")
    for template in table_at(config.settings, "jekyll-archives", "permalinks").values():
        served.add_unknown(re.sub(r":\w+", "[^/]+", re.escape(str(template).rstrip("/"))) + r"/?\Z")
    if "jekyll-archives" in config.plugins:
        served.add_unknown(r"/(?:tag|category)/|/\d{4}(?:/\d\d){0,2}/?\Z")
    for language in texts_at(config.settings, "languages"):
        served.add_redirect(f"/{language}/*", "/:splat")


def directives(page: Page) -> Iterator[Link]:
    """A `{% link %}` stops the build wherever it stands, also where it is no destination."""
    if "redirect_to" in page.text:
        redirects = page.links_in(texts_at(page.front_matter, "redirect_to")[:1])
        yield from (link._replace(directive="redirect_to") for link in redirects)
    destinations = {link.location.line for link in page.links if "{%" in link.reference}
    for start, end, _ in live_liquid(page.text):
        if found := _INCLUDE.match(page.text, start, end):
            name, kind = (
                "include_relative" if found["relative"] else "include",
                "include" if is_markdown(found["path"]) else "resource",
            )
            yield page.directive(name, found["path"], found.start("path"), kind)
        elif (tag := LINK_TAG.match(page.text, start, end)) and page.locate(start, end).line not in destinations:
            yield Link(page.path, tag["path"], page.locate(start, end), directive=tag["tag"])


def lower(link: Link, site: Site[Config]) -> Link | Outcome:
    if link.directive in ("link", "post_url"):
        return _linked(link, site)
    if link.directive == "redirect_to":  # it starts from the top of the site, with or without a `/`
        if not site.config.has("redirect-from") or link.has_placeholder:
            return NotChecked.TEMPLATE  # only a layout knows what it means
        reference = (site.base or "/") + link.reference.lstrip("/")
        return link._replace(reference=reference, directive="", syntax=Syntax.HTML)
    if link.directive:
        return _included(link, site)
    if link.has_placeholder:
        return _filled_in(link, site)
    if link.path and link.syntax is Syntax.MARKDOWN and site.config.has("relative-links"):
        target = site.file_at(joined(site.content if link.is_absolute else link.folder, link.path))
        if isinstance(target, Found) or is_markdown(link.path):
            return target
    # A page without front matter is written for GitHub too, where a folder and any file can be linked to.
    if is_markdown(link.source) and not link.is_absolute and site.project.front_matter(link.source) is None:
        on_github = github.lower(link, github.on_github(site.project))
        return link if isinstance(on_github, Missing) else on_github
    return link


def _filled_in(link: Link, site: Site[Config]) -> Link | Outcome:
    """Jekyll 3 needed `{{ site.baseurl }}` before `{% link %}`, and 4 does not, so either is good."""
    if tag := LINK_TAG.search(link.reference):
        fragment = link.reference[tag.end() :].partition("#")[2]
        linked = link._replace(reference=f"{tag['path']}#{fragment}", directive=tag["tag"])
        return NotChecked.TEMPLATE if "{" in fragment else linked
    base = (site.base or "/").rstrip("/")
    values = {tag: value_of(tag, site.config.settings, base) for tag in TAG.findall(link.reference)}
    reference = TAG.sub(lambda tag: values[tag[0]] or "", link.reference)
    if None in values.values() or "{" in reference:
        return NotChecked.TEMPLATE
    return link._replace(reference=re.sub(r"^/+", "/", reference or "/"), syntax=Syntax.HTML)


def _linked(link: Link, site: Site[Config]) -> Outcome:
    if link.directive == "link":
        folders = (site.content, joined(site.content, text_at(site.config.settings, "collections_dir")))
        return site.file_at(*(joined(folder, link.path) for folder in folders))
    named = (path for path in site.urls if os.path.splitext(os.path.basename(path))[0] == os.path.basename(link.path))
    return next(
        (Found(path) for path in named if site.config.collection_of(path) == "posts"), Missing(why="is no post")
    )


def _included(link: Link, site: Site[Config]) -> Outcome:
    """One that is absent may be the theme's."""
    is_relative = link.directive == "include_relative"
    target = site.included(joined(link.folder if is_relative else site.config.includes, link.reference))
    is_of_theme = site.config.has_theme and not is_relative and not isinstance(target, Found)
    return NotChecked.THEME_INCLUDES if is_of_theme or "{" in link.reference else target


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    headings, page = headings_of(parts), parts[0]
    is_gfm = text_at(site.config.settings, "kramdown", "input", default="GFM").upper() == "GFM"
    slug_of = github_slug if is_gfm else kramdown_slug
    anchors.add_slugs(headings, slug_of, with_typographic_dashes)
    anchors.names.update(github_slug(text, keeps_joiners=True) for text in headings if is_gfm)  # by Ruby's version
    anchors.names.update(*map(attribute_ids, parts), ["markdown-toc"])
    anchors.add_templated(headings, lambda text: text.strip() and slug_of(text))
    if not headings and "layout" in site.config.values(page.path) and len(page.prose) < len(page.text) / 2:
        anchors.generated.append(ANYTHING)  # its layout writes the page


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect("jekyll", directives), fills_placeholders=True)
