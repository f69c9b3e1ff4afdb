"""Prose with an `<a href>` in it, which sniffing takes for HTML. The URLs around the anchor count too."""

from ..._input.document import Document
from ..._model import Reading
from ..._options import Options
from . import read_html


def read(document: Document, options: Options) -> Reading:
    return read_html(document, options, only=options.only)
