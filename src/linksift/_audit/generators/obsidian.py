"""An Obsidian vault: a link names a note, in any letter case and with as much of its path as tells it apart."""

import os
import re
from collections.abc import Iterator

from ..._patterns import lazily_compiled
from ..._readers.markdown.plugins.obsidian import WIKI_LINK
from ..configs.values import Text, values_in
from ..pages.links import Link, Syntax
from ..pages.page import Dialect, Page
from ..paths import composed, joined, relative
from ..project.project import Project
from ..site.anchors import Anchors
from ..site.outcomes import Found, Missing, Outcome
from ..site.site import Generator, Site

_BLOCK_ID = lazily_compiled(r"(?:^|[\s\]])(\^[\w-]+)[ \t]*$", re.MULTILINE)
_PUNCTUATION = lazily_compiled(r"""[!"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\\s]+""")  # Obsidian compares headings without it

Notes = dict[str, dict[str, str]]  # for each name, its files by their paths in the vault, all in lower case


def read(project: Project, folder: str, marker: str | None) -> Site[Notes]:
    return Site(GENERATOR, project, folder, folder, {})


def publish(site: Site[Notes]) -> None:
    for path in site.project.files.below(site.content):
        inner = relative(path, site.content).lower()
        site.config.setdefault(inner.rpartition("/")[2], {})[inner] = path


def directives(page: Page) -> Iterator[Link]:
    for value in values_in(page.front_matter):
        if isinstance(value, Text) and (found := WIKI_LINK.fullmatch(value)):
            start, end = found.span("target")
            yield Link(page.path, found["target"], page.locate(value.start + start, value.start + end), Syntax.WIKI)


def lower(link: Link, site: Site[Notes]) -> Outcome:
    if not link.path:
        return Found(link.source)
    beside = joined(link.folder, link.path)
    found = _named(link.path, link.folder, site) or _named(f"{link.path}.md", link.folder, site)
    if not found and link.syntax is not Syntax.WIKI:
        found = site.project.files.find(beside)  # a README in a vault may link to a folder
    return Found(found) if found else Missing((beside, f"{beside}.md"))


def _named(path: str, folder: str, site: Site[Notes]) -> str | None:
    """The one beside the note, else the one from the vault's top, else any whose path ends so."""
    files = site.config.get(composed(os.path.basename(path)).lower(), {})
    for exact in (joined(folder, path), joined(site.content, path)):
        if found := files.get(relative(exact, site.content).lower()):
            return found
    ending = "/" + composed(path).lower()
    return next((found for inner, found in files.items() if inner.endswith(ending)), None)


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Notes]) -> None:
    page = parts[0]
    anchors.names.update(_comparable(text) for each in page.headings for text in (each.text, each.written))
    anchors.names.update(_BLOCK_ID.findall(page.text.lower().replace("\r", "")))
    anchors.fold = lambda name: name.lower() if name.startswith("^") else _comparable(name.split("#")[-1])


def _comparable(heading: str) -> str:
    return _PUNCTUATION.sub(" ", heading).strip().lower()


GENERATOR = Generator(read, publish, lower, add_anchors, Dialect("obsidian", directives), has_urls=False)
