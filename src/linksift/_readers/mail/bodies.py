"""The bodies and the headers of a message, for MIME and for Outlook's files alike."""

import re

from ..._model import Location, Notice, Reading
from ..._options import Options
from ..._pipeline.decoding import decode
from ..._pipeline.document import Document
from ..._positions import Locator, Splice
from ..._prose import prose_candidates
from ..html import read_html
from .parsing import decoded_words

# RFC 3676: a space before the line end means that the line goes on, after any marks of quoting.
_SOFT_BREAK = re.compile(r" \r?\n(?:>+ ?)?")
_PGP_MESSAGE = "-----BEGIN PGP MESSAGE-----"


def html_body(body: Document, options: Options) -> Reading:
    """Mail programs make links of the URLs that are only typed, so those count too."""
    return read_html(body, options, with_written_links=True)


def plain_body(body: Document, options: Options, *, is_flowed: bool = False) -> Reading:
    text, encoding, warnings = decode(body)
    source = body.source
    if _PGP_MESSAGE in text:
        warnings.append(Notice("encrypted", "it holds a PGP message, which is not read", Location(source)))
    shown = Splice.rewriting(text, _SOFT_BREAK, lambda _: "") if is_flowed else None
    return Reading(prose_candidates(text, Locator(text, source).locate, options, shown=shown), warnings, encoding)


def header_links(headers: str, document: Document, options: Options) -> Reading:
    lines = re.sub(r"\r?\n(?=[ \t])", "", headers).splitlines()
    return plain_body(document.inner("\n".join(map(decoded_words, lines)), options), options)
