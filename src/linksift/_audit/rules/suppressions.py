"""Comments that silence findings: for a line, for the next block, or from `disable` to `enable`."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from ..._model import Location, Mention, Notice
from ..._patterns import lazily_compiled
from ..._validation import did_you_mean
from ..findings import WARNING
from .rule import Problem, Rule

UNUSED_SUPPRESSION = Rule("unused-suppression", WARNING, "A comment that silences nothing", "Delete the comment.")

_COMMENT = lazily_compiled(
    r"<!--\s*(?P<tool>linksift|markdown-link-check)-(?P<action>[\w-]+?)(?:[\s:](?P<rules>.*?))?-->", re.DOTALL
)
_ACTIONS = ("disable-line", "disable-next-line", "disable", "enable")
_LINE_END = lazily_compiled(r"\r\n?|\n")
_ON_ITS_OWN = lazily_compiled(r"\s*(?:\Z|#{1,6}\s|<!--|\{/\*)")  # a blank line, a heading or a comment
_LIST_ITEM = lazily_compiled(r"\s*(?:[-+*|]|\d+[.)])\s")


@dataclass(eq=False)
class _Comment:
    mention: Mention
    rules: frozenset[str]
    is_for_all: bool
    is_used: bool


class Suppressions:
    """`known` has the names of all rules. A comment that names none silences all. `is_by_line` is for a file
    that has no blocks of Markdown.
    """

    def __init__(
        self, comments: Iterable[Mention], text: str, known: Collection[str], *, is_by_line: bool = False
    ) -> None:
        self.notices: list[Notice] = []
        self._known, self._is_by_line = known, is_by_line
        self._comments: list[_Comment] = []
        self._by_line: dict[int, list[_Comment]] = {}
        self._changes: list[int] = [-1]  # offsets, from each of which one item of `_disabled` holds
        self._disabled: list[dict[str, _Comment]] = [{}]
        found = [(mention, parts) for mention in comments if (parts := _COMMENT.fullmatch(mention.text))]
        self._lines = _LINE_END.split(text) if found else []
        for mention, parts in found:
            self._obey(mention, parts)

    def covers(self, rule: str, *places: Location | None) -> bool:
        comments = [each for at in places if at for each in self._comments_at(at, rule)] if self._comments else []
        for comment in comments:
            comment.is_used = True
        return bool(comments)

    def covered(self, rules: list[str], *places: Location | None) -> list[str]:
        return [rule for rule in rules if self.covers(rule, *places)] if self._comments else []

    def covers_all(self, rule: str) -> bool:
        """For a finding about the whole file, a comment anywhere in it counts."""
        return any(self.covers(rule, Location(start=start)) for start in self._changes[1:])

    def unused(self, rules_on: Collection[str]) -> Iterator[Problem]:
        """Not one that names a rule which this run has off."""
        for comment in self._comments:
            if not comment.is_used and (comment.is_for_all or all(rule in rules_on for rule in comment.rules)):
                label = " ".join(comment.mention.text.split())
                yield Problem(
                    UNUSED_SUPPRESSION, comment.mention.location, "this comment silences nothing", label=label
                )

    def _comments_at(self, at: Location, rule: str) -> Iterator[_Comment]:
        if in_range := self._disabled[bisect_right(self._changes, at.start or 0) - 1].get(rule):
            yield in_range
        yield from (comment for comment in self._by_line.get(at.line or 0, ()) if rule in comment.rules)

    def _obey(self, mention: Mention, parts: re.Match[str]) -> None:
        action, at = parts["action"], mention.location
        names = re.split(r"(?:^|\s)--\s", parts["rules"] or "")[0].replace(",", " ").split()  # a reason may follow
        wrong = [("rule", name, self._known) for name in names if name not in self._known]
        for what, name, known in wrong if action in _ACTIONS else [("directive", action, _ACTIONS)]:
            self.notices.append(Notice("bad-comment", f"unknown {what} {name!r}{did_you_mean(name, known)}", at))
        # Another tool's comment may be there for that tool's sake.
        comment = _Comment(mention, frozenset(names or self._known), not names, is_used=parts["tool"] != "linksift")
        if action in ("disable", "enable"):
            others = {rule: each for rule, each in self._disabled[-1].items() if rule not in comment.rules}
            self._changes.append(at.start or 0)
            self._disabled.append(others | dict.fromkeys(comment.rules if action == "disable" else (), comment))
        elif action in _ACTIONS:
            first = at.line or 1
            last = first + len(_LINE_END.findall(mention.text))
            for line in range(first, last + 1) if action == "disable-line" else self._block_below(first, last):
                self._by_line.setdefault(line, []).append(comment)
        if action in _ACTIONS and action != "enable":
            self._comments.append(comment)

    def _block_below(self, first: int, last: int) -> range:
        """The lines of the next block after a comment. Within a list or a table, that is one item."""
        lines = self._lines
        start = next((index for index in range(last, len(lines)) if lines[index].strip()), len(lines))
        is_within_block = first > 1 and not _ON_ITS_OWN.match(lines[first - 2])
        end = start + 1
        while end < len(lines) and not self._is_by_line and not _ON_ITS_OWN.match(lines[start]):
            if _ON_ITS_OWN.match(lines[end]) or (is_within_block and _LIST_ITEM.match(lines[end])):
                break
            end += 1
        return range(start + 1, end + 1)
