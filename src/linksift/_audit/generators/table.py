"""The generators that a row of facts describes. See `rows` for what each fact means."""

import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ..._patterns import lazily_compiled
from ..configs.values import Text, dig, list_at, tables_in, text_at, texts_at
from ..pages.links import Link
from ..pages.page import Dialect
from ..site.served import ANY_PAGE
from ..site.site import Site
from . import markup
from .rows import Row

# By pattern, since the top of a `toc.yml` is a list, which is no configuration.
_HREF = lazily_compiled(r"""(?m)^[ -]*+(?:href|topicHref|homepage): *+["']?([^\s"'](?:[^\r\n"'#]*[^\s"'#])?)""")


def _mintlify_menus(site: Site[Any]) -> Iterator[Link]:
    for table in tables_in([dig(site.config, key) for key in ("navigation", "topbarLinks", "navbar", "footer")]):
        pages = (page for page in texts_at(table, "pages") if " " not in page)  # `GET /users` names an operation
        yield from (link._replace(reference=f"/{link.reference.lstrip('/')}") for link in site.links_in(pages))


def _mintlify_redirects(site: Site[Any]) -> Iterator[tuple[str, str]]:
    for rule in list_at(site.config, "redirects"):
        old, new = (unquote(text_at(rule, key)) for key in ("source", "destination"))
        yield "/" + re.sub(r":\w+\*", "*", old).lstrip("/"), re.sub(r":\w+\*", ":splat", new)


def _mintlify_generated(site: Site[Any]) -> Iterator[str]:
    yield r"/(?:llms[\w-]*\.txt|sitemap\.xml|mcp|skill|.*rss\.xml)?\Z"
    for table in tables_in(site.config):
        for api in (table[key] for key in ("openapi", "asyncapi") if key in table):
            yield re.escape(f"/{text_at(api, 'directory', default='api-reference').strip('/')}/")


def _zola_urls(stem: str, front_matter: Any) -> list[str]:
    """A section keeps its folder's name. A page's name loses its date and is slugified, unless that is off."""
    stem = re.sub(r"\A(.*)\.([a-z]{2}(?:-\w+)?)\Z", r"/\2\1", stem)  # `a.fr.md` is a translation
    folder, _, name = re.sub(r"/index\Z", "", stem).rpartition("/")
    if name == "_index":
        urls = [f"{folder}/"]
    else:
        name = text_at(front_matter, "slug", default=re.sub(r"\A\d{4}-\d\d-\d\d(?:T[\d:.+Z]+)?[-_]", "", name))
        urls = [f"{folder}/{each}/" for each in (re.sub(r"[\W_]+", "-", name.lower()).strip("-"), name)]
    if path := text_at(front_matter, "path"):
        urls = [f"/{path.strip('/')}/"]
    return urls + [f"/{alias.lstrip('/')}" for alias in texts_at(front_matter, "aliases")]


def _zola_generated(site: Site[Any]) -> Iterator[str]:
    yield r".*(?:\.(?:xml|css)\Z|/page/\d)|/(?:robots\.txt|search_index|processed_images/|404)|/\Z"
    yield from (re.escape(f"/{text_at(each, 'name')}") for each in list_at(site.config, "taxonomies"))
    if dig(site.config, "theme"):
        yield r".*\.(?!html|md)\w{2,5}\Z"
    # Names in other languages and scripts are transliterated.
    if dig(site.config, "languages") or not all(map(str.isascii, site.urls.values())):
        yield ANY_PAGE


def _docfx_tables_of_contents(site: Site[Any]) -> Iterator[Link]:
    for path in site.project.files.below(site.content):
        if os.path.basename(path) == "toc.yml":
            for found in _HREF.finditer(site.project.text(path) or ""):
                yield from site.links_in([Text(found[1], path, *found.span(1))])


def _docfx_generated(site: Site[Any]) -> Iterator[str]:
    for each in list_at(site.config, "metadata"):
        yield re.escape(f"/{text_at(each, 'dest', default=text_at(each, 'output', default='api')).strip('/')}")
    # A mapping with `src` or `dest` publishes files at another place than they have on disk.
    for each in tables_in(dig(site.config, "build")):
        if "files" in each and (text_at(each, "src").strip("./") or text_at(each, "dest").strip("./")):
            yield re.escape(f"/{text_at(each, 'dest').strip('./')}")


ROWS = {
    "mintlify": Row(
        r"docs\.json|mint\.json",
        sign='"navigation"',
        url=lambda config: "/",
        partials=r"\A/_?snippets/",
        opens_folders=True,
        navigation=_mintlify_menus,
        redirects=_mintlify_redirects,
        generated=_mintlify_generated,
        own_ids=r"""<(?:Accordion|Step|Tab|Update)\b[^>]{0,300}?\b(?:title|label)=["']([^"'\n]+)""",
        made_anchors=r"(?:param|body|response|parameter|authorization)-",
        includes=r"""(?m)^import .*\.mdx?["']""",
        dialect=Dialect(directives=markup.mintlify_snippets),
        lower_directive=markup.lower_snippet,
    ),
    "zola": Row(
        r"zola\.toml|config\.toml",
        sign=r"(?m)^base_url\s*=",
        content="content",
        static=("static",),
        theme=("templates", "themes"),
        url=lambda config: text_at(config, "base_url") or None,
        prefix="@/",
        urls=_zola_urls,
        generated=_zola_generated,
        odd_headings=r"\{\{|[\u00c0-\u1fff\u3040-\ud7ff]",
    ),
    "docfx": Row(
        r"docfx\.json",
        names_files=True,
        prefix="~/",
        partials=r"/includes/",
        navigation=_docfx_tables_of_contents,
        generated=_docfx_generated,
        made_anchors="tab/|tabpanel_",
        includes=r"(?i)\[!include",
        dialect=Dialect(directives=markup.docfx_uids, adjusted=markup.with_xref_as_uid),
        lower_directive=markup.lower_uid,
    ),
}
