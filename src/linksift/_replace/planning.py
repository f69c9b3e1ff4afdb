"""One document in, its plan out. This runs on a worker and writes nothing, so a worker may be killed at any time."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from .._errors import LinksiftError
from .._formats.table import Format
from .._input.document import Document
from .._model import Candidate, Location
from .._options import Options
from .._pipeline.reading import read_whole
from .._results import Occurrence, Result
from .._urls.mentions import AS_BASE
from .._urls.parsing import parse
from .._urls.unwrapping import hops
from .._writing.original import Original, Rewritten, can_write, document_of, read_all
from .loose import is_whole_url, loose_names, may_name, names_in, sparing
from .moves import Moves, StuckError
from .parts import remains_in_parts
from .plans import Draft, Place, Plan
from .remains import as_occurrence, cause_of_remains, is_identifier
from .saving import obstacle_to

_SIGNED_TEXT = "-----BEGIN PGP SIGNED MESSAGE-----"

_Cause = tuple[str, str | None]  # as in a `Place`


@dataclass(frozen=True)
class Planner:
    moves: Moves
    in_place: bool
    path: str

    def __call__(self, document: Document, format: Format, options: Options) -> Plan:
        if not can_write(document, format):
            result = read_whole(document, format, options)
            if format.is_mail:
                return all_left(result, self.moves, "mail")
            kind = "gzip" if document.input.is_packed else format.title.partition(" (")[0]
            return all_left(result, self.moves, "format", f"linksift cannot write this format ({kind})")
        data = document.input.whole().read()
        options = sparing(options, data, format)
        # From these very bytes, since the file may change meanwhile.
        before, base = read_all(document_of(data, options, document.source), format, options)
        original = Original(data, format, before, options)
        places, rewritten = self._moved(original, base)
        places = [*self._bases(base, document.source), *places]
        places += self._loose_remains(original, rewritten, places, options)
        if all(place.cause for place in places):
            return Plan.of(before, places)
        return Plan.of(before, places, Draft(self.path, hashlib.sha256(data).digest(), rewritten.content))

    def _may_name(self, found: Occurrence) -> bool:
        """A wrapper may hide the name by encoding it."""
        url = found.url
        if may_name(f"{url} {found._candidate.reference} {found.text}", self.moves):
            return True
        is_encoded = found._verdict.parsed and ("%" in url or "urldefense" in url)
        return is_encoded and may_name(" ".join([*hops(url), unquote(unquote(url))]), self.moves)

    def _moved(self, original: Original[bytes], base: str | None) -> tuple[list[Place], Rewritten[bytes]]:
        suspects = {index: each for index, each in enumerate(original.before._found) if self._may_name(each)}
        wanted: dict[int, str] = {}
        causes: dict[int, _Cause] = {}
        for index, found in suspects.items():
            try:
                if new := _destination(found._candidate, self.moves):
                    wanted[index] = new
            except StuckError as stuck:
                causes[index] = stuck.args[0], None
            if index in wanted and (cause := _cause_in_place(found._candidate, original)):
                causes[index] = cause, None
        changes = {index: new for index, new in wanted.items() if index not in causes}
        loose = list(self._loose_moves(original, base))
        if (changes or loose) and (obstacle := self._obstacle(original)):
            causes, changes, loose = causes | dict.fromkeys(changes, obstacle), {}, []
        try:
            rewritten = original.with_most(changes, loose)
        except LinksiftError as error:
            causes, rewritten = causes | dict.fromkeys(changes, ("unwritable", error.args[0])), original.with_most({})
        causes |= {index: ("unwritable", why) for index, why in rewritten.refused.items()}
        places = list(self._places(original, rewritten, suspects, wanted, causes))
        if rewritten.has_loose:
            places += (Place(as_occurrence(found), parse(new) or new) for found, new in loose)
        return places, rewritten

    def _loose_moves(self, original: Original[bytes], base: str | None) -> Iterator[tuple[Candidate, str]]:
        """Which escapes such a place needs is not known, so only a change that needs none is made."""
        if (
            not original.is_text
            or not may_name(original.text, self.moves)
            or any(each.is_from_mail for each in original.links[:1])
        ):
            return
        text, writer = original.text, original.as_text
        staying = names_in([base or "", *(each.text for each in original.links)], self.moves)
        for found in loose_names(text, original.source, original.links, self.moves):
            is_free = found.original not in staying and not is_identifier(text, found.location.start or 0)
            with suppress(StuckError):
                new = self.moves.moved(found.reference) if is_free and is_whole_url(found, text) else None
                if new and writer.head_edit(found, new) and not writer.moves_columns(found, new):
                    yield found, new

    def _obstacle(self, original: Original[bytes]) -> _Cause | None:
        """What keeps the whole file as it is."""
        try:
            original.refuse_protected()
        except LinksiftError as error:
            return "protected", error.args[0]
        if original.is_text and original.text.lstrip().startswith(_SIGNED_TEXT):
            return "protected", None
        cause = obstacle_to(self.path) if self.in_place else None
        return (cause, None) if cause else None

    def _places(
        self,
        original: Original[bytes],
        rewritten: Rewritten[bytes],
        suspects: dict[int, Occurrence],
        wanted: dict[int, str],
        causes: dict[int, _Cause],
    ) -> Iterator[Place]:
        seen: set[Location] = set()
        for index, found in suspects.items():
            is_repeat = found.location.start is not None and found.location in seen  # another use of one definition
            seen.add(found.location)
            if (index in wanted or index in causes) and not is_repeat:
                new = wanted.get(index)
                yield Place(found, new and (parse(new) or new), *causes.get(index, ()))
            if index in causes:
                continue
            cause = cause_of_remains(rewritten.links[index], self.moves)
            if cause == "label":
                is_printed = original.format.name == "pdf" and found.location.page  # and so is a place of its own
                yield from () if is_printed else [Place(found, cause=cause)]
            elif cause and not is_repeat:
                yield Place(found, cause=_cause_in_place(found._candidate, original) or cause)

    def _bases(self, base: str | None, source: str | None) -> Iterator[Place]:
        if base and self.moves.is_named_in(base):
            yield Place(as_occurrence(Candidate(base, base, Location(source), "resource", flags=AS_BASE)), cause="base")

    def _loose_remains(
        self, original: Original[bytes], rewritten: Rewritten[bytes], places: list[Place], options: Options
    ) -> list[Place]:
        if rewritten.content.startswith(b"PK") and not original.is_text:
            places_left = (place.found for place in places if place.cause)
            written = "\n".join(f"{each.original} {each._candidate.reference} {each.text}" for each in places_left)
            return list(remains_in_parts(document_of(rewritten.content, options, original.source), self.moves, written))
        if not original.is_text or not may_name(original.text, self.moves):
            return []
        left = (place.found for place in places if place.cause)
        listed = names_in((each.original if each.location.start is None else each.text for each in left), self.moves)
        text, links = original.decoded(rewritten.content), (each._candidate for each in rewritten.links)
        return [
            Place(
                as_occurrence(each), cause="identifier" if is_identifier(text, each.location.start or 0) else "no-link"
            )
            for each in loose_names(text, original.source, links, self.moves)
            if each.original not in listed
        ]


def all_left(result: Result, moves: Moves, cause: str, detail: str | None = None) -> Plan:
    """For a result of the option `mentions`, in which nothing can be changed."""
    places = []
    for found in result._found:
        if cause_of_remains(found, moves):
            new = None
            with suppress(StuckError):
                new = _destination(found._candidate, moves)
            seen_by = _seen_by(found._candidate)
            places.append(Place(found, new and (parse(new) or new), seen_by or cause, None if seen_by else detail))
    return Plan.of(result, places)


def _destination(found: Candidate, moves: Moves) -> str | None:
    """None for what is no link to an old value. A bare name may be a product's or a file's, so it stays."""
    reference = found.reference.strip()
    if "refanged" in found.flags or found.flags >= AS_BASE:
        return None
    if "scheme-assumed" not in found.flags:
        return moves.moved(reference) if reference.startswith("//") or "://" in reference[:40] else None
    new = moves.moved(reference) if reference.lower().startswith("www.") else None
    if new and new.startswith("//"):  # without `www.` or a scheme it would stop being a link
        return new[2:] if new.startswith("//www.") else f"https:{new}"
    return new


def _cause_in_place(found: Candidate, original: Original[bytes]) -> str | None:
    if cause := _seen_by(found):
        return cause
    if found.location.source != original.source:
        return "embedded"
    if found.is_from_mail:
        return "mail"
    if not original.can_change(found):
        return "printed"
    if original.is_text and found.location.start is not None and is_identifier(original.text, found.location.start):
        return "identifier"
    return None


def _seen_by(found: Candidate) -> str | None:
    return next((flag for flag in ("ocr", "qr") if flag in found.flags), None)
