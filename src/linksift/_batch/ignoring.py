"""Patterns as in `.gitignore`, with git's meaning (gitignore(5)).

A pattern is matched against one path, never against what lies below it. That is how git can ignore
`*` and take back `*/` and `*.md`; pathspec matches descendants too, and then answers otherwise.
"""

import fnmatch
import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._patterns import lazily_compiled

_ANY_FOLDERS = None  # a segment that is `**`
_TRAILING_SPACES = lazily_compiled(r"(?<![\\ ]) +\Z|(?<=\\ ) +\Z")
_PIECE = lazily_compiled(
    r"\\(?P<escaped>.)|\[(?P<negated>[!^]?)(?P<set>\]?(?:\[:\w+:\]|[^\]])*+)\]|(?P<broken>\\\Z|\[)"
)
_CLASSES = {"digit": "0-9", "upper": "A-Z", "lower": "a-z", "alpha": "A-Za-z", "alnum": "0-9A-Za-z", "space": " \t"}


class _Pattern(NamedTuple):
    segments: tuple[re.Pattern[str] | None, ...]
    ignores: bool  # else it takes back
    only_folders: bool

    def matches(self, names: Sequence[str]) -> bool:
        last = self.segments[-1]
        if last and not last.match(names[-1]):
            return False
        reached = {0}  # how many names the segments so far can stand for
        for segment in self.segments:
            if segment is _ANY_FOLDERS:
                reached = set(range(min(reached), len(names) + 1))
            else:
                reached = {count + 1 for count in reached if count < len(names) and segment.match(names[count])}
            if not reached:
                return False
        return len(names) in reached


class Patterns:
    """`folder` is the absolute path that they are relative to."""

    def __init__(self, lines: Iterable[str], folder: str) -> None:
        self._prefix = os.path.join(folder, "")
        self._last_first = [pattern for line in lines if (pattern := _parsed(line))][::-1]
        names = (each.segments[-1].pattern for each in self._last_first if each.segments[-1])
        self._any_name = re.compile("|".join(names))

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """Whether the last pattern that matches ignores the absolute `path`; None if none does."""
        if not self._any_name.match(path.rpartition(os.sep)[2]):
            return None  # the usual answer, from one look
        names = self._names(path)
        applicable = (each for each in self._last_first if is_folder or not each.only_folders)
        return next((each.ignores for each in applicable if each.matches(names)), None)

    def covers(self, path: str, is_folder: bool = False) -> bool:
        """Whether `path` is ignored, or a folder that it is in."""
        verdicts = [self.verdict(path, is_folder)]
        verdicts += [self.verdict(each, True) for each in folders_up_from(os.path.dirname(path)) if self.holds(each)]
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def holds(self, path: str) -> bool:
        return path.startswith(self._prefix) and path != self._prefix

    def _names(self, path: str) -> list[str]:
        """A path from elsewhere has an unnamed folder, so that only a pattern without a slash can match it."""
        return path.removeprefix(self._prefix).split(os.sep) if self.holds(path) else ["", os.path.basename(path)]


def gitignore_of(folder: str) -> list[Patterns]:
    """Its own, if it has one that can be read."""
    return patterns_in(os.path.join(folder, ".gitignore"), folder)


def patterns_in(path: str, folder: str) -> list[Patterns]:
    if not os.path.isfile(path):
        return []
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            return [Patterns(file.read().split("\n"), folder)]
    except OSError:
        return []


def is_ignored(path: str, is_folder: bool, nearest_first: Iterable[Patterns]) -> bool:
    for patterns in nearest_first:
        if (verdict := patterns.verdict(path, is_folder)) is not None:
            return verdict
    return False


_parent_of = lru_cache(maxsize=2**12)(os.path.dirname)


@lru_cache(maxsize=2**12)
def folders_up_from(folder: str) -> tuple[str, ...]:
    folders = [folder]
    while (parent := _parent_of(folder)) != folder:
        folders.append(folder := parent)
    return tuple(folders)


def _parsed(line: str) -> _Pattern | None:
    """None for a comment, and for a malformed line, which git passes over."""
    line = _TRAILING_SPACES.sub("", line)
    body = line.removeprefix("!").removesuffix("/")
    if line.startswith("#") or not body or any(piece["broken"] for piece in _PIECE.finditer(body)):
        return None
    names = body.removeprefix("/").split("/") if "/" in body else ["**", body]
    if names[-1] == "**":
        names.append("*")  # `d/**` is all inside `d`, but not `d` itself
    segments = tuple(_ANY_FOLDERS if name == "**" else _segment(name) for name in names)
    return _Pattern(segments, ignores=not line.startswith("!"), only_folders=line.endswith("/"))


def _segment(written: str) -> re.Pattern[str]:
    return re.compile(fnmatch.translate(_PIECE.sub(_for_fnmatch, written)))


def _for_fnmatch(piece: re.Match[str]) -> str:
    """fnmatch knows no backslash, no `[^a]` and no `[[:digit:]]`."""
    if piece["escaped"]:
        return f"[{piece['escaped']}]" if piece["escaped"] in "*?[" else piece["escaped"]
    members = re.sub(r"\[:(\w+):\]", lambda named: _CLASSES.get(named[1], ""), piece["set"] or "")
    return f"[{'!' if piece['negated'] else ''}{members}]"
