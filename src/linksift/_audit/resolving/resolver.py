"""Takes a link through its generator, to its file, and on to its anchor."""

import os
import re
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from ..._patterns import lazily_compiled
from ..._urls.parsing import parse, split
from ..generators import Sites
from ..generators.github import served_by_any, shown_at
from ..pages.links import Link, Syntax
from ..paths import folder_of, is_within, joined, relative
from ..project.project import Project
from ..site.outcomes import OUT_OF_REPOSITORY, External, Found, Missing, NotChecked, Outcome
from ..site.site import Site
from .browsing import browse
from .fragments import TYPO, Fragments
from .own_urls import VIEWS, files_of, path_in_site, repository_urls

# What a build writes or installs.
_OUTPUT_FOLDERS = lazily_compiled(r"_?(?:build|site|vendor)|book|dist|htmlcov|node_modules|out|public|target|themes")
# These link to the site as it was, and its host may well redirect for them.
_HISTORY = lazily_compiled(
    r"(?i)(?:\A|/)(?:change[-_]?(?:log|s)|release[-_]?notes|releases|history|news|blog|_?posts)(?![a-z])"
)
_EDITION = lazily_compiled(r"[a-z]{2}(?:[-_]\w{2,4})?|v?\d[\w.]*|latest|stable|next|dev|main")


class Resolved(NamedTuple):
    """`link` and `site` are as they are once a placeholder is filled in, or a URL is seen to be the project's own."""

    link: Link
    site: Site[Any]
    target: Outcome  # of looking for the file
    outcome: Outcome  # with its anchor, and with any reason not to trust `target`


class Resolver:
    def __init__(self, sites: Sites, repo_url: str | None = None) -> None:
        self._sites, self._project, self._repo_url = sites, sites.project, repo_url
        self.fragments = Fragments(sites)
        self._own_files, self._own_sites = cache(self._find_own_files), cache(self._find_own_sites)
        self._explained = cache(self._explain)

    def resolve(self, link: Link, site: Site[Any]) -> Resolved:
        while link.directive or link.has_placeholder:
            is_known = link.directive or site.generator.fills_placeholders
            lowered = site.generator.lower(link, site) if is_known else NotChecked.TEMPLATE
            if not isinstance(lowered, Link) or lowered == link:
                return self._concluded(link, site, NotChecked.TEMPLATE if isinstance(lowered, Link) else lowered)
            link = lowered
        if link.is_url:
            return self._resolve_url(link, site)
        if link.kind == "resource" and "." not in os.path.basename(link.path):  # `/search`, as a form's action
            return self._concluded(link, site, NotChecked.SERVER)
        done = self._concluded(link, site, self._target(link, site))
        # Call a link checked only if a misspelled copy of it would be reported. Otherwise a catch-all route would
        # make every link look good.
        if isinstance(done.outcome, Found) and link.path:
            misspelled = self._target(link.with_path(_misspelled(link.path)), site)
            if isinstance(misspelled, NotChecked):
                return done._replace(outcome=misspelled)
        return done

    def _resolve_url(self, link: Link, site: Site[Any]) -> Resolved:
        """Only one that leads into the project's own repository or site can be followed."""
        sites, url = self._sites, link.reference
        if any(view in url for view in VIEWS):
            top = self._project.top_of(link.folder) or sites.root or sites.named_above(link.source)
            if found := self._own_files(top, tuple(sites.near(link.folder))).match(url):
                path = "/" + url[found.end() :].lstrip("/")
                target = shown_at(joined(top, unquote(split(path)[0])), self._project.files)
                return self._concluded(link._replace(reference=path), sites.github, target)
        for site_url, served in self._own_sites(link.source):
            if site_url.split("/")[2] in url and (inner := path_in_site(url, site_url)) is not None:
                if served is None:
                    return self._concluded(link, site, NotChecked.UNKNOWN_GENERATOR)
                ordinary = link._replace(reference=inner or "/", syntax=Syntax.HTML, kind="link", base=None)
                resolved = self.resolve(ordinary, sites.published(served))
                if sites.site_url or not _may_be_another_site(resolved):
                    return resolved
        return Resolved(link, site, External.LINK, External.LINK)

    def _find_own_files(self, top: str, near: tuple[Site[Any], ...]) -> re.Pattern[str]:
        declared = (site.repo_url for site in near if site.repo_url)
        urls = [self._repo_url] if self._repo_url else repository_urls(top, declared, self._project)
        return files_of(urls, self._project.default_branches(top) if urls else ())

    def _find_own_sites(self, source: str) -> list[tuple[str, Site[Any] | None]]:
        """The page's own site comes first, and for a README those of its repository."""
        served = [
            site for site in (self._sites.of(source), *self._sites.near(folder_of(source))) if site.generator.has_urls
        ]
        if self._sites.site_url:
            return [(self._sites.site_url, next(iter(served), None))]
        top = self._project.top_of(folder_of(source)) or self._sites.named_above(source)
        if _HISTORY.search(relative(source, top)):
            return []
        return [(url, site) for site in served if (url := parse(site.url or "")) and url.startswith("http")]

    def _target(self, link: Link, site: Site[Any]) -> Outcome:
        files, root = self._project.files, self._sites.root
        if root and link.is_absolute and (found := served_by_any(joined(root, link.path), files)):
            return found
        lowered = site.generator.lower(link, site)
        target = browse(link, lowered.path, site, self._sites.site_url) if isinstance(lowered, Link) else lowered
        if isinstance(target, Found):
            return target
        if root and link.is_absolute:  # what the caller says leaves no doubt
            return Missing((joined(root, link.path),))
        if site.is_assumed and not link.is_absolute and not site.owns(path := joined(link.folder, link.path)):
            return served_by_any(path, files) or target  # the folder that was named may be only a part of the site
        return target

    def _concluded(self, link: Link, site: Site[Any], target: Outcome) -> Resolved:
        if isinstance(target, Found):
            if _OUTPUT_FOLDERS.fullmatch(os.path.basename(only_here(link, target, self._project) or "")):
                return Resolved(link, site, target, NotChecked.BUILT)
            return Resolved(link, site, target, self.fragments.look_up(link, site, target))
        outcome = self._explained(target, link.folder) if isinstance(target, Missing) else target
        return Resolved(link, site, target, outcome)

    def _explain(self, missing: Missing, folder: str) -> Outcome:
        """`folder` is that of the link."""
        project = self._project
        if missing.paths and not any(map(project.boundary.holds, missing.paths)):
            return OUT_OF_REPOSITORY
        absent = [path for path in missing.paths if not project.files.find(path)]
        if any(map(project.is_left_out_of_checkout, absent)):
            return NotChecked.SPARSE
        if any(project.is_built(path, folder) for path in absent):
            return NotChecked.BUILT
        return NotChecked.SUBMODULE if any(map(project.is_in_empty_submodule, absent)) else missing


def _may_be_another_site(resolved: Resolved) -> bool:
    """A host often serves more than this build: `/fr/`, `/v2/`, or all below `/shop/`."""
    _, site, target, outcome = resolved
    if not isinstance(target, Missing) or not target.url:
        return isinstance(outcome, NotChecked) and not isinstance(target, Found)
    first, _, rest = target.url[1:].partition("/")
    return not site.served.has_pages_in(f"/{first}/") and bool(rest or _EDITION.fullmatch(first))


def only_here(link: Link, target: Found, project: Project) -> str | None:
    """The ignored file or folder that makes `target` absent from other clones. Not one that holds the link too."""
    ignored = project.ignored_part(target.path) if target.path else None
    return ignored if ignored and not is_within(link.source, ignored) else None


def _misspelled(path: str) -> str:
    name = path.rstrip("/")
    stem, extension = os.path.splitext(name)
    separator = "/" if os.path.basename(name) in ("", ".", "..") else ""
    return f"{stem}{separator}{TYPO}{extension}{path[len(name) :]}"
