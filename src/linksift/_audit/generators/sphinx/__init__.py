"""Sphinx, in reStructuredText and MyST, and Jupyter Book, which is built on it."""

import os
import re
from collections.abc import Iterator
from functools import cache

from ...._patterns import lazily_compiled
from ...._readers.rst.inlines import id_of, name_of
from ...configs.values import tables_in, text_at, texts_at
from ...names import Names
from ...pages.kinds import is_html, is_markdown, is_notebook, is_page, is_rst
from ...pages.links import Link, Syntax
from ...pages.page import Page
from ...paths import is_within, joined
from ...project.project import Project
from ...site.anchors import ANYTHING, Anchors, headings_of
from ...site.outcomes import NotChecked
from ...site.served import ANY_PAGE
from ...site.site import Generator, Site
from ...site.slugs import github_slug
from .config import Config
from .labels import BUILT_IN, OBJECTS, Labels
from .lowering import Sphinx, lower
from .markup import DIALECT
from .sources import Sources

_OF_SPHINX = lazily_compiled(r"myst|recommonmark|sphinx|html_theme|m2r|master_doc|root_doc")
_SERVES_MORE_PAGES = lazily_compiled(r"redir|ablog|notfound")
_NUMBERED_ANCHORS = lazily_compiled(r"id\d+\Z|index-\d|equation-")
_OF_AN_OBJECT = lazily_compiled(r"[\w.]+\Z|(?:module|term|cmdoption|envvar|confval|grammar)-")
_MAKES_ANY_ANCHOR = lazily_compiled(r"automodule|doxygen|(?!py:|std:)\w+:")  # a docstring may have sections
_ORPHAN = lazily_compiled(r"^(?::orphan:|orphan: *true)", re.MULTILINE | re.IGNORECASE)


def read(project: Project, folder: str, marker: str | None) -> Site[Sphinx] | None:
    if marker and not _is_sphinx(project, folder):
        return None
    config = Config(project, folder)
    # With `-c`, the configuration is not among the sources.
    near = (os.path.normpath(os.path.join(folder, name)) for name in (".", "source", "src", ".."))
    roots = ((each, joined(each, config.root + suffix)) for each in near for suffix in config.suffixes)
    content = next((each for each, root in roots if project.files.first_file(root)), folder)

    def folders(*settings: str) -> list[str]:
        return [joined(folder, name) for setting in settings for name in texts_at(config.values, setting)]

    # A theme may be said to lie in `.`, beside the pages.
    theme = [each for each in folders("templates_path", "html_theme_path") if not is_within(content, each)]
    theme.append(os.path.join(folder, "_templates"))
    copied = [each for each in folders("html_static_path", "html_extra_path") if not is_within(content, each)]
    sources = Sources(project, content, config, theme + copied)

    @cache
    def anchors_of(path: str) -> tuple[Anchors, Names]:
        page, anchors = project.pages.read(path, DIALECT), Anchors()
        add_anchors(anchors, [page] if isinstance(page, Page) else sources.parts.get(path, []), site)
        return anchors, Names(anchors.names)

    site = Site(GENERATOR, project, folder, content, Sphinx(config, sources, Labels(sources), anchors_of), theme=theme)
    site.disowns = lambda path: (
        not (is_rst(path) or sources.name_of(path) or (is_html(path) and any(is_within(path, each) for each in copied)))
    )
    return site


def _is_sphinx(project: Project, folder: str) -> bool:
    names = project.files.listing(folder)
    if "conf.py" in names:
        return "index.rst" in names or bool(_OF_SPHINX.search(project.text(os.path.join(folder, "conf.py")) or ""))
    return "root" in project.data(os.path.join(folder, "_toc.yml"))


def publish(site: Site[Sphinx]) -> None:
    config, sources, _, _ = site.config
    for name, path in sources.documents.items():
        site.urls[path] = f"/{name}.html"
        site.served.add_page(site.urls[path], path)
    _serve_the_rest(site)
    site.navigation += _external_toc(site)
    for page in sources.pages.values():
        # Nothing else checks a file that is no page. One outside the site is checked as GitHub shows it.
        if not is_page(page.path) or not site.owns(page.path):
            is_inside = is_within(page.path, site.content) and not is_page(page.path)
            site.navigation += (link for link in page.links if is_inside or link.syntax is Syntax.NAME)
        if _ORPHAN.search(page.text) or sources.documents.get(config.root) == page.path:
            site.listed.add(page.path)
    for link in (*site.navigation, *(link for page in sources.pages.values() for link in page.links)):
        for glob in sources.names_of(link.path, link.source) if link.directive == "glob" else ():
            site.listed.update(sources.matching(glob))


def _serve_the_rest(site: Site[Sphinx]) -> None:
    config, served = site.config.config, site.served
    for name in (*(f"{name}.html" for name in BUILT_IN), "objects.inv", "searchindex.js"):
        served.add_file(f"/{name}")
    for setting, url in (("html_static_path", "/_static"), ("html_extra_path", "/")):
        for path in (joined(site.home, name) for name in texts_at(config.values, setting)):
            if site.project.files.first_file(path):
                served.add_file(f"{url.rstrip('/')}/{os.path.basename(path)}", path)
            else:
                served.add_folder(url, path)
        if config.is_computed(setting):
            served.add_unknown(url, NotChecked.COMPUTED_ROUTES)
    served.add_unknown(r"/_(?:images|downloads|modules|sources)/", NotChecked.BUILT)
    served.add_unknown(r"/_static/.*\.(?:css|js)\Z", NotChecked.THEME_FILES)
    for folder in site.config.sources.generated_folders:
        served.add_unknown(re.escape(f"/{folder}/"))
    has_more = config.runs_apidoc or "html_additional_pages" in config.values or config.has_unknown_extensions
    if has_more or any(map(_SERVES_MORE_PAGES.search, config.extensions)):
        served.add_unknown(ANY_PAGE)


def _external_toc(site: Site[Sphinx]) -> Iterator[Link]:
    """The entries of `_toc.yml`, whose names count from the top of the sources."""
    config, sources, _, _ = site.config
    path = joined(site.content, text_at(config.values, "external_toc_path", default="_toc.yml"))
    if config.may_have("sphinx_external_toc") and site.project.files.first_file(path):
        sources.add_table_of_contents(path)
        for entry in tables_in(site.project.data(path)):
            for key, directive in (("root", "toctree"), ("file", "toctree"), ("glob", "glob")):
                links = site.links_in([entry.get(key)], directive)
                yield from (link._replace(syntax=Syntax.NAME, kind="document") for link in links)


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Sphinx]) -> None:
    """Those of the built page, and those that MyST knows the headings by."""
    config, sources, labels, _ = site.config
    parts = (sources.parts.get(parts[0].path) if parts else None) or parts
    depth = config.values.get("myst_heading_anchors")
    depth = int(str(depth)) if str(depth).isdecimal() else 6 if depth or config.has_unknown_extensions else 0
    in_markdown = (each for part in parts if not is_rst(part.path) for each in part.headings)
    anchors.add_slugs([each.text for each in in_markdown if each.level <= depth], github_slug)
    anchors.names.update(map(id_of, headings_of(parts)))
    anchors.generated.append(_NUMBERED_ANCHORS)
    for part in parts:
        anchors.add_ids(part.ids)
        anchors.names.update(form(name) for name in labels.in_page(part) for form in (str, name_of, id_of))
        if is_notebook(part.path):  # as nbsphinx has them
            anchors.names.update(each.text.replace(" ", "-") for each in part.headings)
        objects = {each.name for each in sources.directives_of(part) if OBJECTS.fullmatch(each.name)}
        has_own_slugs = is_markdown(part.path) and "myst_heading_slug_func" in config.values
        if has_own_slugs or any(map(_MAKES_ANY_ANCHOR.match, objects)):
            anchors.generated.append(ANYTHING)
        elif objects:
            anchors.generated.append(_OF_AN_OBJECT)


GENERATOR = Generator(read, publish, lower, add_anchors, DIALECT)
