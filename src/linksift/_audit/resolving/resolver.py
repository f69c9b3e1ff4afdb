"""Takes a link through its generator, to its file, and on to its anchor."""

import os
from typing import Any, NamedTuple
from urllib.parse import unquote

from ..._urls.parsing import split
from ..generators import Sites
from ..generators.github import served_by_any, shown_at
from ..pages.links import Link, Syntax
from ..paths import joined
from ..site.outcomes import OUT_OF_REPOSITORY, External, Found, Missing, NotJudged, Outcome
from ..site.site import Site
from .browsing import browse
from .fragments import TYPO, Fragments
from .own_urls import path_in_repository, path_in_site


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

    def resolve(self, link: Link, site: Site[Any]) -> Resolved:
        while link.directive or link.has_placeholder:
            is_known = link.directive or site.generator.fills_placeholders
            lowered = site.generator.lower(link, site) if is_known else NotJudged.TEMPLATE
            if not isinstance(lowered, Link) or lowered == link:
                return self._concluded(link, site, NotJudged.TEMPLATE if isinstance(lowered, Link) else lowered)
            link = lowered
        if link.is_url:
            return self._resolve_url(link, site)
        if link.kind == "resource" and "." not in os.path.basename(link.path):  # `/search`, as a form's action
            return self._concluded(link, site, NotJudged.SERVER)
        done = self._concluded(link, site, self._target(link, site))
        # Call a link checked only if a misspelled copy of it would be reported. Otherwise a catch-all route would
        # make every link look good.
        if isinstance(done.outcome, Found) and link.path:
            misspelled = self._target(link.with_path(_misspelled(link.path)), site)
            if isinstance(misspelled, NotJudged):
                return done._replace(outcome=misspelled)
        return done

    def _resolve_url(self, link: Link, site: Site[Any]) -> Resolved:
        """Only one that leads into the project's own repository or site can be followed."""
        sites = self._sites
        if self._repo_url:
            top = self._project.top_of(link.folder) or sites.root or sites.named_above(link.source)
            if path := path_in_repository(link.reference, self._repo_url, self._project.default_branches(top)):
                target = shown_at(joined(top, unquote(split(path)[0])), self._project.files)
                return self._concluded(link._replace(reference=path), sites.github, target)
        if (path := path_in_site(link.reference, sites.site_url)) is None:
            return Resolved(link, site, External.LINK, External.LINK)
        if served := sites.served_near(link.source):
            return self.resolve(link._replace(reference=path, syntax=Syntax.HTML, kind="link"), served)
        return self._concluded(link, site, NotJudged.UNKNOWN_GENERATOR)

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
            return Resolved(link, site, target, self.fragments.look_up(link, site, target))
        return Resolved(link, site, target, self._explained(target, link) if isinstance(target, Missing) else target)

    def _explained(self, missing: Missing, link: Link) -> Outcome:
        project = self._project
        if missing.paths and not any(map(project.boundary.holds, missing.paths)):
            return OUT_OF_REPOSITORY
        absent = [path for path in missing.paths if not project.files.find(path)]
        if any(project.is_built(path, link.source) for path in absent):
            return NotJudged.BUILT
        return NotJudged.SUBMODULE if any(map(project.is_in_empty_submodule, absent)) else missing


def _misspelled(path: str) -> str:
    name = path.rstrip("/")
    stem, extension = os.path.splitext(name)
    separator = "/" if os.path.basename(name) in ("", ".", "..") else ""
    return f"{stem}{separator}{TYPO}{extension}{path[len(name) :]}"
