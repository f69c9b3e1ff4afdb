"""`<!-- linksift-disable-next-line -->`, and `disable` … `enable` for a range. Each may name rules."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from ..._model import Location, Mention, Notice
from ..._patterns import lazily_compiled
from ..._validation import did_you_mean
from . import RULES

_DIRECTIVE = lazily_compiled(r"<!--\s*linksift-([\w-]+?)(?:[\s:](.*?))?-->", re.DOTALL)
_ACTIONS = ("disable-next-line", "disable", "enable")


class Suppressions:
    def __init__(self, comments: Iterable[Mention]) -> None:
        self.notices: list[Notice] = []
        self._by_line: dict[int, frozenset[str]] = {}
        self._changes: list[int] = [-1]
        self._disabled: list[frozenset[str]] = [frozenset()]
        for text, location in comments:
            if directive := _DIRECTIVE.fullmatch(text):
                self._obey(directive[1], self._rules(directive[2] or "", location), text, location)

    def covers(self, rule: str, *places: Location | None) -> bool:
        return any(self._covers(rule, location) for location in places if location)

    def _covers(self, rule: str, location: Location) -> bool:
        in_range = self._disabled[bisect_right(self._changes, location.start or 0) - 1]
        return rule in in_range or rule in self._by_line.get(location.line or 0, ())

    def covers_all(self, rule: str) -> bool:
        """For a finding about the whole file, a comment anywhere in it counts."""
        return any(rule in rules for rules in self._disabled)

    def _obey(self, action: str, rules: frozenset[str], text: str, location: Location) -> None:
        if action == "disable-next-line":
            line = (location.line or 0) + text.count("\n") + 1
            self._by_line[line] = rules.union(self._by_line.get(line, ()))
        elif action in _ACTIONS:
            self._changes.append(location.start or 0)
            self._disabled.append(self._disabled[-1] | rules if action == "disable" else self._disabled[-1] - rules)
        else:
            self._unknown("directive", action, _ACTIONS, location)

    def _rules(self, written: str, location: Location) -> frozenset[str]:
        """All, if none is named. What follows ` -- ` is a reason."""
        names = re.split(r"(?:^|\s)--\s", written)[0].replace(",", " ").split()
        for name in names:
            if name not in RULES:
                self._unknown("rule", name, RULES, location)
        return frozenset(names or RULES)

    def _unknown(self, what: str, name: str, known: Iterable[str], location: Location) -> None:
        self.notices.append(Notice("bad-comment", f"unknown {what} {name!r}{did_you_mean(name, known)}", location))
