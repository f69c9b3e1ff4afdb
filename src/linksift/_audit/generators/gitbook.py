"""GitBook: a link names a source, and `.gitbook.yaml` gives the root and the redirects."""

import re
from collections.abc import Iterator
from typing import Any

from ..._patterns import lazily_compiled
from ..configs.values import table_at, text_at
from ..pages.links import Link, Syntax, is_url
from ..pages.page import Dialect, Page
from ..paths import joined
from ..project.project import Project
from ..site.outcomes import GENERATED, Missing, Outcome
from ..site.site import Site
from .github import shown_at
from .rows import Row, generator_of

_BLOCK = lazily_compiled(r"""\{%\s*+(?:(?P<include>include)\s++|(?:file|openapi)\s++src=)"(?P<path>[^"\n]++)\"""")
_SRCSET_WITH_SPACE = lazily_compiled(r'srcset="(?P<path>[^" \n]++ [^"\n]*\.[a-z]{3,4})"')
_SIGNS = str.maketrans({"&": "and", "$": "usd", "%": "percent", "<": "less than", ">": "greater than", "|": "or"})


def _blocks(page: Page) -> Iterator[Link]:
    for pattern, having in (_BLOCK, "{%"), (_SRCSET_WITH_SPACE, "srcset"):
        for found, offset in page.in_prose(pattern, having):
            if not is_url(found["path"]):
                kind = "include" if found.groupdict().get("include") else "resource"
                yield page.directive("beside", found["path"], offset + found.start("path"), kind)


def _adjusted(link: Link) -> Link:
    if link.reference.startswith("/broken/"):  # what the editor writes once the target is deleted
        return link._replace(directive="broken")
    # GitBook writes a space in `srcset` as it is. That cuts the name short, and `_blocks` gives the whole one.
    is_cut = link.syntax is Syntax.HTML and ".gitbook/assets/" in link.path and not link.extension
    return link._replace(directive="cut") if is_cut else link


def _lower_directive(link: Link, site: Site[Any]) -> Outcome:
    if link.directive == "broken":
        return Missing(why="is marked as broken by GitBook")
    if link.directive == "cut":
        return GENERATED
    path = joined(link.folder if link.directive == "beside" else site.content, link.path)
    return site.included(path) if link.kind == "include" else shown_at(path, site.project.files)


def _configured_paths(site: Site[Any]) -> Iterator[Link]:
    values = [*table_at(site.config, "structure").values(), *table_at(site.config, "redirects").values()]
    return site.links_in(values, "from the root")


def _as_anchor(heading: str) -> str:
    return re.sub(r"\A(?=\W*\d)", "id-", heading.translate(_SIGNS))


ROW = Row(
    content=lambda config: text_at(config, "root", default="."),
    shows_readme=True,
    names_files=True,
    navigation=_configured_paths,
    own_ids=r"""(?:<summary>(?:<\w+>)*|\{% tab title=")([^<"\n]+)""",
    respelled=_as_anchor,
    made_anchors="user-content-fn|undefined",
    odd_headings=r"[\u0370-\u1fff\u3040-\ud7ff]",  # transliterated
    dialect=Dialect(directives=_blocks, adjusted=_adjusted),
    lower_directive=_lower_directive,
)


def _read(project: Project, folder: str, marker: str | None) -> Site[Any] | None:
    """The folder `.gitbook` marks a book too, but says nothing about it."""
    configuration = project.files.first_file(*(joined(folder, f".gitbook.{each}") for each in ("yaml", "yml")))
    return generator_of(ROW).read(project, folder, configuration or marker)


GENERATOR = generator_of(ROW, read=_read)
