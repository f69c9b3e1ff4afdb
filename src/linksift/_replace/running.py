"""Paths and moves in, a plan for each document out. Workers make the plans, and this process alone writes."""

import os
import re
from collections.abc import Container, Generator, Mapping
from contextlib import closing
from dataclasses import replace
from glob import glob
from typing import Any

from .._batch.running import Batch
from .._batch.tasks import Outcome, Step, Task, failed
from .._batch.workforce import Workforce
from .._errors import DocumentError, LinksiftError
from .._input.walking import Entry, Walker
from .._options import Options
from .._results import Result
from .._writing.replacing import DRAFT_PREFIX
from .moves import Moves
from .planning import Planner, all_left
from .plans import Plan
from .saving import save, save_copy


class Replacement:
    """`given` has the options. Without `write` or `into`, nothing is written. A wrong call raises `ValueError`."""

    def __init__(
        self, paths: list[str], walker: Walker, moves: Moves, given: Mapping[str, Any], *, write: bool, into: str | None
    ) -> None:
        if into is not None:
            _refuse_within(into, paths)
        self.batch = Batch(paths, walker, Options._from({**given, "mentions": moves.hosts}), None)
        self._moves, self._write, self._into, self._met = moves, write, into, set[str]()
        self._root = os.path.commonpath([os.path.abspath(_folder_of(path)) for path in paths]) if into else ""

    def outcomes(self, workforce: Workforce | None, spared: Container[object]) -> Generator[Outcome, None, None]:
        """Each result is a `Plan`, which has been carried out. `spared` identifies the files that are no input."""
        with closing(self.batch.outcomes(workforce, spared, self._prepared)) as outcomes:
            for outcome in outcomes:
                if isinstance(outcome, Plan):
                    yield self._carried_out(outcome)
                else:
                    yield all_left(outcome, self._moves, "archive") if isinstance(outcome, Result) else outcome

    def _prepared(self, task: Task, entry: Entry) -> Step | None:
        """A file that has several paths, as through a symbolic link, changes once."""
        path = os.path.abspath(entry.path) if self._into else os.path.realpath(entry.path)
        if path in self._met or os.path.basename(path).startswith(DRAFT_PREFIX):  # as of the output, with --hidden
            return None
        self._met.add(path)
        if task.stays_here:
            return failed(task, DocumentError("it is a pipe or a device, and only files can be changed"))
        return task._replace(work=Planner(self._moves, not self._into, entry.path))

    def _carried_out(self, plan: Plan) -> Plan:
        if not (draft := plan.draft):
            return plan
        try:
            if self._into:
                save_copy(draft, os.path.join(self._into, os.path.relpath(draft.path, self._root)))
            elif self._write:
                save(draft)
        except OSError as error:
            return plan.failed(error, f"the file could not be written: {error.strerror}")
        except LinksiftError as error:
            return plan.failed(error, error.args[0])
        return replace(plan, draft=None)


def _folder_of(path: str) -> str:
    """The folder itself, that of a file, or the one in which a glob begins."""
    if os.path.isdir(path):
        return path
    return os.path.dirname(path if os.path.lexists(path) else re.split(r"[*?\[]", path)[0]) or "."


def _refuse_within(into: str, paths: list[str]) -> None:
    """The run, or the next one, would take the copies for input."""
    if os.path.lexists(into) and not os.path.isdir(into):
        raise ValueError(f"--into takes a folder, and {into} is a file")
    real = os.path.join(os.path.normcase(os.path.realpath(into)), "")
    for path in paths:
        for folder in filter(os.path.isdir, [_folder_of(path)] if "**" in path else [path, *glob(path)]):
            if real.startswith(os.path.join(os.path.normcase(os.path.realpath(folder)), "")):
                raise ValueError(f"--into {into} lies within the input {folder}; choose a folder outside it")
