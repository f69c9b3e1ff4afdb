"""Broken links: to a file or to an anchor that is not there. The message offers a similar name."""

import os
from functools import cache
from urllib.parse import unquote

from ..findings import ERROR
from ..generators import Sites
from ..names import Names, nearest_name
from ..pages.links import Link
from ..pages.page import Page
from ..paths import joined, relative
from ..resolving.fragments import Fragments
from ..resolving.resolver import Resolved
from ..site.outcomes import Found, Missing
from .rule import Problem, Rule

MISSING_FILE = Rule(
    "missing-file",
    ERROR,
    "A link or image whose file is not there, or differs in letter case",
    "Correct the path, or add the file. If a build writes it, name it in .gitignore or ignore-urls.",
)
MISSING_ANCHOR = Rule(
    "missing-anchor",
    ERROR,
    "A fragment that its target lacks, or a bookmark that is gone",
    "Link to the heading as it is now, or give the heading its old id. In an office file, link it anew.",
)

_MAX_HINTS = 200  # each takes a search, and nobody fixes more links than that by hand


class BrokenLinks:
    def __init__(self, sites: Sites, fragments: Fragments) -> None:
        self._sites, self._hints_left = sites, _MAX_HINTS
        self._anchor_names = cache(lambda page, site: Names(fragments.anchors_of(page, site).names))

    def problem(self, written: Link, resolved: Resolved, missing: Missing) -> Problem:
        link, site, target, _ = resolved
        self._hints_left -= 1
        rule, why, meant = MISSING_ANCHOR if isinstance(target, Found) else MISSING_FILE, missing.why, missing.meant
        if self._hints_left < 0 or (rule is MISSING_FILE and why != Missing().why):
            return rule.broken_by(written, why, meant)
        if isinstance(target, Found) and isinstance(page := self._sites.page_at(target.path or ""), Page):
            name = self._anchor_names(page, site).nearest(unquote(link.fragment).lower())
            meant = name and f"#{name}"
        elif missing.url:
            folder, slash, _ = link.path.rstrip("/").rpartition("/")
            name = site.served.nearest(missing.url)
            meant = name and f"{folder}{slash}{name}"
        elif not link.is_absolute and missing.paths[:1] == (joined(link.folder, link.path),):
            similar = self._similar_file(missing.paths[0])
            meant = similar and relative(similar, link.folder)
            if similar and similar != missing.paths[0] and similar.lower() == missing.paths[0].lower():
                why += " (the letter case differs)"
        return rule.broken_by(written, why, meant)

    def _similar_file(self, path: str) -> str | None:
        """Each name of the path that is not there gives way to the nearest that is."""
        project, absent = self._sites.project, []
        while not (found := project.files.find(path)):
            path, name = os.path.split(path)
            absent.append(name)
        for name in reversed(absent):
            names = list(project.files.listing(found))
            near = next((each for each in names if each.lower() == name.lower()), None) or nearest_name(name, names)
            if near is None:
                return None
            found = os.path.join(found, near)
        return found if project.boundary.may_name(found) else None
