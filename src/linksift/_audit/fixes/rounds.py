"""Works out all that `--fix` would write, in memory.

It takes rounds, since a fixed entry of a table of contents can put a page and its links back into the site.
"""

import os
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..._errors import LinksiftError
from ..report import Report
from .writing import Draft, edits_by_file

_MAX_ROUNDS = 5


class Plan(NamedTuple):
    drafts: list[Draft]
    failures: list[Exception]  # why some files get no fixes


def plan_fixes(report: Report, audit: Callable[[Mapping[str, bytes]], Report], *, unsafe: bool) -> Plan:
    """`report` is of the files on disk. `audit` gives another, with some files' content replaced."""
    drafts: dict[str, Draft] = {}
    failures: dict[str, Exception] = {}
    for _ in range(_MAX_ROUNDS):
        by_file = {name: edits for name, edits in edits_by_file(report, unsafe=unsafe).items() if name not in failures}
        if not by_file:
            break
        for name, edits in by_file.items():
            path = os.path.abspath(name)
            try:
                drafts[path] = (drafts.get(path) or Draft.of(name)).edited(report.texts[name], edits)
            except (OSError, LinksiftError) as error:
                failures[name] = error
        report = audit({path: draft.after for path, draft in drafts.items()})
    return Plan(list(drafts.values()), list(failures.values()))
