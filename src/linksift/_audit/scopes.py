"""What a check keeps for each set of settings, and for each file."""

import re
from typing import Any, NamedTuple

from .._model import Location
from .findings import ERROR
from .fixes.edits import edit_for
from .fixes.proposing import FIXED_RULES, Fixer
from .fixes.writing import may_write
from .generators import Sites
from .office import reading_order
from .pages.links import Link
from .project.project import Project
from .resolving.resolver import Resolver
from .rules.missing import MISSING_ANCHOR, BrokenLinks
from .rules.rule import Problem
from .rules.suppressions import UNUSED_SUPPRESSION, Suppressions
from .rules.urls import TRACKING_PARAMETER, UrlRules
from .settings import Settings
from .site.site import Site

_FRAGMENT = re.compile(r'#[^\s"`]*')  # the end of a template's tag may follow it


class Scope:
    """All that depends on the settings, for the files that have the same."""

    def __init__(self, settings: Settings, project: Project, folders: list[str]) -> None:
        self.settings, self.rules = settings, settings.rules
        self.sites = Sites(project, folders, settings.site, settings.root, settings.site_url, settings.routes or ())
        self.resolver = Resolver(self.sites, settings.repo_url)
        self.broken_links = BrokenLinks(self.sites, self.resolver.fragments)
        self.fixer = Fixer(self.sites, self.resolver)
        finds_tracking = TRACKING_PARAMETER.name in settings.rules
        self.url_rules = UrlRules(settings.policy, require_https=settings.require_https, finds_tracking=finds_tracking)
        self.external: list[Link] = []

    def ignores(self, *spellings: str) -> bool:
        return any(ignored.search(url) for ignored in self.settings.ignore_urls for url in spellings)


class CheckedFile(NamedTuple):
    """A page, a configuration with links, or an office file."""

    scope: Scope
    site: Site[Any]
    text: str
    suppressions: Suppressions
    problems: list[Problem]
    is_office: bool = False

    def heeds(self, rule: str, link: Link | Problem) -> bool:
        return not self.suppressions.covers(rule, link.location, link.used_at) and rule in self.scope.rules

    def gravest(self) -> list[Problem]:
        """One for each place: the first error, or else the first warning. A slide is the place of many links."""
        gravest: dict[tuple[Location, str | None], Problem] = {}
        for problem in sorted(self.problems, key=lambda each: each.rule.severity != ERROR):
            if self.heeds(problem.rule.name, problem):
                gravest.setdefault((problem.location, problem.url if self.is_office else None), problem)
        unused = self.suppressions.unused(self.scope.rules) if UNUSED_SUPPRESSION.name in self.scope.rules else ()
        order = reading_order if self.is_office else lambda at: (at.start or 0,)
        return sorted([*gravest.values(), *unused], key=lambda problem: order(problem.location))

    def with_fixes(self, problem: Problem, named: list[str]) -> Problem:
        """Only a file within the paths that the caller `named` gets edits."""
        link, fixes = problem.link, list(problem.fixes)
        if self.is_office:
            return problem._replace(fixes=())  # such a file is never written
        if link is None:
            return problem
        link = link._replace(reference=link.reference if link.typed is None else link.typed)
        if problem.rule in FIXED_RULES:
            heeded = [rule for rule in FIXED_RULES if self.heeds(rule.name, link)]
            fixes = self.scope.fixer.fixes(link, self.site, self.text, heeded, problem.rule)
            if fixes and problem.rule is not TRACKING_PARAMETER:  # a better hint than a similar name
                meant = fixes[-1].destination
                anchor = _FRAGMENT.search(meant) if problem.rule is MISSING_ANCHOR else None
                problem = problem._replace(meant=anchor[0] if anchor else meant)
        if fixes and may_write(link.source, named):
            fixes = [fix._replace(edit=edit_for(link, fix.destination, self.text)) for fix in fixes]
        return problem._replace(fixes=tuple(fixes))
