"""Zola: a link is a URL, or with `@/` names a source in `content`."""

import re
from collections.abc import Iterator
from typing import Any

from ..configs.values import dig, list_at, text_at, texts_at
from ..site.served import ANY_PAGE
from ..site.site import Site
from .rows import Row, generator_of


def _urls(stem: str, front_matter: Any) -> list[str]:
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


def _generated(site: Site[Any]) -> Iterator[str]:
    yield r".*(?:\.(?:xml|css)\Z|/page/\d)|/(?:robots\.txt|search_index|processed_images/|404)|/\Z"
    yield from (re.escape(f"/{text_at(each, 'name')}") for each in list_at(site.config, "taxonomies"))
    if dig(site.config, "theme"):
        yield r".*\.(?!html|md)\w{2,5}\Z"
    # Names in other languages and scripts are transliterated.
    if dig(site.config, "languages") or not all(map(str.isascii, site.urls.values())):
        yield ANY_PAGE


ROW = Row(
    sign=r"(?m)^base_url\s*=",
    content="content",
    static=("static",),
    theme=("templates", "themes"),
    url=lambda config: text_at(config, "base_url") or None,
    prefix="@/",
    urls=_urls,
    generated=_generated,
    odd_headings=r"\{\{|[\u00c0-\u1fff\u3040-\ud7ff]",
)
GENERATOR = generator_of(ROW)
