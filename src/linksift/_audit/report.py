"""All that one run of `check` found and counted."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from .._model import Location, Notice
from .rules.rule import Problem


class Omission(NamedTuple):
    location: Location
    url: str | None  # None for a whole file
    why: str  # or the kind of that file


@dataclass(slots=True)
class Report:
    problems: list[Problem] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # as they were read, of the files with something to report
    checked: set[str] = field(default_factory=set)  # the absolute paths of the files that were looked at
    errors: list[Exception] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    sites: Counter[tuple[str, str]] = field(default_factory=Counter)  # pages, by generator and the file that marks it
    omissions: list[Omission] = field(default_factory=list)  # each that `unchecked` and `unread` count
    unchecked: Counter[str] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)  # documents, by their kind
    unchecked_within: Counter[str] = field(default_factory=Counter)  # office files, by a format that gives no jumps
    files: int = 0
    links: int = 0
    external: int = 0
    ignored: int = 0
    known: int = 0  # problems that the baseline hides
    fetched: int = 0  # of the external links
    private: int = 0  # those that were not fetched only because their address is private
