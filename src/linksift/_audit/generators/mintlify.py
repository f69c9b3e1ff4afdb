"""Mintlify: each page is served at its path, and `docs.json` has the navigation and the redirects."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ..._patterns import lazily_compiled
from ..configs.values import dig, list_at, tables_in, text_at, texts_at, values_in
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import joined
from ..site.outcomes import Outcome
from ..site.site import Site
from .rows import Row, generator_of

_MENUS = ("navigation", "navbar", "footer", "topbarLinks", "topbarCtaButton")
_SNIPPET = lazily_compiled(r"""<Snippet\s+file=["']([^"'\n]+)["']""")
_FENCED = lazily_compiled(r"(?ms)^[ \t]*(`{3,}+|~{3,}+).*?(?:^[ \t]*\1|\Z)")


def _configured_links(site: Site[Any]) -> Iterator[Link]:
    named = [text_at(rule, "destination") for rule in list_at(site.config, "redirects")]
    for key in ("logo", "favicon"):
        named += (each for each in values_in(dig(site.config, key)) if isinstance(each, str))
    for table in tables_in([dig(site.config, key) for key in _MENUS]):
        named += (each for key in ("pages", "root", "href", "url") for each in texts_at(table, key))
    for link in site.links_in(named):
        # `GET /users` names an operation, and `/a/:slug` many pages.
        if not re.search(r"[ :*]|\A#", link.reference):
            yield link._replace(reference=f"/{link.reference.lstrip('/')}")


def _redirects(site: Site[Any]) -> Iterator[tuple[str, str]]:
    for rule in list_at(site.config, "redirects"):
        old, new = (unquote(text_at(rule, key)) for key in ("source", "destination"))
        yield "/" + re.sub(r":\w+\*", "*", old).lstrip("/"), re.sub(r":\w+\*", ":splat", new)


def _generated(site: Site[Any]) -> Iterator[str]:
    yield r"/(?:llms[\w-]*\.txt|sitemap\.xml|mcp|skill|.*rss\.xml)?\Z"
    for table in tables_in(site.config):
        for api in (table[key] for key in ("openapi", "asyncapi") if key in table):
            yield re.escape(f"/{text_at(api, 'directory', default='api-reference').strip('/')}/")


def _snippets(page: Page) -> Iterator[Link]:
    for found in _SNIPPET.finditer(_FENCED.sub(lambda fence: " " * len(fence[0]), page.text)):
        yield page.directive("snippet", found[1], found.start(1), "include")


def _lower_snippet(link: Link, site: Site[Any]) -> Outcome:
    return site.included(*(joined(site.content, f"{folder}/{link.path}") for folder in ("snippets", "_snippets", ".")))


ROW = Row(
    sign='"navigation"',
    url=lambda config: "/",
    partials=r"\A/_?snippets/",
    opens_folders=True,
    navigation=_configured_links,
    redirects=_redirects,
    generated=_generated,
    own_ids=r"""<(?:Accordion|Step|Tab|Update)\b[^>]{0,300}?\b(?:title|label)=["']([^"'\n]+)""",
    made_anchors=r"(?:param|body|response|parameter|authorization)-",
    includes=r"""(?m)^import .*\.mdx?["']""",
    dialect=Dialect(directives=_snippets),
    lower_directive=_lower_snippet,
)
GENERATOR = generator_of(ROW)
