"""HTML as a browser with scripts off reads it, with every destination at its place in the source."""

from ..._model import Candidate, Outline, Reading
from ..._options import Options
from ..._pipeline.decoding import decode
from ..._pipeline.document import Document
from ..._positions import Locator
from .elements import Tree
from .encodings import declared_encoding, with_encoded_query
from .visible import comments, written_links


def read(document: Document, options: Options) -> Reading:
    return read_html(document, options, with_written_links=options.unlinked)


def read_html(document: Document, options: Options, *, with_written_links: bool) -> Reading:
    text, encoding, warnings = decode(document, declared_encoding)
    tree = Tree(text, document.source, options)
    locate = Locator(text, document.source).locate
    found = tree.links(locate)
    if with_written_links:
        found = sorted([*found, *written_links(text, options, locate)], key=Candidate.offset)
    if encoding and not encoding.startswith("utf-"):
        for candidate in found:
            candidate.reference = with_encoded_query(candidate.reference, encoding)

    def outline() -> Outline:
        return Outline(text, ids=tree.ids(), comments=list(comments(text, locate)))

    return Reading(found, warnings, encoding=encoding, declared_base=tree.base, outline=outline)
