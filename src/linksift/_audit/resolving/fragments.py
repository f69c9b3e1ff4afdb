"""Looks a link's fragment up among the anchors of the page that it leads to."""

import os
from functools import cache
from typing import Any

from ..._patterns import lazily_compiled
from ..._urls.parsing import split
from ..generators import Sites
from ..pages.kinds import is_page
from ..pages.links import Link, Syntax
from ..pages.page import Page
from ..site.anchors import ANYTHING, Anchors, literal_ids
from ..site.labels import AtLabel, WithoutLabel
from ..site.outcomes import Found, Missing, NotChecked, Outcome
from ..site.site import Site

TYPO = "zq"  # added to a good name, it makes one that no page or anchor has

_SOURCE_LINES = lazily_compiled(r"L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?")
_TEMPLATE_FILES = (".html", ".astro", ".vue", ".hbs", ".jsx", ".tsx", ".js")


class Fragments:
    def __init__(self, sites: Sites) -> None:
        self._sites = sites
        self.anchors_of, self._theme_ids = cache(self._anchors_of), cache(_theme_ids)

    def look_up(self, link: Link, site: Site[Any], target: Found) -> Outcome:
        if isinstance(target, WithoutLabel):
            return target.missing
        fragment = link.fragment
        if fragment.lower() in ("", "top") or link.kind != "link" or isinstance(target, AtLabel):
            return target
        if target.path is None:
            return NotChecked.GENERATED_ANCHORS
        if not is_page(target.path) and link.syntax is Syntax.WIKI:
            return target  # `[[a.pdf#page=3]]` says how to show the file
        if not is_page(target.path) or "plain=1" in (split(link.reference)[1] or ""):
            return NotChecked.SOURCE_LINES if _SOURCE_LINES.fullmatch(fragment) else NotChecked.OTHER_ANCHORS
        page = self._sites.page_at(target.path)
        if not isinstance(page, Page):
            return NotChecked.UNREADABLE
        anchors = self.anchors_of(page, site)
        is_there = anchors.has(fragment)
        # One that is there counts as checked only if a misspelled copy of it would be reported.
        if anchors.may_have(fragment + TYPO if is_there else fragment):
            return anchors.why_unknown
        where = "this page" if target.path == link.source else os.path.basename(target.path)
        return target if is_there else Missing(why=f"is no heading or id in {where}")

    def _anchors_of(self, page: Page, site: Site[Any]) -> Anchors:
        """`site` is that of the link: a README that links into the docs is read on GitHub, which renders both."""
        parts, anchors = [page], Anchors(set(self._theme_ids(site)))
        obeys_includes = self._sites.of(page.path).generator is site.generator
        for part in parts:  # it grows, since an included file may include others
            anchors.add_ids(part.ids)
            for link in part.links:
                if link.kind not in ("include", "import") or not obeys_includes:
                    continue
                included = site.generator.lower(link, site)
                if not isinstance(included, Found):
                    anchors.generated.append(ANYTHING)
                elif included.path and is_page(included.path):
                    read = site.project.pages.read(included.path, site.generator.dialect)
                    parts += [read] if isinstance(read, Page) and read not in parts else []
        site.generator.add_anchors(anchors, parts, site)
        return anchors


def _theme_ids(site: Site[Any]) -> set[str]:
    paths = (path for folder in site.theme for path in site.project.files.below(folder))
    texts = (site.project.text(path) for path in paths if path.endswith(_TEMPLATE_FILES))
    return {name for text in texts for name in literal_ids(text or "")}
