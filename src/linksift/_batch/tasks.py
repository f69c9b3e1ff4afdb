"""One document as a unit of work, which ends in outcomes whatever goes wrong."""

import io
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import IO, NamedTuple

from .._errors import DocumentError, LinksiftError, describe, is_lack_of_memory, out_of_memory
from .._formats.sniffing import crawl_by_name
from .._formats.table import Format
from .._input.document import Document
from .._input.walking import Entry
from .._model import Location, Notice, name_source
from .._options import NO_BASE, Options
from .._pipeline.dispatching import format_of, reading_of
from .._pipeline.members import counted, open_member, source_of, stored_in_part
from .._pipeline.reading import read_in_parts, read_whole
from .._readers.refusals import NotADocumentError
from .._results import NOT_A_DOCUMENT, PASSED_OVER, Continuation, Result, amended


class Found(Enum):
    """How a document came to be read. Only one that was asked for by name is an error for being a picture."""

    BY_NAME = auto()
    IN_FOLDER = auto()  # or in a ZIP
    IN_MAILBOX = auto()
    IN_CRAWL = auto()


class Skipped(NamedTuple):
    """What was met on the way and not read: a picture or the like, or a file that is hidden or ignored."""

    source: str
    found: Found
    why: str
    entry: Entry | None = None  # if the walk left it out

    @classmethod
    def of(cls, entry: Entry) -> "Skipped":
        assert entry.left_out
        word, advice = entry.left_out.value
        return cls(entry.path, Found.IN_FOLDER, f"{word} {'folder' if entry.is_folder else 'file'}; {advice}", entry)

    def as_result(self) -> Result:
        code = PASSED_OVER if self.entry else NOT_A_DOCUMENT
        return Result(self.source, warnings=[Notice(code, self.why, Location(self.source))])


Outcome = Result | Skipped


class Task(NamedTuple):
    content: str | bytes | Callable[[], IO[bytes]]  # a path, the bytes themselves, or a way to open them
    source: str
    options: Options
    found: Found
    base_url: str | None = None
    content_type: str | None = None
    in_parts: bool = False  # long text gives a result for each block, as it comes
    stays_here: bool = False  # it is opened in this process, and read here too if it is plain text
    is_cut_off: bool = False
    size: int | None = None  # in bytes, where that says how much work it is
    gzip_fault: LinksiftError | None = None  # where `content` is what came out of damaged gzip

    def steps(self) -> Iterator["Step"]:
        """The outcomes of a document. The members of a crawl or a mailbox are independent, and become tasks."""
        return self._steps(shares_out=True)

    def outcomes(self) -> Iterator["Step"]:
        """What a worker does. It hands a crawl or a mailbox back, to be shared out among all workers."""
        return self._steps(shares_out=False)

    def _steps(self, *, shares_out: bool) -> Iterator["Step"]:
        try:
            with self._open() as file:
                document, format = self._identified(file)
                if self._is_to_unpack(format) and format.is_endless:
                    yield from self._member_steps(document, format) if shares_out else [self]
                elif self.in_parts and format.streams:
                    yield from self._in_blocks(self._with_base(document), format)
                elif self.stays_here and not format.streams:
                    yield self._loaded(document)
                else:
                    yield from self._read(self._with_base(document), format)
        except Exception as error:
            yield self.failed(error)

    def _loaded(self, document: Document) -> "Task":
        """With its bytes, so that a worker can take it."""
        content = document.input.whole(may_be_cut=True).read()
        return self._replace(content=content, stays_here=False, gzip_fault=document.input.fault)

    def _read(self, document: Document, format: Format) -> Iterator[Outcome]:
        """The members of a ZIP share one allowance, so they are all read in this process."""
        if format.is_crawl or not self._is_to_unpack(format):
            yield self._owning_up(read_whole(document, format, self.options), document)
            return
        member = None
        for member in counted(reading_of(document, format, self.options).members, document, format):
            try:
                task = self._replace(is_cut_off=member.is_cut_off)
                with document.allowance.refunding():
                    yield from task._read(*open_member(member, document, format, self.options))
            except Exception as error:
                yield self._replace(source=source_of(member, document), found=Found.IN_FOLDER).failed(error)
        if member is None:
            yield Result(document.source, format.name)

    def _owning_up(self, result: Result, document: Document) -> Result:
        """Damaged gzip is an error beside the links before it, as in a stream. A cut-off member is a warning."""
        if self.is_cut_off:
            notice = stored_in_part(result.source)
            return amended(result, [*(each for each in result.warnings if each.code != "cut-off"), notice])
        if fault := document.input.fault:
            name_source(fault, document.source)
            return amended(result, result.warnings[:-1], fault)  # the last warning says the same
        return result

    def _in_blocks(self, document: Document, format: Format) -> Iterator[Outcome]:
        blocks = read_in_parts(document, format, self.options)
        yield next(blocks)
        try:
            yield from map(Continuation.of, blocks)
        except Exception as error:
            failure = self.failed(error)
            yield Continuation.of(failure) if isinstance(failure, Result) else failure

    def _member_steps(self, document: Document, format: Format) -> Iterator["Step"]:
        member = None
        for member in reading_of(document, format, self.options).members:
            if format.is_crawl:
                content_type = self.options.content_type or member.content_type
                task = Task(b"", member.name, self.options, Found.IN_CRAWL, member.base_url, content_type)
            else:
                source = source_of(member, document)
                task = Task(b"", source, self.options, Found.IN_MAILBOX, document.base_url, member.content_type)
            try:
                content = member.load()
                assert isinstance(content, bytes)
            except LinksiftError as error:
                yield task.failed(error)
            else:
                yield task._replace(content=content, is_cut_off=member.is_cut_off, size=len(content))
        document.input.raise_fault()
        if member is None and not format.is_crawl:
            yield Result(document.source, format.name)

    def streams(self) -> bool:
        try:
            with self._open() as file:
                return self._identified(file)[1].streams
        except (LinksiftError, OSError):
            return False  # running the task will meet the error again, and report it

    def failed(self, error: Exception) -> Outcome:
        if isinstance(error, NotADocumentError) and self.found is not Found.BY_NAME:
            return Skipped(self.source, self.found, "a picture or other data, not a document")
        if is_lack_of_memory(error):
            error = out_of_memory()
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
        """A crawl's name comes before the `format` option, which is meant for its members."""
        document = Document.of(
            file, self.options, source=self.source, content_type=self.content_type, base_url=self.base_url
        )
        if self.gzip_fault:
            document.input.is_packed, document.input.fault = True, self.gzip_fault
        if self.found is Found.IN_MAILBOX:
            document.nesting = 1
        crawl = None if self.found is Found.IN_CRAWL else crawl_by_name(self.source)
        return document, crawl or format_of(document, self.options)

    def _is_to_unpack(self, format: Format) -> bool:
        """A crawl's response is one result, whatever it holds."""
        return format.is_archive and self.found is not Found.IN_CRAWL and (self.options.members or format.is_crawl)

    def _with_base(self, document: Document) -> Document:
        if self.options.policy.same_site and document.base_url is None:
            raise DocumentError(f"could not be read: {NO_BASE}")
        return document


Step = Task | Outcome


def run_here(steps: Iterable[Step]) -> Iterator[Outcome]:
    for step in steps:
        if isinstance(step, Task):
            yield from run_here(step.steps())
        else:
            yield step


def results_of(outcomes: Iterable[Outcome], *, skipped: bool = False) -> Iterator[Result]:
    """What the library gives. A crawl's responses are always all accounted for."""
    for outcome in outcomes:
        if isinstance(outcome, Result):
            yield outcome
        elif skipped or outcome.found is Found.IN_CRAWL:
            yield outcome.as_result()
