"""OpenDocument: links and cross-references that lead to a bookmark, a sheet, a named range or a slide."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO
from urllib.parse import unquote

from ..._input.document import Document
from ..._model import Candidate, Location
from ..._options import Options
from ..odf import _candidates
from ..odf.body import body_candidates
from ..odf.walk import _LINKED_SHAPES, Walk
from ..shared.paragraph import Paragraph
from ..shared.xml import Element, attribute, discard, events_in, local_name
from ..shared.zipped import Zip
from . import Jump, Landing
from .bookmarks import to_bookmarks
from .ranges import landing_of, names_in

_BOOKMARKS = ("bookmark", "bookmark-start", "reference-mark", "reference-mark-start")
_RANGES = ("named-range", "named-expression", "database-range")
_NUMBERED_SLIDE = re.compile(r"\w+ (\d+)")  # `Slide 2`, in the author's language, is stored as `page2`
_Names = defaultdict[str, set[str]]  # by the local name of the element that has them


def jumps(document: Document, options: Options) -> Iterator[Jump]:
    walk, names = _WalkWithJumps(document.source, options), _Names(set)
    if document.input.head.startswith(b"PK"):
        found = list(_candidates(archive := Zip(document, "the OpenDocument file"), "/", walk))
        for part in filter(archive.parts.__contains__, ("/content.xml", "/styles.xml")):
            with archive.open(part, counts_once=True) as stream:
                _note_names(stream, f"the part {part[1:]}", names)
    else:
        found = list(body_candidates(file := document.input.whole(), "the OpenDocument file", walk))
        file.seek(0)
        _note_names(file, "the OpenDocument file", names)
    sheets, ranges = _folded(names, "table"), _folded(names, *_RANGES)
    slides_and_shapes = _folded(names, *names)
    for jump in to_bookmarks(found, _folded(names, *_BOOKMARKS)):
        if jump.location.sheet is not None:
            yield jump._replace(landing=landing_of(jump.name, sheets, ranges))
        elif jump.location.slide is not None:
            yield jump._replace(landing=_among_slides(jump.name, slides_and_shapes))
        else:
            yield jump


def _note_names(stream: IO[bytes], what: str, names: _Names) -> None:
    for _, element in events_in(stream, what, ["{*}*"], ["end"]):
        if name := attribute(element, "name"):
            names[local_name(element)].add(name)
        discard(element)


def _folded(names: _Names, *kinds: str) -> set[str]:
    return {name.casefold() for kind in kinds for name in names[kind]}


def _among_slides(name: str, known: set[str]) -> Landing:
    plain = unquote(name).casefold()
    spellings = {
        name.casefold(),
        plain,
        _NUMBERED_SLIDE.sub(r"page\1", plain) if _NUMBERED_SLIDE.fullmatch(plain) else plain,
    }
    if not name or not known.isdisjoint(spellings):
        return Landing.FOUND
    # An action such as "next slide", a slide's notes, or a footnote's mark that was pasted from a web page.
    return Landing.UNKNOWN if plain.startswith(("action?", "_")) or plain.endswith(")") else Landing.NO_SLIDE


class _WalkWithJumps(Walk):
    """Its jumps come out among the candidates, so that they are placed as any link is."""

    def links(self, element: Element, place: Location) -> Iterator[Candidate]:
        if place.cell and element.getprevious() is None:
            for name in names_in(attribute(next(element.iterancestors()), "formula")):
                yield Candidate(f"#{name}", f"#{name}", place)
        yield from super().links(element, place)

    def _in_element(self, element: Element, place: Location) -> Iterator[Candidate]:
        if local_name(element) in _LINKED_SHAPES and (address := attribute(element, "href")).startswith("#"):
            yield Candidate(address, address, self._numbered(place))
        yield from super()._in_element(element, place)

    def _gather(self, element: Element, paragraph: Paragraph, anchored: list[Element]) -> None:
        name = local_name(element)
        if name == "a" and (address := attribute(element, "href")).startswith("#"):
            paragraph.marks[-1].address = address
        elif name in ("bookmark-ref", "reference-ref"):
            paragraph.pin("#" + attribute(element, "ref-name"), "link")
        super()._gather(element, paragraph, anchored)
