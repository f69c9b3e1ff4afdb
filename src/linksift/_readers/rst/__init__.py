"""reStructuredText: a document in, its links and its outline out."""

from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import Reading
from ..._options import Options
from ..._positions import Locator, as_written, with_plain_line_ends
from .lines import lines_of
from .links import LinkVisitor


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    visitor = LinkVisitor(lines_of(with_plain_line_ends(text)), Locator(text, document.source).locate, options)
    visitor.outline.text = text
    return Reading(as_written(visitor.found, text), warnings, encoding, outline=lambda: visitor.outline)
