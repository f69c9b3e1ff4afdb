"""What an MDX or Vue page imports and shows: other pages, whose anchors become its own, and components."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..._patterns import lazily_compiled
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Page
from ..paths import joined
from ..site.anchors import Anchors
from ..site.outcomes import Found, NotChecked, Outcome
from ..site.site import Site

_IMPORT = lazily_compiled(r"""^import\s+(?:[\w\s,{}*$]{1,300}?\s+from\s+)?["'](?P<path>[^"'\n]+)["']""", re.MULTILINE)
_FENCED = lazily_compiled(
    r"^[ \t]*(`{3,}+|~{3,}+)(?!mdx-code-block)(?s:.*?)(?:^[ \t]*\1|\Z)|^(`{3,}+)mdx-code-block(?s:.*?)^\2", re.M
)
_CODE_SUFFIXES = ("", ".js", ".jsx", ".tsx", ".ts", "/index.js", "/index.jsx", "/index.tsx")


def imported_pages(page: Page) -> Iterator[Link]:
    """A package's page is none of the site's."""
    for found in _imports(page):
        if is_markdown(found["path"]) and found["path"].startswith((".", "@", "~", "/")):
            yield page.directive("import", found["path"], found.start("path"), "import")


def lower_import(link: Link, site: Site[Any], aliases: dict[str, str]) -> Outcome:
    path = aliased(link.reference, link.folder, aliases)
    return site.included(path) if path else NotChecked.VITE_ALIASES


def aliased(written: str, folder: str, aliases: dict[str, str]) -> str | None:
    """`aliases` gives the folder for each beginning such as `@site/`. None for a package."""
    if alias := next((alias for alias in aliases if written.startswith(alias)), None):
        return joined(aliases[alias], written.removeprefix(alias))
    return joined(folder, written) if written.startswith(".") else None


def add_anchors_of_components(anchors: Anchors, site: Site[Any], page: Page, aliases: dict[str, str]) -> None:
    for written in (found["path"] for found in _imports(page) if not is_markdown(found["path"])):
        path = aliased(written, os.path.dirname(page.path), aliases)
        component = path and site.included(*(path + suffix for suffix in _CODE_SUFFIXES))
        if isinstance(component, Found):
            anchors.add_from_template(site.project.text(component.path or "") or "")


def _imports(page: Page) -> Iterable[re.Match[str]]:
    if "import" not in page.text:
        return ()
    # An example in a fence is no import. Docusaurus runs the fences that are named `mdx-code-block`.
    return _IMPORT.finditer(_FENCED.sub(lambda fence: fence[0] if fence[2] else " " * len(fence[0]), page.text))
