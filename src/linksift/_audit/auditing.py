"""Runs an audit: reads the documents, judges each link, and reports each place once."""

import errno
import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

from .._batch.walking import Walker
from .._model import Location
from .._results import Occurrence, listed
from .._secrets import has_secret, mask
from .._urls.flags import is_template
from .._urls.parsing import split
from .._urls.verdicts import RELATIVE
from .._validation import did_you_mean
from .files import Files
from .findings import RULES, Fault, Finding, Report, Unjudged
from .pages import Page, Pages, is_page
from .settings import Settings
from .sites import LocalLink, Sites
from .suppressions import Suppressions
from .urlrules import SECRET, UrlRules

_ALWAYS_THERE = ("", "top")  # HTML defines both as the top of the page
_SOURCE_LINES = re.compile(r"L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?")
_MAX_SHOWN = 200


class Audit:
    """`home` is the folder that stored `exclude` patterns are relative to."""

    def __init__(self, settings: Settings, home: str = "") -> None:
        self._settings = settings
        self._walker = Walker(settings.exclude, home=home)
        self._files = Files()
        self._sites = Sites(settings, self._files)
        self._pages = Pages(lambda folder: self._sites.of(folder).dialect)
        self._report = Report()
        self._url_rules = UrlRules(settings)

    def run(self, paths: list[str]) -> Report:
        # All are read before any is judged, so that each is known by the name that the caller gave it.
        pages = dict.fromkeys(page for path in paths for page in self._read(path))
        for page in pages:
            self._audit(page)
        self._report.files = len(pages)
        self._report.notices += self._sites.notices
        return self._report

    def _read(self, path: str) -> Iterator[Page]:
        excluded_before, matched = self._walker.excluded_count, False
        for entry in self._walker.entries(path):
            if entry.error or (is_page(entry.path) and (entry.is_named or os.path.isfile(entry.path))):
                matched, absolute = True, os.path.abspath(entry.path)
                page = entry.error or self._pages.read(absolute, entry.path)
                if isinstance(page, Page):
                    self._files.trust(absolute)
                    yield page
                else:
                    self._report.errors.append(page)
        # A hook may hand over only files that the settings exclude, which is no typo.
        if not matched and not (self._walker.excluded_count > excluded_before and os.path.exists(path)):
            cause = "No Markdown or HTML document there" if os.path.exists(path) else os.strerror(errno.ENOENT)
            self._report.errors.append(FileNotFoundError(errno.ENOENT, cause, path))

    def _audit(self, page: Page) -> None:
        suppressions = Suppressions(page.outline.comments)
        notices = [notice for notice in page.result.warnings if notice.code != "untrusted-base"]
        self._report.notices += notices + suppressions.notices
        findings: dict[Location, Finding] = {}
        for fault, url, places in self._faults(page):
            if isinstance(fault, Unjudged):
                self._report.unjudged[fault.why] += 1
            elif fault.rule in self._settings.rules and not any(suppressions.covers(fault.rule, at) for at in places):
                finding = Finding(fault.rule, fault.message, RULES[fault.rule].severity, places[0], url and mask(url))
                findings.setdefault(places[0], finding)
        self._report.findings += sorted(findings.values(), key=lambda finding: finding.location.start or 0)

    def _faults(self, page: Page) -> Iterator[tuple[Fault | Unjudged, str | None, list[Location]]]:
        """Each with its URL, and its place followed by any other place where a comment can silence it."""
        for status, found in listed(page.result, relative=True, rejected=True):
            self._report.links += 1
            for fault in self._judge(page, found, status):
                yield _about(found.url, fault), found.url, [found.location, *filter(None, [found.used_at])]
        for name, location in page.outline.undefined_references:
            if self._sites.of(page.folder).may_define_labels(page) or is_template(name):
                yield Unjudged("defined by a plugin"), None, [location]
            else:
                message = f"`[{mask(name)}]` has no definition{did_you_mean(name, page.outline.labels)}"
                yield Fault("undefined-reference", message), None, [location]
        for (name, location), (url, at) in page.outline.unused_definitions:
            yield Fault("unused-definition", f"nothing refers to `[{mask(name)}]`"), None, [location]
            if has_secret(url) and not self._is_ignored(url):  # no link shows it, but the repository does
                yield _about(url, SECRET), url, [at]

    def _is_ignored(self, url: str) -> bool:
        return any(ignored.search(url) for ignored in self._settings.ignore_urls)

    def _judge(self, page: Page, found: Occurrence, status: str) -> list[Fault | Unjudged]:
        """Errors before warnings, since only the first at a place is reported."""
        if self._settings.ignore_urls and (self._is_ignored(found.url) or self._is_ignored(found.original)):
            return []
        has_placeholder = is_template(found.original)
        faults: list[Fault | Unjudged] = list(self._url_rules.faults(found, status, has_placeholder))
        if has_placeholder:
            faults.append(Unjudged("template placeholders"))
        elif status == RELATIVE and not found.url.startswith("//"):
            local = self._follow(page, found) if page.declared_base is None else Unjudged("under a <base>")
            faults += [local] if local else []
        return sorted(faults, key=_is_warning) if faults else faults

    def _follow(self, page: Page, found: Occurrence) -> Fault | Unjudged | None:
        path, query, fragment = split(found.url.strip())
        if found.kind == "resource" and "." not in os.path.basename(path):
            return Unjudged("handled by a server")  # a form's action, say
        target: str | Fault | Unjudged = page.path
        if path:
            is_raw = page.is_html or found.location in page.outline.raw_html_links
            target = self._sites.of(page.folder).resolve(LocalLink(page, unquote(path.replace("\\", "/")), is_raw))
        if not isinstance(target, str):
            return target
        fragment = unquote((fragment or "").partition(":~:")[0])  # after `:~:` is text for the browser to find
        if fragment.lower() in _ALWAYS_THERE or found.kind != "link":
            return None
        if not is_page(target) or "plain=1" in (query or ""):
            return None if _SOURCE_LINES.fullmatch(fragment) else Unjudged("anchors in other kinds of file")
        return self._find_anchor(target, fragment, page)

    def _find_anchor(self, path: str, fragment: str, origin: Page) -> Fault | Unjudged | None:
        target = self._pages.read(path)
        if not isinstance(target, Page):
            return Unjudged("anchors in unreadable files")
        anchors = self._sites.anchors(target, origin)
        if anchors.has(fragment):
            return None
        if anchors.may_have(fragment):
            return Unjudged("generated anchors")
        where = "this page" if target is origin else os.path.basename(path)
        return Fault("missing-anchor", f"is no heading or id in {where}{anchors.suggestion(fragment)}")


def _is_warning(fault: Fault | Unjudged) -> bool:
    return isinstance(fault, Fault) and RULES[fault.rule].severity != "error"


def _about(url: str, fault: Fault | Unjudged) -> Fault | Unjudged:
    if isinstance(fault, Unjudged):
        return fault
    shown = mask(url)
    shown = shown if len(shown) <= _MAX_SHOWN else shown[:_MAX_SHOWN] + "…"
    return Fault(fault.rule, f"`{shown}` {fault.message}")
