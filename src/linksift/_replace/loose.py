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
from .moves import Moves

_LOOKED_BACK = 400  # characters
_START_OF_ADDRESS = re.compile(r"""(?:(?:https?:)?//(?:[^\s/"'<>]*@)?)?[\w.-]*\Z""")
_END_OF_ADDRESS = re.compile(r"""(?:[^\s"'<>()\[\]\\`]{0,2000}[^\s"'<>()\[\]\\`.,;:!?*])?""")
_WHOLE_URL = re.compile(r"""(?<=[\s"'`(>])https?://|(?<=["'])//""")
_AFTER_WHOLE_URL = re.compile(r"""[.,;:!?]*(?:[\s"'`<)]|\\["'n]|\Z)""")
_HIDDEN_LETTER = re.compile(rb"\0|<wbr|cfemail|email-protection|&#0*(?:x0*[4-7]|6[5-9]|[7-9]\d|1[0-2]\d)|\\u00[4-7]")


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
    """Looking for bare and defanged names doubles the time for markup. Most has an old host only in plain URLs."""
    if format.name not in ("markdown", "html", "rst", "notebook") or any("xn--" in each for each in options.mentions):
        return options
    lowered = data.lower()
    hits = _disguises(options.mentions).finditer(lowered)
    is_plain = all(
        lowered.endswith((b"http://", b"https://"), 0, hit.start()) and hit[0].decode("latin-1") in options.mentions
        for hit in hits
    )
    if not is_plain or _HIDDEN_LETTER.search(lowered):
        return options
    spared = copy(options)
    spared.mentions, spared.refang, spared.bare_domains, spared.emails = frozenset(), False, False, False
    return spared


@lru_cache(maxsize=1)
def _spellings(hosts: frozenset[str]) -> re.Pattern[str]:
    spellings = {each for host in hosts for each in (host, idna_to_unicode(host))}
    return re.compile("|".join(map(re.escape, sorted(spellings))), re.IGNORECASE)


@lru_cache(maxsize=1)
def _disguises(hosts: frozenset[str]) -> re.Pattern[bytes]:
    """With anything short for each sign, such as `[.]` or `&#46;` for a dot."""
    return re.compile("|".join(".{1,12}?".join(re.findall(r"[a-z\d]+", host)) for host in sorted(hosts)).encode())
