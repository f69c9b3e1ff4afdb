"""Snippets, and the includes of several plugins."""

import re
from collections.abc import Iterator

from ...._patterns import lazily_compiled
from ...configs.values import is_true, table_at
from ...pages.links import Link
from ...pages.page import Page
from ...paths import joined
from ...site.outcomes import Found, NotChecked, Outcome
from ...site.site import Site
from .config import Config

_SNIPPET = lazily_compiled(r"""^[ \t>]*-+8<-+[ \t]+["'](?P<path>[^"':\n]+)(?::[^"'/\n]*)?["']""", re.MULTILINE)
_SNIPPET_BLOCK = lazily_compiled(
    r"^[ \t]*-+8<-+[ \t]*\r?\n(?P<paths>(?:(?![ \t]*-+8<).*\n){1,50}+)[ \t]*-+8<-+", re.MULTILINE
)
_INCLUDE = lazily_compiled(
    r"""\{%-?\s*include(?:-markdown)?\s+["'](?P<path>[^"'*\n]+)["']|\{!>?\s*(?P<bare>[^\s!]+)[^!\n]*!\}"""
)


def directives(page: Page) -> Iterator[Link]:
    for written, start in _snippets(page.text) if "8<" in page.text else ():  # they are obeyed in code too
        yield page.directive("snippet", written, start, "include" if written in page.prose else "resource")
    for found, offset in page.in_prose(_INCLUDE, having="{"):
        group = "path" if found["path"] else "bare"
        name = "include" if found["path"] else "bare include"
        yield page.directive(name, found[group], offset + found.start(group), "include")


def _snippets(text: str) -> Iterator[tuple[str, int]]:
    for found in _SNIPPET.finditer(text):
        yield found["path"], found.start("path")
    for block in _SNIPPET_BLOCK.finditer(text):
        for line in re.finditer(r"(?m)^[ \t]*([^\s;:][^\s:]*)(?!://)", block["paths"]):
            yield line[1], block.start("paths") + line.start(1)


def lower_include(link: Link, site: Site[Config]) -> Outcome:
    """One that is missing is a broken link only if its plugin is on. In code it is more often an example."""
    options = site.config.extensions.get("pymdownx.snippets")
    bases = table_at(options).get("base_path", [])
    folders = [_base_folder(each, link, site) for each in (bases if isinstance(bases, list) else [bases])]
    folders += [site.home, site.content, site.project.top_of(site.home) or site.home]
    if link.directive == "snippet":
        is_certain = options is not None and (link.kind == "include" or is_true(options.get("check_paths")))
    else:
        is_certain = link.directive == "include" and "include-markdown" in site.config.plugins and not link.is_url
        folders.insert(0, link.folder)
    target = site.included(*(joined(folder, link.reference) for folder in folders))
    return target if is_certain or isinstance(target, Found) else NotChecked.SNIPPETS


def _base_folder(written: object, link: Link, site: Site[Config]) -> str:
    """The tag `!relative` means the page's folder, unless `$config_dir` or `$docs_dir` follows it."""
    if not isinstance(written, str):
        return link.folder
    first, _, rest = written.partition("/")
    folder = {"$config_dir": site.home, "$docs_dir": site.content}.get(first)
    return joined(folder, rest) if folder else joined(site.home, written)
