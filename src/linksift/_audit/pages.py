"""The documents that an audit has read. Each is parsed once, however many link to it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .._errors import LinksiftError
from .._model import Location, Outline, name_source
from .._options import Options
from .._pipeline.document import Document
from .._pipeline.formats import Format
from .._pipeline.reading import result_of
from .._pipeline.sniffing import format_by_name, sniff
from .._positions import Locator
from .._results import Result

_OPTIONS = Options({"resources": True})
_NOTEBOOK = Format("notebook", "Jupyter notebook", "linksift._readers.notebook.markdown_cells")
_CODE_SPAN = re.compile(r"(?<!`)(`++)(?:[^`]++|(?!\1(?!`))`++){1,200}+\1(?!`)")


@dataclass(eq=False)
class Page:
    path: str  # absolute
    result: Result
    outline: Outline
    declared_base: str | None

    @property
    def is_html(self) -> bool:
        return self.result.format == "html"

    @property
    def text(self) -> str:
        return self.outline.text

    @cached_property
    def prose(self) -> str:
        """The Markdown outside code, where most of a generator's directives stand."""
        return "\n".join(text for _, text in self._paragraphs)

    def in_prose(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], int]]:
        """Each match, with the offset in the page from which its own offsets count."""
        if pattern.search(self.prose):
            yield from ((match, start) for start, text in self._paragraphs for match in pattern.finditer(text))

    def locate(self, start: int, end: int) -> Location:
        return self._locator.locate(start, end)

    @cached_property
    def _paragraphs(self) -> list[tuple[int, str]]:
        return [(start, _CODE_SPAN.sub(_blanked, text)) for start, text in self.outline.paragraphs]

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.text, self.result.source)


class Pages:
    def __init__(self, dialect_of: Callable[[str], str]) -> None:
        self._dialect_of = dialect_of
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
            document.dialect = self._dialect_of(path)
            format = _NOTEBOOK if is_notebook(path) else sniff(document, _OPTIONS)
            reading = format.read(document, _OPTIONS)
            result = result_of(reading, document, format, _OPTIONS)
        return Page(path, result, reading.outline(), reading.declared_base)


def is_page(path: str) -> bool:
    return _format_name(path) in ("markdown", "html") or is_notebook(path)


def is_markdown(path: str) -> bool:
    return _format_name(path) == "markdown"


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


@lru_cache(maxsize=2**16)
def _format_name(path: str) -> str | None:
    format = None if path.lower().endswith(".gz") else format_by_name(path)
    return format.name if format else None


def _blanked(code: re.Match[str]) -> str:
    return "`" * len(code[0])
