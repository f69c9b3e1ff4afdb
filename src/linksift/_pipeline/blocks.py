"""Cuts a long text into documents that can be read one by one, so that it need not be held whole."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .._errors import LimitError
from .._model import Location
from .._positions import Locator
from .._prose import last_boundary
from .document import Document

_MAX_UNBROKEN = 2**23  # characters that a stream holds while it waits for the end of a word


def in_blocks(document: Document, pieces: Iterable[str]) -> Iterator[Document]:
    """`pieces` are the text of `document` as it arrives. No link is split between two blocks."""
    origin = Location(document.source, line=1, column=1, start=0)
    for block in _ending_between_links(pieces):
        yield replace(document, content=block, origin=origin)
        origin = Locator(block, document.source, origin).locate(len(block), len(block))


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
