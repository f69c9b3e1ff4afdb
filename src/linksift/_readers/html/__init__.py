"""HTML as a browser with scripts off reads it, with every destination at its place in the source."""

import re
from codecs import BOM_UTF8

from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import Candidate, Location, Notice, Outline, Reading
from ..._options import Options
from ..._positions import Locator, as_written, offsets
from ..._prose import mentions_in_source
from ..._urls.parsing import as_base, has_scheme
from .elements import Manner
from .encodings import declared_encoding, with_encoded_query
from .page import Markup
from .parsing import is_xhtml
from .skimming import skim_page
from .visible import comments
from .xhtml import as_html, prefixes_in

# Browsers put this "mark of the web" at the top of a page that they save.
_SAVED_FROM = re.compile(r"<!--\s*saved from url=\(\d+\)(\S+?)\s*-->")
_SAVED_FROM_WITHIN = 8192  # characters


def read(document: Document, options: Options) -> Reading:
    return read_html(document, options, with_written_links=options.unlinked, only=options.only)


def skim(document: Document, options: Options) -> tuple[list[str], str | None] | None:
    """Only the references and the base that `read` would give, or None unless those are just the page's anchors."""
    if options.resources or options.unlinked or options.emails or options.select or options.skip or options.only:
        return None
    text, encoding, warnings = decode(document, declared_encoding)
    if is_xhtml(text, document.content_type, document.extension) or _saved_from(text):
        return None
    as_utf8 = document.input.whole().read().removeprefix(BOM_UTF8) if encoding == "utf-8" and not warnings else None
    if not (found := skim_page(text, as_utf8, options.limits)):
        return None
    references, base = found
    if encoding and not encoding.startswith("utf-"):
        references = [with_encoded_query(reference, encoding) for reference in references]
    return references, base


def read_html(
    document: Document, options: Options, *, with_written_links: bool = True, address: str = "", only: str | None = None
) -> Reading:
    """Mail programs make links of URLs that are only typed. `address` is where an archive says the page came from."""
    text, encoding, warnings = decode(document, declared_encoding)
    is_audited = document.dialect is not None
    # `check` leaves out what scripts and styles load: their URLs are too often no files of the site.
    is_xml = is_xhtml(text, document.content_type, document.extension)
    address = address or ("" if is_audited else _saved_from(text))  # a browser that visits the page ignores it
    manner = Manner(
        is_xml,
        is_scoped=True,
        is_thorough=not is_audited,
        with_written_links=with_written_links,
        only=only,
        address=document.base_url or address or None,
    )
    markup = Markup(as_html(text, prefixes_in(text)) if is_xml else text, options, manner)
    tree, locate = markup.tree, Locator(text, document.source).locate
    found = as_written(markup.links(locate), text) if options.resources else markup.links(locate)
    if encoding and not encoding.startswith("utf-"):
        for candidate in found:
            candidate.reference = with_encoded_query(candidate.reference, encoding)

    def outline() -> Outline:
        return Outline(text, ids=tree.ids(), comments=list(comments(text, locate)))

    if tree.lacks_article:
        warnings.append(Notice("no-article", "the page has no main text", Location(document.source)))
    base = tree.base
    if address.startswith(("http:", "https:")) and any(map(_is_relative, found)):
        base = as_base(base or "", address) or address
    in_source = mentions_in_source(text, locate, options)
    return Reading(found, warnings, encoding, base, outline, has_match=tree.has_match, in_source=in_source)


def _saved_from(text: str) -> str:
    top = text[:_SAVED_FROM_WITHIN]
    if "saved from url" not in top:
        return ""
    marks = (_SAVED_FROM.match(comment.text) for comment in comments(top, offsets))
    return next((mark[1] for mark in marks if mark), "")


def _is_relative(found: Candidate) -> bool:
    return found.kind != "bare" and not has_scheme(found.reference)
