"""What there is to say about each link of a page or of a site's navigation, before any is silenced or mended."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from .._model import Candidate, Location
from .._results import Occurrence
from .._secrets import mask
from .._urls.flags import is_template
from .._urls.verdicts import ACCEPTED, RELATIVE
from .findings import Fault, Report, Unjudged
from .generators import Site
from .names import Names
from .pages.links import LocalLink, Syntax
from .pages.page import Page
from .resolving.resolver import EXTERNAL, Judge, Lead
from .rules.urls import SECRET, UrlRules, leaks_secret
from .settings import Settings

_ONLY_HINTS = frozenset({"preconnect", "dns-prefetch"})  # such a `<link>` names a host, and no page of it


class Remark(NamedTuple):
    ruling: Fault | Unjudged
    url: str | None
    location: Location
    used_at: Location | None = None  # a comment there can silence it too
    link: LocalLink | None = None
    found: Candidate | None = None


class Remarker:
    """Counts the links in `report`, and tells `note` where each leads."""

    def __init__(self, settings: Settings, judge: Judge, report: Report, note: Callable[[Lead], None]) -> None:
        self._settings, self._judge, self._report, self._note = settings, judge, report, note
        self._url_rules = UrlRules(settings)
        self._is_only_counted = cache(self._is_faultless_and_external)  # as most links are, and a site repeats them

    def on_page(self, page: Page, site: Site) -> Iterator[Remark]:
        for found in page.result._found:
            url = found._verdict.url
            if not self._is_wanted(url, found._candidate.original):
                continue
            if found._verdict.status == ACCEPTED and self._is_only_counted(url):
                self._report.external += 1
            else:
                yield from self._on_found(found, page, site)
        for link in site.own_links(page):
            yield from self.on_own_link(link, site, page.result.source)
        yield from self._on_references(page, site)

    def _is_faultless_and_external(self, url: str) -> bool:
        faults = self._url_rules.faults(url, "link", ACCEPTED, is_template=False)
        return not faults and not self._settings.online and self._judge.is_external(url)

    def _on_found(self, found: Occurrence, page: Page, site: Site) -> list[Remark]:
        url, status, written = found._verdict.url, found._verdict.status, found._candidate
        faults = self._url_rules.faults(url, written.kind, status, is_template(written.original))
        is_asked_about = self._settings.online and found.rel.isdisjoint(_ONLY_HINTS) and not written.is_from_mail
        link = _local_link(page, found, status)
        ruling = self._ruling(link, site)
        rulings = faults if ruling is None or (ruling is EXTERNAL and not is_asked_about) else [*faults, ruling]
        return [Remark(each, url, written.location, written.used_at, link, written) for each in rulings]

    def on_own_link(self, link: LocalLink, site: Site, name: str | None) -> Iterator[Remark]:
        """One in the generator's own syntax, in the file that findings call `name`."""
        if self._is_wanted(link.reference) and (ruling := self._ruling(link, site)):
            yield Remark(ruling, link.reference, link.location._replace(source=name), link=link)

    def _on_references(self, page: Page, site: Site) -> Iterator[Remark]:
        outline = page.outline
        if not outline.undefined_references and not outline.unused_definitions:
            return
        from markdown_it.common.utils import normalizeReference  # a run from the cache may need no parser

        labels = Names(outline.labels)
        has_templated_label = any(is_template(label) for label in outline.labels if "{" in label)
        for name, location in outline.undefined_references:
            self._report.links += 1
            if line := outline.voided_labels.get(normalizeReference(name)):
                message = f"a bracket in the label `[{mask(line.text)}]` voids this definition and those below it"
                yield Remark(Fault("undefined-reference", message), None, line.location, location)
            elif has_templated_label or is_template(name) or site.may_define_labels(page):
                yield Remark(Unjudged("defined by a plugin or an include"), f"[{name}]", location)
            else:
                message = f"`[{mask(name)}]` has no definition{labels.hint(name)}"
                yield Remark(Fault("undefined-reference", message), None, location)
        for (name, location), (url, at) in outline.unused_definitions:
            yield Remark(Fault("unused-definition", f"nothing refers to `[{mask(name)}]`"), None, location)
            if leaks_secret(url) and not self._is_ignored(url):  # no link shows it, but the repository does
                yield Remark(SECRET, url, at)

    def _ruling(self, link: LocalLink, site: Site) -> Fault | Unjudged | None:
        lead = self._judge.follow(link, site)
        self._note(lead)
        if lead.target is EXTERNAL:
            self._report.external += 1
        return self._judge.rule_on(lead)

    def _is_wanted(self, *spellings: str) -> bool:
        """Counts a link, and says whether the settings let it be judged."""
        self._report.links += 1
        if self._settings.ignore_urls and any(map(self._is_ignored, spellings)):
            self._report.ignored += 1
            return False
        return True

    def _is_ignored(self, url: str) -> bool:
        return any(ignored.search(url) for ignored in self._settings.ignore_urls)


def _local_link(page: Page, found: Occurrence, status: str) -> LocalLink:
    kind = "link" if found.kind == "bare" else found.kind
    link = LocalLink(page.path, found.url, found.location, _syntax_at(found.location, page), kind)
    if status == RELATIVE and kind == "resource" and _names_no_file(link.path):
        return link._replace(target=Unjudged("handled by a server"))
    return link


def _syntax_at(location: Location, page: Page) -> Syntax:
    if location in page.outline.component_links:
        return Syntax.COMPONENT
    return Syntax.HTML if page.is_html or location in page.outline.raw_html_links else Syntax.MARKDOWN


def _names_no_file(path: str) -> bool:
    """`/search`, as a form's action. A template's tag may still become a file's name."""
    return "." not in os.path.basename(path) and "{" not in path
