"""One document as a unit of work, which ends in outcomes whatever goes wrong."""

import io
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import IO, NamedTuple

from .._errors import DocumentError, LimitError, LinksiftError, describe
from .._model import Location, Member, Notice, name_source
from .._options import NO_BASE, Options
from .._pipeline.document import Document
from .._pipeline.formats import Format
from .._pipeline.reading import read_in_parts, read_whole
from .._pipeline.sniffing import archive_by_name, sniff
from .._readers.refusals import NotADocumentError
from .._results import Result


class Found(Enum):
    """How a document came to be read. Only one that was asked for by name is an error for being a picture."""

    BY_NAME = auto()
    IN_FOLDER = auto()
    IN_ARCHIVE = auto()


class Skipped(NamedTuple):
    """A picture or the like, which was met on the way and is no document."""

    source: str
    found: Found


Outcome = Result | Skipped


class Task(NamedTuple):
    content: str | bytes | Callable[[], IO[bytes]]  # a path, the bytes themselves, or a way to open them
    source: str
    options: Options
    found: Found
    base_url: str | None = None
    content_type: str | None = None
    in_parts: bool = False  # long text gives a result for each block, as it comes
    stays_here: bool = False  # it cannot go to a worker: it can be opened only once, or has no end

    def steps(self) -> Iterator["Step"]:
        """The outcome of a document; for an archive, a task for each member."""
        try:
            with self._open() as file:
                document, format = self._identified(file)
                if self._is_to_unpack(format):
                    yield from map(self._step_for, format.read(document, self.options).members)
                elif self.in_parts:
                    yield from read_in_parts(self._with_base(document), format, self.options)
                else:
                    yield read_whole(self._with_base(document), format, self.options)
        except Exception as error:
            yield self.failed(error)

    def outcome(self) -> Outcome | None:
        """What a worker does. None for an archive, whose members are better shared out among all workers."""
        try:
            with self._open() as file:
                document, format = self._identified(file)
                if self._is_to_unpack(format):
                    return None
                return read_whole(self._with_base(document), format, self.options)
        except Exception as error:
            return self.failed(error)

    def streams(self) -> bool:
        try:
            with self._open() as file:
                return self._identified(file)[1].streams
        except (LinksiftError, OSError):
            return False  # running the task will meet the error again, and report it

    def failed(self, error: Exception) -> Outcome:
        if isinstance(error, NotADocumentError) and self.found is not Found.BY_NAME:
            return Skipped(self.source, self.found)
        if isinstance(error, MemoryError):
            error = LimitError("reading it takes too much memory; raise max_memory or --max-memory to read it")
        elif not isinstance(error, LinksiftError | OSError):
            cause = f"{type(error).__name__}: {describe(error)}"
            error = DocumentError(f"linksift itself failed on it ({cause}); the file may be sound, so report this")
        if isinstance(error, LinksiftError):
            name_source(error, self.source)
        # A traceback would keep the whole document alive for as long as its result.
        error.__traceback__ = error.__context__ = None
        return Result(self.source, error=error)

    def _open(self) -> IO[bytes]:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        return open(self.content, "rb") if isinstance(self.content, str) else self.content()

    def _identified(self, file: IO[bytes]) -> tuple[Document, Format]:
        """An archive's name comes before the `format` option, which is meant for its members."""
        document = Document.of(
            file, self.options, source=self.source, content_type=self.content_type, base_url=self.base_url
        )
        archive = None if self.found is Found.IN_ARCHIVE else archive_by_name(self.source)
        return document, archive or sniff(document, self.options)

    def _is_to_unpack(self, format: Format) -> bool:
        return format.is_archive and self.found is not Found.IN_ARCHIVE

    def _with_base(self, document: Document) -> Document:
        if self.options.policy.same_site and document.base_url is None:
            raise DocumentError(f"could not be read: {NO_BASE}")
        return document

    def _step_for(self, member: Member) -> "Step":
        content_type = self.options.content_type or member.content_type
        task = Task(b"", member.source, self.options, Found.IN_ARCHIVE, member.base_url, content_type)
        if isinstance(member.content, bytes):
            return task._replace(content=member.content)
        return task.failed(member.content)


Step = Task | Outcome


def run_here(steps: Iterable[Step]) -> Iterator[Outcome]:
    for step in steps:
        if isinstance(step, Task):
            yield from run_here(step.steps())
        else:
            yield step


def results_of(outcomes: Iterable[Outcome]) -> Iterator[Result]:
    """What the library gives. A folder's pictures are of no interest, but a crawl's responses are all accounted for."""
    for outcome in outcomes:
        if isinstance(outcome, Result):
            yield outcome
        elif outcome.found is Found.IN_ARCHIVE:
            notice = Notice("not-a-document", "a picture or other data, not a document", Location(outcome.source))
            yield Result(outcome.source, warnings=[notice])
