"""The bodies and the headers of a message, for MIME and for Outlook's files alike."""

import re

from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import Location, Notice, Reading
from ..._options import Options
from ..._positions import Locator, Splice
from ..._prose import prose_candidates
from .parsing import decoded_words

# RFC 3676: a space before its end means that a line goes on, if the next is quoted as deeply and is no signature.
_FLOWED_LINE = re.compile(
    r"""^ (?P<quotes> >*+ ) [ ]?+ (?! --[ ] \r?$ ) .*? (?P<end> [ ] \r?\n )
        (?= (?P<lead> (?P=quotes) (?!>) [ ]?+ ) (?! --[ ] \r?$ ) )""",
    re.VERBOSE | re.MULTILINE,
)
_PGP_MESSAGE = "-----BEGIN PGP MESSAGE-----"


def plain_body(body: Document, options: Options, *, is_flowed: bool = False) -> Reading:
    text, encoding, warnings = decode(body)
    source = body.source
    if _PGP_MESSAGE in text:
        warnings.append(Notice("encrypted", "it holds a PGP message, which is not read", Location(source)))
    shown = _unflowed(text) if is_flowed else None
    return Reading(prose_candidates(text, Locator(text, source).locate, options, shown=shown), warnings, encoding)


def _unflowed(text: str) -> Splice:
    return Splice.edited(text, ((line.start("end"), line.end("lead"), "") for line in _FLOWED_LINE.finditer(text)))


def header_links(headers: str, document: Document, options: Options) -> Reading:
    lines = re.sub(r"\r?\n(?=[ \t])", "", headers).splitlines()
    return plain_body(document.inner("\n".join(map(decoded_words, lines)), options), options)
