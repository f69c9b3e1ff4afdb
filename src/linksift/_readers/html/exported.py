"""A web page that was exported as `.xls` or `.doc`. Office opens it as its own, so its typed URLs count."""

import re
from html import unescape

from ..._input.document import Document
from ..._model import Reading
from ..._options import Options
from ..._prose.scanner import Span
from ..._prose.spaced import with_spaced_rest
from . import read_html

_UNTIL_TAG = re.compile(r"[^<]{0,1000}")


def read(document: Document, options: Options) -> Reading:
    reading = read_html(document, options)
    page = reading.outline().text
    for found in reading.candidates:
        start, end = found.offset(), found.location.end or 0
        if found.kind == "bare" and page[max(start - 100, 0) : start].rstrip().endswith(">"):
            after = _UNTIL_TAG.match(page, end)
            rest = re.sub(r"\s+", " ", unescape(after[0])) if after else ""  # Excel wraps its source at spaces
            found.flags = with_spaced_rest(rest, Span(0, 0, found.reference, found.flags), joins=False).flags
    return reading
