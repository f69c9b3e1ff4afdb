"""The links in a generator's own syntax, which a row cannot describe."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..._patterns import lazily_compiled
from ..configs.values import dig, text_at
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Page
from ..paths import joined
from ..site.labels import WithoutLabel
from ..site.outcomes import Found, NotJudged, Outcome
from ..site.site import Site

_SNIPPET = lazily_compiled(r"""<Snippet\s+file=["']([^"'\n]+)["']""")
_FENCED = lazily_compiled(r"(?ms)^[ \t]*(`{3,}+|~{3,}+).*?(?:^[ \t]*\1|\Z)")
_UID = lazily_compiled(r"(?<![^\s(])@(\w[\w-]*+(?:\.\w[\w-]*+)++)")


def mintlify_snippets(page: Page) -> Iterator[Link]:
    for found in _SNIPPET.finditer(_FENCED.sub(lambda fence: " " * len(fence[0]), page.text)):
        yield page.directive("snippet", found[1], found.start(1), "include")


def lower_snippet(link: Link, site: Site[Any]) -> Outcome:
    return site.included(*(joined(site.content, f"{folder}/{link.path}") for folder in ("snippets", "_snippets", ".")))


def docfx_uids(page: Page) -> Iterator[Link]:
    for found, offset in page.in_prose(_UID, having="@"):
        yield page.directive("uid", found[1], offset + found.start(1), "link")


def with_xref_as_uid(link: Link) -> Link:
    return link._replace(directive="uid") if link.reference.startswith("xref:") else link


def lower_uid(link: Link, site: Site[Any]) -> Outcome:
    """Most uids name code, which only a build knows. One is missing if pages have others of its dotted family."""
    pages, families = _uids_of(site)
    uid = re.split("[?#]", link.reference.removeprefix("xref:"))[0]
    if uid in pages:
        return Found(pages[uid])
    overwrites_code = dig(site.config, "build", "overwrite")
    is_of_a_page = uid.rpartition(".")[0] in families and not overwrites_code
    return WithoutLabel(site.content, None) if is_of_a_page else NotJudged.GENERATED_PAGES


@lru_cache(maxsize=8)
def _uids_of(site: Site[Any]) -> tuple[dict[str, str], set[str]]:
    paths = filter(is_markdown, site.project.files.below(site.content))
    pages = {uid: path for path in paths if (uid := text_at(site.project.front_matter(path), "uid"))}
    return pages, {uid.rpartition(".")[0] for uid in pages} - {""}
