"""Runs an audit: reads the documents, has each link judged, and reports each place once."""

import errno
import os
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from markdown_it.common.utils import normalizeReference

from .._batch.walking import Entry, Walker
from .._errors import DocumentError
from .._model import Location, Notice
from .._results import Occurrence, listed
from .._secrets import mask
from .._urls.flags import is_template
from .._urls.verdicts import RELATIVE
from .files import is_within
from .findings import ERROR, RULES, Fault, Finding, Report, Unjudged
from .judge import EXTERNAL, Judge, Ruling
from .links import LocalLink, Syntax
from .pages import Page, Pages, is_notebook, is_page
from .selection import is_hidden, is_issue_template, unread_kind
from .settings import Settings
from .sites import Site, Sites
from .suggesting import Names
from .suppressions import Suppressions
from .urlrules import SECRET, UrlRules, leaks_secret
from .workspace import Workspace

_MAX_SHOWN = 200  # characters of a URL in a message


class _Remark(NamedTuple):
    ruling: Fault | Unjudged
    url: str | None
    location: Location
    used_at: Location | None = None  # a comment there can silence it too


class Audit:
    """`home` is the folder that stored `exclude` patterns are relative to."""

    def __init__(self, settings: Settings, paths: list[str], home: str = "") -> None:
        self._settings, self._paths = settings, paths
        self._walker = Walker(settings.exclude, home=home, is_hidden=is_hidden)
        self._workspace = Workspace(settings, Pages(lambda path: self._sites.of(path).dialect_of(path)))
        self._named_folders = [os.path.abspath(path) for path in paths if os.path.isdir(path)]
        self._sites: Sites = Sites(self._workspace, self._named_folders)
        self._judge = Judge(self._workspace, self._sites)
        self._url_rules = UrlRules(settings)
        self._report = Report()
        self._seen: set[str] = set()

    def run(self) -> Report:
        # All are read before any is judged, so that each is known by the name that the caller gave it.
        pages = [page for path in self._paths for page in self._read(path)]
        for page in pages:
            suppressions = Suppressions(page.outline.comments)
            notices = [notice for notice in page.result.warnings if notice.code != "untrusted-base"]
            self._report.notices += notices + suppressions.notices
            self._record(self._remarks_on(page), suppressions)
        for site in dict.fromkeys(self._sites.of(page.path) for page in pages):
            if any(is_within(site.content, folder) for folder in self._named_folders):
                self._record(self._remarks_on_navigation(site), Suppressions(()))
        self._report.files = len(pages)
        self._report.notices += dict.fromkeys(self._workspace.notices)
        return self._report

    def _read(self, path: str) -> Iterator[Page]:
        excluded_before, matched = self._walker.excluded_count, False
        for entry in filter(_is_document, self._walker.entries(path)):
            matched = True
            if page := self._page_of(entry):
                yield page
        # A hook may hand over only files that the settings exclude, which is no typo.
        if not matched and not (self._walker.excluded_count > excluded_before and os.path.exists(path)):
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
        self._add_finding(Fault("not-judged", f"is not read ({kind})"), None, Location(entry.path))

    def _record(self, remarks: Iterator[_Remark], suppressions: Suppressions) -> None:
        """Only the gravest at each place is reported."""
        faults: dict[Location, tuple[Fault, str | None]] = {}
        for ruling, url, location, used_at in remarks:
            if isinstance(ruling, Unjudged):
                self._report.unjudged[ruling.why] += 1
                ruling = Fault("not-judged", f"is not judged: {ruling.why}")
            is_silenced = any(suppressions.covers(ruling.rule, at) for at in (location, used_at) if at)
            is_graver = location not in faults or (_is_error(ruling) and not _is_error(faults[location][0]))
            if ruling.rule in self._settings.rules and not is_silenced and is_graver:
                faults[location] = ruling, url
        for location in sorted(faults, key=lambda at: (at.source or "", at.start or 0)):
            self._add_finding(*faults[location], location)

    def _add_finding(self, fault: Fault, url: str | None, location: Location) -> None:
        if fault.rule in self._settings.rules:
            message = f"`{_shortened(mask(url))}` {fault.message}" if url is not None else fault.message
            finding = Finding(fault.rule, message, RULES[fault.rule].severity, location, url and mask(url))
            self._report.findings.append(finding)

    def _remarks_on(self, page: Page) -> Iterator[_Remark]:
        site = self._sites.of(page.path)
        for status, found in listed(page.result, relative=True, rejected=True):
            if self._is_wanted(found.url, found.original):
                link = _local_link(page, found, status)
                faults = self._url_rules.faults(found, status, is_template(found.original))
                for each in filter(None, (*faults, self._ruling(link, site))):
                    yield _Remark(each, found.url, found.location, found.used_at)
        for link in site.own_links(page):
            if self._is_wanted(link.reference) and (ruling := self._ruling(link, site)):
                yield _Remark(ruling, link.reference, link.location._replace(source=page.result.source))
        yield from self._remarks_on_references(page, site)

    def _remarks_on_navigation(self, site: Site) -> Iterator[_Remark]:
        is_relative = not any(map(os.path.isabs, self._paths))
        for link in site.navigation():
            if not self._walker.is_excluded(link.source) and self._is_wanted(link.reference):
                name = os.path.relpath(link.source) if is_relative else link.source
                if ruling := self._ruling(link, site):
                    yield _Remark(ruling, link.reference, link.location._replace(source=name))

    def _remarks_on_references(self, page: Page, site: Site) -> Iterator[_Remark]:
        outline = page.outline
        labels = Names(outline.labels)
        templated = [label for label in outline.labels if "{" in label][:1]
        for name, location in outline.undefined_references:
            self._report.links += 1
            if line := outline.voided_labels.get(normalizeReference(name)):
                message = f"a bracket in the label `[{mask(line.text)}]` voids this definition and those below it"
                yield _Remark(Fault("undefined-reference", message), None, line.location, location)
            elif any(map(is_template, (name, *templated))) or site.may_define_labels(page):
                yield _Remark(Unjudged("defined by a plugin or an include"), f"[{name}]", location)
            else:
                message = f"`[{mask(name)}]` has no definition{labels.hint(name)}"
                yield _Remark(Fault("undefined-reference", message), None, location)
        for (name, location), (url, at) in outline.unused_definitions:
            yield _Remark(Fault("unused-definition", f"nothing refers to `[{mask(name)}]`"), None, location)
            if leaks_secret(url) and not self._is_ignored(url):  # no link shows it, but the repository does
                yield _Remark(SECRET, url, at)

    def _ruling(self, link: LocalLink, site: Site) -> Ruling:
        ruling = self._judge.rule_on(link, site)
        if ruling is EXTERNAL:
            self._report.external += 1
            return None
        return ruling

    def _is_wanted(self, *spellings: str) -> bool:
        """Counts a link, and says whether the settings let it be judged."""
        self._report.links += 1
        if any(map(self._is_ignored, spellings)):
            self._report.ignored += 1
            return False
        return True

    def _is_ignored(self, url: str) -> bool:
        return any(ignored.search(url) for ignored in self._settings.ignore_urls)


def _is_document(entry: Entry) -> bool:
    if entry.error:
        return True
    if is_page(entry.path):
        return entry.is_named or os.path.isfile(entry.path)
    return unread_kind(entry.path) is not None and os.path.isfile(entry.path)


def _local_link(page: Page, found: Occurrence, status: str) -> LocalLink:
    link = LocalLink(page.path, found.url, found.location, kind="link" if found.kind == "bare" else found.kind)
    if (
        status == RELATIVE
        and found.kind == "resource"
        and "." not in os.path.basename(link.path)
        and "{" not in link.path
    ):
        return replace(link, target=Unjudged("handled by a server"))  # a form's action, say
    if found.location in page.outline.component_links:
        return replace(link, syntax=Syntax.COMPONENT)
    if page.is_html or found.location in page.outline.raw_html_links:
        return replace(link, syntax=Syntax.HTML)
    return link


def _is_error(fault: Fault) -> bool:
    return RULES[fault.rule].severity == ERROR


def _shortened(url: str) -> str:
    return url if len(url) <= _MAX_SHOWN else url[:_MAX_SHOWN] + "…"
