"""A Markdown document in, its links and its outline out."""

from functools import partial

from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import Reading
from ..._options import Options
from ..._positions import Locator
from ..._prose import mentions_in_source
from .dialects import dialect_of_page
from .links import LinkVisitor
from .outline import outline_of
from .parsing import Parse


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    dialect = dialect_of_page(document.dialect, document.extension, text)
    locate = Locator(text, document.source).locate
    reading = read_parsed(Parse(text, dialect, text, locate), options)
    reading.in_source = mentions_in_source(text, locate, options)
    reading.encoding, reading.warnings = encoding, warnings + reading.warnings
    return reading


def read_parsed(parse: Parse, options: Options) -> Reading:
    visitor = LinkVisitor(parse, options)
    return Reading(visitor.candidates(), parse.warnings(), outline=partial(outline_of, parse, visitor))
