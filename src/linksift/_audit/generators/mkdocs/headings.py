"""The anchors that Python-Markdown, its extensions and MkDocs' plugins give a page."""

import re
from functools import partial

from ...._patterns import lazily_compiled
from ...configs.values import text_at
from ...pages.page import Page
from ...site.anchors import ANYTHING, Anchors, attribute_ids, to_slug, without_footnote_marks
from ...site.site import Site
from ...site.slugs import mkdocs_slug, mkdocs_slugs, without_emoji_codes
from .config import Config

_TIGHT_HEADING = lazily_compiled(r"^#{1,6}([^#\s].*)", re.MULTILINE)  # Python-Markdown needs no space after `#`
_TAB = lazily_compiled(r'^"(.+)"\s*$|^/{3,} *tab *\| *(.+)', re.MULTILINE)
_DOCUMENTED = lazily_compiled(r"^[ \t]*(?:#+ *)?::: ?(?P<name>\S+)", re.MULTILINE)
_DOTTED_NAME = lazily_compiled(r"\w+(?:\.\w+)+")
_MACRO = lazily_compiled(r"^[ \t]*(?:\{\{.*\}\}[ \t]*$|\{%-?\s*(?:for|include|import|from)\s)", re.MULTILINE)
_HOOK_COMMENT = lazily_compiled(r"<!--\s*(?!linksift)\w+:[\w-]+ +([^\s>]+)")  # `<!-- md:setting color -->`


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    config = site.config
    prose, toc = "\n".join(part.prose for part in parts), config.extensions.get("toc", {})
    written = [heading for part in parts for heading in part.headings]
    if config.may_have_attribute_lists:
        headings = to_slug(written)
        anchors.names.update(*map(attribute_ids, parts))
    else:
        headings = [without_footnote_marks(heading.text) for heading in written]
    headings += _TIGHT_HEADING.findall(prose)
    if "pymdownx.emoji" in config.extensions:
        headings = list(map(without_emoji_codes, headings))
    slug_of = partial(mkdocs_slug, separator=text_at(toc, "separator") or "-", keeps_unicode="slugify" in toc)
    anchors.names = mkdocs_slugs(headings, anchors.names, slug_of)
    anchors.is_assumed = "slugify" in toc  # a function that we cannot run
    anchors.add_templated(headings, slug_of)
    anchors.generated += _generated(prose, parts[0].text, config)


def _generated(prose: str, text: str, config: Config) -> list[re.Pattern[str]]:
    patterns = []
    for name in _DOCUMENTED.findall(prose):
        # mkdocstrings' anchors are dotted names. Others, such as mkdocs-click, write ordinary headings.
        is_docstring = "-" not in name
        patterns += [_DOTTED_NAME, re.compile(rf"{re.escape(name)}(?:\Z|\W)")] if is_docstring else [ANYTHING]
    if _MACRO.search(prose) and (config.scripts or not {"macros", "markdownextradata"}.isdisjoint(config.plugins)):
        patterns.append(ANYTHING)
    if config.scripts:
        patterns += [re.compile(f".*{re.escape(name)}\\Z") for name in _HOOK_COMMENT.findall(text)]
    if any("slugify" in config.extensions.get(name, {}) for name in ("pymdownx.tabbed", "pymdownx.blocks.tab")):
        titles = (mkdocs_slug(quoted or piped, keeps_unicode=True) for quoted, piped in _TAB.findall(prose))
        patterns += [re.compile(rf"(?:.*-)?{re.escape(title).replace('-', '-+')}(?:_\d+)?\Z") for title in titles]
    return patterns
