"""Paths, folders and globs in; files out, in a stable order. What cannot be listed is an entry too."""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from .._validation import collection

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_WILDCARD = re.compile(r"[*?\[]")


class Entry(NamedTuple):
    path: str
    relative: str  # to the folder that was given, with `/` between its parts
    is_named: bool = False  # by the caller, as opposed to found in a folder
    error: OSError | None = None


class _Rules(NamedTuple):
    """Patterns, and the absolute folder that they are relative to."""

    folder: str
    patterns: "GitIgnoreSpec"

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        prefix = os.path.join(self.folder, "")
        relative = path.removeprefix(prefix) if path.startswith(prefix) else os.path.basename(path)
        return self.patterns.check_file(f"{relative}/" if is_folder else relative).include


def path_list(paths: Paths) -> list[str]:
    return [
        os.fsdecode(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else collection("paths", paths))
    ]


class Walker:
    """`exclude` patterns hold from the folder that is given, and from `home`: by default the current one."""

    def __init__(self, exclude: Iterable[str] = (), *, no_ignore: bool = False, home: str = "") -> None:
        exclude = list(exclude)
        self._excluded = _patterns(exclude) if exclude else None
        self._no_ignore = no_ignore
        self._home = home
        self.excluded_count = 0

    def entries(self, path: str) -> Iterator[Entry]:
        if os.path.isdir(path):
            yield from self._walk(path, path)
        elif not os.path.lexists(path) and _WILDCARD.search(path):
            yield from self._glob(path)
        elif not self._is_excluded(os.path.abspath(path), False, os.path.dirname(path)):
            yield Entry(path, os.path.basename(path), is_named=True)

    def _glob(self, pattern: str) -> Iterator[Entry]:
        matches = self._matches(pattern, root=os.path.dirname(_WILDCARD.split(pattern)[0]))
        nothing = Entry(pattern, "", True, FileNotFoundError(errno.ENOENT, "No file matches this pattern", pattern))
        yield next(matches, nothing)
        yield from matches

    def _matches(self, pattern: str, root: str) -> Iterator[Entry]:
        from glob import glob

        if "**" not in pattern:
            for path in sorted(glob(pattern)):
                if os.path.isdir(path):
                    yield from self._walk(path, root)
                elif not self._is_excluded(os.path.abspath(path), False, root):
                    yield Entry(path, _relative(path, root))
            return
        # Under `**` the standard library would follow a loop of links, so that part is our own walk.
        head = os.path.dirname(pattern.partition("**")[0])
        wanted = _patterns(["/" + _relative(pattern, head)])
        for top in filter(os.path.isdir, sorted(glob(head or "."))):
            yield from (
                each for each in self._walk(top, root) if each.error or wanted.match_file(_relative(each.path, top))
            )

    def _walk(self, top: str, root: str) -> Iterator[Entry]:
        visited: set[tuple[int, int]] = set()
        pending = [(top, True, self._inherited_rules(os.path.abspath(top)))]
        while pending:
            path, is_folder, rules = pending.pop()
            if not is_folder:
                yield Entry(path, _relative(path, root))
                continue
            try:
                status = os.stat(path)
                if (status.st_dev, status.st_ino) in visited:
                    continue
                visited.add((status.st_dev, status.st_ino))
                names = sorted(os.listdir(path), reverse=True)
            except OSError as error:
                yield Entry(path, _relative(path, root), error=error)
                continue
            folder = os.path.abspath(path)
            rules = [*self._own_rules(folder), *rules] if ".gitignore" in names else rules
            for name in names:
                child = os.path.join(folder, name)
                is_folder = os.path.isdir(child)
                if not (
                    name.startswith(".")
                    or _is_ignored(child, is_folder, rules)
                    or self._is_excluded(child, is_folder, top)
                ):
                    pending.append((os.path.join(path, name) if path != "." else name, is_folder, rules))

    def _is_excluded(self, path: str, is_folder: bool, top: str) -> bool:
        if self._excluded is None:
            return False
        folders = map(os.path.abspath, (top, self._home))
        is_excluded = any(_Rules(folder, self._excluded).verdict(path, is_folder) for folder in folders)
        if is_excluded:
            self.excluded_count += 1
        return is_excluded

    def _own_rules(self, folder: str) -> list[_Rules]:
        if self._no_ignore:
            return []
        try:
            with open(os.path.join(folder, ".gitignore"), encoding="utf-8-sig", errors="surrogateescape") as file:
                lines = file.read().splitlines()
        except OSError:
            return []
        return [_Rules(folder, _patterns(filter(_is_valid_pattern, lines)))]

    def _inherited_rules(self, top: str) -> list[_Rules]:
        """Those of the repository above `top`, nearest first. A folder given by name is wanted, ignored or not."""
        above = list(folders_up_from(top))
        depth = next((depth for depth, folder in enumerate(above) if os.path.exists(os.path.join(folder, ".git"))), 0)
        rules = [each for folder in above[1 : depth + 1] for each in self._own_rules(folder)]
        return [each for each in rules if not each.verdict(top, True)]


def folders_up_from(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)


def _is_ignored(path: str, is_folder: bool, rules: list[_Rules]) -> bool:
    verdicts = (each.verdict(path, is_folder) for each in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _patterns(lines: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


def _is_valid_pattern(line: str) -> bool:
    """Git passes over a malformed line, where pathspec raises."""
    try:
        _patterns([line])
    except (ValueError, re.error):
        return False
    return True


def _relative(path: str, root: str) -> str:
    return os.path.relpath(path, root or ".").replace(os.sep, "/")
