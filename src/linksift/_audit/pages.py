"""The documents that an audit has read. Each is parsed once, however many link to it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .._errors import LinksiftError
from .._model import Outline, name_source
from .._options import Options
from .._pipeline.document import Document
from .._pipeline.reading import result_of
from .._pipeline.sniffing import format_by_name, sniff
from .._results import Result

_OPTIONS = Options({"resources": True})


@dataclass(eq=False)
class Page:
    path: str  # absolute
    result: Result
    outline: Outline
    declared_base: str | None

    @property
    def is_html(self) -> bool:
        return self.result.format == "html"

    @cached_property
    def folder(self) -> str:
        return os.path.dirname(self.path)

    @cached_property
    def prose(self) -> str:
        """The Markdown outside code blocks, where a generator's directives stand."""
        return "\n".join(text for _, text in self.outline.paragraphs)


class Pages:
    def __init__(self, dialect_in: Callable[[str], str | None]) -> None:
        self._dialect_in = dialect_in
        self._read: dict[str, Page | Exception] = {}

    def read(self, path: str, name: str | None = None) -> Page | Exception:
        """`name` is what locations call the file."""
        if path not in self._read:
            try:
                self._read[path] = self._page(path, name or path)
            except LinksiftError as error:
                name_source(error, name or path)
                self._read[path] = error
            except OSError as error:
                self._read[path] = error
        return self._read[path]

    def _page(self, path: str, name: str) -> Page:
        with open(name, "rb") as file:
            document = Document.of(file, _OPTIONS, source=name)
            document.dialect = self._dialect_in(os.path.dirname(path))
            format = sniff(document, _OPTIONS)
            reading = format.read(document, _OPTIONS)
            result = result_of(reading, document, format, _OPTIONS)
        return Page(path, result, reading.outline(), reading.declared_base)


@lru_cache(maxsize=2**16)
def is_page(path: str) -> bool:
    format = format_by_name(path)
    return format is not None and format.name in ("markdown", "html") and not path.lower().endswith(".gz")
