"""Pieces of a document that other code reads: a mail's body by another reader, or a stream by a library."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..._errors import LinksiftError, damaged
from ..._model import Candidate, Location, Outline, Reading, as_warning


@contextmanager
def as_damage(what: str) -> Iterator[None]:
    """Around a call to a library that raises every kind of exception on a damaged file, not only its own."""
    try:
        yield
    except (LinksiftError, OSError):
        raise
    except Exception as error:
        raise damaged(what, error) from None


def read_part(read: Callable[[], Reading], part: str, source: str | None) -> Reading:
    """One that is damaged or past a limit costs only itself."""
    try:
        return as_part(read(), part)
    except LinksiftError as error:
        return Reading(warnings=[as_warning(error, Location(source, part=part))])


def as_part(reading: Reading, part: str) -> Reading:
    """Its lines count within the decoded part, so every location names that.

    A part has no outline. That would keep its parsed tree alive, and even the smallest takes 200 kB.
    """
    warnings = [replace(each, location=each.location._replace(part=part)) for each in reading.warnings]
    found, in_source = _in_part(reading.candidates, part), reading.in_source and _in_part(reading.in_source, part)
    return replace(reading, candidates=found, warnings=warnings, outline=Outline, in_source=in_source)


def _in_part(candidates: Iterable[Candidate], part: str) -> Iterator[Candidate]:
    for each in candidates:
        each.location = each.location._replace(part=part)
        yield each
