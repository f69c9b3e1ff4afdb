"""Generators that linksift recognises but does not model. Only what is wrong under any of them is reported."""

import os
import re
from collections.abc import Iterator

from ..._model import Notice
from ..files import Files, joined, read_text
from ..findings import Unjudged
from ..pages import Page
from ..slugs import github_slugs, mkdocs_slug
from .base import NO_ROOT, Anchors, LocalLink, Site, Target, explicit_ids, headings_without_ids

# A file that gives the generator away, and the folder beside it that holds the documents.
_CONTENT_BY_MARKER = {
    "conf.py": ".",  # Sphinx
    ".vitepress": ".",
    ".vuepress": ".",
    "book.toml": "src",  # mdBook
    "hugo.toml": "content",
    "hugo.yaml": "content",
    "astro.config.mjs": "src",
}
_NAMES_A_SOURCE = re.compile(r"\.mdx?\Z")


class OtherGenerator(Site):
    @classmethod
    def configured(cls, folder: str, files: Files, root: str | None, notices: list[Notice]) -> Iterator[Site]:
        for marker, content in _CONTENT_BY_MARKER.items():
            if marker in files.listing(folder) and (marker != "conf.py" or _is_sphinx(os.path.join(folder, marker))):
                yield cls(joined(folder, content), files, root)

    def resolve(self, link: LocalLink) -> Target:
        path = self.on_disk(link)
        if path is None:
            return NO_ROOT
        if found := self.page_at(path) or self.files.first_file(os.path.splitext(path)[0] + ".rst"):
            return found
        return self.missing(link) if _NAMES_A_SOURCE.search(path) else Unjudged("another generator's addresses")

    def anchors(self, page: Page) -> Anchors:
        headings = headings_without_ids(page)
        return Anchors({*github_slugs(headings), *map(mkdocs_slug, headings), *explicit_ids(page)}, is_partial=True)

    def may_define_labels(self, page: Page) -> bool:
        return "{{" in page.prose


def _is_sphinx(configuration: str) -> bool:
    """Sphinx reads Markdown only through MyST or its forerunner."""
    try:
        return re.search(r"myst|recommonmark", read_text(configuration)) is not None
    except OSError:
        return False
