"""Looks files up the way a web server would, with exact letter case, whatever the local file system does."""

import io
import os
import unicodedata
from contextlib import suppress

from .._options import Options
from .._pipeline.decoding import decode
from .._pipeline.document import Document

_MAX_SUGGESTIONS = 200  # each compares a name with a whole folder


class Files:
    """Each folder is listed once. Paths are absolute and normalised."""

    def __init__(self) -> None:
        self._listings: dict[str, dict[str, str]] = {}
        self._found: dict[str, str | None] = {}
        self._suggestions_left = _MAX_SUGGESTIONS

    def trust(self, path: str) -> None:
        """Take a path that the caller typed as it is, since some systems ignore its case."""
        while self._found.get(path) is None:
            self._found[path] = path
            path = os.path.dirname(path)

    def find(self, path: str) -> str | None:
        """The path as it is spelled on disk, which may differ in Unicode normalisation; None if absent."""
        unknown = []
        while path not in self._found and (parent := os.path.dirname(path)) != path:
            unknown.append(path)
            path = parent
        found = self._found.get(path, path)
        for each in reversed(unknown):
            name = found and self.listing(found).get(_composed(os.path.basename(each)))
            found = os.path.join(found, name) if found and name else None
            found = self._found[each] = found if found and os.path.exists(found) else None
        return found

    def first_file(self, *paths: str) -> str | None:
        return next((found for path in paths if (found := self.find(path)) and not self.is_folder(found)), None)

    def is_folder(self, found: str) -> bool:
        return bool(self.listing(found)) or os.path.isdir(found)

    def listing(self, folder: str) -> dict[str, str]:
        if folder not in self._listings:
            self._listings[folder] = {}
            with suppress(OSError, ValueError):
                self._listings[folder] = {_composed(name): name for name in os.listdir(folder)}
        return self._listings[folder]

    def suggestion(self, path: str, folder: str) -> str:
        """The end of a message about `path`, which is missing, for a document in `folder`."""
        self._suggestions_left -= 1
        if self._suggestions_left < 0:
            return ""
        missing = []
        while not (found := self.find(path)):
            path, name = os.path.split(path)
            missing.append(name)
        only_case = True
        for name in reversed(missing):
            names = self.listing(found)
            same = next((each for each in names if each.lower() == name.lower()), None)
            only_case = only_case and same is not None
            near = same or _nearest(name, list(names))
            if near is None:
                return ""
            found = os.path.join(found, near)
        hint = f"; did you mean `{os.path.relpath(found, folder).replace(os.sep, '/')}`?"
        return f" (the letter case differs){hint}" if only_case and missing else hint


def _nearest(name: str, names: list[str]) -> str | None:
    """By the name without its extension, which would make all pages look alike."""
    from difflib import get_close_matches

    stem, extension = os.path.splitext(name.lower())
    stems = {
        os.path.splitext(each.lower())[0]: each for each in sorted(names, key=lambda each: each.endswith(extension))
    }
    return next((stems[each] for each in get_close_matches(stem, stems, n=1, cutoff=0.7)), None)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def joined(folder: str, path: str) -> str:
    return os.path.normpath(os.path.join(folder, path.lstrip("/")))


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(os.path.join(folder, ""))


def read_text(path: str, size: int = -1) -> str:
    with open(path, "rb") as file:
        data = file.read(size)
    return decode(Document.of(io.BytesIO(data), Options({}))).text
