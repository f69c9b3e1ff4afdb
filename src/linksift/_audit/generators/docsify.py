"""docsify: a script in `index.html` fetches the Markdown file that a link names, from the top of the site."""

import os
import re
from typing import Any

from ..pages.kinds import is_markdown
from ..pages.links import Link, Syntax
from ..pages.page import Dialect
from ..paths import joined
from ..site.outcomes import Found, Missing, NotChecked, Outcome
from ..site.site import Site
from .github import served_by_any
from .rows import Row, generator_of


def _adjusted(link: Link) -> Link:
    is_route = not link.is_url and re.search(r"\A/?#/|\?id=", link.reference)
    return link._replace(directive="route") if is_route else link


def _lower(link: Link, site: Site[Any]) -> Link | Outcome:
    if link.directive:  # `#/guide?id=start` is `/guide#start`
        return link._replace(reference=re.sub(r"\A/?#/", "/", link.reference).replace("?id=", "#"), directive="")
    if not link.path:  # a cover or a menu is shown with another page
        return NotChecked.IN_PARTIAL if os.path.basename(link.source).startswith("_") else Found(link.source)
    script = re.sub(r"(?m)^\s*//.*", "", site.project.text(os.path.join(site.home, "index.html")) or "")
    paths = [joined(folder, link.path) for folder in _starting_folders(link, site, script)]
    tried = [f"{path}/README.md" for path in paths if link.path.endswith("/")] + paths
    if found := next(filter(None, (served_by_any(path, site.project.files) for path in tried)), None):
        return found
    if _may_be_routed(link, script):
        return NotChecked.COMPUTED_ROUTES
    if not link.is_absolute and served_by_any(joined(link.folder, link.path), site.project.files):
        return Missing(why="is followed from the top of the site, since `relativePath` is off")
    return Missing((*paths, *(f"{path}.md" for path in paths if not link.extension)))


def _starting_folders(link: Link, site: Site[Any], script: str) -> list[str]:
    """An image, an embedded file and raw HTML each have rules of their own, so for them either folder will do."""
    is_to_page = (
        link.syntax is Syntax.MARKDOWN and link.kind == "link" and (is_markdown(link.path) or not link.extension)
    )
    if is_to_page and link.is_absolute:
        return [site.content]
    is_plain = "$docsify" in script and not re.search(r"\brelativePath\W+(?!false)\w|\bbasePath\b", script)
    if is_to_page and is_plain and ":include" not in (site.project.text(link.source) or ""):
        return [site.content]
    return [link.folder, site.content]


def _may_be_routed(link: Link, script: str) -> bool:
    """An alias is a regular expression. It is not run: a link is spared if it holds the alias's longest word."""
    if re.search(r"""\bbasePath["']?\s*:\s*(?!["']\.?/?["'])\S""", script):
        return True
    keys = (
        re.findall(r"""["']([./][^"'\n]*)["']\s*[:(]""", script) if re.search(r"\b(?:alias|routes)\b", script) else []
    )
    return any(word in link.path for key in keys if (word := max(re.findall(r"[\w-]+", key), key=len, default="")))


ROW = Row(
    sign=r"\$docsify|/docsify(?:\.min)?\.js",
    shows_readme=True,
    names_files=True,
    own_ids=r"(?m)^#.* :id=(\S+)",
    respelled=lambda heading: re.sub(r"\{docsify-ignore[\w-]*\}|:[\w+-]+:", "", heading),
    includes=r"""\.(?:md|markdown) +["'][^"'\n]*:include|:type=markdown""",
    dialect=Dialect(adjusted=_adjusted),
)
GENERATOR = generator_of(ROW, lower=_lower)
