"""One run of `check`, stage by stage: files, pages, their links resolved, the rules, and then fixes."""

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from .._errors import DocumentError
from .._input.walking import Walker
from .._model import Location, Notice
from .._online.status import PRIVATE
from .._readers.jumps import WITH_JUMPS, Jump, Landing
from .baseline import Baseline
from .office import office_kind, read_office_file
from .pages.kinds import is_markdown, is_notebook
from .pages.links import Link
from .pages.page import Page
from .pages.reading import PageReader, Unread
from .paths import folder_of, is_within
from .project.boundary import Boundary
from .project.project import Project
from .project.selection import is_hidden, nothing_to_check, select
from .report import Omission, Report
from .rules import RULES
from .rules.not_judged import NOT_JUDGED, unchecked_link, unread_document
from .rules.office import MISSING_LINKED_FILE, broken_jump, linked_file
from .rules.online import DEAD_LINK, Prober, online_problems, statuses_of, was_asked
from .rules.orphans import ORPHAN, Orphans
from .rules.references import undefined_references, unused_definitions
from .rules.rule import Problem
from .rules.suppressions import Suppressions
from .rules.targets import Targets
from .rules.urls import secrets_in_unused_definitions
from .scopes import CheckedFile, Scope
from .settings import Settings
from .site.outcomes import External, Found, Missing, NotChecked

_ONLINE_RULES = [name for name, rule in RULES.items() if rule.is_online]


class Request(NamedTuple):
    """What to check. The functions are given absolute paths."""

    paths: list[str]
    settings_of: Callable[[str], Settings]
    excludes: Callable[[str, bool], bool] | None = None  # besides the setting `exclude`; also told if it is a folder
    prober_for: Callable[[Settings], Prober] | None = None
    reader: PageReader | None = None  # a quicker way to read many pages
    as_walked: bool = False  # see `select`


class Audit:
    """`drafts` stand in for the content of files, by absolute path."""

    def __init__(self, request: Request, drafts: Mapping[str, bytes] | None = None) -> None:
        self._request, paths = request, request.paths
        self._folders = [os.path.abspath(path) for path in paths if os.path.isdir(path)]
        # A folder has the settings of the files in it.
        named = (
            os.path.join(os.path.abspath(path), "") if os.path.isdir(path) else os.path.abspath(path) for path in paths
        )
        settings = list(dict.fromkeys(map(request.settings_of, named))) or [Settings({})]
        roots = [each.root for each in settings if each.root]
        roots += (folder for each in settings for _, folder in each.routes or ())
        self._project = project = Project(Boundary(paths, roots), drafts or {})
        self._walker = Walker(
            settings[0].exclude, also_excludes=request.excludes, is_hidden=is_hidden, follows=project.boundary.holds
        )
        self._scopes = {each: Scope(each, project, self._folders) for each in settings}
        self._scope_of = cache(self._find_scope)
        self._selection = select(paths, self._walker, project, as_walked=request.as_walked)
        self._orphans, self._targets = Orphans(project, lambda path: self._scope_of(path).sites), Targets(project)
        self._report = Report(errors=self._selection.errors)
        self._files: dict[str, CheckedFile] = {}
        self._skipped: dict[str, tuple[str, str]] = dict(self._selection.unread)  # each one's name, and its kind
        self._looks_for_orphans = False

    def run(self) -> Report:
        report, office_files, pages = self._report, self._wanted_office_files(), self._read_pages()
        for page in pages:
            self._check_page(page)
        self._check_navigation()
        for path, name in office_files.items():
            self._check_office_file(path, name)
        for scope in self._scopes.values():
            if self._request.prober_for and scope.settings.online:
                self._check_online(scope.external, self._request.prober_for(scope.settings))
        orphans = self._orphans_among(pages)
        for file in self._files.values():
            gravest = file.gravest()
            report.problems += (file.with_fixes(problem, self._selection.named) for problem in gravest)
            report.texts |= {problem.location.source or "": file.text for problem in gravest + file.problems}
        report.problems += orphans
        report.files = (
            len(self._files) if not pages else len(pages) + sum(each.is_office for each in self._files.values())
        )
        report.checked |= self._files.keys()
        report.notices += dict.fromkeys(self._project.notices)
        return report

    def apply_baselines(self, *, may_be_absent: bool = False, writes: bool = False, only_prunes: bool = False) -> None:
        """Takes the known problems out of the report. Raises `ValueError` for a baseline that cannot be read."""
        report = self._report
        for path in dict.fromkeys(filter(None, (settings.baseline for settings in self._scopes))):

            def covers(source: str, rule: str, path: str = path) -> bool:
                return self._covers(source, rule) and self._scope_of(source).settings.baseline == path

            baseline = Baseline(path, may_be_absent=may_be_absent)
            own = [each for each in report.problems if self.settings_at(each.location).baseline == path]
            if writes and not report.errors:
                baseline.update(own, covers, only_prunes=only_prunes)
            known, notices = baseline.known_among(own, covers)
            hidden = set(map(id, known))
            report.problems = [problem for problem in report.problems if id(problem) not in hidden]
            report.known += len(known)
            report.notices += notices

    def settings_at(self, location: Location) -> Settings:
        return self._scope_of(os.path.abspath(location.source or "")).settings

    @property
    def all_settings(self) -> list[Settings]:
        return list(self._scopes)

    def _find_scope(self, path: str) -> Scope:
        settings = self._request.settings_of(path)
        if settings not in self._scopes:
            self._scopes[settings] = Scope(settings, self._project, self._folders)
        return self._scopes[settings]

    def _covers(self, path: str, rule: str) -> bool:
        """Whether the run would have found a problem of `path` with `rule`. A file that is gone has none."""
        is_gone = not os.path.exists(path) and not self._project.is_left_out_of_checkout(path)
        if self._is_in_named_folder(path) and is_gone:
            return True
        if path in self._skipped and office_kind(path) and rule != NOT_JUDGED.name:
            return False  # a run without `office` leaves the entries of one with it alone
        is_looked_at = self._is_in_named_folder(path) if rule == ORPHAN.name else path in self._report.checked
        return is_looked_at and rule in self._scope_of(path).rules

    def _is_in_named_folder(self, path: str) -> bool:
        return any(is_within(path, folder) for folder in self._folders)

    def _wanted_office_files(self) -> dict[str, str]:
        """Their names, by absolute path. The others count as not read."""
        wanted = {}
        for path, entry in self._selection.office.items():
            if (entry.is_named and not self._request.as_walked) or self._scope_of(path).settings.office:
                wanted[path] = entry.path
            else:
                self._skipped[path] = entry.path, office_kind(path) or ""
        return wanted

    def _read_pages(self) -> list[Page]:
        """All are read before any is checked, so that each is known by the name that the caller gave it."""
        entries, skipped, unread = self._selection.pages, self._skipped, []
        for path, entry in entries.items():
            sites = self._scope_of(path).sites
            if sites.is_template(path):
                skipped[path] = entry.path, "template"
            else:
                unread.append(Unread(path, entry.path, sites.dialect_of(path)))
        if self._request.reader:
            self._project.pages.read_ahead(unread, self._request.reader)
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
        self._report.omissions += (Omission(Location(name), None, kind) for name, kind in sorted(skipped.values()))
        listed = (skipped[path] for path in sorted(skipped) if NOT_JUDGED.name in self._scope_of(path).rules)
        self._report.problems += (unread_document(*each) for each in listed)
        self._looks_for_orphans = any(ORPHAN.name in scope.rules for scope in self._scopes.values())
        return pages

    def _check_page(self, page: Page) -> None:
        scope = self._scope_of(page.path)
        suppressions = Suppressions(page.comments, page.text, RULES, is_by_line=not is_markdown(page.path))
        file = self._files[page.path] = CheckedFile(scope, scope.sites.of(page.path), page.text, suppressions, [])
        self._report.notices += page.warnings + suppressions.notices
        self._report.sites[scope.sites.origins.get(file.site, ("github", ""))] += 1
        problems = file.problems
        problems += (problem for link in page.links for problem in self._check_link(link, file))
        for problem in undefined_references(page, file.site):
            self._report.links += 1
            if problem.rule is NOT_JUDGED:
                self._note_unchecked(problem.url or problem.label, problem.location, NotChecked.LABEL)
            problems.append(problem)
        problems += unused_definitions(page)
        problems += (each for each in secrets_in_unused_definitions(page) if not scope.ignores(each.url or ""))

    def _check_office_file(self, path: str, name: str) -> None:
        report, scope, read = self._report, self._scope_of(path), read_office_file(path, name)
        report.errors += filter(None, [read.error])
        if read.format is None:
            return
        self._project.files.trust(path)
        file = self._files[path] = CheckedFile(
            scope, scope.sites.github, "", Suppressions((), "", ()), [], is_office=True
        )
        report.notices += read.warnings
        if read.format not in WITH_JUMPS:
            report.unchecked_within[read.format] += 1
        for link in read.links:
            file.problems.extend(self._check_link(link, file))
        for jump in read.jumps:
            file.problems.extend(self._check_jump(jump, scope))

    def _check_jump(self, jump: Jump, scope: Scope) -> Iterator[Problem]:
        self._report.links += 1
        if scope.ignores(url := f"#{jump.name}"):
            self._report.ignored += 1
        elif jump.landing is Landing.UNKNOWN:
            yield self._unchecked(url, jump.location, NotChecked.OFFICE_TARGETS)
        elif jump.landing is not Landing.FOUND:
            yield broken_jump(jump)

    def _check_linked_file(self, link: Link, scope: Scope) -> Iterator[Problem]:
        is_on = MISSING_LINKED_FILE.name in scope.rules
        match linked_file(link, self._project) if is_on else NotChecked.LINKED_FILES:
            case Missing() as missing:
                yield MISSING_LINKED_FILE.broken_by(link, missing.why)
            case NotChecked() as why:
                yield self._unchecked(link.reference, link.location, why)

    def _unchecked(self, url: str, at: Location, why: NotChecked, used_at: Location | None = None) -> Problem:
        self._note_unchecked(url, at, why)
        return unchecked_link(url, at, why, used_at)

    def _note_unchecked(self, url: str, at: Location, why: NotChecked) -> None:
        self._report.unchecked[why.value] += 1
        self._report.omissions.append(Omission(at, url, why.value))

    def _check_navigation(self) -> None:
        """All of it for a site whose pages lie in a folder that was named, and that of each file which was named."""
        sites = dict.fromkeys(file.site for file in self._files.values() if self._is_in_named_folder(file.site.content))
        links = {(link.source, link.location): (link, site) for site in sites for link in site.navigation}
        for name in self._selection.configurations:
            path = os.path.abspath(name)
            finder = self._scope_of(path).sites
            near = list(map(finder.published, finder.near(folder_of(path))))
            own = [(link, site) for site in near for link in site.navigation if link.source == path]
            links |= {(link.source, link.location): (link, site) for link, site in own}
            if not own and not self._request.as_walked and all(path != finder.origins[site][1] for site in near):
                self._report.errors.append(nothing_to_check(name))
        is_relative = not any(map(os.path.isabs, self._request.paths))
        for link, site in links.values():
            if self._walker.is_excluded(link.source):
                continue
            if link.source not in self._files:
                text = self._project.text(link.source) or ""
                self._files[link.source] = CheckedFile(
                    self._scope_of(link.source), site, text, Suppressions((), "", ()), []
                )
            file, name = self._files[link.source], os.path.relpath(link.source) if is_relative else link.source
            named = link._replace(location=link.location._replace(source=name))
            file.problems.extend(self._check_link(named, file._replace(site=site)))

    def _check_link(self, link: Link, file: CheckedFile) -> Iterator[Problem]:
        self._report.links += 1
        scope, at = file.scope, link.location
        if scope.settings.ignore_urls and scope.ignores(link.reference, file.text[at.start : at.end]):
            self._report.ignored += 1
            return
        if link.typed is not None:
            yield from scope.url_rules.problems(link, file.text)
        if file.is_office and not link.is_url:
            yield from self._check_linked_file(link, scope)
            return
        resolved = scope.resolver.resolve(link, file.site)
        if self._looks_for_orphans:
            self._orphans.note(resolved)
        match resolved.outcome:
            case External():
                self._report.external += 1
                # Also offline this asks each comment, so that one which is there for `--online` counts as used.
                silenced = file.suppressions.covered(_ONLINE_RULES, at, link.used_at)
                if DEAD_LINK.name not in silenced and link.may_be_visited:
                    scope.external.append(link)
            case Missing() as missing:
                yield scope.broken_links.problem(link, resolved, missing)
            case NotChecked() as why:
                yield self._unchecked(link.reference, at, why, link.used_at)
            case Found() as target if problem := self._targets.problem(link, target, file.text):
                yield problem

    def _check_online(self, links: list[Link], probe: Prober) -> None:
        statuses = statuses_of(links, probe)
        self._report.fetched += sum(map(was_asked, statuses))
        self._report.private += sum(status.message == PRIVATE for status in statuses)
        for problem in online_problems(links, statuses):
            assert problem.link
            self._files[problem.link.source].problems.append(problem)

    def _orphans_among(self, pages: list[Page]) -> list[Problem]:
        """A file that was named alone shows nothing of what refers to it."""
        if not self._looks_for_orphans:
            return []
        in_folders = [page for page in pages if self._is_in_named_folder(page.path)]
        problems = []
        for problem in self._orphans.problems(in_folders, self._selection.others):
            path = os.path.abspath(problem.location.source or "")
            is_silenced = path in self._files and self._files[path].suppressions.covers_all(ORPHAN.name)
            problems += [problem] if ORPHAN.name in self._scope_of(path).rules and not is_silenced else []
        return problems
