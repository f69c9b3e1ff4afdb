"""Looks files up the way a web server would, with exact letter case, whatever the local file system does."""

import os
from collections.abc import Iterator
from contextlib import suppress

from ..._input.walking import identity_of
from ..paths import composed, folder_of
from .boundary import Boundary

_NEVER_CONTENT = ("node_modules", "__pycache__")


class Files:
    """Each folder is listed once. Paths are absolute and normalised. What lies past `boundary` is not there."""

    def __init__(self, boundary: Boundary) -> None:
        self._boundary = boundary
        self._listings: dict[str, dict[str, str]] = {}
        self._found: dict[str, str | None] = {}
        self._by_name: dict[str, dict[str, list[str]]] = {}
        self._folders: set[str] = set(boundary.tops)
        for top in boundary.tops:
            self.trust(top)

    def trust(self, path: str) -> None:
        """Take a path that the caller typed as it is, since some systems ignore its case."""
        while self._found.get(path) is None:
            self._found[path] = path
            path = os.path.dirname(path)

    def find(self, path: str) -> str | None:
        """The path as it is spelled on disk, which may differ in Unicode normalisation; None if absent."""
        if path in self._found:
            return self._found[path]
        unknown = []
        while path not in self._found and (parent := os.path.dirname(path)) != path:
            unknown.append(path)
            path = parent
        found = self._found.get(path, path)
        for each in reversed(unknown):
            name = found and self.listing(found).get(composed(os.path.basename(each)))
            found = os.path.join(found, name) if found and name else None
            found = self._found[each] = found if found and os.path.exists(found) else None
        return found

    def first_file(self, *paths: str) -> str | None:
        return next((found for path in paths if (found := self.find(path)) and not self.is_folder(found)), None)

    def is_folder(self, found: str) -> bool:
        self.listing(folder_of(found))
        return found in self._folders or folder_of(found) == found

    def listing(self, folder: str) -> dict[str, str]:
        if folder not in self._listings:
            self._listings[folder] = {}
            for entry in self._entries_in(folder):
                self._listings[folder][composed(entry.name)] = entry.name
                if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():
                    self._folders.add(entry.path)
        return self._listings[folder]

    def _entries_in(self, folder: str) -> list[os.DirEntry[str]]:
        if self._boundary.holds(folder):
            with suppress(OSError, ValueError), os.scandir(folder) as entries:
                inside = (each for each in entries if not each.is_symlink() or self._boundary.holds(each.path))
                return sorted(inside, key=lambda entry: entry.name)
        return []

    def below(self, folder: str, *, hidden: bool = False, above: frozenset[object] = frozenset()) -> Iterator[str]:
        """The files in `folder` at any depth. `above` identifies the folders on the way, to end a loop of links."""
        identity, prefix = _identity_of(folder), os.path.join(folder, "")
        if identity in above:
            return
        for name in self.listing(folder).values():
            if name in _NEVER_CONTENT or name == ".git" or (name.startswith(".") and not hidden):
                continue
            if prefix + name in self._folders:
                yield from self.below(prefix + name, hidden=hidden, above=above | {identity})
            else:
                yield prefix + name

    def ending_in(self, tail: str, folder: str) -> bool:
        """Whether a file below `folder` has a path that ends in `tail`, which begins with `/`."""
        if folder not in self._by_name:
            self._by_name[folder] = {}
            for path in self.below(folder, hidden=True):
                self._by_name[folder].setdefault(os.path.basename(path), []).append(path.replace(os.sep, "/"))
        return any(path.endswith(tail) for path in self._by_name[folder].get(os.path.basename(tail), ()))


def _identity_of(folder: str) -> object:
    try:
        return identity_of(folder, os.stat(folder))
    except (OSError, ValueError):
        return folder
