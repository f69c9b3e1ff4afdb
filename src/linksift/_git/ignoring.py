"""Which paths git ignores, and patterns in the syntax of `.gitignore`. All paths are absolute."""

import io
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, cached_property
from typing import TYPE_CHECKING

from .asking import ask, fields_of, folders_up_from, top_of

if TYPE_CHECKING:
    from dulwich.ignore import Pattern

_MAX_STARS = 4  # in a line of a file that may be a stranger's; each multiplies the time that dulwich takes


class Patterns:
    """`folder` is the one that they are relative to."""

    def __init__(self, lines: Iterable[str], folder: str) -> None:
        self._text, self._prefix = os.fsencode("\n".join(lines)), os.path.join(folder, "")

    def covers(self, path: str, is_folder: bool = False) -> bool:
        """The last pattern that matches `path` decides, or else the last that matches its nearest folder."""
        if not self._text:
            return False
        while (answer := self.last_word_on(path, is_folder)) is None:
            path, is_folder = os.path.dirname(path), True
            if not path.startswith(self._prefix) or path == self._prefix:
                return False
        return answer

    def last_word_on(self, path: str, is_folder: bool) -> bool | None:
        """Whether the last pattern that matches ignores `path`, or takes it back. None if none matches."""
        if not self._text:
            return None
        # A path from elsewhere gets a folder without a name, so that only a pattern without a slash can match it.
        inner = path.removeprefix(self._prefix) if path.startswith(self._prefix) else f"/{os.path.basename(path)}"
        name = os.fsencode(inner.replace(os.sep, "/"))
        return next((each.is_exclude for each in self._last_first if each.matches(name, is_folder)), None)

    @cached_property
    def _last_first(self) -> list["Pattern"]:
        from dulwich.ignore import IgnoreFilter, read_ignore_patterns

        return IgnoreFilter(read_ignore_patterns(io.BytesIO(self._text))).patterns[::-1]


class Gitignores:
    """The `.gitignore` files at and below `top`. They need no git, and also speak of files that are not there."""

    def __init__(self, top: str) -> None:
        self._top = top
        self._patterns_of, self._ignores = cache(_gitignore_of), cache(self._find_if_ignored)

    def name(self, path: str, is_folder: bool = False) -> bool:
        """Whether they ignore `path`, or a folder that it is in."""
        way = self._way_up(path)[:-1]
        return any(self._ignores(each, is_folder or each != path) for each in way)

    def _find_if_ignored(self, path: str, is_folder: bool) -> bool:
        """The nearest file that has a word on it decides."""
        words = (self._patterns_of(folder).last_word_on(path, is_folder) for folder in self._way_up(path)[1:])
        return next((word for word in words if word is not None), False)

    def _way_up(self, path: str) -> tuple[str, ...]:
        way = folders_up_from(path)
        return way[: way.index(self._top) + 1] if self._top in way else ()


def _gitignore_of(folder: str) -> Patterns:
    path = os.path.join(folder, ".gitignore")
    if os.path.isfile(path) and not os.path.islink(path):  # git follows no link here either
        with suppress(OSError), open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = file.read().split("\n")
            return Patterns((line for line in lines if len(re.findall(r"\*+", line)) <= _MAX_STARS), folder)
    return Patterns([], folder)


def ignored_in(folder: str) -> Callable[[str], bool]:
    """Tells of a path below `folder` whether git ignores it. Not outside a repository, or if `folder` is ignored."""
    top = top_of(folder)
    if top is None:
        return lambda path: False
    listed = ask(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    if listed is not None:
        return {os.path.normpath(os.path.join(folder, name)) for name in fields_of(listed)}.__contains__
    gitignores = Gitignores(top)
    if gitignores.name(folder, is_folder=True):
        return lambda path: False
    return lambda path: gitignores.name(path, os.path.isdir(path))
