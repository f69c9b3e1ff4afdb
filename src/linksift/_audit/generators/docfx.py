"""DocFX: a link names a source, or with `xref:` and `@` a uid."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..._patterns import lazily_compiled
from ..configs.values import Text, dig, list_at, tables_in, text_at, texts_at
from ..pages.kinds import is_markdown
from ..pages.links import Link
from ..pages.page import Dialect, Page
from ..paths import joined
from ..site.labels import WithoutLabel
from ..site.outcomes import Found, NotChecked, Outcome
from ..site.site import Site
from .rows import Row, generator_of

# By pattern, since the top of a `toc.yml` is a list, which is no configuration.
_HREF = lazily_compiled(r"""(?m)^[ -]*+(?:href|topicHref|homepage): *+["']?([^\s"'](?:[^\r\n"'#]*[^\s"'#])?)""")
_UID_IN_YAML = lazily_compiled(r"""(?m)^[ -]*+uid: *+["']?([^\s"']+)""")
_AFTER_PROJECT_FOLDER = lazily_compiled(r"(?:\A|/)(?:bin/.*|[^/]*[*{].*|[^/]*)\Z")  # of a glob, a project or its DLL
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


def _directives(page: Page) -> Iterator[Link]:
    yield from page.links_in([dig(page.front_matter, "redirect_url")])
    for found, offset in page.in_prose(_UID, having="@"):
        yield page.directive("uid", found[1], offset + found.start(1), "link")


def _with_xref_as_uid(link: Link) -> Link:
    return link._replace(directive="uid") if link.reference.startswith("xref:") else link


def _lower_uid(link: Link, site: Site[Any]) -> Outcome:
    """Most uids name code. One is missing if pages have others of its dotted family, and no code can have it."""
    pages, families = _uids_of(site)
    uid = re.split("[?#]", link.reference.removeprefix("xref:"))[0]
    if uid in pages:
        return Found(pages[uid])
    overwrites_code = dig(site.config, "build", "overwrite")
    is_of_a_page = uid.rpartition(".")[0] in families and not overwrites_code and not _may_name_code(uid, site)
    return WithoutLabel(site.content, None) if is_of_a_page else NotChecked.GENERATED_PAGES


def _may_name_code(uid: str, site: Site[Any]) -> bool:
    if uid in _uids_in_yaml(site):
        return True
    if uid.islower():  # the names of .NET have capitals
        return False
    words = _words_in_code(site)
    return words is None or re.split(r"\W", uid.rpartition(".")[2])[0] in words


@lru_cache(maxsize=8)
def _uids_in_yaml(site: Site[Any]) -> set[str]:
    """Those of an API reference or a map of uids that is kept with the pages."""
    paths = (path for path in site.project.files.below(site.content) if path.endswith(".yml"))
    texts = (site.project.text(path) or "" for path in paths if os.path.basename(path) != "toc.yml")
    return {uid for text in texts for uid in _UID_IN_YAML.findall(text)}


@lru_cache(maxsize=8)
def _words_in_code(site: Site[Any]) -> set[str] | None:
    """In the projects that `metadata` names. None if the API comes from code that is not here."""
    project, words = site.project, set[str]()
    mappings = [each for metadata in list_at(site.config, "metadata") for each in list_at(metadata, "src")]
    for mapping in mappings:
        for glob in texts_at(mapping, "files") or [str(mapping)]:
            folder = joined(site.home, f"{text_at(mapping, 'src')}/{_AFTER_PROJECT_FOLDER.sub('', glob)}")
            paths = project.files.below(folder) if project.boundary.may_name(folder) else ()
            sources = [path for path in paths if path.endswith((".cs", ".vb", ".fs"))]
            if not sources:
                return None
            words.update(word for path in sources for word in re.findall(r"\w+", project.text(path) or ""))
    has_maps = dig(site.config, "build", "xref") or dig(site.config, "build", "xrefService")
    return None if has_maps and not mappings else words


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
    dialect=Dialect(directives=_directives, adjusted=_with_xref_as_uid),
    lower_directive=_lower_uid,
)
GENERATOR = generator_of(ROW)
