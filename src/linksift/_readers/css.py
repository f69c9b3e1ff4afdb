"""A style sheet is text. With `resources`, what it loads is found by its own syntax, relative URLs too."""

from .._input.decoding import decode
from .._input.document import Document
from .._model import Reading
from .._options import Options
from .._positions import Locator
from .._prose import besides, prose_candidates
from .shared.styles import loaded_by_styles


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    locate = Locator(text, document.source).locate
    loaded = loaded_by_styles(text, 0, len(text), locate) if options.resources else ()
    return Reading(besides(loaded, prose_candidates(text, locate, options, streams=True)), warnings, encoding)
