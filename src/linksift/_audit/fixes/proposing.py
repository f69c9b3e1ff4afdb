"""Proposes other destinations for a broken link, and keeps one that then resolves."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from ..._errors import LinksiftError
from ..._git.asking import earlier_versions
from ..._git.history import Move
from ..._urls.cleaning import strip
from ..generators import Sites
from ..pages.links import Link, Syntax
from ..pages.page import Page
from ..pages.reading import Unread, parsed_page
from ..paths import joined
from ..resolving.resolver import Resolved, Resolver
from ..rules.missing import MISSING_ANCHOR, MISSING_FILE
from ..rules.rule import Fix, Rule
from ..rules.urls import TRACKING_PARAMETER
from ..site.outcomes import Found, Missing
from ..site.site import Site
from .fragments import Spellings, renamed
from .moves import Moves
from .styles import Written, paths_after, paths_from_former_place, shifted

FIXED_RULES = (MISSING_FILE, MISSING_ANCHOR, TRACKING_PARAMETER)

_MAX_VERSIONS = 3  # of a page, in which a heading that is gone is looked for


class _Meant(NamedTuple):
    """A path that a link may have been meant to have."""

    path: str
    is_safe: bool = True
    is_as_before: bool = False  # it leads where the link led before its page moved


class Fixer:
    def __init__(self, sites: Sites, resolver: Resolver) -> None:
        self._sites, self._resolver = sites, resolver
        self._moves_in = cache(lambda top: Moves(top, sites.project))
        self._spellings = cache(lambda page, site: Spellings(page, resolver.fragments.anchors_of(page, site)))
        self._earlier = cache(lambda page: list(_earlier_pages(page, sites)))

    def fixes(self, link: Link, site: Site[Any], text: str, rules: list[Rule], broken: Rule) -> list[Fix]:
        """Those that meet the rule `broken`, each going further than the one before it, by the other `rules`."""
        fixes, is_safe, is_met = [], True, False
        for rule in rules:
            if rule is MISSING_FILE:
                fix = self._with_found_file(link, site, text)
            else:
                fix = self._with_found_anchor(link, site) if rule is MISSING_ANCHOR else _without_tracking(link)
            if fix and fix.destination != link.reference:
                link, is_safe = link._replace(reference=fix.destination), is_safe and fix.is_safe
                is_met = is_met or rule is broken
                fixes += [Fix(link.reference, is_safe)] if is_met else []
        return fixes

    def _with_found_file(self, link: Link, site: Site[Any], text: str) -> Fix | None:
        broken = self._resolver.resolve(link, site)
        if not isinstance(broken.target, Missing):
            return None
        written = Written.of(link.reference, link.syntax)
        moves: Moves = self._moves_in(site.project.top_of(link.folder) or self._sites.named_above(link.source))

        def tried(path: str) -> Resolved:
            return self._resolver.resolve(link._replace(reference=written.with_path(path)), site)

        readings = [_Meant(written.path.replace("\\", "/"))]
        if written.path and not written.before.endswith("/") and not broken.link.is_absolute:
            readings[:0] = _from_former_places(moves, link, written.path, text)
        for path, is_safe, is_as_before in sorted(readings, key=lambda each: not each.is_safe):
            resolved = tried(path)
            # From the page's former place, it may have led to a file that a build writes.
            if isinstance(resolved.target, Found) or (is_as_before and not isinstance(resolved.outcome, Missing)):
                return Fix(written.with_path(path), is_safe)
            for move, new in _proposals(moves, path, resolved):  # its target may have moved too
                if _leads_to(move.new, tried(new)):
                    return Fix(written.with_path(new), is_safe and move.is_safe)
        target = tried(written.path.lower()).target  # most generators serve every page in lower case
        if not isinstance(target, Found):
            return None
        return Fix(written.with_path(written.path.lower()), not target.path or len(moves.in_any_case(target.path)) < 2)

    def _with_found_anchor(self, link: Link, site: Site[Any]) -> Fix | None:
        lowered, site, target, outcome = self._resolver.resolve(link, site)
        if not isinstance(target, Found) or not isinstance(outcome, Missing) or link.syntax is Syntax.WIKI:
            return None
        page = self._sites.page_at(target.path or "")
        if not isinstance(page, Page):  # it is the site that lacks a label
            return None
        spellings, fragment = self._spellings(page, site), unquote(lowered.fragment)
        certain = spellings.certain(fragment)
        anchors = self._resolver.fragments.anchors_of(page, site)
        name = certain or renamed(fragment, page, anchors, self._earlier(page)) or spellings.likely(fragment)
        before, found, after = link.reference.rpartition(f"#{lowered.fragment}")
        return Fix(f"{before}#{name.replace(' ', '%20')}{after}", certain is not None) if name and found else None


def _earlier_pages(page: Page, sites: Sites) -> Iterator[Page]:
    for data in earlier_versions(page.path, _MAX_VERSIONS) if sites.project.top_of(page.path) else ():
        with suppress(LinksiftError):
            yield parsed_page(io.BytesIO(data), Unread(page.path, page.name, sites.dialect_of(page.path)))


def _from_former_places(moves: Moves, link: Link, path: str, text: str) -> Iterator[_Meant]:
    """The page that holds a relative link may itself have moved."""
    for move in reversed(moves.to(link.source)):
        is_safe = move.is_safe and moves.had_link(move, text[link.location.start : link.location.end])
        from_folder, *from_url = paths_from_former_place(move, path)
        yield _Meant(from_folder, is_safe, is_as_before=True)
        yield from (_Meant(each, is_safe) for each in from_url)


def _proposals(moves: Moves, path: str, resolved: Resolved) -> Iterator[tuple[Move, str]]:
    link, wanted = resolved.link, resolved.target.paths if isinstance(resolved.target, Missing) else ()
    # A generator may have tried the path as a file's, before it left the link to the browser.
    is_beside = wanted and link.syntax is Syntax.MARKDOWN and not link.is_absolute
    if move := moves.of_missing([joined(link.folder, link.path), *wanted] if is_beside else wanted):
        yield from ((move, each) for each in paths_after(move, path, resolved))
    elif move := moves.of_original(wanted):
        yield move, shifted(path, move)  # which leaves the link in its own language


def _leads_to(path: str, resolved: Resolved) -> bool:
    """A folder shows its index. A moved page that needs listing is missing until its own entry has been fixed."""
    _, site, target, _ = resolved
    if isinstance(target, Missing):
        return site.generator.needs_listing and site.owns(path) and path in target.paths
    return isinstance(target, Found) and path in (target.path, os.path.dirname(target.path or ""))


def _without_tracking(link: Link) -> Fix:
    return Fix(strip(link.reference, tracking=True, params=frozenset(), query=False, fragment=False), is_safe=True)
