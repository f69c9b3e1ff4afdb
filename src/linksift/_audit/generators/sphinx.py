"""The Markdown pages of Sphinx. Their files and images are judged; their labels may be defined anywhere."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Self

from ..._patterns import lazily_compiled
from ..._urls.parsing import has_scheme
from ..findings import Unjudged
from ..pages.links import LocalLink, Missing, Syntax, Target
from ..pages.page import Page
from ..project.files import joined
from ..project.project import Workspace
from ..site.anchors import ANYTHING, Anchors
from ..site.site import Site

_OF_SPHINX = lazily_compiled(r"myst|recommonmark|sphinx|html_theme|m2r")
_DIRECTIVE = lazily_compiled(
    r"[`~:]{3,}\{(?:image|figure|include|literalinclude)\}[ \t]+(?P<path>[^\s*{]+)[ \t]*$", re.M
)
_FILE_EXTENSION = lazily_compiled(r"\.(?:md|rst|ipynb|txt|py|pdf|zip|csv|json|ya?ml|toml|png|jpe?g|gif|svg|webp|mp4)")
_LABELS = Unjudged("Sphinx's labels and addresses")


class Sphinx(Site):
    name = "sphinx"
    has_urls = False

    @classmethod
    def configured(cls, workspace: Workspace, folder: str) -> Iterable[Self]:
        has_settings = "conf.py" in workspace.files.listing(folder)
        is_sphinx = has_settings and _OF_SPHINX.search(workspace.text(os.path.join(folder, "conf.py")) or "")
        return [cls(workspace, folder, folder)] if is_sphinx else []

    def template_folders(self) -> list[str]:
        return [os.path.join(self.home, "_templates")]

    def rewrite(self, link: LocalLink) -> Target:
        if not link.path:
            return link.source
        # `[a](os.path)` is a label, and raw HTML is followed from the built page.
        if link.syntax is Syntax.HTML or (link.kind == "link" and not _FILE_EXTENSION.fullmatch(link.extension)):
            return _LABELS
        path = joined(self.content if link.is_absolute else link.folder, link.path)
        if link.extension == ".*":  # the builder picks the kind of image
            return _LABELS
        stem = os.path.splitext(path)[0]
        other_kinds = [f"{stem}.md", f"{stem}.rst", f"{stem}.ipynb"] if link.extension in (".md", ".rst") else []
        return self.files.find(path) or self.files.first_file(*other_kinds) or Missing((path,))

    def lists(self, page: str) -> bool:
        return True  # its tables of contents are often in reStructuredText, and it warns of orphans itself

    def own_links(self, page: Page) -> Iterator[LocalLink]:
        in_fences = ((found, start) for start, line in page.outline.fences if (found := _DIRECTIVE.match(line)))
        for found, offset in (*in_fences, *page.in_prose(_DIRECTIVE)):
            written = found["path"]
            if not has_scheme(written):
                path = joined(self.content if written.startswith("/") else os.path.dirname(page.path), written)
                yield self.include(page, written, offset + found.start("path"), [path], is_code=True)

    def may_define_labels(self, page: Page) -> bool:
        return any("{include}" in line for _, line in page.outline.fences)

    def add_anchors(self, anchors: Anchors, parts: list[Page]) -> None:
        anchors.generated.append(ANYTHING)
