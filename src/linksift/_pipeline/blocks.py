"""Cuts a long text into documents that can be read one by one, so that it need not be held whole."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .._errors import over_limit
from .._formats.signatures import MAIL_HEADERS_WITHIN
from .._input.document import Document
from .._model import Location
from .._positions import Locator

_LONG_LINE = 2**20  # characters, after which a stream stops waiting for the end of a line


def in_blocks(document: Document, pieces: Iterable[str], max_unbroken: int) -> Iterator[Document]:
    """`pieces` are the text of `document` as it arrives. No link is split between two blocks."""
    origin, beginning = Location(document.source, line=1, column=1, start=0), ""
    for block in _ending_between_links(pieces, document, max_unbroken):
        beginning += block[: MAIL_HEADERS_WITHIN - len(beginning)]  # from a pipe, a block may be one line
        yield replace(document, content=block, origin=origin, beginning=beginning)
        origin = Locator(block, document.source, origin).locate(len(block), len(block))


def _ending_between_links(pieces: Iterable[str], document: Document, max_unbroken: int) -> Iterator[str]:
    from .._prose.enclosures import MAX_WRAPPED_LENGTH, ends_in_open_link  # slow to load, and only text needs it
    from .._prose.scanner import last_boundary

    held: list[str] = []
    size = quotes = 0
    latest = ""
    is_table = document.extension == "csv"
    for piece in pieces:
        # A CR at the very end may be half of a CRLF.
        cut = piece.rfind("\n") + 1 or piece.rfind("\r", 0, -1) + 1
        if cut and size <= _LONG_LINE and ends_in_open_link(latest + piece[:cut]):
            cut = 0
        latest = (latest + piece[-MAX_WRAPPED_LENGTH:])[-MAX_WRAPPED_LENGTH:]
        if not cut and size > _LONG_LINE:
            cut = last_boundary(piece)
            if is_table and (quotes + piece.count('"', 0, cut)) % 2:  # within a quoted cell
                cut = max(piece.rfind('"', 0, cut), 0)
        if cut:
            yield "".join(held) + piece[:cut]
            held, size, quotes = [], 0, 0
        held.append(piece[cut:])
        size, quotes = size + len(piece) - cut, quotes + piece.count('"', cut)
        if size > max_unbroken:
            raise over_limit("the text goes on too long without a space", "max_bytes", max_unbroken)
    rest = "".join(held)
    yield rest[: last_boundary(rest + "x")] if document.input.damage else rest  # its last word may be half a URL
