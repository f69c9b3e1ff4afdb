"""A picture file: its QR codes, and the URLs that are printed in it. Each page of a TIFF is looked at."""

import io

from ..._errors import DocumentError, LimitError, too_many_links
from ..._input.document import Document
from ..._input.pace import PageClock
from ..._model import Candidate, Location, Notice, Reading, as_warning
from ..._options import Options
from ..refusals import NotADocumentError


def read(document: Document, options: Options) -> Reading:
    if not options.reads_pictures:
        raise NotADocumentError("an image; ocr=True or --ocr reads its text, and qr=True or --qr its QR codes")
    from .decoding import Picture

    # An office file hands over its pictures as `parsed`, and only for their codes.
    picture = Picture(io.BytesIO(document.parsed) if document.parsed else document.input.whole(), options.limits)
    found: list[Candidate] = []
    warnings: list[Notice] = []
    failures = []
    pages = 0
    try:
        while picture.turn_to(pages):
            pages += 1
            document.allowance.expect_members(pages)
            place = Location(document.source, page=pages if picture.has_pages else None)
            try:
                clock, pixels = PageClock(options.limits), picture.pixels()
                if options.qr:
                    from .codes import links_in_codes

                    found += links_in_codes(pixels, place, options)
                if options.ocr and not document.parsed:
                    from .scans import links_in_scan, scanned

                    found += links_in_scan(scanned(pixels, clock), lambda: None, place, options)
            except (DocumentError, LimitError) as error:
                failures.append(error)
                warnings.append(as_warning(error, place))
            if len(found) > options.limits.max_links:
                raise too_many_links(options.limits.max_links)
    except DocumentError as error:  # the way to the next page is lost
        warnings.append(as_warning(error, Location(document.source, page=pages + 1)))
    if len(failures) == pages and not found:
        raise failures[0]
    return Reading(found, warnings)
