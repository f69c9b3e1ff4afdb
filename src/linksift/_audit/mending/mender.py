"""Proposes other destinations for a faulty link, and keeps the one that the judge then finds good."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import unquote

from ..._model import Candidate
from ..._patterns import lazily_compiled
from ..._rewriting.editing import Edit
from ..._rewriting.escaping import spelling
from ..._urls.cleaning import strip
from ..anchors import Anchors
from ..files import joined
from ..findings import Fault
from ..judge import Judge, Lead
from ..links import LocalLink, Missing, Syntax
from ..pages import Page, is_notebook, is_page
from ..sites import Site, Sites
from ..workspace import Workspace
from .moves import Move, Moves
from .styles import Written, paths_after, paths_from_former_place, shifted

MENDED_RULES = ("missing-file", "missing-anchor", "tracking-parameter")

_PLAIN = lazily_compiled(r"[\w./%#?=~@+-]*")  # what needs no escape anywhere


class Mender:
    def __init__(self, workspace: Workspace, sites: Sites, judge: Judge) -> None:
        self._workspace, self._sites, self._judge = workspace, sites, judge
        self._moves: dict[str, Moves] = {}
        self._spellings: dict[tuple[Page, Site], dict[str, set[str]]] = {}

    def destination(self, link: LocalLink, site: Site, rules: set[str], broken: str) -> str | None:
        """If the rule `broken` can be met. The other `rules` are met too, so that a second run has nothing to do."""
        menders = (self._with_found_file, self._with_found_anchor, _without_tracking)
        for rule, mend in zip(MENDED_RULES, menders, strict=True):
            if rule in rules and (new := mend(link, site)):
                link = link._replace(reference=new)
            elif rule == broken:
                return None
        return link.reference

    def _with_found_file(self, link: LocalLink, site: Site) -> str | None:
        lead = self._judge.follow(link, site)
        if not isinstance(lead.target, Missing):
            return None
        written, moves = Written.of(link.reference, link.syntax), self._moves_around(link.source)
        paths = [written.path]
        if written.path and not written.before.endswith("/") and not lead.link.is_absolute:
            former = (Move(old, link.source) for old in moves.former_paths(link.source))
            paths = [path for move in former for path in paths_from_former_place(move, written.path)] + paths
        for path in paths:
            tried = lead if path == written.path else self._follow(link, site, written.with_path(path), lead)
            # From the page's former place, it may have led to a file that a build writes.
            is_as_before = path == paths[0] and tried is not lead and not isinstance(self._judge.rule_on(tried), Fault)
            if isinstance(tried.target, str) or is_as_before:
                return written.with_path(path)
            for move, new in _proposals(moves, path, tried):  # its target may have moved too
                if _leads_to(move.new, self._follow(link, site, written.with_path(new), lead, move)):
                    return written.with_path(new)
        # Most generators serve every page in lower case.
        lowered = written.with_path(written.path.lower())
        is_good = link.target is None and isinstance(self._follow(link, site, lowered, lead).target, str)
        return lowered if is_good else None

    def _follow(self, link: LocalLink, site: Site, reference: str, before: Lead, move: Move | None = None) -> Lead:
        """A generator's own syntax has settled its target, and cannot be asked again. It names files by their paths."""
        changed = link._replace(reference=reference)
        if link.target is None:
            return self._judge.follow(changed, site)
        if move:
            return Lead(changed, site, move.new if site.owns(move.new) or not site.owns(move.old) else Missing())
        is_from_its_folder = joined(link.folder, link.path) in before.wanted_paths
        return Lead(changed, site, site.file_at(joined(link.folder, changed.path)) if is_from_its_folder else Missing())

    def _with_found_anchor(self, link: LocalLink, site: Site) -> str | None:
        lead = self._judge.follow(link, site)
        fragment, target = lead.link.fragment, lead.target
        page = self._workspace.pages.read(target) if isinstance(target, str) and is_page(target) else None
        if not fragment or lead.link.kind != "link" or link.syntax is Syntax.WIKI or not isinstance(page, Page):
            return None
        anchors = self._judge.anchors_of(page, lead.site)
        if anchors.has(fragment) or anchors.may_have(fragment):
            return None
        if (page, lead.site) not in self._spellings:
            self._spellings[page, lead.site] = _by_letters(anchors)
        name, *others = self._spellings[page, lead.site].get(_letters(unquote(fragment))) or [""]
        before, found, after = link.reference.rpartition(f"#{fragment}")
        return f"{before}#{name.replace(' ', '%20')}{after}" if name and found and not others else None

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


def _without_tracking(link: LocalLink, site: Site) -> str | None:
    return strip(link.reference, tracking=True, params=frozenset(), query=False, fragment=False)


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
    return Edit(start, end, spelling(new, found, text, within_json=is_notebook(link.source)))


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


def _by_letters(anchors: Anchors) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for name in anchors.names:
        names.setdefault(_letters(name), set()).add(name)
    names.pop("", None)
    return names


def _letters(anchor: str) -> str:
    """What all generators' slugs of one heading have in common."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", anchor).casefold()))
