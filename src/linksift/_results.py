"""What callers get back. All of it is immutable and picklable; rare questions are answered on demand."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from ._model import Candidate, Location, Notice
from ._records import SUMMARY_NAMES, Record, new_record, redacted
from ._secrets import mask
from ._urls.flags import flags_of
from ._urls.hosts import site_of, site_of_url
from ._urls.parsing import host_of
from ._urls.verdicts import ACCEPTED, REJECTED, RELATIVE, Verdict
from ._warnings import CODES

PASSED_OVER, NOT_A_DOCUMENT = "passed-over", "not-a-document"


@dataclass(slots=True, repr=False)
class Occurrence:
    """One place where a link stands."""

    _candidate: Candidate
    _verdict: Verdict

    def __reduce__(self) -> tuple[Any, ...]:
        return Occurrence, (self._candidate, self._verdict)

    def __hash__(self) -> int:
        return hash((self.url, self.location))

    @property
    def url(self) -> str:
        """The URL that the policy tested; the decoded reference if it is relative or does not parse."""
        return self._verdict.url

    @property
    def original(self) -> str:
        """The destination as written."""
        return self._candidate.original

    @property
    def text(self) -> str:
        """The label, or "" where there is none."""
        return self._candidate.text

    @property
    def kind(self) -> str:
        """`link`, `bare`, `image` or `resource`."""
        return self._candidate.kind

    @property
    def rel(self) -> frozenset[str]:
        """The words of an HTML `rel` attribute, in lower case."""
        return self._candidate.rel

    @property
    def flags(self) -> frozenset[str]:
        """What was guessed about the link, and what is suspect in it."""
        return flags_of(self._candidate, self._verdict)

    @property
    def location(self) -> Location:
        """Where the destination is written."""
        return self._candidate.location

    @property
    def used_at(self) -> Location | None:
        """For a Markdown reference link, where it is used."""
        return self._candidate.used_at

    @property
    def reason(self) -> str | None:
        """Why the link was rejected, if it was."""
        return self._verdict.reason

    @property
    def context(self) -> str | None:
        """With `context=True`, up to 300 characters of the visible text around the link."""
        return self._candidate.surroundings.text

    @property
    def element(self) -> str | None:
        """With `context=True`, the name of the HTML or feed element."""
        return self._candidate.surroundings.element

    @property
    def attributes(self) -> Mapping[str, str] | None:
        """With `context=True`, the attributes of that element."""
        return self._candidate.surroundings.attributes

    @property
    def region(self) -> str | None:
        """With `context=True`, the nearest landmark of a page: `nav`, `header`, `footer`, `aside` or `main`."""
        return self._candidate.surroundings.region

    def __repr__(self) -> str:
        reason = f" ({self.reason})" if self.reason else ""
        return f"<Occurrence {mask(self.url)!r}{reason} at {mask(str(self.location))}>"


@dataclass(frozen=True, repr=False)
class Link:
    """One distinct accepted URL, with every place where it stands."""

    occurrences: tuple[Occurrence, ...]

    @property
    def url(self) -> str:
        return self.occurrences[0].url

    @property
    def host(self) -> str | None:
        """The parsed host, without a port. None for a URL without one, such as `mailto:`."""
        return host_of(self.url)

    @property
    def domain(self) -> str | None:
        """The registrable domain; the host itself where there is none, as for an IP address."""
        host = self.host
        return host and site_of(host)

    @property
    def original(self) -> str:
        """The first occurrence as written."""
        return self.occurrences[0].original

    @property
    def location(self) -> Location:
        """Where the first occurrence stands."""
        return self.occurrences[0].location

    @property
    def text(self) -> str:
        """The first label that is not empty."""
        return next((found.text for found in self.occurrences if found.text), "")

    @property
    def rel(self) -> frozenset[str]:
        """What all occurrences share: one followable mention makes a link followable."""
        return frozenset.intersection(*(found.rel for found in self.occurrences))

    @property
    def flags(self) -> frozenset[str]:
        """The flags of any occurrence."""
        return frozenset.union(*(found.flags for found in self.occurrences))

    def __repr__(self) -> str:
        return f"<Link {mask(self.url)!r} at {mask(str(self.location))}>"


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """All that one document gave. Every link found is in `links`, `relative` or `rejected`."""

    source: str | None
    format: str | None = None
    encoding: str | None = None
    _found: tuple[Occurrence, ...] = ()
    warnings: tuple[Notice, ...] = ()
    error: Exception | None = None
    _base_url: str | None = None

    def _arguments(self) -> tuple[Any, ...]:
        return self.source, self.format, self.encoding, self._found, self.warnings, self.error, self._base_url

    def _identity(self) -> tuple[Any, ...]:
        """Without the base, which a result pickled by an earlier release lacks."""
        error = type(self.error), str(self.error)  # no two exceptions are equal
        return self.source, self.format, self.encoding, self._found, self.warnings, error

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(repr(self))

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """One link per distinct accepted URL, in order of first appearance."""
        by_url: dict[str, list[Occurrence]] = {}
        for found in self.occurrences:
            by_url.setdefault(found.url, []).append(found)
        return tuple(Link(tuple(same)) for same in by_url.values())

    @cached_property
    def occurrences(self) -> tuple[Occurrence, ...]:
        """Every occurrence of `links`, in document order."""
        return self._with_status(ACCEPTED)

    @cached_property
    def relative(self) -> tuple[Occurrence, ...]:
        """Occurrences that need a base, when none was given. They have not been put to the policy."""
        return self._with_status(RELATIVE)

    @cached_property
    def rejected(self) -> tuple[Occurrence, ...]:
        """Occurrences that failed the policy, each with its `reason`."""
        return self._with_status(REJECTED)

    @property
    def urls(self) -> list[str]:
        """The URLs of `links`."""
        return list({found._verdict.url: None for found in self._found if found._verdict.status == ACCEPTED})

    @property
    def hosts(self) -> list[str]:
        """The distinct hosts of `links`, in order of first appearance."""
        return list(dict.fromkeys(filter(None, map(host_of, self.urls))))

    def records(self, *, relative: bool = False, rejected: bool = False) -> Iterator[Record]:
        """One flat, JSON-ready dict per occurrence, then one per warning or error."""
        base_url, own_domain = (mask(self._base_url), site_of_url(self._base_url)) if self._base_url else (None, None)
        for status, found in listed(self, relative=relative, rejected=rejected):
            host = host_of(found.url) if found._verdict.parsed else None
            domain = host and site_of(host)
            record = new_record(
                found.location,
                format=self.format,
                status=status,
                url=found.url,
                original=found.original,
                text=found.text,
                kind=found.kind,
                rel=sorted(found.rel),
                host=host,
                used_line=found.used_at.line if found.used_at else None,
                flags=sorted(found.flags),
                reason=found.reason,
                domain=domain,
                element=found.element,
                region=found.region,
                context=found.context and mask(found.context),  # it may quote a rejected link
                base_url=base_url,
                internal=domain == own_domain if base_url else None,
            )
            yield redacted(record) if status == REJECTED else record
        problem = partial(new_record, format=self.format, base_url=base_url)
        for notice in self.warnings:
            yield problem(notice.location, status="warning", reason=notice.code, message=notice.message)
        if error := self.error:
            yield problem(Location(self.source), status="error", reason=type(error).__name__, message=str(error))

    def summary(self) -> Record:
        """One flat dict for the whole document: how much of it was read, and how much was found."""
        return summary_of([self])

    def _with_status(self, status: str) -> tuple[Occurrence, ...]:
        return tuple([found for found in self._found if found._verdict.status == status])

    def __repr__(self) -> str:
        name = mask(self.source) if self.source else None
        if self.error:
            return f"<Result {name!r}: {type(self.error).__name__}>"
        counts = (f"{len(getattr(self, part))} {part}" for part in ("links", "relative", "rejected", "warnings"))
        return f"<Result {name!r} ({self.format}): {', '.join(counts)}>"


class Continuation(Result):
    """A later block of the long text that the result before it began."""

    @classmethod
    def of(cls, result: Result) -> "Continuation":
        return cls(*result._arguments())


def listed(result: Result, *, relative: bool, rejected: bool) -> Iterator[tuple[str, Occurrence]]:
    """The accepted occurrences and the others asked for, with their status, in document order."""
    wanted = {ACCEPTED: True, RELATIVE: relative, REJECTED: rejected}
    return ((status, found) for found in result._found if wanted[status := found._verdict.status])


def summary_of(blocks: Iterable[Result]) -> Record:
    """A document's one row: how much of it was read, and how much was found. A long text comes in several blocks."""
    urls: set[str] = set()
    notices: list[Notice] = []
    relative = rejected = 0
    source = format = error = None
    for block in blocks:
        source, format, error = block.source, block.format or format, block.error
        urls.update(block.urls)
        notices += block.warnings
        relative, rejected = relative + len(block.relative), rejected + len(block.rejected)
    losses = [notice for notice in notices if notice.code not in CODES or CODES[notice.code].may_miss_links]
    status, message = _status(format, error, losses), _message(source, error, losses or notices)
    values = (source, format, status, len(urls), relative, rejected, len(notices), message)
    return dict(zip(SUMMARY_NAMES, values, strict=True))


def _status(format: str | None, error: Exception | None, losses: list[Notice]) -> str:
    if format is None:
        return "unread" if error else "skipped"
    return "partly-read" if error or losses else "read"


def _message(source: str | None, error: Exception | None, notices: list[Notice]) -> str | None:
    """Without the document's name, which has a column of its own. A warning about a part of it keeps its place."""
    if error:
        return getattr(error, "strerror", None) or next(iter(error.args), None)
    if not notices:
        return None
    first = notices[0]
    return first.message if first.location == Location(source) else f"{first.location}: {first.message}"
