"""One run of `check`, stage by stage: files, pages, their links resolved, the rules, and then fixes."""

import os
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .._errors import DocumentError
from .._input.walking import Walker
from .._model import Location, Notice
from .findings import ERROR
from .fixes.edits import edit_for
from .fixes.proposing import FIXED_RULES, Fixer
from .fixes.writing import may_write
from .generators import Sites
from .pages.kinds import is_notebook
from .pages.links import Link
from .pages.page import Page
from .pages.reading import PageReader, Unread
from .paths import is_within
from .project.boundary import Boundary
from .project.project import Project
from .project.selection import is_hidden, select
from .report import Report
from .resolving.resolver import Resolver
from .rules.missing import MISSING_FILE, BrokenLinks
from .rules.not_judged import NOT_JUDGED, unjudged_link, unread_document
from .rules.online import DEAD_LINK, Prober, online_problems, statuses_of, was_asked
from .rules.orphans import ORPHAN, Orphans
from .rules.references import undefined_references, unused_definitions
from .rules.rule import Problem
from .rules.suppressions import Suppressions
from .rules.urls import TRACKING_PARAMETER, UrlRules, secrets_in_unused_definitions
from .settings import Settings
from .site.outcomes import External, Missing, NotJudged
from .site.site import Site


class _File(NamedTuple):
    """A page, or a configuration with links."""

    site: Site[Any]
    text: str
    suppressions: Suppressions
    problems: list[Problem]


class Audit:
    """`home` is the folder that stored `exclude` patterns are relative to. `probe` asks about external links,
    and `reader` is a quicker way to read many pages. `drafts` stand in for the content of files, by absolute path.
    """

    def __init__(
        self,
        settings: Settings,
        paths: list[str],
        home: str = "",
        probe: Prober | None = None,
        reader: PageReader | None = None,
        drafts: Mapping[str, bytes] | None = None,
    ) -> None:
        self._settings, self._paths, self._probe, self._reader = settings, paths, probe, reader
        self._project = project = Project(Boundary(paths, settings.root), drafts or {})
        self._walker = Walker(settings.exclude, home=home, is_hidden=is_hidden, follows=project.boundary.holds)
        self._selection = select(paths, self._walker, project.boundary)
        self._folders = [os.path.abspath(path) for path in paths if os.path.isdir(path)]
        self._sites = sites = Sites(project, self._folders, settings.site, settings.root, settings.site_url)
        self._resolver = Resolver(sites, settings.repo_url)
        self._broken_links, self._fixer = BrokenLinks(sites, self._resolver.fragments), Fixer(sites, self._resolver)
        self._orphans = Orphans(sites) if ORPHAN.name in settings.rules else None
        finds_tracking = TRACKING_PARAMETER.name in settings.rules
        self._url_rules = UrlRules(settings.policy, require_https=settings.require_https, finds_tracking=finds_tracking)
        self._report = Report(errors=self._selection.errors)
        self._files: dict[str, _File] = {}
        self._external: list[Link] = []

    def run(self) -> Report:
        report, pages = self._report, self._read_pages()
        for page in pages:
            self._check_page(page)
        for site in dict.fromkeys(self._sites.of(page.path) for page in pages):
            if self._is_in_named_folder(site.content):
                self._check_navigation(site)
        if self._probe:
            self._check_online(self._probe)
        for file in self._files.values():
            report.problems += (self._with_fixes(problem, file) for problem in self._gravest_in(file))
        if self._orphans:  # a file that was named alone shows nothing of what refers to it
            in_folders = [page for page in pages if self._is_in_named_folder(page.path)]
            silenced = {page.name for page in pages if self._files[page.path].suppressions.covers_all(ORPHAN.name)}
            orphans = self._orphans.problems(in_folders, self._selection.others)
            report.problems += (problem for problem in orphans if problem.location.source not in silenced)
        report.files = len(pages)
        report.checked |= self._files.keys()
        report.notices += dict.fromkeys(self._project.notices)
        return report

    def covers(self, path: str, rule: str) -> bool:
        """Whether the run would have found a problem of `path` with `rule`. A file that is gone has none."""
        is_gone = self._is_in_named_folder(path) and not os.path.exists(path)
        is_looked_at = self._is_in_named_folder(path) if rule == ORPHAN.name else path in self._report.checked
        return is_gone or (is_looked_at and rule in self._settings.rules)

    def _is_in_named_folder(self, path: str) -> bool:
        return any(is_within(path, folder) for folder in self._folders)

    def _read_pages(self) -> list[Page]:
        """All are read before any is checked, so that each is known by the name that the caller gave it."""
        sites, entries, skipped = self._sites, self._selection.pages, dict(self._selection.unread)
        skipped |= {path: (entry.path, "template") for path, entry in entries.items() if sites.is_template(path)}
        unread = [Unread(path, entries[path].path, sites.dialect_of(path)) for path in entries if path not in skipped]
        if self._reader:
            self._project.pages.read_ahead(unread, self._reader)
        pages = []
        for path, name, dialect in unread:
            page = self._project.pages.read(path, dialect, name)
            if isinstance(page, Page):
                self._project.files.trust(path)
                pages.append(page)
            elif isinstance(page, DocumentError) and is_notebook(path) and not entries[path].is_named:
                # Tools keep broken ones as test data, and Git LFS leaves a pointer in place of a large one.
                self._report.notices.append(Notice("damaged", page.args[0], Location(name)))
                skipped[path] = name, "damaged notebook"
            else:
                self._report.errors.append(page)
        self._report.checked |= skipped.keys()
        self._report.unread.update(kind for _, kind in skipped.values())
        if NOT_JUDGED.name in self._settings.rules:
            self._report.problems += (unread_document(*each) for each in sorted(skipped.values()))
        return pages

    def _check_page(self, page: Page) -> None:
        site, suppressions = self._sites.of(page.path), Suppressions(page.comments)
        self._report.notices += page.warnings + suppressions.notices
        problems = [problem for link in page.links for problem in self._check_link(link, site, page.text)]
        for problem in undefined_references(page, site):
            self._report.links += 1
            if problem.rule is NOT_JUDGED:
                self._report.unjudged[NotJudged.LABEL.value] += 1
            problems.append(problem)
        problems += unused_definitions(page)
        problems += (each for each in secrets_in_unused_definitions(page) if not self._is_ignored(each.url or ""))
        self._files[page.path] = _File(site, page.text, suppressions, problems)

    def _check_navigation(self, site: Site[Any]) -> None:
        is_relative = not any(map(os.path.isabs, self._paths))
        for link in (link for link in site.navigation if not self._walker.is_excluded(link.source)):
            if link.source not in self._files:
                self._files[link.source] = _File(site, self._project.text(link.source) or "", Suppressions(()), [])
            file, name = self._files[link.source], os.path.relpath(link.source) if is_relative else link.source
            named = link._replace(location=link.location._replace(source=name))
            file.problems.extend(self._check_link(named, site, file.text))

    def _check_link(self, link: Link, site: Site[Any], text: str) -> Iterator[Problem]:
        self._report.links += 1
        at = link.location
        if self._settings.ignore_urls and self._is_ignored(link.reference, text[at.start : at.end]):
            self._report.ignored += 1
            return
        if link.typed is not None:
            yield from self._url_rules.problems(link)
        resolved = self._resolver.resolve(link, site)
        if self._orphans:
            self._orphans.note(resolved)
        match resolved.outcome:
            case External():
                self._report.external += 1
                self._external.append(link)
            case Missing() as missing:
                yield self._broken_links.problem(link, resolved, missing)
            case NotJudged() as why:
                self._report.unjudged[why.value] += 1
                yield unjudged_link(link.reference, at, why, link.used_at)

    def _is_ignored(self, *spellings: str) -> bool:
        return any(ignored.search(url) for ignored in self._settings.ignore_urls for url in spellings)

    def _check_online(self, probe: Prober) -> None:
        links = [link for link in self._external if link.may_be_visited and self._is_heeded(DEAD_LINK.name, link)]
        statuses = statuses_of(links, probe)
        self._report.fetched = sum(map(was_asked, statuses))
        for problem in online_problems(links, statuses):
            assert problem.link
            self._files[problem.link.source].problems.append(problem)

    def _is_heeded(self, rule: str, link: Link) -> bool:
        return not self._files[link.source].suppressions.covers(rule, link.location, link.used_at)

    def _gravest_in(self, file: _File) -> list[Problem]:
        """One for each place: the first error, or else the first warning."""
        gravest: dict[Location, Problem] = {}
        for problem in sorted(file.problems, key=lambda each: each.rule.severity != ERROR):
            rule = problem.rule.name
            if rule in self._settings.rules and not file.suppressions.covers(rule, problem.location, problem.used_at):
                gravest.setdefault(problem.location, problem)
        return sorted(gravest.values(), key=lambda problem: problem.location.start or 0)

    def _with_fixes(self, problem: Problem, file: _File) -> Problem:
        link, fixes = problem.link, list(problem.fixes)
        if link is None:
            return problem
        link = link._replace(reference=link.reference if link.typed is None else link.typed)
        if problem.rule in FIXED_RULES:
            rules = (rule for rule in FIXED_RULES if rule.name in self._settings.rules)
            heeded = [rule for rule in rules if self._is_heeded(rule.name, link)]
            fixes = self._fixer.fixes(link, file.site, file.text, heeded, problem.rule)
        if fixes and problem.rule is MISSING_FILE:  # a better hint than a similar name, also where it is not written
            problem = problem._replace(meant=fixes[-1].destination)
        if fixes and may_write(link.source, self._selection.named):
            self._report.texts[problem.location.source or ""] = file.text
            fixes = [fix._replace(edit=edit_for(link, fix.destination, file.text)) for fix in fixes]
        return problem._replace(fixes=tuple(fixes))
