"""Opens the documents inside a document, within the limits that they share."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .._errors import over_limit
from .._formats.refusals import NEVER_A_DOCUMENT, is_media, is_never_a_document
from .._formats.table import BY_NAME, Format
from .._input.allowance import Allowance
from .._input.document import Document
from .._model import NO_NAME, Location, Member, Notice, Parsed
from .._options import Options
from .._readers.refusals import NotADocumentError
from .dispatching import format_of


def source_of(member: Member, holder: Document) -> str:
    return f"{holder.source or NO_NAME}!/{member.name}"


def counted(members: Iterable[Member], holder: Document, format: Format) -> Iterator[Member]:
    for member in members:
        if not format.is_endless:
            holder.allowance.count_member()
        yield member


def open_member(member: Member, holder: Document, format: Format, options: Options) -> tuple[Document, Format]:
    """`format` is the holder's. The `format` and `content_type` options say nothing of a member."""
    if is_never_a_document(member.name):
        raise NotADocumentError(NEVER_A_DOCUMENT)
    if holder.nesting >= options.limits.max_nesting:
        raise over_limit("it lies inside too many others", "max_nesting", options.limits.max_nesting)
    content = member.load()
    # Each message of a mailbox starts afresh, unless the mailbox was itself unpacked from something.
    is_afresh = format.is_endless and not holder.nesting
    outer = replace(holder, allowance=Allowance(options.limits)) if is_afresh else holder
    document = outer.inner(content if isinstance(content, bytes) else b"", options, member.content_type)
    document.source, document.nesting = source_of(member, holder), holder.nesting + 1
    if isinstance(content, Parsed):
        document.parsed = content.content
        return document, BY_NAME[content.format]
    return document, format_of(document, options)


def left_unread(members: Iterable[Member], holder: Document, format: Format, options: Options) -> Iterator[Notice]:
    """The warnings for `members=False`. An archive gets one for all, since it may be long."""
    if format.is_archive:
        yield Notice("not-read", "it holds only members, and those were not asked for", Location(holder.source))
        return
    for member in counted(members, holder, format):
        if options.reads_pictures or not is_media(member.name, member.content_type):
            yield Notice("not-read", "members were not asked for", Location(source_of(member, holder)))


def stored_in_part(source: str | None) -> Notice:
    """The warning for a member that `is_cut_off`."""
    return Notice("cut-off", "only its beginning is stored; links may be missing", Location(source))
