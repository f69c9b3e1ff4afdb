"""The documents that an audit has read. Each is parsed once, however many link to it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .._errors import LinksiftError
from .._extraction import read_whole
from .._model import Dialect, Outline
from .._options import Options
from .._readers.sniffing import format_by_name
from .._results import Result

_OPTIONS = Options({"resources": True})


@dataclass(eq=False)
class Page:
    path: str  # absolute
    result: Result
    outline: Outline

    @property
    def is_html(self) -> bool:
        return self.result.format == "html"

    @cached_property
    def folder(self) -> str:
        return os.path.dirname(self.path)

    @cached_property
    def prose(self) -> str:
        """The Markdown outside code blocks, where a generator's directives stand."""
        return "\n".join(self.outline.paragraphs)


class Pages:
    def __init__(self, dialect_in: Callable[[str], Dialect | None]) -> None:
        self._dialect_in = dialect_in
        self._read: dict[str, Page | Exception] = {}

    def read(self, path: str, name: str | None = None) -> Page | Exception:
        """`name` is what locations call the file."""
        if path not in self._read:
            outline = Outline()
            options = _OPTIONS.changed(source=name or path, dialect=self._dialect_in(os.path.dirname(path)))
            try:
                with open(name or path, "rb") as file:
                    self._read[path] = Page(path, read_whole(file, options, outline), outline)
            except (LinksiftError, OSError) as error:
                self._read[path] = error
        return self._read[path]


@lru_cache(maxsize=2**16)
def is_page(path: str) -> bool:
    return format_by_name(path) in ("markdown", "html") and not path.lower().endswith(".gz")
