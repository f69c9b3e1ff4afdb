"""The part of the disk that a check may read and name: the repositories of the paths that it was given.

Findings end up in public logs, and a stranger's page or configuration chooses what is looked up.
"""

import os
from collections.abc import Iterable
from functools import cache

from ..._git.asking import top_of


class Boundary:
    """With a path that lies in no repository, nothing says where its project ends, and all may be read."""

    def __init__(self, paths: list[str], roots: Iterable[str] = ()) -> None:
        named = [os.path.abspath(path) for path in paths]
        tops = [top_of(path) for path in named]
        self.tops = [*filter(None, dict.fromkeys([*tops, *roots]))]
        self._is_open = None in tops
        self._real_tops = _prefixes(self.tops)
        self._own_places = self._real_tops + _prefixes([*named, os.getcwd()] if self._is_open else [])
        self._real = cache(os.path.realpath)

    def holds(self, path: str) -> bool:
        """Also where its symbolic links lead."""
        return self._is_open or self._is_in(path, self._real_tops)

    def may_name(self, path: str) -> bool:
        """In a hint. Without a repository, only what lies in the named folders or the current one."""
        return self._is_in(path, self._own_places)

    def _is_in(self, path: str, prefixes: tuple[str, ...]) -> bool:
        folder, name = os.path.split(path)
        try:
            real = self._real(path) if os.path.islink(path) else os.path.join(self._real(folder), name)
        except ValueError:  # a NUL in the path
            real = path
        return os.path.join(real, "").startswith(prefixes)


def _prefixes(folders: list[str]) -> tuple[str, ...]:
    return tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
