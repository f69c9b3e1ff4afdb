"""All that a check has looked at on disk. Each file is read once."""

import os
from collections.abc import Mapping
from functools import cache
from typing import Any

from ..._errors import describe
from ..._git.asking import default_branches, folders_up_from, left_out_of_checkout, remotes_of, submodules_of, top_of
from ..._git.history import History
from ..._git.ignoring import Gitignores, ignored_in
from ..._model import Location, Notice
from ..._positions import Locator
from ..configs.data import data_of, front_matter_of
from ..configs.javascript import Module
from ..configs.values import Text
from ..pages.reading import Pages
from ..paths import is_within, read_text, text_of
from .boundary import Boundary
from .files import Files

_MAX_CONFIGURATION = 2**23  # bytes
_MAX_FRONT_MATTER = 2**16


class Project:
    """`drafts` stand in for the content of files, by absolute path."""

    def __init__(self, boundary: Boundary, drafts: Mapping[str, bytes]) -> None:
        self.boundary, self._drafts = boundary, drafts
        self.files, self.pages = Files(boundary), Pages(drafts)
        self.notices: list[Notice] = []
        self.top_of, self.default_branches = cache(top_of), cache(default_branches)
        self.history_of = cache(History)
        self._gitignores, self._submodules = cache(Gitignores), cache(submodules_of)
        self.remotes_of, self._ignored_in, self._sparse = (
            cache(remotes_of),
            cache(ignored_in),
            cache(left_out_of_checkout),
        )
        self.ignored_part = cache(self._find_ignored_part)
        self._texts: dict[str, str | None] = {}
        self._front_matter: dict[str, dict[str, Any] | None] = {}
        self._locators: dict[str, Locator] = {}

    def text(self, path: str) -> str | None:
        """Of a configuration or a template. None if it is no file that can be read."""
        if path not in self._texts:
            self._texts[path] = self._head(path, _MAX_CONFIGURATION)
        return self._texts[path]

    def data(self, path: str) -> dict[str, Any]:
        """Of a YAML, TOML or JSON file. If it is malformed, that is a warning."""
        try:
            text = self.text(path)
            if text is None:
                raise ValueError("it cannot be opened")
            return data_of(text, path)
        except ValueError as error:
            self._warn(path, error)
            return {}

    def script(self, path: str, function: str | None = None) -> Any:
        """What a JavaScript module exports, or else what it passes to `function`."""
        try:
            module = Module(path, self.text)
            return next(module.arguments_of(function), None) if function else module.exported()
        except (ValueError, RecursionError) as error:
            self._warn(path, error)
            return None

    def front_matter(self, path: str) -> dict[str, Any] | None:
        if path not in self._front_matter:
            self._front_matter[path] = front_matter_of(self._head(path, _MAX_FRONT_MATTER) or "", path)
        return self._front_matter[path]

    def locate(self, text: Text) -> Location:
        if text.path not in self._locators:
            self._locators[text.path] = Locator(self.text(text.path) or "", text.path)
        return self._locators[text.path].locate(text.start, text.end)

    def is_built(self, missing: str, folder: str) -> bool:
        """Whether `.gitignore` names `missing`, so that a build may write it. `folder` is that of the link.

        Not if both lie in one ignored folder: then the link is part of a build's output, which is complete.
        """
        top = self.top_of(folder) or next(each for each in folders_up_from(folder) if is_within(missing, each))
        if missing == top or not is_within(missing, top):
            return False
        gitignores = self._gitignores(top)
        is_named = gitignores.name(missing) or (not os.path.splitext(missing)[1] and gitignores.name(missing, True))
        return is_named and not gitignores.name(os.path.commonpath([folder, missing]), True)

    def _find_ignored_part(self, path: str) -> str | None:
        """The outermost folder above a file on disk that git ignores, or else the file itself if git ignores it."""
        folder = os.path.dirname(path)
        top = self.top_of(folder)
        if top is None or path == top:
            return None
        return self.ignored_part(folder) or (path if self._ignored_in(top)(path) else None)

    def is_left_out_of_checkout(self, missing: str) -> bool:
        top = self.top_of(os.path.dirname(missing))
        return top is not None and missing in self._sparse(top)

    def is_in_empty_submodule(self, missing: str) -> bool:
        nearest = next(found for each in folders_up_from(missing) if (found := self.files.find(each)))
        top = self.top_of(os.path.dirname(nearest))
        return top is not None and not self.files.listing(nearest) and nearest in self._submodules(top)

    def _warn(self, path: str, error: Exception) -> None:
        message = f"could not be read ({describe(error)}), so the generator's defaults are assumed"
        self.notices.append(Notice("bad-configuration", message, Location(path)))

    def _head(self, path: str, size: int) -> str | None:
        if path in self._drafts:
            return text_of(self._drafts[path][:size])
        try:
            return read_text(path, size) if self.boundary.holds(path) and os.path.isfile(path) else None
        except (OSError, ValueError):
            return None
