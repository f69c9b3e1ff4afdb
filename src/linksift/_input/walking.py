"""Paths, folders and globs in; files out, in a stable order. What is left out or cannot be listed is an entry too."""

import errno
import os
import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from .._git.ignoring import Patterns, ignored_in
from .._validation import collection

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_WILDCARD = re.compile(r"[*?\[]")


class LeftOut(Enum):
    """Why a file or folder is not read: a word for it, and what to do about it."""

    HIDDEN = "hidden", "--hidden reads it"
    IGNORED = "git-ignored", "--no-ignore reads it"
    EXCLUDED = "excluded", "--exclude names it"
    OF_GIT = ".git", "name it to read it"
    LINKED = "linked", "it counts under its real path"


class Entry(NamedTuple):
    path: str
    relative: str  # to the folder that was given, with `/` between its parts
    is_named: bool = False  # by the caller, as opposed to found in a folder
    error: OSError | None = None
    left_out: LeftOut | None = None
    is_folder: bool = False


def path_list(paths: Paths) -> list[str]:
    return [
        os.fsdecode(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else collection("paths", paths))
    ]


class Walker:
    """`exclude` patterns hold from a folder that is given, and from the current one. `also_excludes` is asked about
    each absolute path, and whether it is a folder.

    `is_hidden` says by its name whether a file or folder is hidden, unless `hidden` asks for those too.
    A symbolic link that `follows` refuses is an entry, whatever it leads to.
    """

    def __init__(
        self,
        exclude: Iterable[str] = (),
        *,
        no_ignore: bool = False,
        hidden: bool = False,
        also_excludes: Callable[[str, bool], bool] | None = None,
        is_hidden: Callable[[str], bool] = lambda name: name.startswith("."),
        follows: Callable[[str], bool] = lambda path: True,
    ) -> None:
        self._exclude = list(exclude)
        self._exclusions: dict[str, Patterns] = {}
        self._no_ignore, self._reads_hidden = no_ignore, hidden
        self._also_excludes = also_excludes
        self._is_hidden = is_hidden
        self._follows = follows

    def entries(self, path: str) -> Iterator[Entry]:
        if os.path.isdir(path) and self._follows(os.path.abspath(path)):
            yield from self._walk(path, path)
        elif not os.path.lexists(path) and _WILDCARD.search(path):
            yield from self._glob(path)
        else:
            left_out = LeftOut.EXCLUDED if self.is_excluded(path) else None
            yield Entry(path, os.path.basename(path), is_named=True, left_out=left_out)

    def _glob(self, pattern: str) -> Iterator[Entry]:
        root, has_matched = os.path.dirname(_WILDCARD.split(pattern)[0]), False
        any_case = root + _in_any_case(pattern[len(root) :])
        for entry in self._deep_matches(any_case, root) if "**" in pattern else self._matches(any_case, root):
            has_matched = has_matched or not (entry.left_out and entry.is_folder)
            yield entry
        if not has_matched:
            yield Entry(pattern, "", True, FileNotFoundError(errno.ENOENT, "No file matches this pattern", pattern))

    def _matches(self, pattern: str, root: str) -> Iterator[Entry]:
        from glob import glob

        wanted = set(glob(pattern, include_hidden=self._reads_hidden))
        for path in sorted(glob(pattern, include_hidden=True)):
            is_folder = os.path.isdir(path) and self._follows(os.path.abspath(path))
            if path not in wanted:
                yield Entry(path, _relative(path, root), left_out=LeftOut.HIDDEN, is_folder=is_folder)
            elif self.is_excluded(path, is_folder, root):
                yield Entry(path, _relative(path, root), left_out=LeftOut.EXCLUDED, is_folder=is_folder)
            elif is_folder:
                yield from self._walk(path, root)
            else:
                yield Entry(path, _relative(path, root))

    def _deep_matches(self, pattern: str, root: str) -> Iterator[Entry]:
        """Under `**` the standard library would follow a loop of links, so that part is our own walk."""
        from glob import glob

        head = os.path.dirname(pattern.partition("**")[0])
        for top in filter(os.path.isdir, sorted(glob(head or ".", include_hidden=self._reads_hidden))):
            wanted = Patterns(["/" + _relative(pattern, head)], os.path.abspath(top))
            for entry in self._walk(top, root):
                if entry.is_folder or wanted.covers(os.path.abspath(entry.path)):  # an unread folder may hold matches
                    yield entry

    def _walk(self, top: str, root: str) -> Iterator[Entry]:
        visited: set[tuple[int, int] | str] = set()
        pending: list[tuple[Entry, Callable[[str], bool]]] = [(Entry(top, "", is_folder=True), lambda path: False)]
        while pending:
            entry, is_ignored = pending.pop()
            if entry.left_out or not entry.is_folder:
                yield entry
                continue
            try:
                if (identity := identity_of(entry.path, os.stat(entry.path))) in visited:
                    yield entry._replace(left_out=LeftOut.LINKED)
                    continue
                visited.add(identity)
                with os.scandir(entry.path) as listed:
                    children = {each.name: (self._is_folder(each), each.is_symlink()) for each in listed}
            except OSError as error:
                yield entry._replace(error=error)
                continue
            folder = os.path.abspath(entry.path)
            if not self._no_ignore and (entry.path == top or ".git" in children):
                is_ignored = ignored_in(folder)
            prefix, shown_prefix = os.path.join(folder, ""), os.path.join(entry.path, "") if entry.path != "." else ""
            relative_prefix = f"{_relative(entry.path, root)}/".removeprefix("./")
            for name, (is_folder, is_link) in sorted(children.items(), reverse=True):
                left_out = self._why_left_out(prefix + name, is_folder, top, is_ignored)
                if is_link and not left_out:
                    left_out = self._why_not_followed(prefix + name, is_folder, top)
                child = Entry(shown_prefix + name, relative_prefix + name, left_out=left_out, is_folder=is_folder)
                pending.append((child, is_ignored))

    def _is_folder(self, entry: os.DirEntry[str]) -> bool:
        if entry.is_symlink():
            return self._follows(os.path.abspath(entry.path)) and os.path.isdir(entry)
        return entry.is_dir()

    def _why_left_out(self, path: str, is_folder: bool, top: str, is_ignored: Callable[[str], bool]) -> LeftOut | None:
        name = path.rpartition(os.sep)[2]
        if name == ".git":
            return LeftOut.OF_GIT
        if not self._reads_hidden and self._is_hidden(name):
            return LeftOut.HIDDEN
        if is_ignored(path):
            return LeftOut.IGNORED
        return LeftOut.EXCLUDED if self.is_excluded(path, is_folder, top) else None

    def _why_not_followed(self, link: str, is_folder: bool, top: str) -> LeftOut | None:
        """The real path wins: a folder below `top` is met there, and what is excluded stays so under any name."""
        real, real_top = os.path.realpath(link), os.path.join(os.path.realpath(top), "")
        if real.startswith(real_top):
            if is_folder:
                return LeftOut.LINKED
            real = os.path.join(top, real.removeprefix(real_top))
        return LeftOut.EXCLUDED if self.is_excluded(real, is_folder, top) else None

    def is_excluded(self, path: str, is_folder: bool = False, top: str | None = None) -> bool:
        if self._also_excludes and self._also_excludes(os.path.abspath(path), is_folder):
            return True
        if not self._exclude:
            return False
        for folder in ("",) if top is None else ("", top):
            if folder not in self._exclusions:
                self._exclusions[folder] = Patterns(self._exclude, os.path.abspath(folder))
            if self._exclusions[folder].covers(os.path.abspath(path), is_folder):
                return True
        return False


def _in_any_case(pattern: str) -> str:
    """`*.pdf` becomes `*.[pP][dD][fF]`. A set such as `[a-c]` stays as it is."""
    return re.sub(
        r"\[[^]]*\]|([a-zA-Z])", lambda each: f"[{each[0]}{each[0].swapcase()}]" if each[1] else each[0], pattern
    )


def identity_of(path: str, status: os.stat_result) -> tuple[int, int] | str:
    """Some network drives number every file 0."""
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def _relative(path: str, root: str) -> str:
    return os.path.relpath(path, root or ".").replace(os.sep, "/")
