"""The old values in a text that no reader takes for a link: in comments, scripts and attributes."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import accumulate

from ada_url import idna_to_unicode

from .._formats.table import Format
from .._model import Candidate
from .._options import Options
from .._positions import Locator
from .._urls.mentions import words_of
from .moves import Moves

_LOOKED_BACK = 400  # characters
_START_OF_ADDRESS = re.compile(r"""(?:(?:https?:)?//(?:[^\s/"'<>]*@)?)?[\w.-]*\Z""")
_END_OF_ADDRESS = re.compile(r"""(?:[^\s"'<>()\[\]\\`]{0,2000}[^\s"'<>()\[\]\\`.,;:!?*])?""")
_WHOLE_URL = re.compile(r"""(?<=[\s"'`(>])https?://|(?<=["'])//""")
_AFTER_WHOLE_URL = re.compile(r"""[.,;:!?]*(?:[\s"'`<)]|\\["'n]|\Z)""")
_HIDDEN_LETTER = re.compile(
    rb"\0|<wbr|cfemail|email-protection|&#0*(?:x0*[4-7][\da-f](?![\da-f])|(?:6[5-9]|[7-9]\d|1[0-2]\d)(?!\d))|\\u00[4-7]"
)


def loose_names(text: str, source: str | None, links: Iterable[Candidate], moves: Moves) -> Iterator[Candidate]:
    """Each with as much of an address as stands around it."""
    spans = sorted((each.location.start or 0, each.location.end or 0) for each in links)
    reached = list(accumulate((end for _, end in spans), max))
    locate, done = Locator(text, source).locate, 0
    for hit in _spellings(moves.hosts).finditer(text):
        index = bisect(spans, (hit.start(), len(text))) - 1
        if hit.start() < max(done, reached[index] if index >= 0 else 0):
            continue
        start = next(_START_OF_ADDRESS.finditer(text, max(hit.start() - _LOOKED_BACK, done), hit.start())).start()
        done = next(_END_OF_ADDRESS.finditer(text, hit.end())).end()
        if moves.is_named_in(written := text[start:done]):
            yield Candidate(written, written, locate(start, done), "bare")


def names_in(texts: Iterable[str], moves: Moves) -> set[str]:
    """As `loose_names` would give them where these texts stand."""
    return {each.original for each in loose_names("\n".join(texts), None, (), moves)}


def is_whole_url(found: Candidate, text: str) -> bool:
    """Whether it has a scheme and clear ends, as in `data-src="https://old.example/a"`."""
    start, end = found.location.start or 0, found.location.end or 0
    return bool(_WHOLE_URL.match(text, start) and _AFTER_WHOLE_URL.match(text, end))


def may_name(text: str, moves: Moves) -> bool:
    """A quick look, which spares most links and texts the close one."""
    return _spellings(moves.hosts).search(text) is not None


def sparing(options: Options, data: bytes, format: Format) -> Options:
    """Looking into code, scripts and styles doubles the time for markup, most of which does not name an old host."""
    if format.name not in ("markdown", "html", "rst", "notebook") or any("xn--" in each for each in options.mentions):
        return options
    lowered = data.lower()
    if words_of(options.mentions).search(lowered.decode("latin-1")) or _HIDDEN_LETTER.search(lowered):
        return options
    spared = copy(options)
    spared.resources = spared.unlinked = spared.emails = False
    return spared


@lru_cache(maxsize=1)
def _spellings(hosts: frozenset[str]) -> re.Pattern[str]:
    spellings = {each for host in hosts for each in (host, idna_to_unicode(host))}
    return re.compile("|".join(map(re.escape, sorted(spellings))), re.IGNORECASE)
