"""Proposes other destinations for a faulty link, and keeps the one that the judge then finds good."""

import os
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import unquote

from ..._git.history import Move
from ..._model import Candidate
from ..._patterns import lazily_compiled
from ..._urls.cleaning import strip
from ..._writing.editing import Edit
from ..._writing.escaping import spelling
from ..findings import Fault, Fix
from ..generators import Site, Sites
from ..pages.links import LocalLink, Missing, Syntax
from ..pages.page import Page, is_notebook, is_page
from ..project.files import joined
from ..project.project import Workspace
from ..resolving.resolver import Judge, Lead
from .fragments import Spellings
from .moves import Moves
from .styles import Written, paths_after, paths_from_former_place, shifted

MENDED_RULES = ("missing-file", "missing-anchor", "tracking-parameter")

_PLAIN = lazily_compiled(r"[\w./%#?=~@+-]*")  # what needs no escape anywhere


class _Meant(NamedTuple):
    """A path that a link may have been meant to have."""

    path: str
    is_safe: bool = True
    is_as_before: bool = False  # it leads where the link led before its page moved


class Mender:
    def __init__(self, workspace: Workspace, sites: Sites, judge: Judge) -> None:
        self._workspace, self._sites, self._judge = workspace, sites, judge
        self._moves: dict[str, Moves] = {}
        self._spellings: dict[tuple[Page, Site], Spellings] = {}

    def fixes(self, link: LocalLink, site: Site, rules: set[str], broken: str) -> list[Fix]:
        """Those that meet the rule `broken`, each going further than the one before it, by the other `rules`."""
        fixes, is_safe, is_met = [], True, False
        menders = (self._with_found_file, self._with_found_anchor, _without_tracking)
        for rule, mend in zip(MENDED_RULES, menders, strict=True):
            fix = mend(link, site) if rule in rules else None
            if fix and fix.destination != link.reference:
                link, is_safe = link._replace(reference=fix.destination), is_safe and fix.is_safe
                is_met = is_met or rule == broken
                fixes += [Fix(link.reference, is_safe)] if is_met else []
        return fixes

    def _with_found_file(self, link: LocalLink, site: Site) -> Fix | None:
        lead = self._judge.follow(link, site)
        if not isinstance(lead.target, Missing):
            return None
        written, moves = Written.of(link.reference, link.syntax), self._moves_around(link.source)
        readings = [*self._from_former_places(link, written, lead), _Meant(written.path.replace("\\", "/"))]
        for path, is_safe, is_as_before in sorted(readings, key=lambda each: not each.is_safe):
            tried = lead if path == written.path else self._follow(link, site, written.with_path(path), lead)
            # From the page's former place, it may have led to a file that a build writes.
            if isinstance(tried.target, str) or (is_as_before and not isinstance(self._judge.rule_on(tried), Fault)):
                return Fix(written.with_path(path), is_safe)
            for move, new in _proposals(moves, path, tried):  # its target may have moved too
                if _leads_to(move.new, self._follow(link, site, written.with_path(new), lead, move)):
                    return Fix(written.with_path(new), is_safe and move.is_safe)
        # Most generators serve every page in lower case.
        lowered = written.with_path(written.path.lower())
        target = self._follow(link, site, lowered, lead).target if link.target is None else None
        return Fix(lowered, len(moves.in_any_case(target)) < 2) if isinstance(target, str) else None

    def _from_former_places(self, link: LocalLink, written: Written, lead: Lead) -> Iterator[_Meant]:
        """The page that holds a relative link may itself have moved."""
        if not written.path or written.before.endswith("/") or lead.link.is_absolute:
            return
        moves, as_typed = self._moves_around(link.source), self._workspace.audited_text(link.source)
        for move in reversed(moves.to(link.source)):
            is_safe = move.is_safe and moves.had_link(move, as_typed[link.location.start : link.location.end])
            from_folder, *from_url = paths_from_former_place(move, written.path)
            yield _Meant(from_folder, is_safe, is_as_before=True)
            yield from (_Meant(path, is_safe) for path in from_url)

    def _follow(self, link: LocalLink, site: Site, reference: str, before: Lead, move: Move | None = None) -> Lead:
        """A generator's own syntax has settled its target, and cannot be asked again. It names files by their paths."""
        changed = link._replace(reference=reference)
        if link.target is None:
            return self._judge.follow(changed, site)
        if move:
            return Lead(changed, site, move.new if site.owns(move.new) or not site.owns(move.old) else Missing())
        is_from_its_folder = joined(link.folder, link.path) in before.wanted_paths
        return Lead(changed, site, site.file_at(joined(link.folder, changed.path)) if is_from_its_folder else Missing())

    def _with_found_anchor(self, link: LocalLink, site: Site) -> Fix | None:
        lead = self._judge.follow(link, site)
        fragment, target = lead.link.fragment, lead.target
        page = self._workspace.pages.read(target) if isinstance(target, str) and is_page(target) else None
        if not fragment or lead.link.kind != "link" or link.syntax is Syntax.WIKI or not isinstance(page, Page):
            return None
        anchors = self._judge.anchors_of(page, lead.site)
        if anchors.has(fragment) or anchors.may_have(fragment):
            return None
        if (page, lead.site) not in self._spellings:
            self._spellings[page, lead.site] = Spellings(page, anchors)
        spellings = self._spellings[page, lead.site]
        certain = spellings.certain(unquote(fragment))
        name = certain or spellings.likely(unquote(fragment))
        before, found, after = link.reference.rpartition(f"#{fragment}")
        return Fix(f"{before}#{name.replace(' ', '%20')}{after}", certain is not None) if name and found else None

    def _moves_around(self, path: str) -> Moves:
        repository = self._workspace.repositories.top_of(os.path.dirname(path))
        top = repository or self._sites.named_above(path)
        if top not in self._moves:
            self._moves[top] = Moves(top, self._workspace, has_git=repository is not None)
        return self._moves[top]


def _proposals(moves: Moves, path: str, lead: Lead) -> Iterator[tuple[Move, str]]:
    link = lead.link
    # A generator may have tried the path as a file's, before it left the link to the browser.
    beside = [joined(link.folder, link.path)] if lead.wanted_paths and link.syntax is Syntax.MARKDOWN else []
    if move := moves.of_missing(lead.wanted_paths if link.is_absolute else beside + lead.wanted_paths):
        yield from ((move, each) for each in paths_after(move, path, lead))
    elif move := moves.of_original(lead.wanted_paths):
        yield move, shifted(path, move)  # which leaves the link in its own language


def _leads_to(path: str, lead: Lead) -> bool:
    """A folder shows its index. A moved page that needs listing is missing until its own entry has been mended."""
    if isinstance(lead.target, Missing):
        return lead.site.needs_listing and lead.site.owns(path) and path in lead.wanted_paths
    return isinstance(lead.target, str) and path in (lead.target, os.path.dirname(lead.target))


def _without_tracking(link: LocalLink, site: Site) -> Fix:
    return Fix(strip(link.reference, tracking=True, params=frozenset(), query=False, fragment=False), is_safe=True)


def edit_for(link: LocalLink, new: str, found: Candidate | None, text: str) -> Edit | None:
    """`found` is the link as a reader found it; a generator's own syntax has none, and no known escapes."""
    start, end = link.location.start, link.location.end
    if start is None or end is None:
        return None
    written = text[start:end]
    for old, changed in _differences(link.reference, new):
        may_have_spaces = link.syntax in (Syntax.WIKI, Syntax.COMPONENT)
        is_plain = _PLAIN.fullmatch(changed.replace(" ", "") if may_have_spaces else changed)
        if old and is_plain and written.count(old) == 1:
            return Edit(start, end, written.replace(old, changed))
    if found is None or "{" in written:
        return None
    spelled = spelling(new, found, text, within_json=is_notebook(link.source))
    return None if spelled == written else Edit(start, end, spelled)


def _differences(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Both whole; then without the ends that they share, which may hold a template's tag or an escape."""
    yield old, new
    start = len(_shared_start(old, new))
    start = max(old.rfind(sign, 0, start) for sign in " \"'}") + 1
    shared = _shared_start(old[start:][::-1], new[start:][::-1])[::-1]
    end = re.search(r"""[ "'&#?]|\Z""", shared)
    kept = len(shared) - end.start() if end else 0
    yield old[start : len(old) - kept], new[start : len(new) - kept]
    yield old[start : len(old) - kept].lstrip("/"), new[start : len(new) - kept].lstrip("/")  # a sidebar's entry


def _shared_start(first: str, second: str) -> str:
    return "".join(one for one, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))
