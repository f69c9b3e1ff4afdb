"""The site that the setting `routes` describes: folders, each served below a URL prefix."""

import re
from typing import Any

from ..paths import is_within
from ..project.project import Project
from ..site.outcomes import NotJudged
from ..site.served import ANY_PAGE
from ..site.site import Site
from .rows import Row, generator_of, publish_folder

Routes = tuple[tuple[str, str], ...]

_ROW = Row(own_ids=r"\[#([\w-]+)\]", includes=r"""(?m)^import .*\.mdx?["']""")


def site_of(routes: Routes, project: Project) -> Site[Any]:
    folders = [folder for _, folder in routes]
    generator = generator_of(_ROW)._replace(publish=_publish)
    return Site(generator, project, folders[0], folders[0], routes, url="/", folders=folders)


def _publish(site: Site[Routes]) -> None:
    site.routes = list(site.config)
    for prefix, folder in site.routes:
        publish_folder(_ROW, site, prefix, folder)
    # The routes say nothing of the pages that the generator makes elsewhere, such as an application's own.
    with_pages = [prefix for prefix, folder in site.routes if any(is_within(path, folder) for path in site.urls)]
    site.served.add_unknown("".join(f"(?!{re.escape(prefix)})" for prefix in with_pages) + ANY_PAGE)
    site.served.add_unknown("".join(f"(?!{re.escape(prefix)})" for prefix, _ in site.routes), NotJudged.OUTSIDE)
