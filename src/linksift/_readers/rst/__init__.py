"""reStructuredText: a document in, its links and its outline out."""

from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import Reading
from ..._options import Options
from ..._positions import Locator, as_written, with_plain_line_ends
from ..._prose import mentions_in_source
from .lines import lines_of
from .links import LinkVisitor


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    locate = Locator(text, document.source).locate
    visitor = LinkVisitor(lines_of(with_plain_line_ends(text)), locate, options)
    visitor.outline.text = text
    found, in_source = as_written(visitor.found, text), mentions_in_source(text, locate, options)
    return Reading(found, warnings, encoding, outline=lambda: visitor.outline, in_source=in_source)
