"""HTML as a browser with scripts off reads it, with every destination at its place in the source."""

from ..._model import Location, Notice, Outline, Reading
from ..._options import Options
from ..._pipeline.decoding import decode
from ..._pipeline.document import Document
from ..._positions import Locator
from .elements import Manner
from .encodings import declared_encoding, with_encoded_query
from .page import Markup
from .parsing import is_xhtml
from .visible import comments


def read(document: Document, options: Options) -> Reading:
    return read_html(document, options, with_written_links=options.unlinked, is_page=True)


def read_html(document: Document, options: Options, *, with_written_links: bool, is_page: bool = False) -> Reading:
    """`is_page` is false for the HTML inside a document of another format."""
    text, encoding, warnings = decode(document, declared_encoding)
    # An audit leaves out what scripts and styles load: their URLs are too often no files of the site.
    manner = Manner(is_xhtml(text, document.content_type, document.extension), is_page, document.dialect is None)
    markup = Markup(text, document.source, options, manner, with_written_links=with_written_links)
    tree, locate = markup.tree, Locator(text, document.source).locate
    found = markup.links(locate)
    if tree.has_no_match:
        message = f"nothing in the page matches the selector {options.select!r}"
        warnings.append(Notice("no-match", message, Location(document.source)))
    if encoding and not encoding.startswith("utf-"):
        for candidate in found:
            candidate.reference = with_encoded_query(candidate.reference, encoding)

    def outline() -> Outline:
        return Outline(text, ids=tree.ids(), comments=list(comments(text, locate)))

    return Reading(found, warnings, encoding=encoding, declared_base=tree.base, outline=outline)
