"""Follows an ordinary link as a browser would: from its page's URL, to what the site serves there."""

import os
from typing import Any
from urllib.parse import unquote

from ..._urls.flags import is_template
from ..._urls.parsing import split
from ..pages.links import Link, is_url
from ..paths import joined
from ..site.outcomes import Found, Missing, NotChecked, Outcome
from ..site.served import resolved
from ..site.site import Site
from .own_urls import path_in_site


def browse(link: Link, path: str, site: Site[Any], site_url: str | None) -> Outcome:
    """`path` is the link's as the generator writes it. `site_url` is the one that the user gave."""
    starts_at_top = link.is_absolute or (link.base or "").startswith("/")
    page_url, base = "/" if starts_at_top else site.url_of(link.source), site.base or "/"
    if page_url is None:
        return NotChecked.IN_PARTIAL
    if not path and link.base is None:
        return Found(link.source)
    page_url = base + page_url[1:]
    if link.base:
        declared = path_in_site(link.base, site_url) if is_url(link.base) else link.base
        if declared is None or is_template(declared):
            return NotChecked.BASE_ELSEWHERE
        page_url = resolved(page_url, unquote(split(declared)[0]))[0]
    url, has_climbed = resolved(page_url, path) if path else (page_url, False)
    if not f"{url}/".startswith(base):
        forgot_base = link.is_absolute and url != "/" and isinstance(site.served.find(url), Found)
        return Missing(why=f"lacks the site's base path, `{base}`") if forgot_base else NotChecked.OUTSIDE
    target = site.served.find(url[len(base) - 1 :] or "/")
    if not isinstance(target, Missing):
        return target
    if site.base is None and has_climbed and not _names_a_file(link):
        return NotChecked.OUTSIDE  # the site may be one of several on its host
    if link.is_absolute and not has_climbed and not site_url and _may_begin_with_base(link, site):
        return NotChecked.NO_SITE_URL
    return target._replace(paths=(*target.paths, *_sources_for(target.url or "", site)))


def _may_begin_with_base(link: Link, site: Site[Any]) -> bool:
    """A site may lie below a path that only its deployment gives. GitHub Pages takes the repository's name for it."""
    first, top = link.path.split("/")[1], site.project.top_of(site.home)
    if not first or site.served.has_pages_in(f"/{first}/"):
        return False
    is_repository_name = top is not None and first == os.path.basename(top)
    return (site.base is None and not _names_a_file(link)) or (site.base in (None, "/") and is_repository_name)


def _names_a_file(link: Link) -> bool:
    return link.extension not in ("", ".html")


def _sources_for(url: str, site: Site[Any]) -> list[str]:
    """The files that would be served at `url`, were they there."""
    inner = ((folder, url.removeprefix(prefix)) for prefix, folder in site.routes if url.startswith(prefix))
    stems = (joined(folder, rest.removesuffix(".html")) for folder, rest in inner)
    return [stem + ending for stem in stems for ending in ("", ".md", ".mdx", f"{os.sep}index.md")]
