"""PowerPoint 97 to 2003 (MS-PPT): the links and typed URLs of each slide, of its notes and of its comments."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..._errors import UnsupportedFormatError
from ..._input.allowance import Allowance
from ..._input.document import Document
from ..._model import Candidate, Location, Notice, Reading
from ..._options import Options
from ..._prose import typed_in
from ..shared.binary_office import hyperlink_base, warning_of_damage
from ..shared.embedded import embedded, storage_of
from ..shared.parts import as_damage
from .objects import Objects
from .presentation import Presentation
from .slides import Slide

_SLIDE, _NOTES, _MASTER, _STORAGE = 0x03EE, 0x03F0, 0x03F8, 0x1011
_STREAM = "PowerPoint Document"


def read(document: Document, options: Options) -> Reading:
    storage, place, warnings = storage_of(document), Location(document.source), list[Notice]()
    storage = storage.storages.get("pp97_dualstorage", storage)  # saved for PowerPoint 95 as well
    if storage.has("Header") and storage.has("PersistentStorage Directory"):
        raise UnsupportedFormatError("a file of PowerPoint 95, which linksift does not read; save it as .pptx")
    with as_damage("the PowerPoint file"):
        objects = Objects(storage.read(_STREAM, may_be_cut=True), storage.read("Current User", may_be_cut=True))
    presentation = Presentation()
    with warning_of_damage("the PowerPoint file", place, warnings):
        presentation.take_from(objects.document, storage)
    members = (
        embedded(f"object{index}", partial(_unpacked, objects, number, document.allowance))
        for index, number in enumerate(dict.fromkeys(presentation.embedded), 1)
    )
    found = _candidates(objects, presentation, place, options, warnings)
    return Reading(found, warnings, declared_base=hyperlink_base(storage, place, warnings), members=members)


def _candidates(
    objects: Objects, presentation: Presentation, file: Location, options: Options, warnings: list[Notice]
) -> Iterator[Candidate]:
    slide_at = partial(Slide, presentation.addresses, options=options, warnings=warnings)
    all_notes = {page.key: page for page in presentation.notes}
    for number, page in enumerate(presentation.slides, 1):
        place = file._replace(part="slide", slide=number)
        slide = slide_at(place)
        with warning_of_damage("the slide", place, warnings):
            yield from slide.candidates(page, objects.get(page.number, _SLIDE))
        if slide.key_of_notes and (notes := all_notes.pop(slide.key_of_notes, None)):
            aside = place._replace(part="notes")
            with warning_of_damage("the page of notes", aside, warnings):
                yield from slide_at(aside).candidates(notes, objects.get(notes.number, _NOTES))
        for comment in slide.comments:
            yield from typed_in(comment, place._replace(part="comment"), options)
    for footer in presentation.footers:
        yield from typed_in(footer, file._replace(part="footer"), options)
    for page in presentation.masters if options.resources else ():
        place = file._replace(part="slidemaster")
        with warning_of_damage("the master", place, warnings):
            found = slide_at(place).candidates(page, objects.get(page.number, _MASTER, _SLIDE))
            yield from (each if each.kind == "image" else replace(each, kind="resource") for each in found)
    warnings[:] = dict.fromkeys(warnings)  # one for all the links of a slide that are damaged alike


def _unpacked(objects: Objects, number: int, allowance: Allowance) -> bytes:
    with as_damage("the embedded object"):
        stored = objects.get(number, _STORAGE)
        if not stored.instance:  # it is not compressed
            return bytes(stored.body)
        size = stored.number_at(0)
        allowance.take(size)
        return zlib.decompressobj().decompress(stored.body[4:], size + 1)
