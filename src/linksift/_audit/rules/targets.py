"""Links that work here and now, but lead to a file that others lack, or to another file than they did."""

import filecmp
import os
from functools import cache

from ..._git.history import Move
from ..findings import WARNING
from ..pages.links import Link
from ..paths import joined, relative
from ..project.project import Project
from ..resolving.resolver import only_here
from ..site.outcomes import Found
from .rule import Fix, Problem, Rule

IGNORED_TARGET = Rule(
    "ignored-target",
    WARNING,
    "A link to a file that is only on this disk, because git ignores it",
    "Commit the file with git add -f. If a build writes it, name it in ignore-urls.",
)
CHANGED_TARGET = Rule(
    "changed-target",
    WARNING,
    "A link that leads to another file since its page was moved",
    "Link to the old file, which --fix --unsafe-fixes does, or silence the link if the new one is right.",
)

_RECENT = 20  # commits; a page that moved before those has been looked at since


class Targets:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._arrivals = cache(lambda top: {move.new: move for move in self._moves(top).values()})

    def problem(self, link: Link, target: Found, text: str) -> Problem | None:
        if only_here(link, target, self._project):
            return IGNORED_TARGET.broken_by(link, "is only on this disk, since git ignores it")
        top = self._project.top_of(link.folder)
        if top is None or target.path in (None, link.source) or link.source not in self._arrivals(top):
            return None
        former = self._former_target(link, top, self._arrivals(top)[link.source], text)
        if former is None or joined(link.folder, link.path) != target.path or filecmp.cmp(former, target.path, False):
            return None
        path = link.with_path(relative(former, link.folder)).reference.replace(" ", "%20")
        meant = f"{path}#{link.fragment}" if link.fragment else path
        problem = CHANGED_TARGET.broken_by(link, "leads to another file since this page was moved", meant)
        return problem._replace(fixes=(Fix(meant, is_safe=False),))

    def _moves(self, top: str) -> dict[str, Move]:
        return self._project.history_of(top).moves_within(_RECENT)

    def _former_target(self, link: Link, top: str, move: Move, text: str) -> str | None:
        """Where the file is now that the link led to before `move`."""
        history, moves = self._project.history_of(top), self._moves(top)
        old = joined(os.path.dirname(move.old), link.path)
        found = self._project.files.first_file(moves[old].new if old in moves else old)
        had_link = found and text[link.location.start : link.location.end] in history.text_before(move)
        return found if had_link and not link.is_absolute else None
