"""What a reader hands over: candidates with their locations, and what else it learnt."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple

from ._context import UNASKED, Surroundings
from ._errors import DocumentError, EncryptedError, LimitError, LinksiftError
from ._secrets import mask

NO_NAME = "<input>"
NOTHING: frozenset[str] = frozenset()
SCHEME_ASSUMED = frozenset({"scheme-assumed"})
MAX_LABEL_LENGTH = 1000
_WARNING_CODES = {DocumentError: "damaged", EncryptedError: "encrypted", LimitError: "over-limit"}


class Location(NamedTuple):
    """Where something stands. A field is exact, or None. Read fields by name: more may come.

    `line`, `column`, `page`, `paragraph` and `slide` count from 1; `start` and `end` count code points from 0.
    """

    source: str | None = None
    line: int | None = None
    column: int | None = None
    start: int | None = None
    end: int | None = None
    page: int | None = None
    part: str | None = None
    paragraph: int | None = None
    sheet: str | None = None
    cell: str | None = None
    slide: int | None = None

    def __repr__(self) -> str:
        known = self._replace(source=self.source and mask(self.source))._asdict()
        return f"Location({', '.join(f'{name}={value!r}' for name, value in known.items() if value is not None)})"

    def __str__(self) -> str:
        name = self.source or NO_NAME
        if self.line is not None:
            return f"{name}:{self.part}:{self.line}:{self.column}" if self.part else f"{name}:{self.line}:{self.column}"
        aside = "" if self.part in (None, "slide") else f" {self.part}"
        if self.sheet is not None:
            return f"{name}:{self.sheet}!{self.cell}{aside}" if self.cell else f"{name}:{self.sheet}{aside}"
        if self.slide is not None:
            return f"{name}:slide {self.slide}{aside}"
        if self.page is not None:
            return f"{name}:page {self.page}{aside}"
        if self.paragraph is not None:
            return f"{name}:{self.part} paragraph {self.paragraph}"
        return f"{name}:{self.part}" if self.part else name


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning that something was skipped or guessed."""

    code: str
    message: str
    location: Location

    def __str__(self) -> str:
        return f"{self.location}: {self.code}: {self.message}"


@dataclass(slots=True)
class Candidate:
    """A destination that has been neither resolved nor put to the policy."""

    original: str  # as written
    reference: str  # with the format's own escapes undone
    location: Location
    kind: str = "link"
    text: str = ""
    rel: frozenset[str] = NOTHING
    flags: frozenset[str] = NOTHING
    used_at: Location | None = None
    surroundings: Surroundings = UNASKED
    escapes: tuple[str, ...] = field(default=(), compare=False)  # that a new destination needs here; see `escaping`
    is_from_mail: bool = field(default=False, compare=False)
    frame_bases: tuple[str, ...] = field(default=(), compare=False)  # of each frame or feed element around it

    def __reduce__(self) -> tuple[Any, ...]:
        return Candidate, _FIELDS_OF_CANDIDATE(self)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        """Release 1.0.0 pickled the fields by name, and had fewer."""
        Candidate.__init__(self, **state[1])

    def offset(self) -> int:
        """What puts the candidates of a textual format in document order."""
        return (self.used_at or self.location).start or 0


_FIELDS_OF_CANDIDATE = attrgetter(*(each.name for each in fields(Candidate)))


class Mention(NamedTuple):
    text: str
    location: Location


class Heading(NamedTuple):
    level: int
    text: str  # as a reader sees it
    written: str


class Directive(NamedTuple):
    """One of reStructuredText or MyST. So is a role, whose name has its colons, and a target within the page."""

    name: str
    argument: str
    start: int  # the offset of the argument
    options: dict[str, tuple[int, str]]  # each value with its offset
    entries: list[tuple[int, str]]  # the lines of a table of contents, each with its offset
    end: int = 0  # of a role's argument, which may be wrapped


TARGET = "_"  # the name of the directive that `.. _label:` and `(label)=` count as


@dataclass(slots=True)
class Outline:
    """What an audit needs besides links."""

    text: str = ""  # all of the document, decoded
    headings: list[Heading] = field(default_factory=list)
    raw_html_headings: list[str] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)
    # Markdown's, with its raw HTML. Each has its offset, and its end or, if that is not as it stands, its text.
    paragraphs: list[tuple[int, int | str]] = field(default_factory=list)
    fences: list[tuple[int, str]] = field(default_factory=list)  # the first line of each, with its offset
    comments: list[Mention] = field(default_factory=list)
    raw_html_links: set[Location] = field(default_factory=set)
    component_links: set[Location] = field(default_factory=set)
    wiki_links: list[Mention] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    undefined_references: list[Mention] = field(default_factory=list)
    voided_labels: dict[str, Mention] = field(default_factory=dict)  # each with the line above it that is at fault
    unused_definitions: list[tuple[Mention, Mention]] = field(default_factory=list)  # label and destination
    voided_links: list[tuple[str, Mention]] = field(default_factory=list)  # kind, and a destination with a space
    directives: list[Directive] = field(default_factory=list)

    def extend(self, other: "Outline") -> None:
        for name in (each.name for each in fields(self) if each.name != "text"):
            own = getattr(self, name)
            (own.extend if isinstance(own, list) else own.update)(getattr(other, name))


class Parsed(NamedTuple):
    """A member that has no bytes of its own, such as a forwarded message. Its reader finds it in `Document.parsed`."""

    format: str
    content: Any


class Member(NamedTuple):
    """A document inside another: an entry, a message or an attachment."""

    name: str  # within its holder; of a crawl's response, the address
    load: Callable[[], bytes | Parsed]  # raises `LinksiftError` if it cannot be had
    content_type: str | None = None
    base_url: str | None = None
    is_cut_off: bool = False  # its holder says that only the beginning is stored

    @classmethod
    def holding(cls, name: str, content: Parsed) -> "Member":
        return cls(name, lambda: content)


@dataclass(slots=True)
class Reading:
    """All that a reader learnt. `warnings` is complete once `candidates`, in document order, is used up."""

    candidates: Iterable[Candidate] = ()
    warnings: list[Notice] = field(default_factory=list)
    encoding: str | None = None
    declared_base: str | None = None
    outline: Callable[[], Outline] = Outline  # a function, since only an audit asks
    members: Iterable[Member] = ()
    parts: Iterable["Reading"] = ()  # a mail's bodies or a book's pages, each of which may declare its own base
    has_match: bool | None = None  # whether `select` matched; None if it is not given or does not apply
    in_source: Iterable[Candidate] = ()  # with `mentions`, those of the raw text, which include comments and scripts


def label_from(text: str) -> str:
    """Text as a link's label: on one line, and not a whole chapter."""
    return " ".join(text.split())[:MAX_LABEL_LENGTH]


def as_warning(error: LinksiftError, place: Location) -> Notice:
    """For an error that costs only a part of a document."""
    return Notice(_WARNING_CODES.get(type(error), "not-read"), error.args[0], place)


def name_source(error: LinksiftError, source: str | None) -> LinksiftError:
    """Make the message of `error` begin with the document's name, which a reader need not know."""
    error._source = mask(source) if source else NO_NAME
    return error
