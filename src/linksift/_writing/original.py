"""The one entrance to all writers: a document and changes in, and out comes what has been read again and compared."""

import io
from collections import deque
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Generic, NamedTuple, TypeVar

from .._formats.table import Format
from .._input.decoding import decode
from .._input.document import Document
from .._input.inputs import refuse_oversized
from .._model import Candidate
from .._options import Options
from .._pipeline.dispatching import reading_of
from .._pipeline.reading import result_of
from .._results import Occurrence, Result
from .._urls.parsing import parse
from .editing import Edit, edited_bytes, edited_text
from .texts import Text

Content = TypeVar("Content", str, bytes)
Changes = Mapping[int, str]  # from the index of a link to its new destination
Loose = Sequence[tuple[Candidate, str]]  # URLs in a text that its reader does not give, with their new ones

NOT_READ_BACK = "the new destination cannot be written here so that it reads back"
MOVES_COLUMNS = "the new destination would move the columns of a table; put the URL into a named target below it"

_TEXTS = ("text", "html", "markdown", "rst", "notebook")
_WRITERS = {"docx": "office", "xlsx": "office", "pptx": "office", "odf": "office", "pdf": "pdf"}
_ANY_BASE = "https://base.invalid/a/b/c/d/e/f/g/h/i?j"  # against which two references mean the same, or do not
_ATTEMPTS = 8  # each costs a reading


def document_of(content: str | bytes, options: Options, source: str | None = None) -> Document:
    refuse_oversized(len(content), options.limits)
    return Document.of(content if isinstance(content, str) else io.BytesIO(content), options, source=source)


def can_write(document: Document, format: Format) -> bool:
    is_packed = not isinstance(document.content, str) and document.input.is_packed
    return not is_packed and format.name in (_WRITERS if format.is_binary else _TEXTS)


def read_all(document: Document, format: Format, options: Options) -> tuple[Result, str | None]:
    """Its links and its base. `mentions` finds more here, but drops nothing, since every link is to be compared."""
    if format.name == "pdf":  # a URL that is printed under its link stays when the link changes, so it counts apart
        from .._readers import pdf

        reading = pdf.read(document, options, with_labels=True)
    else:
        reading = reading_of(document, format, options)
    unfiltered = copy(options)
    unfiltered.mentions = frozenset()
    return result_of(reading, document, format, unfiltered), reading.declared_base


class Rewritten(NamedTuple, Generic[Content]):
    content: Content
    links: list[Occurrence]  # each of the original's, as it is now
    refused: dict[int, str]  # the changes that were not made, each with why
    has_loose: bool = False  # whether those changes were made too


class Original(Generic[Content]):
    """A document for which `can_write` holds, with what it gave when it was read with `options`."""

    def __init__(self, content: Content, format: Format, before: Result, options: Options) -> None:
        self.content: Content = content
        self.format, self.before, self.source, self._options = format, before, before.source, options
        self.links: list[Candidate] = [each._candidate for each in before._found]
        self.is_text = not format.is_binary

    @cached_property
    def text(self) -> str:
        return self.decoded(self.content)

    def decoded(self, content: Content) -> str:
        return decode(document_of(content, self._options), lambda data: self.before.encoding).text

    @cached_property
    def as_text(self) -> Text:
        return Text(self.text, self.format.name, self.before.encoding)

    @cached_property
    def _writer(self) -> ModuleType:
        return import_module(f".{_WRITERS[self.format.name]}", __package__)

    def refuse_protected(self) -> None:
        """Raises `LinksiftError` for a file that is signed or encrypted."""
        if not self.is_text:
            self._writer.refuse_unwritable(self._bytes(), self.format.name)

    def can_change(self, found: Candidate) -> bool:
        """Not what lies in an embedded file or in a picture, or is printed on a PDF's page."""
        is_own = found.location.source == self.source and not found.flags & {"ocr", "qr"}
        return is_own and (self.format.name != "pdf" or self._writer.is_writable(found))

    def with_most(self, changes: Changes, loose: Loose = ()) -> Rewritten[Content]:
        """Makes the changes that can be made, so that one bad place does not hold up the others."""
        if not (rewritten := self.with_all(changes, loose)).refused:
            return rewritten
        rewritten = self._with_most_links(changes, {} if loose else rewritten.refused)
        if loose:
            both = self.with_all({index: changes[index] for index in changes if index not in rewritten.refused}, loose)
            return rewritten if both.refused else both._replace(refused=rewritten.refused)
        return rewritten

    def _with_most_links(self, changes: Changes, refused: dict[int, str]) -> Rewritten[Content]:
        for _ in range(_ATTEMPTS):
            rewritten = self.with_all({index: new for index, new in changes.items() if index not in refused})
            if not rewritten.refused:
                return rewritten._replace(refused=refused)
            refused |= rewritten.refused
        return self._unchanged(dict.fromkeys(changes, NOT_READ_BACK) | refused)

    def with_all(self, changes: Changes, loose: Loose = ()) -> Rewritten[Content]:
        """Makes all of the changes. If any is refused, it makes none."""
        if not changes and not loose:
            return self._unchanged({})
        pairs: list[tuple[Candidate, str]] = self._pairs(changes)
        if not self.is_text:
            written = self._writer.written(self._bytes(), self.format.name, pairs, self._options)
            return self._confirmed(type(self.content)(written), changes)
        text = self.as_text
        if refused := {index: why for index, new in changes.items() if (why := _fault(text, self.links[index], new))}:
            return self._unchanged(refused)
        rewritten = self._confirmed(self._edited(text.edits([*pairs, *loose], self.links)), changes)
        return rewritten._replace(has_loose=not rewritten.refused and bool(loose))

    def _pairs(self, changes: Changes) -> list[tuple[Candidate, str]]:
        return [(self.links[index], new) for index, new in changes.items()]

    def _bytes(self) -> bytes:
        assert not isinstance(self.content, str)
        return bytes(self.content)

    def _unchanged(self, refused: dict[int, str]) -> Rewritten[Content]:
        return Rewritten(self.content, list(self.before._found), refused)

    def _edited(self, edits: list[Edit]) -> Content:
        if isinstance(self.content, str):
            return edited_text(self.content, edits)
        return type(self.content)(edited_bytes(self._bytes(), self.text, self.before.encoding or "utf-8", edits))

    def _confirmed(self, content: Content, changes: Changes) -> Rewritten[Content]:
        """The same links must be there, in the same order, each with the destination that it was meant to have."""
        after, _ = read_all(document_of(content, self._options, self.source), self.format, self._options)
        links = self._by_action(after, changes) if self.format.name == "pdf" else list(after._found)
        culprits, last = [], next(iter(changes), 0)
        for index, old in enumerate(self.links):
            last = index if index in changes else last
            if index >= len(links) or not _reads_as(links[index]._candidate, old, changes.get(index, old.reference)):
                culprits.append(last)
                if len(links) != len(self.links):
                    break  # those after it are only out of step
        new_warnings = {each.code for each in after.warnings} - {each.code for each in self.before.warnings}
        if not culprits and (len(links) > len(self.links) or new_warnings - {"encoding-guessed", "untrusted-base"}):
            culprits.append(last)
        if culprits:
            return self._unchanged(dict.fromkeys(culprits, NOT_READ_BACK))
        return Rewritten(content, links, {})

    def _by_action(self, after: Result, changes: Changes) -> list[Occurrence]:
        """A PDF's links in the original's order. Two neighbours are read as one once they lead to the same place."""
        pairs = self._pairs(changes)
        if not self._writer.reads_back(self.links, pairs, (each._candidate for each in after._found)):
            return []
        clickable: dict[tuple[int | None, str], Occurrence] = {}
        others: deque[Occurrence] = deque()
        for each in after._found:
            if self.can_change(each._candidate):
                clickable |= {(each.location.page, action): each for action in each._candidate.escapes}
            else:
                others.append(each)
        links: list[Occurrence] = []
        for old in self.links:
            if self.can_change(old):
                links.append(clickable[old.location.page, old.escapes[0]])
            elif others:
                links.append(others.popleft())
        return [*links, *others]


def _fault(text: Text, found: Candidate, new: str) -> str | None:
    if found.location.start is None or found.location.end is None:
        return NOT_READ_BACK
    return MOVES_COLUMNS if text.moves_columns(found, new) else None


def _reads_as(found: Candidate, old: Candidate, meant: str) -> bool:
    is_same_url = found.reference == meant or (parse(meant, _ANY_BASE) or "") == parse(found.reference, _ANY_BASE)
    return is_same_url and found.kind == old.kind
