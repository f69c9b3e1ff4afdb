"""Markdown as GitHub reads it, and MkDocs blocks, with every destination at its place in the source.

markdown-it-py finds the blocks. Its inline tokens carry no position, so links are then found in
each block by `inlines`, which follows the same specification and uses the library's own parts.
"""

from ..._model import Outline, Reading
from ..._options import Options
from ..._pipeline.decoding import decode
from ..._pipeline.document import Document
from .document import Walk


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    reading = Walk(text, document, options, None).read()

    def outline() -> Outline:
        Walk(text, document, options, filled := Outline()).read()
        return filled

    return Reading(reading.candidates, warnings + reading.warnings, encoding=encoding, outline=outline)
