"""HTML as a browser with scripts off reads it, with every destination at its place in the source."""

from ..._model import Candidate, Outline, Reading
from ..._options import Options
from ..._positions import Locator
from .elements import Page
from .encodings import with_encoded_query
from .visible import comments, written_links


def read(text: str, options: Options, encoding: str | None, outline: Outline | None) -> Reading:
    page = Page(text, options)
    locate = Locator(text, options.source).locate
    found = page.links(locate)
    if options.unlinked:
        found = sorted([*found, *written_links(text, options, locate)], key=Candidate.offset)
    if encoding and not encoding.startswith("utf-"):
        for candidate in found:
            candidate.reference = with_encoded_query(candidate.reference, encoding)
    if outline is not None:
        outline.ids |= page.ids()
        outline.comments += comments(text, locate)
    return Reading(found, [], page.base)
