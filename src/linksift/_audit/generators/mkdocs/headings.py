"""The anchors that Python-Markdown, its extensions and MkDocs' plugins give a page."""

import re
from collections import Counter
from functools import partial

from ...._model import Heading
from ...._patterns import lazily_compiled
from ...configs.values import text_at
from ...pages.page import Page
from ...site.anchors import ANYTHING, Anchors, attribute_ids, to_slug, without_footnote_marks
from ...site.site import Site
from ...site.slugs import mkdocs_slug, mkdocs_slugs
from .config import Config
from .tags import add_tag_anchors

_TIGHT_HEADING = lazily_compiled(r"^#{1,6}([^#\s].*)", re.MULTILINE)  # Python-Markdown needs no space after `#`
_TAB = lazily_compiled(r'^"(.+)"\s*$|^/{3,} *tab *\| *(.+)', re.MULTILINE)
_DOCUMENTED = lazily_compiled(r"^[ \t]*(?:#+ *)?::: ?(?P<name>\S+)", re.MULTILINE)
_DOTTED_NAME = lazily_compiled(r"\w+(?:\.\w+)+")
_MACRO = lazily_compiled(r"^[ \t]*(?:\{\{.*\}\}[ \t]*$|\{%-?\s*(?:for|include|import|from)\s)", re.MULTILINE)
_HOOK_COMMENT = lazily_compiled(r"<!--\s*(?!linksift)\w+:[\w-]+ +([^\s>]+)")  # `<!-- md:setting color -->`
_CAPTION = lazily_compiled(r"^[ \t]*+/{3,} *+(?P<type>[\w-]++)(?P<numbered> *+\|[ <>]*+\d)?", re.MULTILINE)
# `/// figure-caption | #id`, or `attrs: {id: name}` below the first line of any block.
_BLOCK_ID = lazily_compiled(
    r"""^[ \t]*+(?:/{3,}[^#\n]{1,99}\s#|attrs:\s*+(?:\{(?:[^{}\n]{0,200}?[ ,])?)?id: *+["']?)([\w.:-]+)""", re.MULTILINE
)
# What extensions turn into pictures and signs, of which a slug keeps nothing.
_SYMBOLS = {
    "pymdownx.emoji": r":[a-z+][\w+-]*:",
    "pymdownx.smartsymbols": r"\([cr]\)|\+/-|(?<!-)(?:<-->?|-->)(?!-)",
    "smarty": r"(?<!-)-{2,3}(?!-)",
}


def add_anchors(anchors: Anchors, parts: list[Page], site: Site[Config]) -> None:
    config = site.config
    prose, toc = "\n".join(part.prose for part in parts), config.extensions.get("toc", {})
    written = [_without_symbols(heading, config) for part in parts for heading in part.headings]
    if config.may_have_attribute_lists:
        headings = to_slug(written)
        anchors.names.update(*map(attribute_ids, parts))
    else:
        headings = [without_footnote_marks(heading.text) for heading in written]
    headings += _TIGHT_HEADING.findall(prose)
    slug_of = partial(mkdocs_slug, separator=text_at(toc, "separator") or "-", keeps_unicode="slugify" in toc)
    anchors.names = mkdocs_slugs(headings, anchors.names, slug_of)
    anchors.is_assumed = "slugify" in toc  # a function that we cannot run
    anchors.add_templated(headings, slug_of)
    anchors.generated += _generated(prose, parts[0].text, config)
    add_tag_anchors(anchors, parts, site)
    if any(name.startswith("pymdownx.blocks.") for name in config.extensions):
        anchors.names.update(*(_BLOCK_ID.findall(part.text) for part in parts))
    if "pymdownx.blocks.caption" in config.extensions:
        _add_captions(anchors, prose)


def _without_symbols(heading: Heading, config: Config) -> Heading:
    symbols = "|".join(pattern for name, pattern in _SYMBOLS.items() if name in config.extensions)
    if not symbols:
        return heading
    code = " ".join(re.split("`+", heading.written)[1::2])
    return heading._replace(text=re.sub(symbols, lambda found: found[0] if found[0] in code else "", heading.text))


def _add_captions(anchors: Anchors, prose: str) -> None:
    """Each type counts from 1, unless one has a number of its own. A figure within another is `_1_1`."""
    counts: Counter[str] = Counter()
    for caption in _CAPTION.finditer(prose):
        prefix = f"__{caption['type']}_"
        counts[prefix] += 1
        anchors.names.add(f"{prefix}{counts[prefix]}")
        if caption["numbered"] or counts[prefix] == 2:
            anchors.generated.append(re.compile(prefix if caption["numbered"] else rf"{prefix}\d+_"))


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
