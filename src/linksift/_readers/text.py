"""Plain text: the prose scanner's spans, with lines and columns."""

import re
from collections.abc import Iterable, Iterator

from .._errors import LimitError
from .._model import Candidate, Location, Outline, Reading
from .._options import Options
from .._positions import Locator, Splice
from .._prose import last_boundary, prose_candidates
from .sniffing import extension

_QUOTED = re.compile(r'("[^"\n]*")')
_MAX_UNBROKEN = 2**23  # characters that a stream holds while it waits for the end of a word


def read(text: str, options: Options, encoding: str | None, outline: Outline | None) -> Reading:
    return Reading(_candidates(text, Locator(text, options.source), options), [])


def read_blocks(blocks: Iterable[str], options: Options) -> Iterator[Reading]:
    """One reading per block, each to be used up before the next. No link is split between two."""
    origin = Location(options.source, line=1, column=1, start=0)
    for block in _ending_between_links(blocks):
        locator = Locator(block, options.source, origin)
        yield Reading(_candidates(block, locator, options), [])
        origin = locator.locate(len(block), len(block))


def _candidates(text: str, locator: Locator, options: Options) -> Iterator[Candidate]:
    kind = extension(options.source)
    is_xml = kind in ("xml", "rss", "atom") or text.startswith("<?xml")
    shown = _parted_into_cells(text) if kind == "csv" else None
    for candidate in prose_candidates(text, locator.locate, options, shown=shown):
        if is_xml:
            candidate.reference = candidate.reference.replace("&amp;", "&")
        yield candidate


def _parted_into_cells(table: str) -> Splice:
    """In prose a comma stays inside a URL; in `1,https://example.com/a,42` it ends one."""
    first_line = _QUOTED.sub("", table[:1000]).partition("\n")[0]
    delimiter = max(",;\t", key=first_line.count)
    parts = _QUOTED.split(table)
    parts[::2] = [unquoted.replace(delimiter, " ") for unquoted in parts[::2]]
    parted = Splice()
    parted.add("".join(parts), 0, len(table))
    return parted


def _ending_between_links(blocks: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    for block in blocks:
        # Cutting before a line end, not after it, keeps a CRLF in one piece.
        cut = block.rfind("\n") + 1 or max(block.rfind("\r"), 0) or last_boundary(block)
        if cut:
            yield "".join(held) + block[:cut]
            held.clear()
        held.append(block[cut:])
        if sum(map(len, held)) > _MAX_UNBROKEN:
            raise LimitError(f"over {_MAX_UNBROKEN:,} characters without a space are not text; leave the file out")
    yield "".join(held)
