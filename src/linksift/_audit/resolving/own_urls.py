"""Absolute URLs that lead back into the project: to its site, or to a file of its repository."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from ..._urls.parsing import parse
from ..project.project import Project

VIEWS = ("/blob/", "/tree/", "/raw")  # a link to a file of a repository has one of these


def path_in_site(reference: str, site_url: str | None) -> str | None:
    """All after the host, if `reference` lies within `site_url`."""
    url = site_url and parse(reference, site_url)
    if not site_url or not url or not url.startswith(("http:", "https:")):
        return None
    link, site = urlsplit(url), urlsplit(site_url)
    if link.netloc != site.netloc or not f"{link.path}/".startswith(site.path.rstrip("/") + "/"):
        return None
    return link._replace(scheme="", netloc="", path=re.sub("^/+", "/", link.path)).geturl()


def repository_urls(top: str, declared: Iterable[str], project: Project) -> list[str]:
    """git's remotes, and what the sites declare. Documentation often names the code's repository while it has its
    own, so beside remotes a declared one counts only if it has the name of one, as a fork's original has.
    """
    remotes = project.remotes_of(top) if project.top_of(top) else []
    names = {url.rpartition("/")[2].lower() for url in remotes}
    declared = (url.rstrip("/").removesuffix(".git") for url in declared)
    return remotes + [url for url in declared if not remotes or url.rpartition("/")[2].lower() in names]


def files_of(repo_urls: Iterable[str], branches: Iterable[str]) -> re.Pattern[str]:
    """Matches a link to a file or a folder of one of `branches`, up to the end of the branch's name."""
    views = ["(?!)"]
    for url in repo_urls:
        host, _, path = url.partition("://")[2].rstrip("/").removesuffix(".git").partition("/")
        views.append(re.escape(f"{host}/{path}") + "(?:/-)?/(?:blob|tree|raw)")  # GitLab writes `/-/`
        if host == "github.com":
            views.append(re.escape(f"raw.githubusercontent.com/{path}"))
    branch = "|".join(map(re.escape, branches))
    return re.compile(rf"(?:https?:)?//(?i:{'|'.join(views)})/(?:refs/heads/)?(?:{branch})(?=[/?#]|\Z)")
