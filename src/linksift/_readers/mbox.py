"""A mailbox, streamed. Its members are its messages, numbered from 1."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from .._formats.signatures import FROM_LINE
from .._input.decoding import decode, is_wide
from .._input.document import Document
from .._input.inputs import refuse_oversized
from .._model import Member, Reading
from .._options import Limits, Options

_SEPARATOR = re.compile(rb"\n" + FROM_LINE, re.VERBOSE)
_MAX_SEPARATOR = 1000  # bytes


def read(document: Document, options: Options) -> Reading:
    blocks: Iterable[bytes]
    blocks = [decode(document).text.encode("utf-8", "replace")] if is_wide(document) else document.input.blocks()
    if not is_wide(document) and b"\n" not in document.input.head:  # the old Mac OS ends lines in CR alone
        blocks = (block.replace(b"\r", b"\n") for block in blocks)
    messages = enumerate(_messages(blocks, options.limits), 1)
    return Reading(
        members=(
            Member(str(number), partial(_joined, pieces, size, options.limits), "message/rfc822", None, is_cut_off)
            for number, (pieces, size, is_cut_off) in messages
        )
    )


def _messages(blocks: Iterable[bytes], limits: Limits) -> Iterator[tuple[list[bytes], int, bool]]:
    """Each in pieces, with its size and whether it is cut off. Of one that is too large, only the limit is held."""
    pieces: list[bytes] = []
    size, end, has_separator = 0, b"", False
    for piece in _parted(blocks):
        if piece is not None:
            size, end = size + len(piece), piece[-1:] or end
            if size <= limits.max_bytes:
                pieces.append(piece)
            continue
        if size > limits.max_bytes or any(each.strip() for each in pieces):
            yield pieces, size, False
        pieces, size, has_separator = [], 0, True
    is_empty = size <= limits.max_bytes and not any(each.strip() for each in pieces)
    if has_separator or not is_empty:
        yield pieces, size, is_empty or end != b"\n"  # RFC 4155: the last line has its end too


def _parted(blocks: Iterable[bytes]) -> Iterator[bytes | None]:
    """The bytes between the separators, with None for each of those."""
    held = b"\n"
    for number, block in enumerate(blocks):
        data, done = held + (block if number else block.removeprefix(b"\xef\xbb\xbf")), 0
        for separator in _SEPARATOR.finditer(data):
            yield from (data[done : separator.start()], None)
            done = separator.end()
        cut = max(done, len(data) - _MAX_SEPARATOR)  # a separator may lie across two blocks
        yield data[done:cut]
        held = data[cut:]
    yield held


def _joined(pieces: list[bytes], size: int, limits: Limits) -> bytes:
    refuse_oversized(size, limits)
    return b"".join(pieces)
