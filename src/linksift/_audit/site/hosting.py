"""The redirects that a site declares to its host: `_redirects`, `netlify.toml` and `vercel.json`."""

import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ..._patterns import lazily_compiled
from ..configs.values import Text, list_at, text_at
from ..pages.links import Syntax
from ..paths import relative
from ..project.project import Project
from .site import Site

_FILES = ("_redirects", "netlify.toml", "vercel.json")
_LINE = lazily_compiled(r"^[ \t]*(/\S*)[ \t]+(\S+)(?:[ \t]+(\d{3}))?", re.MULTILINE)
_REST_OF_PATH = lazily_compiled(r":(\w+)(?:[*+]|\(\.\*\))|\(\.\*\)")  # Vercel's spellings of `*`


def add_hosts_redirects(site: Site[Any]) -> None:
    """Where one leads is a link to check, unless its file lies above the site and may be about another."""
    project, top = site.project, site.project.top_of(site.home) or site.home
    paths = (
        os.path.join(folder, name)
        for folder in dict.fromkeys([*site.static, site.content, site.home, top])
        for name in _FILES
    )
    for path in filter(project.files.first_file, paths):
        is_above = os.path.dirname(path) == top != site.home
        is_own = not is_above or relative(site.home, top) + "/" in (project.text(path) or "")
        for url, destination, status in _redirects_in(path, project):
            if not url.startswith("/") or status.startswith("4"):
                continue
            # With the status 200 the host serves something in its place, which may be a function.
            is_checked = is_own and status != "200" and destination.startswith(site.base or "/")
            old, new = (unquote(_REST_OF_PATH.sub(*each)) for each in (("*", url), (":splat", destination)))
            site.served.add_redirect(site.without_base(old), site.without_base(new).replace("$1", ":splat"), is_checked)
            if is_checked and not re.search(r"[:*$]", destination):
                site.navigation += (link._replace(syntax=Syntax.HTML) for link in site.links_in([destination]))


def _redirects_in(path: str, project: Project) -> Iterator[tuple[str, str, str]]:
    """From, to, and the status."""
    if path.endswith("_redirects"):
        for line in _LINE.finditer(project.text(path) or ""):
            yield line[1], Text(line[2], path, *line.span(2)), line[3] or ""
    elif path.endswith(".toml"):
        for rule in list_at(project.data(path), "redirects"):
            yield text_at(rule, "from"), text_at(rule, "to"), str(rule.get("status") if isinstance(rule, dict) else "")
    else:
        for key, status in (("redirects", ""), ("rewrites", "200")):
            rules = (rule for rule in list_at(project.data(path), key) if isinstance(rule, dict) and "has" not in rule)
            yield from ((text_at(rule, "source"), text_at(rule, "destination"), status) for rule in rules)
