"""A task is one document to read. Running it gives outcomes, and never raises; it may also give further tasks."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto
from functools import partial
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
from .._pipeline.reading import read_in_blocks, read_whole
from .._readers.refusals import NotADocumentError
from .._results import NOT_A_DOCUMENT, PASSED_OVER, Continuation, Result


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

    def as_result(self) -> Result:
        code = PASSED_OVER if self.entry else NOT_A_DOCUMENT
        return Result(self.source, warnings=(Notice(code, self.why, Location(self.source)),))


Outcome = Result | Skipped


class Task(NamedTuple):
    open: Callable[[], IO[bytes]]  # it must pickle, unless the task `stays_here`
    source: str
    options: Options
    found: Found
    base_url: str | None = None
    content_type: str | None = None
    in_blocks: bool = False  # long text gives a result for each block, as it comes
    stays_here: bool = False  # only the main process can open it, as with a pipe
    is_cut_off: bool = False  # its holder says that only the beginning is stored
    size: int | None = None  # in bytes, where that says how much work it is
    damage: LinksiftError | None = None  # where `open` gives what came out of damaged gzip
    work: Callable[[Document, Format, Options], Result] | None = None  # instead of reading it; not for an archive


Step = Task | Outcome


def run(task: Task, *, is_on_worker: bool = False) -> Iterator[Step]:
    try:
        with _opened(task) as (document, format):
            if format.is_endless and _gives_members(task, format):  # only the main process can share them out
                yield from [task._replace(stays_here=True)] if is_on_worker else _member_tasks(task, document, format)
            elif task.stays_here and not format.streams:  # with its bytes loaded, a worker can take it
                content = document.input.whole(may_be_cut=True).read()
                yield task._replace(open=partial(io.BytesIO, content), stays_here=False, damage=document.input.damage)
            elif task.options.policy.same_site and document.base_url is None:
                raise DocumentError(f"could not be read: {NO_BASE}")
            elif task.in_blocks and format.streams:
                yield from _block_outcomes(task, document, format)
            elif task.work and not format.is_archive:
                yield task.work(document, format, task.options)
            else:
                yield from _outcomes(task, document, format)
    except Exception as error:
        yield failed(task, error)


def run_here(steps: Iterable[Step]) -> Iterator[Outcome]:
    for step in steps:
        yield from run_here(run(step)) if isinstance(step, Task) else [step]


def is_plain_text(task: Task) -> bool:
    try:
        with _opened(task) as (_, format):
            return format.streams
    except (LinksiftError, OSError):
        return False  # running the task will meet the error again, and report it


def failed(task: Task, error: Exception) -> Outcome:
    if isinstance(error, NotADocumentError) and task.found is not Found.BY_NAME:
        return Skipped(task.source, task.found, "a picture or other data, not a document")
    if is_lack_of_memory(error):
        error = out_of_memory()
    elif not isinstance(error, LinksiftError | OSError):
        cause = f"{type(error).__name__}: {describe(error)}"
        error = DocumentError(f"linksift itself failed on it ({cause}); the file may be sound, so report this")
    if isinstance(error, LinksiftError):
        name_source(error, task.source)
    # A traceback would keep the whole document alive for as long as its result.
    error.__traceback__ = error.__context__ = None
    return Result(task.source, error=error)


def after_failure(steps: list[Step], error: Exception) -> list[Step]:
    """For steps that a worker could not finish. Several come back as they are, to be tried one by one."""
    return [failed(steps[0], error)] if len(steps) == 1 and isinstance(steps[0], Task) else steps


@contextmanager
def _opened(task: Task) -> Iterator[tuple[Document, Format]]:
    with task.open() as file:
        document = Document.of(
            file, task.options, source=task.source, content_type=task.content_type, base_url=task.base_url
        )
        if task.damage:
            document.input.is_packed, document.input.damage = True, task.damage
        if task.found is Found.IN_MAILBOX:
            document.nesting = 1
        # A crawl's name comes before the `format` option, which is meant for its members.
        crawl = None if task.found is Found.IN_CRAWL else crawl_by_name(task.source)
        yield document, crawl or format_of(document, task.options)


def _gives_members(task: Task, format: Format) -> bool:
    """Whether each member gets a result of its own. A crawl's response is one result, whatever it holds."""
    return format.is_archive and task.found is not Found.IN_CRAWL and (task.options.members or format.is_crawl)


def _outcomes(task: Task, document: Document, format: Format) -> Iterator[Outcome]:
    """The members of a ZIP share one allowance, so they are all read in this process."""
    if format.is_crawl or not _gives_members(task, format):
        yield _result(task, document, format)
        return
    member = None
    for member in counted(reading_of(document, format, task.options).members, document, format):
        inner = task._replace(source=source_of(member, document), found=Found.IN_FOLDER, is_cut_off=member.is_cut_off)
        try:
            with document.allowance.refunding():
                yield from _outcomes(inner, *open_member(member, document, format, task.options))
        except Exception as error:
            yield failed(inner, error)
    if member is None:
        yield Result(document.source, format.name)


def _result(task: Task, document: Document, format: Format) -> Result:
    """Damaged gzip is an error beside the links before it, as in a stream. A cut-off member is a warning."""
    result = read_whole(document, format, task.options)
    if task.is_cut_off:
        others = (each for each in result.warnings if each.code != "cut-off")
        return replace(result, warnings=(*others, stored_in_part(result.source)))
    if damage := document.input.damage:  # the last warning says the same
        return replace(result, warnings=result.warnings[:-1], error=name_source(damage, document.source))
    return result


def _block_outcomes(task: Task, document: Document, format: Format) -> Iterator[Outcome]:
    blocks = read_in_blocks(document, format, task.options)
    yield next(blocks)
    try:
        yield from map(Continuation.of, blocks)
    except Exception as error:
        failure = failed(task, error)
        yield Continuation.of(failure) if isinstance(failure, Result) else failure


def _member_tasks(task: Task, document: Document, format: Format) -> Iterator[Step]:
    """The members of a crawl or a mailbox are independent of each other, so each becomes a task."""
    member, options = None, task.options
    for member in reading_of(document, format, options).members:
        if format.is_crawl:
            content_type = options.content_type or member.content_type
            inner = Task(io.BytesIO, member.name, options, Found.IN_CRAWL, member.base_url, content_type)
        else:
            source = source_of(member, document)
            inner = Task(io.BytesIO, source, options, Found.IN_MAILBOX, document.base_url, member.content_type)
        try:
            content = member.load()
            assert isinstance(content, bytes)
        except LinksiftError as error:
            yield failed(inner, error)
        else:
            yield inner._replace(open=partial(io.BytesIO, content), is_cut_off=member.is_cut_off, size=len(content))
    document.input.raise_damage()
    if member is None and not format.is_crawl:
        yield Result(document.source, format.name)


def results_of(outcomes: Iterable[Outcome], *, skipped: bool = False) -> Iterator[Result]:
    """What the library gives. A crawl's responses are always all accounted for."""
    for outcome in outcomes:
        if isinstance(outcome, Result):
            yield outcome
        elif skipped or outcome.found is Found.IN_CRAWL:
            yield outcome.as_result()
