"""Absolute URLs that lead back into the project: to its site, or to a file of its repository."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from ..._urls.parsing import parse


def path_in_site(reference: str, site_url: str | None) -> str | None:
    """All after the host, if `reference` lies within `site_url`."""
    url = site_url and parse(reference, site_url)
    if not site_url or not url or not url.startswith(("http:", "https:")):
        return None
    link, site = urlsplit(url), urlsplit(site_url)
    if link.netloc != site.netloc or not f"{link.path}/".startswith(site.path.rstrip("/") + "/"):
        return None
    return link._replace(scheme="", netloc="", path=re.sub("^/+", "/", link.path)).geturl()


def path_in_repository(reference: str, repo_url: str, branches: Iterable[str]) -> str | None:
    """All after the branch, if `reference` shows a file or a folder of the default branch."""
    url = parse(reference, repo_url)
    if not url:
        return None
    address = urlsplit(repo_url.rstrip("/").removesuffix(".git"))
    views = [re.escape(address.netloc + address.path) + "(?:/-)?/(?:blob|tree|raw)"]  # GitLab writes `/-/`
    if address.netloc == "github.com":
        views.append(re.escape(f"raw.githubusercontent.com{address.path}"))
    branch = "|".join(map(re.escape, branches))
    found = re.match(rf"https?://(?i:{'|'.join(views)})/(?:refs/heads/)?(?:{branch})(?=[/?#]|\Z)", url)
    return "/" + url[found.end() :].lstrip("/") if found else None
