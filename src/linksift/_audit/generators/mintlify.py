"""Mintlify: each page is served at its path, and `docs.json` has the navigation and the redirects."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ..._patterns import lazily_compiled
from ..configs.values import dig, list_at, tables_in, text_at, texts_at
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import joined
from ..site.outcomes import Outcome
from ..site.site import Site
from .rows import Row, generator_of

_SNIPPET = lazily_compiled(r"""<Snippet\s+file=["']([^"'\n]+)["']""")
_FENCED = lazily_compiled(r"(?ms)^[ \t]*(`{3,}+|~{3,}+).*?(?:^[ \t]*\1|\Z)")


def _menus(site: Site[Any]) -> Iterator[Link]:
    for table in tables_in([dig(site.config, key) for key in ("navigation", "topbarLinks", "navbar", "footer")]):
        pages = (page for page in texts_at(table, "pages") if " " not in page)  # `GET /users` names an operation
        yield from (link._replace(reference=f"/{link.reference.lstrip('/')}") for link in site.links_in(pages))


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
    navigation=_menus,
    redirects=_redirects,
    generated=_generated,
    own_ids=r"""<(?:Accordion|Step|Tab|Update)\b[^>]{0,300}?\b(?:title|label)=["']([^"'\n]+)""",
    made_anchors=r"(?:param|body|response|parameter|authorization)-",
    includes=r"""(?m)^import .*\.mdx?["']""",
    dialect=Dialect(directives=_snippets),
    lower_directive=_lower_snippet,
)
GENERATOR = generator_of(ROW)
