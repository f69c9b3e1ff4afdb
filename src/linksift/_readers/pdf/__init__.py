"""PDF: links from the structure (pypdf) and from the page text (PDFium), in reading order."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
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
from .pagetext import PageText, PageTexts, opened_in_pdfium
from .structure import PageStructure, Structure, pypdf_within, with_new_ending

_ADVICE = "ocr=True or --ocr finds"
_ENDING = 4096  # bytes; some programs append a little of their own after `%%EOF`


def read(document: Document, options: Options, *, with_labels: bool = False) -> Reading:
    """`with_labels` also gives the printed URLs that lie under a clickable link."""
    with pypdf_within(options.limits):
        return _Pdf(document, options, with_labels).read()


class _Pdf:
    """Either library may refuse a file that the other reads. Whatever that costs becomes a warning."""

    def __init__(self, document: Document, options: Options, with_labels: bool) -> None:
        data = document.input.whole().read()
        self._source, self._allowance = document.source, document.allowance
        self._options, self._with_labels = options, with_labels
        self._warnings: list[Notice] = []
        self._over_limit: list[LimitError] = []  # of pages
        self._pictures = range(0)  # the latest run of pages without text
        self._picture_warning = 0  # its place among the warnings
        if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_ENDING:]:
            self._warn("cut-off", "the file does not end as a PDF should; links may be missing")
            data = with_new_ending(data)
        self._data, self._structure = data, Structure(data, options, document.allowance)
        if self._structure.failure:
            self._warn("damaged", "the structure is damaged, so only the text was searched, not the annotations")

    def read(self) -> Reading:
        options, structure = self._options, self._structure
        found: list[Candidate] = []
        with opened_in_pdfium(self._data, options.password) as document:
            texts, pages = PageTexts(document, structure.unpacking.ligatures), max(len(document), structure.page_count)
            if not pages:
                raise structure.failure or DocumentError("the PDF has no readable page; get a complete copy")
            look_at = self._looker(texts)
            for number in range(1, pages + 1):
                written = self._page(texts, number)
                # OCR also reads a stamp on the scan, which is known exactly.
                stamped = {each.reference for each in written if each.kind == "bare"}
                found += written
                found += (each for each in look_at(number) if "qr" in each.flags or each.reference not in stamped)
                if len(found) > options.limits.max_links:
                    raise too_many_links(options.limits.max_links)
        if len(self._over_limit) == pages and not found:
            raise self._over_limit[0]
        reading = Reading(found, self._warnings)
        with self._warning_of_damage("the outline or the opening action"):
            reading.declared_base = structure.base()
            found += self._outside_pages()
        with self._warning_of_damage("the list of attachments"):
            reading.members = [
                Member(name or f"attachment {number}", partial(self._attachment, stream))
                for number, (name, stream) in enumerate(structure.attachments(), 1)
            ]
        if structure.has_lost_objects() and not any(warning.code == "damaged" for warning in self._warnings):
            self._warn("damaged", "part of the structure is lost; links may be missing")
        return reading

    def _looker(self, texts: PageTexts) -> Callable[[int], list[Candidate]]:
        if not self._options.reads_pictures:
            return lambda number: []
        from .looking import Looker

        return Looker(partial(self._text, texts), self._source, self._options, self._warnings).links

    def _attachment(self, stream: StreamObject) -> bytes:
        try:
            with pypdf_within(self._options.limits):
                self._allowance.take(1)  # once it is spent, nothing more is unpacked
                return self._structure.unpacking.unpacked(stream)
        except Damage as damage:
            raise damaged("the attachment", damage) from None

    def _page(self, texts: PageTexts, number: int) -> list[Candidate]:
        page, place, options = PageStructure([], [], []), Location(self._source, page=number), self._options
        with self._warning_of_damage("this page", number):
            page = self._structure.page(number)
        measured = self._structure.measure(number)
        if isinstance(measured, LimitError):
            self._over_limit.append(measured)
            self._warnings.append(as_warning(measured, place))
        elif damage := measured + page.damage:
            self._warn_of(damage[0], "part of this page", number)
        text = self._text(texts, number) or self._text_by_pypdf(number)
        is_drawable = text.page is not None or isinstance(measured, LimitError)  # which has had its warning
        if not is_drawable and (options.qr or (options.ocr and text.is_picture)):
            self._warn("damaged", "this page cannot be drawn, so it was not looked at; links may be missing", number)
        if text.is_picture and not options.ocr:
            self._warn_of_picture(number)
        next_page = partial(self._text, texts, number + 1)
        found = links_of_page(text, next_page, page.annotations, place, options, self._with_labels)
        return found + [each for aside in page.asides for each in aside.candidates(place, options)]

    def _text(self, texts: PageTexts, number: int) -> PageText | None:
        """A page that is past the limit is never given to PDFium, and keeps only its annotations."""
        return PageText("") if isinstance(self._structure.measure(number), LimitError) else texts.of(number)

    def _text_by_pypdf(self, number: int) -> PageText:
        with self._warning_of_damage("the text of this page", number):
            text, has_pictures = self._structure.text(number)
            return PageText(text, is_picture=has_pictures and not text.strip())
        return PageText("")

    def _warn_of_picture(self, number: int) -> None:
        """A run of such pages is one warning, at the first."""
        if self._pictures and self._pictures[-1] == number - 1:
            self._pictures = range(self._pictures[0], number + 1)
            message = f"pages {self._pictures[0]} to {number} are pictures, such as scans; {_ADVICE} their links"
            self._warnings[self._picture_warning] = replace(self._warnings[self._picture_warning], message=message)
        else:
            self._pictures, self._picture_warning = range(number, number + 1), len(self._warnings)
            self._warn("no-text", f"this page is a picture, such as a scan; {_ADVICE} the links in it", number)

    def _outside_pages(self) -> Iterator[Candidate]:
        structure = self._structure
        if structure.is_dynamic_form():
            self._warn("not-read", "it is a dynamic form (XFA); print it to a new PDF to find its links")
        for part, target, title, holder, nth in structure.document_actions():
            yield action_candidate(target, Location(self._source, part=part), title, [holder], nth)
        if self._options.resources:
            for aside in structure.document_resources():
                yield from aside.candidates(Location(self._source), self._options)

    @contextmanager
    def _warning_of_damage(self, what: str, page: int | None = None) -> Iterator[None]:
        try:
            yield
        except Damage as damage:
            self._warn_of(damage, what, page)

    def _warn_of(self, damage: Damage, what: str, page: int | None = None) -> None:
        self._warn("damaged", f"could not read {what} ({damage}); links may be missing", page)

    def _warn(self, code: str, message: str, page: int | None = None) -> None:
        self._warnings.append(Notice(code, message, Location(self._source, page=page)))
