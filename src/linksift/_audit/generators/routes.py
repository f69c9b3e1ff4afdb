"""The site that the setting `routes` describes: folders, each served below a URL prefix."""

import re
from itertools import takewhile
from typing import Any

from ..._git.asking import folders_up_from
from ..configs.values import text_at
from ..pages.links import Link
from ..paths import is_within, joined
from ..project.project import Project
from ..site.outcomes import Found, NotChecked, Outcome
from ..site.served import ANY_PAGE, resolved
from ..site.site import Site
from .rows import Row, generator_of, publish_folder

Routes = tuple[tuple[str, str], ...]

_STATIC = ("public", "static", ".vuepress/public")


def _urls(stem: str, front_matter: Any) -> list[str]:
    """The generator is not known, so a page is also found where the common ones would serve it."""
    url = re.sub(r"(?<=/)(?:index|README)\Z", "", stem)
    # Nuxt drops the number of `1.guide`. Next.js and SvelteKit drop `(group)` and `page`.
    bare = re.sub(r"(?<=/)(?:(?:\d+\.)?index\Z|\d+\.(?!\d)|\([^/]*\)/|\+?page\Z)", "", url)
    urls = [bare, bare.lower(), url, stem]
    if slug := text_at(front_matter, "slug"):
        urls.append(resolved(bare.rstrip("/"), slug)[0])
    if permalink := text_at(front_matter, "permalink"):
        urls.append(f"/{permalink.lstrip('/')}")
    return urls


_ROW = Row(
    urls=_urls,
    own_ids=r"\[#([\w-]+)\]",
    includes=r"""(?m)^import .*\.mdx?["']""",
    respelled=lambda heading: re.sub(r":[\w+-]+:", "", heading),  # an emoji may leave no trace
)
_PLAIN = generator_of(_ROW)


def site_of(routes: Routes, project: Project) -> Site[Any]:
    folders = [folder for _, folder in routes]
    generator = _PLAIN._replace(publish=_publish, lower=_lower)
    return Site(generator, project, folders[0], folders[0], routes, url="/", folders=folders)


def _publish(site: Site[Routes]) -> None:
    site.routes = list(site.config)
    for prefix, folder in site.routes:
        publish_folder(_ROW, site, prefix, folder)
    for _, folder in site.routes:
        above = takewhile(site.project.boundary.may_name, folders_up_from(folder))
        for static in filter(site.project.files.find, (joined(each, name) for each in above for name in _STATIC)):
            site.served.add_folder("/", static)
    # The routes say nothing of the pages that the generator makes elsewhere, such as an application's own.
    with_pages = [prefix for prefix, folder in site.routes if any(is_within(path, folder) for path in site.urls)]
    site.served.add_unknown("".join(f"(?!{re.escape(prefix)})" for prefix in with_pages) + ANY_PAGE)
    site.served.add_unknown("".join(f"(?!{re.escape(prefix)})" for prefix, _ in site.routes), NotChecked.OUTSIDE)


def _lower(link: Link, site: Site[Routes]) -> Link | Outcome:
    """Some generators serve `a.md` at `/a` and others at `/a/`, so a relative link may start from either."""
    lowered = _PLAIN.lower(link, site)
    if isinstance(lowered, Link) and not lowered.is_absolute and (url := site.urls.get(link.source)):
        targets = (site.served.find(resolved(url.rstrip("/") + end, lowered.path)[0]) for end in ("", "/"))
        return next((each for each in targets if isinstance(each, Found)), lowered)
    return lowered
