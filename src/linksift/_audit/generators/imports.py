"""What an MDX or Vue page imports and shows: other pages, whose anchors become its own, and components."""

import os
import re
from collections.abc import Iterator

from ..._patterns import lazily_compiled
from ..pages.links import LocalLink
from ..pages.page import Page, is_markdown
from ..project.files import joined
from ..site.anchors import Anchors
from ..site.site import Site

_IMPORT = lazily_compiled(r"""^import\s+(?:[\w\s,{}*$]{1,300}?\s+from\s+)?["'](?P<path>[^"'\n]+)["']""", re.MULTILINE)
_FENCED = lazily_compiled(
    r"^[ \t]*(`{3,}+|~{3,}+)(?!mdx-code-block)(?s:.*?)(?:^[ \t]*\1|\Z)|^(`{3,}+)mdx-code-block(?s:.*?)^\2", re.M
)
_CODE_SUFFIXES = ("", ".js", ".jsx", ".tsx", ".ts", "/index.js", "/index.jsx", "/index.tsx")


def imported_pages(site: Site, page: Page, aliases: dict[str, str]) -> Iterator[LocalLink]:
    """`aliases` gives the folder for each beginning such as `@site/`."""
    for found, path in _imports(page, aliases):
        if is_markdown(found["path"]) and path:
            yield site.include(page, found["path"], found.start("path"), [path])


def add_anchors_of_components(anchors: Anchors, site: Site, page: Page, aliases: dict[str, str]) -> None:
    for found, path in _imports(page, aliases):
        component = (
            path and not is_markdown(found["path"]) and site.files.first_file(*(path + each for each in _CODE_SUFFIXES))
        )
        if component and site.workspace.is_in_repository(component, site.home):
            anchors.add_from_template(site.workspace.text(component) or "")


def _imports(page: Page, aliases: dict[str, str]) -> Iterator[tuple[re.Match[str], str | None]]:
    """Each with its path on disk, or None for a package."""
    if "import" not in page.text:
        return
    # An example in a fence is no import. Docusaurus runs the fences that are named `mdx-code-block`.
    text = _FENCED.sub(lambda fence: fence[0] if fence[2] else " " * len(fence[0]), page.text)
    for found in _IMPORT.finditer(text):
        written = found["path"]
        alias = next((alias for alias in aliases if written.startswith(alias)), None)
        if alias:
            yield found, joined(aliases[alias], written.removeprefix(alias))
        else:
            yield found, joined(os.path.dirname(page.path), written) if written.startswith(".") else None
