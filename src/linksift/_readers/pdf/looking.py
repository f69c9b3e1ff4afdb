"""The links that only a look at a page shows: those in its QR codes, and on a scan those that OCR reads."""

from collections.abc import Callable
from functools import partial

from ..._errors import DocumentError, LimitError
from ..._input.pace import PageClock
from ..._model import Candidate, Location, Notice, as_warning
from ..._options import Options
from ..image.scans import links_in_scan, scanned
from .pagetext import PageText
from .rendering import rendered

_DPI, _DPI_OF_SCAN = 200, 300


class Looker:
    """Pages are asked for in order. A URL at the foot of one has the next looked at early, and only once."""

    def __init__(
        self, text_of: Callable[[int], PageText | None], source: str | None, options: Options, warnings: list[Notice]
    ) -> None:
        self._text_of, self._source, self._options, self._warnings = text_of, source, options, warnings
        self._seen: dict[int, tuple[list[Candidate], PageText | None]] = {}

    def links(self, number: int) -> list[Candidate]:
        in_codes, scan = self._look(number)
        del self._seen[number]
        if scan is None:
            return in_codes
        place = Location(self._source, page=number)
        return links_in_scan(scan, partial(self._scan, number + 1), place, self._options) + in_codes

    def _scan(self, number: int) -> PageText | None:
        return self._look(number)[1]

    def _look(self, number: int) -> tuple[list[Candidate], PageText | None]:
        if number in self._seen:
            return self._seen[number]
        text, options, place = self._text_of(number), self._options, Location(self._source, page=number)
        in_codes, scan = list[Candidate](), None
        if text and text.page is not None and (options.qr or text.is_picture):
            try:
                clock = PageClock(options.limits)
                pixels = rendered(text.page, _DPI_OF_SCAN if text.is_picture else _DPI, options.limits, clock)
                if options.qr:
                    from ..image.codes import links_in_codes

                    in_codes += links_in_codes(pixels, place, options)
                if options.ocr and text.is_picture:
                    scan = scanned(pixels, clock)
            except (DocumentError, LimitError) as error:
                self._warnings.append(as_warning(error, place))
        self._seen[number] = in_codes, scan
        return in_codes, scan
