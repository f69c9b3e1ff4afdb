"""Paths, folders and globs in; files out, in a stable order. What cannot be listed is an entry too."""

import errno
import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from .._validation import collection
from .ignoring import Patterns
from .repository import Ignores

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_WILDCARD = re.compile(r"[*?\[]")


class Entry(NamedTuple):
    path: str
    relative: str  # to the folder that was given, with `/` between its parts
    is_named: bool = False  # by the caller, as opposed to found in a folder
    error: OSError | None = None
    passed_over: str | None = None  # why it is not to be read


def path_list(paths: Paths) -> list[str]:
    return [
        os.fsdecode(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else collection("paths", paths))
    ]


class Walker:
    """`exclude` patterns hold from a folder that is given, and from `home`: by default the current one.

    `is_hidden` says by its name whether a file or folder is left out of a walk. With `lists_all`, what is
    left out of one is an entry too. A symbolic link that `follows` refuses is an entry, whatever it leads to.
    """

    def __init__(
        self,
        exclude: Iterable[str] = (),
        *,
        no_ignore: bool = False,
        home: str = "",
        is_hidden: Callable[[str], bool] = lambda name: name.startswith("."),
        lists_all: bool = False,
        follows: Callable[[str], bool] = lambda path: True,
    ) -> None:
        self._exclude = list(exclude)
        self._exclusions: dict[str, Patterns] = {}
        self._no_ignore = no_ignore
        self._home = home
        self._is_hidden = is_hidden
        self._lists_all = lists_all
        self._follows = follows
        self.excluded_count = 0

    def entries(self, path: str) -> Iterator[Entry]:
        if os.path.isdir(path) and self._follows(os.path.abspath(path)):
            yield from self._walk(path, path)
        elif not os.path.lexists(path) and _WILDCARD.search(path):
            yield from self._glob(path)
        elif not self.is_excluded(path):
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
                if os.path.isdir(path) and self._follows(os.path.abspath(path)):
                    yield from self._walk(path, root)
                elif not self.is_excluded(path, top=root):
                    yield Entry(path, _relative(path, root))
            return
        # Under `**` the standard library would follow a loop of links, so that part is our own walk.
        head = os.path.dirname(pattern.partition("**")[0])
        for top in filter(os.path.isdir, sorted(glob(head or "."))):
            wanted = Patterns(["/" + _relative(pattern, head)], os.path.abspath(top))
            yield from (
                each for each in self._walk(top, root) if each.error or wanted.covers(os.path.abspath(each.path))
            )

    def _walk(self, top: str, root: str) -> Iterator[Entry]:
        visited: set[tuple[int, int] | str] = set()
        ignores = Ignores([]) if self._no_ignore else Ignores.above(os.path.abspath(top))
        pending: list[tuple[str, bool, Ignores, str | None]] = [(top, True, ignores, None)]
        while pending:
            path, is_folder, ignores, passed_over = pending.pop()
            if passed_over or not is_folder:
                yield Entry(path, _relative(path, root), passed_over=passed_over)
                continue
            try:
                if (identity := identity_of(path, os.stat(path))) in visited:
                    continue
                visited.add(identity)
                with os.scandir(path) as listed:
                    kinds = {each.name: self._is_folder(each) for each in listed}
            except OSError as error:
                yield Entry(path, _relative(path, root), error=error)
                continue
            folder = os.path.abspath(path)
            ignores = ignores if self._no_ignore else ignores.within(folder, list(kinds))
            prefix, shown_prefix = os.path.join(folder, ""), os.path.join(path, "") if path != "." else ""
            for name, is_folder in sorted(kinds.items(), reverse=True):
                child = prefix + name
                inner = ignores.for_child(child, is_folder)
                passed_over = self._why_passed_over(child, is_folder, top, is_ignored=inner is None)
                if self._lists_all or not passed_over:
                    pending.append((shown_prefix + name, is_folder, inner or ignores, passed_over))

    def _is_folder(self, entry: os.DirEntry[str]) -> bool:
        if entry.is_symlink():
            return self._follows(os.path.abspath(entry.path)) and os.path.isdir(entry)
        return entry.is_dir()

    def _why_passed_over(self, path: str, is_folder: bool, top: str, *, is_ignored: bool) -> str | None:
        kind = "folder" if is_folder else "file"
        if self._is_hidden(path.rpartition(os.sep)[2]):
            return f"a hidden {kind}; name it to read it"
        if is_ignored:
            return f"a {kind} that git ignores; no_ignore or --no-ignore reads it"
        return f"an excluded {kind}" if self.is_excluded(path, is_folder, top) else None

    def is_excluded(self, path: str, is_folder: bool = False, top: str | None = None) -> bool:
        if not self._exclude:
            return False
        for folder in (self._home,) if top is None else (self._home, top):
            if folder not in self._exclusions:
                self._exclusions[folder] = Patterns(self._exclude, os.path.abspath(folder))
            if self._exclusions[folder].covers(os.path.abspath(path), is_folder):
                self.excluded_count += 1
                return True
        return False


def identity_of(path: str, status: os.stat_result) -> tuple[int, int] | str:
    """Some network drives number every file 0."""
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def _relative(path: str, root: str) -> str:
    """`relpath` takes longer than reading a small file, and a walk's paths begin with their root anyway."""
    prefix = "" if root in ("", ".") else os.path.join(root, "")
    is_plain = path.startswith(prefix) and path != prefix and not os.path.isabs(inner := path[len(prefix) :])
    return (os.path.normpath(inner) if is_plain else os.path.relpath(path, root or ".")).replace(os.sep, "/")
