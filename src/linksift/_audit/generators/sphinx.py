"""The Markdown pages of Sphinx. Their files and images are judged; their labels may be defined anywhere."""

import os
import re
from collections.abc import Iterator

from ..._patterns import lazily_compiled
from ..._urls.parsing import has_scheme
from ..pages.links import Link, Syntax
from ..pages.page import Dialect, Page
from ..paths import joined
from ..project.project import Project
from ..site.anchors import ANYTHING, Anchors
from ..site.outcomes import Found, Missing, NotJudged, Outcome
from ..site.site import Generator, Site, publish_nothing

_OF_SPHINX = lazily_compiled(r"myst|recommonmark|sphinx|html_theme|m2r")
_DIRECTIVE = lazily_compiled(
    r"[`~:]{3,}\{(?:image|figure|include|literalinclude)\}[ \t]+(?P<path>[^\s*{]+)[ \t]*$", re.M
)
_FILE_EXTENSION = lazily_compiled(r"\.(?:md|rst|ipynb|txt|py|pdf|zip|csv|json|ya?ml|toml|png|jpe?g|gif|svg|webp|mp4)")


def read(project: Project, folder: str, marker: str | None) -> Site[None] | None:
    if marker and not _OF_SPHINX.search(project.text(marker) or ""):
        return None
    # Its tables of contents are often in reStructuredText, and it warns of orphans itself.
    return Site(GENERATOR, project, folder, folder, None, theme=[os.path.join(folder, "_templates")], listed={folder})


def directives(page: Page) -> Iterator[Link]:
    in_fences = ((found, start) for start, line in page.fences if (found := _DIRECTIVE.match(line)))
    for found, offset in (*in_fences, *page.in_prose(_DIRECTIVE, having="{")):
        if not has_scheme(found["path"]):
            kind = "include" if "{include}" in found[0] else "resource"
            yield page.directive("file", found["path"], offset + found.start("path"), kind)


def lower(link: Link, site: Site[None]) -> Outcome:
    if not link.path:
        return Found(link.source)
    path, files = joined(site.content if link.is_absolute else link.folder, link.path), site.project.files
    if link.directive:
        return site.included(path)
    # `[a](os.path)` is a label, raw HTML is followed from the built page, and for `a.*` the builder picks an image.
    is_label = link.kind == "link" and not _FILE_EXTENSION.fullmatch(link.extension)
    if is_label or link.syntax is Syntax.HTML or link.extension == ".*":
        return NotJudged.SPHINX
    stem = os.path.splitext(path)[0]
    other_kinds = [f"{stem}.md", f"{stem}.rst", f"{stem}.ipynb"] if link.extension in (".md", ".rst") else []
    found = files.find(path) or files.first_file(*other_kinds)
    return Found(found) if found else Missing((path,))


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[None]) -> None:
    anchors.generated.append(ANYTHING)


GENERATOR = Generator(read, publish_nothing, lower, add_anchors, Dialect(directives=directives), has_urls=False)
