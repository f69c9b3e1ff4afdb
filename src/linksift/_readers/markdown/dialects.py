"""A dialect is a list of markdown-it plug-ins."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt

from ..._positions import with_plain_line_ends
from .plugins import (
    blocks,
    footnotes,
    front_matter,
    inlines,
    lenient,
    limits,
    math,
    mdx,
    mkdocs,
    myst,
    obsidian,
    runs,
    tables,
    templates,
    voided,
)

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
    runs.runs,
    limits.limits,
)
# `check` must not call broken what is a template or a formula.
_TEMPLATED = (*_GITHUB, math.inline_math, templates.tags_in_destinations)
_AUDITED = (*_TEMPLATED, voided.voided_links)
_BEFORE_COMMONMARK = (
    mkdocs.definition_lists,
    mkdocs.markdown_in_html,
    lenient.spaces_in_destinations,
    lenient.definitions_anywhere,
)
DIALECTS: dict[str, tuple[Plugin, ...]] = {
    "github": _GITHUB,
    "mdx": (*_GITHUB, mdx.mdx, mdx.elements),
    "notebook": (*_GITHUB, lenient.markdown_below_inline_tags),
    "audited": _AUDITED,
    "audited mdx": (*_AUDITED, mdx.mdx, mdx.components),
    "docusaurus md": (*_AUDITED, mdx.unwrapped_fences),
    "docusaurus mdx": (*_AUDITED, mdx.unwrapped_fences, mdx.mdx, mdx.components),
    "docusaurus detect": (*_AUDITED, mdx.unwrapped_fences),  # one of those two; see `dialect_of_page`
    "mkdocs": (*_TEMPLATED, *_BEFORE_COMMONMARK),
    "jekyll": (*_GITHUB, templates.liquid, *_BEFORE_COMMONMARK),
    "hugo": (*_GITHUB, math.inline_math, templates.shortcodes, mkdocs.definition_lists, voided.voided_links),
    "pandoc": (*_TEMPLATED, *_BEFORE_COMMONMARK, lenient.markdown_in_any_html),
    "myst": (*_AUDITED, myst.myst),
    "obsidian": (*_AUDITED, obsidian.obsidian),
}
EXTRACTED = ("github", "mdx", "notebook")  # the others are for `check`
_OWN_FORMAT = re.compile(r"""^mdx:[\s{]++format: *+["']?(mdx?|detect)\b""", re.MULTILINE)


def dialect_of_page(dialect: str | None, extension: str | None, text: str) -> str:
    """`dialect` is that of its site, in an audit. Under Docusaurus, a page's front matter can choose another."""
    if dialect is None:
        return "mdx" if extension == "mdx" else "github"
    if dialect.startswith("docusaurus "):
        settings = front_matter.FRONT_MATTER.match(with_plain_line_ends(text))
        if own := settings and _OWN_FORMAT.search(settings["settings"]):
            dialect = f"docusaurus {own[1]}"
    return "docusaurus mdx" if dialect == "docusaurus detect" and extension == "mdx" else dialect


class _Verbatim(MarkdownIt):
    """By default the library hides `javascript:` links and can change a host. Both are left to sifting."""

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
