"""DocFX: a link names a source, or with `xref:` and `@` a uid."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..._patterns import lazily_compiled
from ..configs.values import Text, dig, list_at, tables_in, text_at
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..site.labels import WithoutLabel
from ..site.outcomes import Found, NotJudged, Outcome
from ..site.site import Site
from .rows import Row, generator_of

# By pattern, since the top of a `toc.yml` is a list, which is no configuration.
_HREF = lazily_compiled(r"""(?m)^[ -]*+(?:href|topicHref|homepage): *+["']?([^\s"'](?:[^\r\n"'#]*[^\s"'#])?)""")
_UID = lazily_compiled(r"(?<![^\s(])@(\w[\w-]*+(?:\.\w[\w-]*+)++)")


def _tables_of_contents(site: Site[Any]) -> Iterator[Link]:
    for path in site.project.files.below(site.content):
        if os.path.basename(path) == "toc.yml":
            for found in _HREF.finditer(site.project.text(path) or ""):
                yield from site.links_in([Text(found[1], path, *found.span(1))])


def _generated(site: Site[Any]) -> Iterator[str]:
    for each in list_at(site.config, "metadata"):
        yield re.escape(f"/{text_at(each, 'dest', default=text_at(each, 'output', default='api')).strip('/')}")
    # A mapping with `src` or `dest` publishes files at another place than they have on disk.
    for each in tables_in(dig(site.config, "build")):
        if "files" in each and (text_at(each, "src").strip("./") or text_at(each, "dest").strip("./")):
            yield re.escape(f"/{text_at(each, 'dest').strip('./')}")


def _uids(page: Page) -> Iterator[Link]:
    for found, offset in page.in_prose(_UID, having="@"):
        yield page.directive("uid", found[1], offset + found.start(1), "link")


def _with_xref_as_uid(link: Link) -> Link:
    return link._replace(directive="uid") if link.reference.startswith("xref:") else link


def _lower_uid(link: Link, site: Site[Any]) -> Outcome:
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


ROW = Row(
    names_files=True,
    prefix="~/",
    partials=r"/includes/",
    navigation=_tables_of_contents,
    generated=_generated,
    made_anchors="tab/|tabpanel_",
    includes=r"(?i)\[!include",
    dialect=Dialect(directives=_uids, adjusted=_with_xref_as_uid),
    lower_directive=_lower_uid,
)
GENERATOR = generator_of(ROW)
