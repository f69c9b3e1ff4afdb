"""The logo, the favicon, and the styles and scripts that the configuration adds to each page."""

import os
import re
from collections.abc import Iterator

from ...configs.values import dig, list_at, text_at
from ...pages.links import Link
from ...paths import joined
from ...site.outcomes import Found, NotChecked, Outcome
from ...site.site import Site
from .config import Config

# The files that a theme brings along. Of any other theme, they are not known.
_OF_MATERIAL = r"assets/(?:images/favicon\.png|javascripts/lunr/|.*\.[0-9a-f]{8}\.min\.(?:css|js))"
_OF_MKDOCS = (
    r"(?:css|js)/(?:base|theme|theme_extra|darkmode|bootstrap|jquery-\d|html5shiv|brands|solid|fontawesome|v4-font-face)"
    r"\.|img/(?:favicon\.ico|grid\.png)|search/"
)
_OF_THEMES = {"material": _OF_MATERIAL, "zensical": _OF_MATERIAL, "mkdocs": _OF_MKDOCS, "readthedocs": _OF_MKDOCS}


def assets(site: Site[Config]) -> Iterator[Link]:
    values = site.config.values
    paths = [dig(values, "theme", "logo"), dig(values, "theme", "favicon"), values.get("site_favicon")]
    paths += (dig(each, "path") or each for key in ("extra_css", "extra_javascript") for each in list_at(values, key))
    # MkDocs leaves a leading `/` to the browser.
    return (link if link.is_absolute else link._replace(directive="asset") for link in site.links_in(paths))


def lower_asset(link: Link, site: Site[Config]) -> Outcome:
    """For one that `docs_dir` does not publish."""
    config = site.config
    target = site.file_at(*(joined(folder, link.path) for folder in site.theme))
    if isinstance(target, Found):
        return target
    usual = "material" if config.is_zensical else "mkdocs"
    theme = text_at(config.values, "theme") or text_at(config.values, "theme", "name", default=usual)
    if re.match(_OF_THEMES.get(theme, ""), link.path.removeprefix("./")):
        return NotChecked.THEME_FILES
    scripts = (site.project.text(joined(site.home, str(each))) or "" for each in config.scripts)
    is_compiled = link.extension == ".css" and any(re.search("s[ac]ss", name) for name in config.plugins)
    if is_compiled or any(os.path.basename(link.path) in script for script in scripts):
        return NotChecked.BUILT
    return target._replace(paths=(joined(site.content, link.path), *target.paths))
