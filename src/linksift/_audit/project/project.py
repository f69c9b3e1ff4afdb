"""All that an audit has looked at on disk, for the generators' modules to share."""

import os
from collections.abc import Callable, Mapping
from typing import Any

from ..._errors import describe
from ..._model import Location, Notice
from ..._positions import Locator
from ..configs.data import data_of, front_matter_of
from ..configs.javascript import Module
from ..configs.values import Text
from ..pages.page import Page, Pages, is_page
from ..repository import Repositories
from ..settings import Settings
from .boundary import Boundary
from .files import Files, is_within, read_text, text_of

_MAX_CONFIGURATION = 2**23  # bytes
_MAX_FRONT_MATTER = 2**16


class Workspace:
    def __init__(
        self, settings: Settings, boundary: Boundary, dialect_of: Callable[[str], str], drafts: Mapping[str, bytes]
    ) -> None:
        self.settings, self.boundary, self._drafts = settings, boundary, drafts
        self.pages = Pages(dialect_of, drafts)
        self.files = Files(boundary)
        self.repositories = Repositories(self.files)
        self.notices: list[Notice] = []
        self._texts: dict[str, str | None] = {}
        self._front_matter: dict[str, dict[str, Any] | None] = {}
        self._locators: dict[str, Locator] = {}

    def text(self, path: str) -> str | None:
        """Of a configuration or a template. None if it is no file that can be read."""
        if path not in self._texts:
            self._texts[path] = self._head(path, _MAX_CONFIGURATION)
        return self._texts[path]

    def audited_text(self, path: str) -> str:
        """Of a page or a configuration, as it was when it was read."""
        page = self.pages.read(path) if is_page(path) else None
        return page.text if isinstance(page, Page) else self.text(path) or ""

    def data(self, path: str) -> dict[str, Any]:
        """Of a YAML, TOML or JSON file. A fault in it is a warning."""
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

    def is_in_repository(self, path: str, home: str) -> bool:
        """Without git, the folder above a site's `home` stands in, since a README there is often included."""
        top = self.repositories.top_of(home) or os.path.dirname(home)
        return is_within(os.path.realpath(path), os.path.realpath(top))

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
