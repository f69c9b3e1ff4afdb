"""A dialect is a list of markdown-it plug-ins."""

from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt

from .plugins import blocks, footnotes, front_matter, inlines, limits, math, mdx, mkdocs, tables

Plugin = Callable[[MarkdownIt], None]

# MkDocs' `!!!` blocks are in every dialect: a file on its own does not say which generator it is for.
_GITHUB: tuple[Plugin, ...] = (
    blocks.placed_blocks,
    inlines.placed_inlines,
    tables.tables,
    footnotes.footnotes,
    math.math,
    mkdocs.admonitions,
    front_matter.front_matter,
    limits.limits,
)
DIALECTS: dict[str, tuple[Plugin, ...]] = {
    "github": _GITHUB,
    "mkdocs": (*_GITHUB, mkdocs.definition_lists, mkdocs.markdown_in_html),
    "mdx": (*_GITHUB, mdx.mdx),
}


class _Verbatim(MarkdownIt):
    """By default the library hides `javascript:` links and can change a host. Both are the shared stage's business."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def parser_for(dialect: str) -> MarkdownIt:
    parser = _Verbatim("commonmark")
    for plugin in DIALECTS[dialect]:
        parser.use(plugin)
    return parser
