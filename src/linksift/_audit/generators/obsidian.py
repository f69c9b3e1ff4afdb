"""An Obsidian vault: a link names a note, in any letter case and with as much of its path as tells it apart."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

from ..._patterns import lazily_compiled
from ..._readers.markdown.plugins.obsidian import WIKI_LINK
from ..configs.values import Text, values_in
from ..pages.links import LocalLink, Missing, Syntax, Target
from ..pages.page import Page, is_markdown
from ..project.files import composed, joined, relative
from ..project.project import Workspace
from ..site.anchors import Anchors
from ..site.site import Site

_BLOCK_ID = lazily_compiled(r"(?:^|[\s\]])(\^[\w-]+)[ \t]*$", re.MULTILINE)
_PUNCTUATION = lazily_compiled(r"""[!"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\\s]+""")  # Obsidian compares headings without it


class Obsidian(Site):
    name = "obsidian"
    dialect = "obsidian"
    has_urls = False

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        return [cls(workspace, folder, folder)] if ".obsidian" in workspace.files.listing(folder) else []

    @classmethod
    def assumed(cls, workspace: Workspace, folder: str) -> Self:
        return cls(workspace, folder, folder)

    def rewrite(self, link: LocalLink) -> Target:
        if not link.path:
            return link.source
        beside = joined(link.folder, link.path)
        names_a_folder = link.syntax is not Syntax.WIKI and self.files.find(beside)  # as a README in a vault may
        for path in (link.path, f"{link.path}.md"):
            if found := self._named(path, link.folder):
                return found
        return names_a_folder or Missing((beside, f"{beside}.md"))

    def own_links(self, page: Page) -> Iterator[LocalLink]:
        for target, location in page.outline.wiki_links:
            is_note = is_markdown(name := target.partition("#")[0]) or not self._has_extension(name)
            yield LocalLink(page.path, target, location, Syntax.WIKI, "link" if is_note else "resource")
        for value in values_in(self.workspace.front_matter(page.path)):
            if isinstance(value, Text) and (found := WIKI_LINK.fullmatch(value)):
                start, end = found.span("target")
                yield LocalLink(
                    page.path, found["target"], page.locate(value.start + start, value.start + end), Syntax.WIKI
                )

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        page = parts[0]
        anchors.names.update(_comparable(text) for each in page.outline.headings for text in (each.text, each.written))
        anchors.names.update(_BLOCK_ID.findall(page.text.lower().replace("\r", "")))
        anchors.fold = lambda fragment: (
            fragment.lower() if fragment.startswith("^") else _comparable(fragment.split("#")[-1])
        )

    def _has_extension(self, name: str) -> bool:
        return composed(os.path.basename(name.strip())).lower() in self._by_name

    def _named(self, path: str, folder: str) -> str | None:
        """The one beside the note, else the one from the vault's top, else any whose path ends so."""
        files = self._by_name.get(composed(os.path.basename(path)).lower(), {})
        for exact in (joined(folder, path), joined(self.content, path)):
            if found := files.get(relative(exact, self.content).lower()):
                return found
        ending = "/" + composed(path).lower()
        return next((found for inner, found in files.items() if inner.endswith(ending)), None)

    @cached_property
    def _by_name(self) -> dict[str, dict[str, str]]:
        """For each name, its files by their paths in the vault, all in lower case."""
        files: dict[str, dict[str, str]] = defaultdict(dict)
        for path in self.files.below(self.content):
            inner = relative(path, self.content).lower()
            files[inner.rpartition("/")[2]][inner] = path
        return dict(files)


def _comparable(heading: str) -> str:
    return _PUNCTUATION.sub(" ", heading).strip().lower()
