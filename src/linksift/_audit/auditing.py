"""Runs an audit: reads the documents, has each link judged, and reports each place once."""

import errno
import os
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .._errors import DocumentError
from .._input.walking import Entry, LeftOut, Walker
from .._model import Location, Notice
from .._secrets import mask
from .._writing.editing import Edit
from .findings import ERROR, RULES, Fault, Finding, Flaw, Report, Unjudged
from .fixes.proposing import MENDED_RULES, Mender, edit_for
from .fixes.writing import may_write
from .generators import Site, Sites
from .pages.page import Page, PageReader, is_notebook, is_page
from .project.boundary import Boundary
from .project.files import is_within
from .project.project import Workspace
from .project.selection import is_hidden, is_issue_template, unread_kind
from .remarks import Remark, Remarker
from .resolving.resolver import EXTERNAL, Judge
from .rules.online import Prober, faults_of
from .rules.orphans import Orphans
from .rules.suppressions import Suppressions
from .settings import Settings

_MAX_SHOWN = 200  # characters of a URL in a message
_NO_COMMENTS = Suppressions(())


class _Remarks(NamedTuple):
    """Those on one page, or on one site's navigation."""

    remarks: list[Remark]
    site: Site
    suppressions: Suppressions

    def is_silenced(self, rule: str, remark: Remark) -> bool:
        return any(self.suppressions.covers(rule, at) for at in (remark.location, remark.used_at) if at)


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
        self._boundary = boundary = Boundary(paths, settings.root)
        self._walker = Walker(settings.exclude, home=home, is_hidden=is_hidden, follows=boundary.holds)
        self._workspace = Workspace(
            settings, boundary, lambda path: self._sites.of(path).dialect_of(path), drafts or {}
        )
        self._named_folders = [os.path.abspath(path) for path in paths if os.path.isdir(path)]
        self._named = list(self._named_folders)  # with the files that were named or matched
        self._sites: Sites = Sites(self._workspace, self._named_folders)
        self._judge = Judge(self._workspace, self._sites)
        self._mender = Mender(self._workspace, self._sites, self._judge)
        self._report = Report()
        self._seen: set[str] = set()
        self._others: dict[str, str] = {}  # the files beside the pages, with the names that findings give them

    def run(self) -> Report:
        # All are read before any is judged, so that each is known by the name that the caller gave it.
        entries = [entry for path in self._paths for entry in self._documents_in(path)]
        if self._reader:
            self._workspace.pages.read_ahead([each.path for each in entries if is_page(each.path)], self._reader)
        pages = list(filter(None, map(self._page_of, entries)))
        orphans = Orphans(self._workspace, self._sites) if "orphan" in self._settings.rules else None
        remarker = Remarker(self._settings, self._judge, self._report, orphans.note if orphans else lambda lead: None)
        groups = [self._on_page(page, remarker) for page in pages]
        for site in dict.fromkeys(self._sites.of(page.path) for page in pages):
            if any(is_within(site.content, folder) for folder in self._named_folders):
                groups.append(_Remarks(list(self._on_navigation(site, remarker)), site, _NO_COMMENTS))
        if self._probe:
            self._add_remarks_from_online(groups, self._probe)
        for group in groups:
            self._record(group)
        if orphans:
            self._record_orphans(orphans, pages)
        self._report.files = len(pages)
        self._report.notices += dict.fromkeys(self._workspace.notices)
        return self._report

    def covers(self, path: str, rule: str) -> bool:
        """Whether the run would have found a fault of `path` against `rule`. A file that is gone has none."""
        is_in_named_folder = any(is_within(path, folder) for folder in self._named_folders)
        is_gone = is_in_named_folder and not os.path.exists(path)
        is_looked_at = is_in_named_folder if rule == "orphan" else path in self._report.checked
        return is_gone or (is_looked_at and rule in self._settings.rules)

    def _on_page(self, page: Page, remarker: Remarker) -> _Remarks:
        site, suppressions = self._sites.of(page.path), Suppressions(page.outline.comments)
        notices = [notice for notice in page.result.warnings if notice.code != "untrusted-base"]
        self._report.notices += notices + suppressions.notices
        self._report.checked.add(page.path)
        return _Remarks(list(remarker.on_page(page, site)), site, suppressions)

    def _on_navigation(self, site: Site, remarker: Remarker) -> Iterator[Remark]:
        is_relative = not any(map(os.path.isabs, self._paths))
        for link in site.navigation():
            if not self._walker.is_excluded(link.source):
                self._report.checked.add(link.source)
                name = os.path.relpath(link.source) if is_relative else link.source
                yield from remarker.on_own_link(link, site, name)

    def _add_remarks_from_online(self, groups: list[_Remarks], probe: Prober) -> None:
        external = [
            (group, remark)
            for group in groups
            for remark in group.remarks
            if remark.ruling is EXTERNAL and not group.is_silenced("dead-link", remark)
        ]
        urls = [re.sub(r"\A//", "https://", remark.url or "") for _, remark in external]
        for (group, remark), (fault, was_asked) in zip(external, faults_of(urls, probe), strict=True):
            if was_asked:
                self._report.fetched += 1
            if fault:
                group.remarks.append(remark._replace(ruling=fault))

    def _documents_in(self, path: str) -> Iterator[Entry]:
        has_excluded, matched, is_folder = False, False, os.path.isdir(path)
        for entry in self._walker.entries(path):
            if entry.left_out:
                has_excluded = has_excluded or entry.left_out is LeftOut.EXCLUDED
                continue
            if not entry.error and not self._boundary.holds(os.path.abspath(entry.path)):
                if is_page(entry.path) or os.path.isdir(entry.path):
                    matched = True
                    self._count_unread(entry, "symbolic link out of the repository")
                continue
            if not _is_document(entry):
                self._others[os.path.abspath(entry.path)] = entry.path
                continue
            matched = True
            if not is_folder:
                self._named.append(os.path.abspath(entry.path))
            yield entry
        # A hook may hand over only files that the settings exclude, which is no typo.
        if not matched and not (has_excluded and os.path.exists(path)):
            cause = "No Markdown, HTML or notebook there" if os.path.exists(path) else os.strerror(errno.ENOENT)
            self._report.errors.append(FileNotFoundError(errno.ENOENT, cause, path))

    def _page_of(self, entry: Entry) -> Page | None:
        path = os.path.abspath(entry.path)
        if path in self._seen or (is_issue_template(path) and not entry.error):
            return None
        self._seen.add(path)
        kind = None if entry.error else unread_kind(path) or ("template" if self._sites.is_template(path) else None)
        if kind:
            self._count_unread(entry, kind)
            return None
        page = entry.error or self._workspace.pages.read(path, entry.path)
        if isinstance(page, DocumentError) and is_notebook(path) and not entry.is_named:
            # Tools keep broken ones as test data, and Git LFS leaves a pointer in place of a large one.
            self._report.notices.append(Notice("damaged", page.args[0], Location(entry.path)))
            self._count_unread(entry, "damaged notebook")
            return None
        if isinstance(page, Exception):
            self._report.errors.append(page)
            return None
        self._workspace.files.trust(path)
        return page

    def _count_unread(self, entry: Entry, kind: str) -> None:
        self._report.unread[kind] += 1
        self._report.checked.add(os.path.abspath(entry.path))
        self._add_finding(Fault("not-judged", f"is not read ({kind})"), None, Location(entry.path))

    def _record(self, group: _Remarks) -> None:
        """Only the gravest at each place is reported."""
        gravest: dict[Location, tuple[Fault, Remark]] = {}
        for remark in group.remarks:
            ruling, location = remark.ruling, remark.location
            if ruling is EXTERNAL:
                continue
            if isinstance(ruling, Unjudged):
                self._report.unjudged[ruling.why] += 1
                ruling = Fault("not-judged", f"is not judged: {ruling.why}")
            is_graver = location not in gravest or (_is_error(ruling) and not _is_error(gravest[location][0]))
            if ruling.rule in self._settings.rules and is_graver and not group.is_silenced(ruling.rule, remark):
                gravest[location] = ruling, remark
        for location in sorted(gravest, key=lambda at: (at.source or "", at.start or 0)):
            fault, remark = gravest[location]
            self._add_with_fixes(fault, remark, group)

    def _add_with_fixes(self, fault: Fault, remark: Remark, group: _Remarks) -> None:
        """The file that a fix names takes the place of a similar name in the hint, even where it may not be written."""
        link = remark.link._replace(reference=remark.found.reference) if remark.link and remark.found else remark.link
        fixes = [fault.fix] if fault.fix else []
        if link and fault.rule in MENDED_RULES:
            rules = {rule for rule in MENDED_RULES if rule in self._settings.rules}
            heeded = {rule for rule in rules if not group.is_silenced(rule, remark)}
            fixes = self._mender.fixes(link, group.site, heeded, fault.rule)
        if fixes and fault.rule == "missing-file":
            hint = f"; did you mean `{mask(fixes[-1].destination)}`?"
            fault = fault._replace(message=fault.message.partition("; did you")[0] + hint)
        written: dict[bool, tuple[str, Edit]] = {}  # the furthest safe one, and the furthest unsafe one
        if link and fixes and may_write(link.source, self._named):
            text = self._report.texts[remark.location.source or ""] = self._workspace.audited_text(link.source)
            edits = ((fix, edit_for(link, fix.destination, remark.found, text)) for fix in fixes)
            written = {fix.is_safe: (fix.destination, edit) for fix, edit in edits if edit}
        destination, edit = written.get(True, (None, None))
        unsafe_edit = written[False][1] if False in written else None
        self._add_finding(fault, remark.url, remark.location, destination, edit, unsafe_edit)

    def _record_orphans(self, orphans: Orphans, pages: list[Page]) -> None:
        """A file that was named alone shows nothing of what refers to it."""
        in_folders = [page for page in pages if any(is_within(page.path, each) for each in self._named_folders)]
        names = self._others | {page.path: page.result.source or page.path for page in in_folders}
        silenced = {page.path for page in in_folders if Suppressions(page.outline.comments).covers_all("orphan")}
        for path in orphans.among(in_folders, list(self._others)):
            if path not in silenced:
                self._add_finding(Fault("orphan", "nothing refers to this file"), None, Location(names[path]))

    def _add_finding(
        self,
        fault: Fault,
        url: str | None,
        location: Location,
        fix: str | None = None,
        edit: Edit | None = None,
        unsafe_edit: Edit | None = None,
    ) -> None:
        if fault.rule in self._settings.rules:
            message = f"`{_shortened(mask(url))}` {fault.message}" if url is not None else fault.message
            severity = RULES[fault.rule].severity
            finding = Finding(fault.rule, message, severity, location, url and mask(url), fix and mask(fix))
            self._report.flaws.append(Flaw(finding, url, edit, unsafe_edit))


def _is_document(entry: Entry) -> bool:
    if entry.error:
        return True
    if is_page(entry.path):
        return entry.is_named or os.path.isfile(entry.path)
    return unread_kind(entry.path) is not None and os.path.isfile(entry.path)


def _is_error(fault: Fault) -> bool:
    return RULES[fault.rule].severity == ERROR


def _shortened(url: str) -> str:
    return url if len(url) <= _MAX_SHOWN else url[:_MAX_SHOWN] + "…"
