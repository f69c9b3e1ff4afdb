"""PDF: links from the structure (pypdf) and from the page text (PDFium), in reading order."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial

from pypdf.generic import StreamObject

from ..._errors import DocumentError, LimitError, damaged, too_many_links
from ..._input.document import Document
from ..._model import Candidate, Location, Member, Notice, Reading, as_warning
from ..._options import Options
from .actions import action_candidate
from .objects import Damage
from .pages import links_of_page
from .pagetext import PageText, TextEngine
from .quiet import quiet_pypdf
from .structure import PageStructure, Structure, pypdf_within, with_new_ending

_ENDING = 4096  # bytes; some programs append a little of their own after `%%EOF`


def read(document: Document, options: Options) -> Reading:
    with quiet_pypdf(), pypdf_within(options.limits):
        return _Pdf(document, options).read()


class _Pdf:
    """Either library may refuse a file that the other reads. Whatever that costs becomes a warning."""

    def __init__(self, document: Document, options: Options) -> None:
        data = document.input.whole().read()
        self._source, self._allowance = document.source, document.allowance
        self._options = options
        self._warnings: list[Notice] = []
        self._structure: Structure | None = None
        self._over_limit: list[LimitError] = []  # of pages
        self._pictures = range(0)  # the latest run of pages without text
        self._picture_warning = 0  # its place among the warnings
        if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_ENDING:]:
            self._warn("cut-off", "the file does not end as a PDF should; links may be missing")
            data = with_new_ending(data)
        self._data = data

    def read(self) -> Reading:
        options, failure = self._options, None
        try:
            self._structure = Structure(self._data, options, self._allowance)
        except DocumentError as error:
            failure = error
            self._warn("damaged", "the structure is damaged, so only the text was searched, not the annotations")
        found: list[Candidate] = []
        ligatures = self._structure.unpacking.ligatures if self._structure else {}
        with TextEngine(self._data, options.password, ligatures) as engine:
            pages = max(engine.page_count, self._structure.page_count if self._structure else 0)
            if failure and not pages:
                raise failure
            if not pages:
                raise DocumentError("the PDF has no readable page; get a complete copy")
            for number in range(1, pages + 1):
                found += self._page(engine, number)
                if len(found) > options.limits.max_links:
                    raise too_many_links(options.limits.max_links)
        if len(self._over_limit) == pages and not found:
            raise self._over_limit[0]
        base = None
        try:
            base = self._structure.base() if self._structure else None
            found += self._outside_pages()
        except Damage as damage:
            self._warn_of(damage, "the outline or the opening action")
        members = self._members()
        has_warned = any(warning.code == "damaged" for warning in self._warnings)
        if self._structure and self._structure.has_lost_objects() and not has_warned:
            self._warn("damaged", "part of the structure is lost; links may be missing")
        return Reading(found, self._warnings, declared_base=base, members=members)

    def _members(self) -> list[Member]:
        structure = self._structure
        if structure is None:
            return []

        def load(stream: StreamObject) -> bytes:
            try:
                with quiet_pypdf(), pypdf_within(self._options.limits):
                    self._allowance.take(1)  # once it is spent, nothing more is unpacked
                    return structure.unpacking.unpacked(stream)
            except Damage as damage:
                raise damaged("the attachment", damage) from None

        try:
            attachments = enumerate(structure.attachments(), 1)
        except Damage as damage:
            self._warn_of(damage, "the list of attachments")
            return []
        return [Member(name or f"attachment {number}", partial(load, stream)) for number, (name, stream) in attachments]

    def _page(self, engine: TextEngine, number: int) -> list[Candidate]:
        structure, place = PageStructure([], [], []), Location(self._source, page=number)
        if self._structure:
            try:
                structure = self._structure.page(number)
            except Damage as damage:
                self._warn_of(damage, "this page", number)
        measured = self._measure(number)
        if isinstance(measured, LimitError):
            self._over_limit.append(measured)
            self._warnings.append(as_warning(measured, place))
        elif faults := measured + structure.faults:
            self._warn_of(faults[0], "part of this page", number)
        with self._text(engine, number) as loaded:
            text = loaded or self._fallback_text(number)
            if text.is_picture:
                self._warn_of_picture(number)
            found = links_of_page(
                text, partial(self._text, engine, number + 1), structure.annotations, place, self._options
            )
        return found + [each for aside in structure.asides for each in aside.candidates(place, self._options)]

    def _measure(self, number: int) -> list[Damage] | LimitError:
        structure = self._structure
        return structure.measure(number) if structure and number <= structure.page_count else []

    def _text(self, engine: TextEngine, number: int) -> AbstractContextManager[PageText | None]:
        """A page that is past the limit is never given to PDFium, and keeps only its annotations."""
        return nullcontext(PageText("")) if isinstance(self._measure(number), LimitError) else engine.page(number)

    def _warn_of_picture(self, number: int) -> None:
        """A run of such pages is one warning, at the first."""
        if self._pictures and self._pictures[-1] == number - 1:
            self._pictures = range(self._pictures[0], number + 1)
            message = f"pages {self._pictures[0]} to {number} are pictures, such as scans; run OCR to find their links"
            self._warnings[self._picture_warning] = replace(self._warnings[self._picture_warning], message=message)
        else:
            self._pictures, self._picture_warning = range(number, number + 1), len(self._warnings)
            self._warn("no-text", "this page is a picture, such as a scan; run OCR to find the links in it", number)

    def _fallback_text(self, number: int) -> PageText:
        try:
            if not self._structure:
                raise Damage("it cannot be loaded")
            text, has_pictures = self._structure.text(number)
        except Damage as damage:
            self._warn_of(damage, "the text of this page", number)
            return PageText("")
        return PageText(text, is_picture=has_pictures and not text.strip())

    def _outside_pages(self) -> Iterator[Candidate]:
        structure = self._structure
        if structure is None:
            return
        if structure.is_dynamic_form():
            self._warn("not-read", "it is a dynamic form (XFA); print it to a new PDF to find its links")
        for part, target, title in structure.document_actions():
            yield action_candidate(target, Location(self._source, part=part), title)
        if self._options.resources:
            for aside in structure.document_resources():
                yield from aside.candidates(Location(self._source), self._options)

    def _warn_of(self, damage: Damage, what: str, page: int | None = None) -> None:
        self._warn("damaged", f"could not read {what} ({damage}); links may be missing", page)

    def _warn(self, code: str, message: str, page: int | None = None) -> None:
        self._warnings.append(Notice(code, message, Location(self._source, page=page)))
