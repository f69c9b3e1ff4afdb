"""Docusaurus: a link to a `.md` file is rewritten; any other is a URL, which front matter can move."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from ..._model import Notice
from ..files import Files, is_within, joined, read_text
from ..findings import Unjudged
from ..pages import Page
from ..slugs import github_slugs
from .base import NO_ROOT, OUTSIDE, Anchors, LocalLink, Site, Target, explicit_ids, headings_without_ids

_CONFIGURATION = re.compile(r"docusaurus\.config\.[cm]?[jt]s")
_CONTENT_PATH = re.compile(r"""\bpath["']?:\s*["'`]([^"'`\n]+)""")  # the configuration is a program; this is a guess
_USUAL_CONTENT = ("docs", "blog", "src/pages")
_SOURCES = (".md", ".mdx")
_NUMBER_PREFIX = re.compile(r"^\d+\s*[-_.]+\s*(?=[^-_.\s\d])")
_FRONT_MATTER = re.compile(r"\A---\s*\n(.*?)\n---", re.DOTALL)
_MOVE = re.compile(r"""^(id|slug):\s*["']?([^"'\s]+)""", re.MULTILINE)
_IMPORTED_PAGE = re.compile(r"""^import\s.+\.mdx?["']""", re.MULTILINE)
_HEAD_SIZE = 8192


class Docusaurus(Site):
    dialect = "mdx"

    def __init__(self, content: str, files: Files, root: str | None, home: str | None = None) -> None:
        super().__init__(content, files, root)
        self._home = home

    @classmethod
    def configured(cls, folder: str, files: Files, root: str | None, notices: list[Notice]) -> Iterator[Site]:
        for name in filter(_CONFIGURATION.fullmatch, files.listing(folder)):
            paths = [*_USUAL_CONTENT]
            paths += [f"versioned_docs/{each}" for each in files.listing(os.path.join(folder, "versioned_docs"))]
            with suppress(OSError):
                paths += _CONTENT_PATH.findall(read_text(os.path.join(folder, name)))
            yield from (cls(joined(folder, path), files, root, folder) for path in [*paths, "i18n"] if path.strip("/"))

    def resolve(self, link: LocalLink) -> Target:
        path, home = link.path, self._home or self.content
        if path.startswith("@site/"):
            return self.files.first_file(joined(home, path.removeprefix("@site/"))) or self.missing(link)
        source = self.on_disk(link)
        if path.endswith(_SOURCES):
            roots = () if path.startswith(("./", "../")) else (self.content, home)
            found = self.files.first_file(*filter(None, [source]), *(joined(root, path) for root in roots))
            return found or (self.missing(link) if source or self._home else NO_ROOT)
        if path.startswith("/") and (found := self.files.first_file(joined(os.path.join(home, "static"), path))):
            return found
        return self._follow_url(link, source) if source else NO_ROOT

    def anchors(self, page: Page) -> Anchors:
        names = {*github_slugs(headings_without_ids(page)), *explicit_ids(page)}
        # A partial's links are followed on the page that imports it.
        is_partial = os.path.basename(page.path).startswith("_") or bool(_IMPORTED_PAGE.search(_head(page.path)))
        return Anchors(names, is_partial=is_partial)

    def _follow_url(self, link: LocalLink, source: str) -> Target:
        own = _route(link.page.path, self.content)
        # Whether a page's own URL ends in a slash is a setting, so both are tried.
        addresses = [source, joined(os.path.dirname(own), link.path), joined(own, link.path)]
        for address in addresses[: 1 if link.path.startswith("/") else None]:
            if found := self._routes.get(address) or self.page_at(address):
                return found
        if "/category/" in f"/{link.path}" or "/tags" in f"/{link.path}":
            return Unjudged("generated pages")
        return (
            self.missing(link)
            if is_within(source, self.root or self.content) or "." in os.path.basename(source)
            else OUTSIDE
        )

    @cached_property
    def _routes(self) -> dict[str, str]:
        """Each page's URL, as a path under the content folder, and its source."""
        if self._home is None and self.root is None:
            return {}
        walk = ((folder, name) for folder, _, names in os.walk(self.content) for name in names)
        sources = (os.path.join(folder, name) for folder, name in walk if name.endswith(_SOURCES))
        return {_route(source, self.content): source for source in sources}


def _route(source: str, content: str) -> str:
    *folders, name = (
        _NUMBER_PREFIX.sub("", part) for part in os.path.relpath(os.path.splitext(source)[0], content).split(os.sep)
    )
    front_matter = _FRONT_MATTER.match(_head(source))
    moves = dict(_MOVE.findall(front_matter[1])) if front_matter else {}
    folder = os.path.join(content, *folders)
    if "slug" in moves:
        return joined(content if moves["slug"].startswith("/") else folder, moves["slug"])
    is_index = name.lower() in ("index", "readme", *(each.lower() for each in folders[-1:]))
    return folder if is_index else joined(folder, moves.get("id", name))


def _head(path: str) -> str:
    try:
        return read_text(path, _HEAD_SIZE)
    except OSError:
        return ""
