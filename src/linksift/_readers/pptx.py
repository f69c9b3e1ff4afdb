"""PowerPoint: the links and typed URLs of each slide, of its notes and of its comments."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .._errors import DocumentError, UnsupportedFormatError
from .._input.document import Document
from .._model import Candidate, Location, Reading
from .._options import Options
from .._prose import typed_in
from .shared.drawings import Drawings
from .shared.package import Package
from .shared.xml import attribute, local_name

_MASTER = re.compile(r"/(?:slidelayout|(?:slide|notes|handout)master)[^/]*\.xml\Z")


def read(document: Document, options: Options) -> Reading:
    package = Package(document, "the PowerPoint file")
    found = _candidates(package, document.source, options)
    return Reading(found, package.warnings, declared_base=package.hyperlink_base(), members=package.embedded())


def _candidates(package: Package, source: str | None, options: Options) -> Iterator[Candidate]:
    main = package.main_part("/ppt/presentation.xml")
    root = package.parse(main)
    if local_name(root) != "presentation":
        raise UnsupportedFormatError("an Office file, but not PowerPoint's; export it as PDF")
    drawings, seen = Drawings(package, options), set[str]()
    for number, listed in enumerate(root.iterfind("{*}sldIdLst/{*}sldId"), 1):
        place = Location(source, part="slide", slide=number)
        with package.warning_of_errors(place):
            slide = package.part_by_id(main, attribute(listed, "id"))
            if slide is None:
                raise DocumentError("the slide is missing from the file")
            if slide in seen:
                continue
            seen.add(slide)
            yield from drawings.in_part(slide, place)
            for notes in package.parts_of_type(slide, "notesSlide"):
                yield from drawings.in_part(notes, place._replace(part="notes"))
            for comments in package.parts_of_type(slide, "comments"):
                yield from _in_comments(package, comments, drawings, place._replace(part="comment"), options)
    if options.resources:
        linked = list(package.resources())  # first, since it leaves out the hyperlinks of parts that have been read
        for name in filter(_MASTER.search, package.parts):
            typed = (each for each in drawings.in_part(name, package.place_of(name)) if each.kind == "bare")
            yield from (replace(each, kind="resource") for each in typed)
        yield from linked


def _in_comments(
    package: Package, name: str, drawings: Drawings, place: Location, options: Options
) -> Iterator[Candidate]:
    """Those of PowerPoint 2019 and before are plain text; later ones have paragraphs."""
    root = package.parse(name)
    for text in root.iterfind("{*}cm/{*}text"):
        yield from typed_in(text.text or "", place, options)
    yield from drawings.in_element(root, name, place)
