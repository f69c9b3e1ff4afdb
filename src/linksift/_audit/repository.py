"""What git knows about the folder around a document. Its files are read; git is never run."""

import os
import re
from contextlib import suppress
from functools import cache

from .._git.asking import folders_up_from, top_of
from .._git.ignoring import Gitignores
from .project.files import Files, is_within, read_text


class Repositories:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._tops: dict[str, str | None] = {}
        self._gitignores = cache(Gitignores)

    def top_of(self, folder: str) -> str | None:
        if folder not in self._tops:
            self._tops[folder] = top_of(folder)
        return self._tops[folder]

    def is_built(self, missing: str, source: str) -> bool:
        """Whether `.gitignore` names `missing`. A folder that also holds `source` is a build's output, all there is."""
        folder = os.path.dirname(source)
        top = self.top_of(folder) or next(each for each in folders_up_from(folder) if is_within(missing, each))
        if missing == top or not is_within(missing, top):
            return False
        gitignores = self._gitignores(top)
        is_named = gitignores.name(missing) or (not os.path.splitext(missing)[1] and gitignores.name(missing, True))
        shared = os.path.commonpath([folder, missing])
        return is_named and not gitignores.name(shared, True)

    def is_in_empty_submodule(self, missing: str) -> bool:
        nearest = next(found for each in folders_up_from(missing) if (found := self._files.find(each)))
        top = self.top_of(os.path.dirname(nearest))
        if top is None or self._files.listing(nearest):
            return False
        paths = re.findall(r"(?m)^\s*path\s*=\s*(.*\S)", _text(os.path.join(top, ".gitmodules")))
        return any(os.path.normpath(os.path.join(top, path)) == nearest for path in paths)


def default_branches(top: str) -> set[str]:
    origin = re.match(r"ref: refs/remotes/origin/(\S+)", _text(os.path.join(top, ".git/refs/remotes/origin/HEAD")))
    return {"main", "master", "HEAD", *(origin.groups() if origin else ())}


def _text(path: str) -> str:
    with suppress(OSError):
        return read_text(path)
    return ""
