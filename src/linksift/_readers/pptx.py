"""PowerPoint: the links and typed URLs of each slide, of its notes and of its comments."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .._errors import DocumentError
from .._input.document import Document
from .._model import Candidate, Reading
from .._options import Options
from .._prose import typed_in
from .shared.drawings import Drawings
from .shared.package import Package
from .shared.xml import attribute

_MASTER = re.compile(r"/(?:slidelayout|(?:slide|notes|handout)master)[^/]*\.xml\Z")


def read(document: Document, options: Options) -> Reading:
    package = Package(document, options, "PowerPoint", "/ppt/presentation.xml")
    return package.reading(_candidates(package, options))


def _candidates(package: Package, options: Options) -> Iterator[Candidate]:
    root, drawings, seen = package.parse_main("presentation"), Drawings(package), set[str]()
    for number, listed in enumerate(root.iterfind("{*}sldIdLst/{*}sldId"), 1):
        place = package.place._replace(part="slide", slide=number)
        with package.warning_of_errors(place):
            slide = package.part_by_id(package.main, attribute(listed, "id"))
            if slide is None:
                raise DocumentError("the slide is missing from the file")
            if slide in seen:
                continue
            seen.add(slide)
            yield from drawings.in_part(slide, place)
            for notes in package.parts_of_type(slide, "notesSlide"):
                yield from drawings.in_part(notes, place._replace(part="notes"))
            for comments in package.parts_of_type(slide, "comments"):
                written, aside = package.parse(comments), place._replace(part="comment")
                for text in written.iterfind("{*}cm/{*}text"):  # up to PowerPoint 2019; later ones have paragraphs
                    yield from typed_in(text.text or "", aside, options)
                yield from drawings.in_element(written, comments, aside)
    if options.resources:
        linked = list(package.resources())  # first, since it leaves out the hyperlinks of parts that have been read
        for name in filter(_MASTER.search, package.parts):
            typed = (each for each in drawings.in_part(name, package.place_of(name)) if each.kind == "bare")
            yield from (replace(each, kind="resource") for each in typed)
        yield from linked
