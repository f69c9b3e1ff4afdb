"""The documents that an audit has read. Each is parsed once, however many link to it."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import IO, NamedTuple

from ..._errors import LinksiftError
from ..._formats.sniffing import format_by_name, sniff
from ..._formats.table import Format
from ..._input.document import Document
from ..._model import Location, Outline, name_source
from ..._options import Options
from ..._patterns import lazily_compiled
from ..._pipeline.reading import result_of
from ..._positions import Locator
from ..._results import Result

_OPTIONS = Options({"resources": True})
_NOTEBOOK = Format("notebook", "Jupyter notebook", "linksift._readers.notebook.markdown_cells")
_CODE_SPAN = lazily_compiled(r"(?<!`)(`++)(?:[^`]++|(?!\1(?!`))`++){1,200}+\1(?!`)")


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

    def in_prose(self, pattern: re.Pattern[str], having: str = "") -> Iterator[tuple[re.Match[str], int]]:
        """Each match, with the offset in the page from which its own offsets count. All hold the text `having`."""
        if having:
            paragraphs = [(start, _without_code(text)) for start, text in self._as_written(having)]
        else:
            paragraphs = self._paragraphs if pattern.search(self.prose) else []
        yield from ((match, start) for start, text in paragraphs for match in pattern.finditer(text))

    def locate(self, start: int, end: int) -> Location:
        return self._locator.locate(start, end)

    @cached_property
    def _paragraphs(self) -> list[tuple[int, str]]:
        return [(start, _without_code(text)) for start, text in self._as_written()]

    def _as_written(self, having: str = "") -> list[tuple[int, str]]:
        """The paragraphs that hold the text `having`. The outline gives each one's end, or else its text."""
        text = self.text
        return [
            (start, rest if isinstance(rest, str) else text[start:rest])
            for start, rest in self.outline.paragraphs
            if (having in rest if isinstance(rest, str) else text.find(having, start, rest) >= 0)
        ]

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.text, self.result.source)


class Unread(NamedTuple):
    """A page that is yet to be read."""

    path: str  # absolute
    name: str  # in findings
    dialect: str


PageReader = Callable[[list[Unread]], Iterable[Page]]


class Pages:
    def __init__(self, dialect_of: Callable[[str], str], drafts: Mapping[str, bytes]) -> None:
        self._dialect_of, self._drafts = dialect_of, drafts
        self._read: dict[str, Page | Exception] = {}

    def read(self, path: str, name: str | None = None) -> Page | Exception:
        """`name` is what locations call the file."""
        if path not in self._read:
            try:
                with io.BytesIO(self._drafts[path]) if path in self._drafts else open(name or path, "rb") as file:
                    self._read[path] = parsed_page(file, Unread(path, name or path, self._dialect_of(path)))
            except LinksiftError as error:
                name_source(error, name or path)
                self._read[path] = error
            except OSError as error:
                self._read[path] = error
        return self._read[path]

    def read_ahead(self, names: list[str], reader: PageReader) -> None:
        """Lets `reader` get as many of the files as it can in a quicker way. Of two names, a file keeps the first."""
        by_path: dict[str, str] = {}
        for name in names:
            by_path.setdefault(os.path.abspath(name), name)
        on_disk = (path for path in by_path if path not in self._read and path not in self._drafts)
        unread = [Unread(path, by_path[path], self._dialect_of(path)) for path in on_disk]
        self._read.update((page.path, page) for page in reader(unread))


def parsed_page(file: IO[bytes], unread: Unread) -> Page:
    document = Document.of(file, _OPTIONS, source=unread.name)
    document.dialect = unread.dialect
    format = _NOTEBOOK if is_notebook(unread.path) else sniff(document, _OPTIONS)
    reading = format.read(document, _OPTIONS)
    result = result_of(reading, document, format, _OPTIONS)
    return Page(unread.path, result, reading.outline(), reading.declared_base)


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


def _without_code(text: str) -> str:
    return _CODE_SPAN.sub(lambda code: "`" * len(code[0]), text) if "`" in text else text
