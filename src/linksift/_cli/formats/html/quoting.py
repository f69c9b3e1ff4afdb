"""A place in a text goes in, and out comes its source line: masked first, and then cut to a length that can be read."""

import html
import re
from typing import NamedTuple

from ...._model import Location
from ...._secrets import mask_label, mask_written

_SEARCHED, _SHOWN = 1000, 80  # characters on each side of the link
_MAX_LINK = 300  # characters


class Quote(NamedTuple):
    before: str = ""
    link: str = ""
    after: str = ""


def quote_at(at: Location, text: str, url: str, *, redact: bool) -> Quote:
    if at.start is None or not text:
        return Quote()
    quote = _line_around(text, at.start, at.end or at.start)
    before, link, after = _masked(quote, url) if redact else quote
    return Quote(
        before if len(before) <= _SHOWN else "…" + before[-_SHOWN:],
        link if len(link) <= _MAX_LINK else link[:_MAX_LINK] + "…",
        after if len(after) <= _SHOWN else after[:_SHOWN] + "…",
    )


def _line_around(text: str, start: int, end: int) -> Quote:
    """A very long line is cut between words, since half a URL can show a secret without what marks it as one."""
    before = re.split(r"[\r\n]", text[max(start - _SEARCHED, 0) : start])[-1]
    after = re.split(r"[\r\n]", text[end : end + _SEARCHED])[0]
    if len(before) == _SEARCHED:
        before = "…" + before.partition(" ")[2]
    if len(after) == _SEARCHED:
        after = after.rpartition(" ")[0] + "…"
    return Quote(*(re.sub(r"[\t\r\n]", " ", each) for each in (before.lstrip(), text[start:end], after.rstrip())))


def _masked(quote: Quote, url: str) -> Quote:
    """The line is masked as a whole, since a secret need not end where the link does."""
    line, link = "".join(quote), mask_written(quote.link, url)
    masked = mask_written(quote.before + link + quote.after, "")
    decoded = html.unescape(masked)  # another link on the line may write its `@` as `&#64;`
    if (further := mask_written(decoded, "")) != decoded:
        masked = further
    masked = mask_label(f"  {masked}", url)[2:]  # indented, or a line that begins with a URL would be joined into one
    if masked == line:
        return quote
    return Quote(*masked.partition(link)) if link and link in masked else Quote(after=masked)
