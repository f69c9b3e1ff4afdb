"""Markdown as GitHub or a site generator reads it, with every destination at its place in the source.

markdown-it-py parses it. Plug-ins note where each token stands, and visitors take the links and the
outline from the tokens.
"""

from functools import partial

from ..._model import Reading
from ..._options import Options
from ..._pipeline.decoding import decode
from ..._pipeline.document import Document
from .links import LinkVisitor
from .outline import outline_of
from .parsing import Parse


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    parse = Parse(text, document.source, "mdx" if document.extension == "mdx" else document.dialect or "github")
    visitor = LinkVisitor(parse, options)
    found = visitor.candidates()
    return Reading(found, warnings + parse.warnings(), encoding=encoding, outline=partial(outline_of, parse, visitor))
