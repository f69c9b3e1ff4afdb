"""What git knows about the folder around a document. Its files are read; git is never run."""

import os
import re
from contextlib import suppress

from .._batch.ignoring import Patterns, folders_up_from, gitignore_of, is_ignored
from .boundary import repository_of
from .files import Files, is_within, read_text


class Repositories:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._tops: dict[str, str | None] = {}
        self._rules: dict[tuple[str, str], tuple[str | None, list[Patterns]]] = {}

    def top_of(self, folder: str) -> str | None:
        if folder not in self._tops:
            self._tops[folder] = repository_of(folder)
        return self._tops[folder]

    def is_built(self, missing: str, source: str) -> bool:
        """Whether `.gitignore` names `missing`. A folder that also holds `source` is a build's output, all there is."""
        folder = os.path.dirname(source)
        top = self.top_of(folder) or next(each for each in folders_up_from(folder) if is_within(missing, each))
        if missing == top or not is_within(missing, top):
            return False
        ignored, rules = self._rules_in(os.path.dirname(missing), top)
        if not ignored and (is_ignored(missing, False, rules) or self._is_folder_ignored(missing, rules)):
            ignored = missing
        return ignored is not None and not is_within(source, ignored)

    def _rules_in(self, folder: str, top: str) -> tuple[str | None, list[Patterns]]:
        """The outermost ignored folder at or above `folder`, and the rules that hold in it."""
        if (folder, top) not in self._rules:
            ignored, rules = None, list[Patterns]()
            for each in reversed([each for each in folders_up_from(folder) if is_within(each, top)]):
                if (each, top) not in self._rules:
                    ignored = ignored or (each if is_ignored(each, True, rules) else None)
                    self._rules[each, top] = ignored, gitignore_of(each) + rules
                ignored, rules = self._rules[each, top]
        return self._rules[folder, top]

    def is_in_empty_submodule(self, missing: str) -> bool:
        nearest = next(found for each in folders_up_from(missing) if (found := self._files.find(each)))
        top = self.top_of(os.path.dirname(nearest))
        if top is None or self._files.listing(nearest):
            return False
        paths = re.findall(r"(?m)^\s*path\s*=\s*(.*\S)", _text(os.path.join(top, ".gitmodules")))
        return any(os.path.normpath(os.path.join(top, path)) == nearest for path in paths)

    @staticmethod
    def _is_folder_ignored(path: str, rules: list[Patterns]) -> bool:
        return not os.path.splitext(path)[1] and is_ignored(path, True, rules)


def default_branches(top: str) -> set[str]:
    origin = re.match(r"ref: refs/remotes/origin/(\S+)", _text(os.path.join(top, ".git/refs/remotes/origin/HEAD")))
    return {"main", "master", "HEAD", *(origin.groups() if origin else ())}


def _text(path: str) -> str:
    with suppress(OSError):
        return read_text(path)
    return ""
