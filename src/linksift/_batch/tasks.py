"""One document as a unit of work, which ends in a `Result` whatever goes wrong."""

import io
from collections.abc import Callable, Iterator
from typing import IO, NamedTuple

from .._errors import DocumentError, LimitError, LinksiftError, describe
from .._extraction import name_source, read_in_parts, read_whole
from .._model import Location, Notice
from .._options import Options
from .._readers.refusals import NotADocumentError
from .._results import Result

# What becomes of a picture or the like. A folder's are of no interest; a crawl's responses are all accounted for.
IN_FOLDER, IN_CRAWL = "passed-over", "not-a-document"


class Task(NamedTuple):
    """`content` is a path, the bytes themselves, or a way to open them."""

    content: str | bytes | Callable[[], IO[bytes]]
    options: Options
    found: str | None = None  # IN_FOLDER or IN_CRAWL; None if the caller named it

    def run(self) -> Result:
        try:
            with self.open() as file:
                self.options.require_base_for_same_site()
                return read_whole(file, self.options)
        except Exception as error:
            return self.failed(error)

    def run_in_parts(self) -> Iterator[Result]:
        try:
            with self.open() as file:
                self.options.require_base_for_same_site()
                yield from read_in_parts(file, self.options)
        except Exception as error:
            yield self.failed(error)

    def open(self) -> IO[bytes]:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        return open(self.content, "rb") if isinstance(self.content, str) else self.content()

    def failed(self, error: Exception) -> Result:
        source = self.options.source
        if isinstance(error, NotADocumentError) and self.found:
            return passed_over(source, self.found)
        if isinstance(error, MemoryError):
            error = LimitError("reading it takes too much memory; raise max_memory or --max-memory to read it")
        elif not isinstance(error, LinksiftError | OSError):
            error = DocumentError(f"could not be read: {describe(error)}")
        if isinstance(error, LinksiftError):
            name_source(error, source)
        # A traceback would keep the whole document alive for as long as its result.
        error.__traceback__ = error.__context__ = None
        return Result(source, error=error)


def passed_over(source: str | None, found: str) -> Result:
    return Result(source, warnings=[Notice(found, "a picture or other data, not a document", Location(source))])


def was_passed_over(result: Result, *found: str) -> bool:
    return any(notice.code in found for notice in result.warnings)
