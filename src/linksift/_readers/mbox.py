"""A mailbox, streamed. Its members are its messages, numbered from 1."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from .._model import Member, Reading
from .._options import Limits, Options
from .._pipeline.decoding import decode, is_wide
from .._pipeline.document import Document
from .._pipeline.inputs import refuse_oversized
from .._pipeline.signatures import FROM_LINE

# Not every program escapes a body's own lines that begin with `From `, so the line must have a time too.
_SEPARATOR = re.compile(rb"\n" + FROM_LINE)
_MAX_SEPARATOR = 1000  # bytes


def read(document: Document, options: Options) -> Reading:
    blocks: Iterable[bytes]
    blocks = [decode(document).text.encode("utf-8", "replace")] if is_wide(document) else document.input.blocks()
    if not is_wide(document) and b"\n" not in document.input.head:  # the old Mac OS ends lines in CR alone
        blocks = (block.replace(b"\r", b"\n") for block in blocks)
    messages = enumerate(_messages(blocks, options.limits), 1)
    return Reading(
        members=(
            Member(str(number), partial(_joined, pieces, size, options.limits), "message/rfc822")
            for number, (pieces, size) in messages
        )
    )


def _messages(blocks: Iterable[bytes], limits: Limits) -> Iterator[tuple[list[bytes], int]]:
    """Each in pieces, with its size. Of one that is too large, no more than the limit is held."""
    pieces: list[bytes] = []
    size = 0
    for piece in _parted(blocks):
        if piece is not None:
            size += len(piece)
            if size <= limits.max_bytes:
                pieces.append(piece)
            continue
        if any(each.strip() for each in pieces) or size > limits.max_bytes:
            yield pieces, size
        pieces, size = [], 0


def _parted(blocks: Iterable[bytes]) -> Iterator[bytes | None]:
    """The bytes between the separators, with None after each message."""
    held = b"\n"
    for number, block in enumerate(blocks):
        data, done = held + (block if number else block.removeprefix(b"\xef\xbb\xbf")), 0
        for separator in _SEPARATOR.finditer(data):
            yield from (data[done : separator.start()], None)
            done = separator.end()
        cut = max(done, len(data) - _MAX_SEPARATOR)  # a separator may lie across two blocks
        yield data[done:cut]
        held = data[cut:]
    yield from (held, None)


def _joined(pieces: list[bytes], size: int, limits: Limits) -> bytes:
    refuse_oversized(size, limits)
    return b"".join(pieces)
