"""Puts new text into spans of a document. Of its bytes, only those of the spans change."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import AnyStr, NamedTuple

from .._input.decoding import codec_of, mark_of


class Edit(NamedTuple):
    start: int
    end: int
    written: str


def edited_text(text: str, edits: Iterable[Edit]) -> str:
    return _spliced(text, sorted(edits))


def edited_bytes(data: bytes, text: str, encoding: str, edits: Iterable[Edit]) -> bytes:
    """`text` is what `data` was decoded to, and what the offsets of `edits` count in."""
    mark, edits = mark_of(data), sorted(edits)
    body = data[len(mark) :]
    if _encoded(text, encoding) == body and not encoding.startswith("iso-2022"):  # that one has modes
        cuts = [0, *(offset for edit in edits for offset in edit[:2])]
        offsets = list(accumulate(len(_encoded(text[a:b], encoding)) for a, b in pairwise(cuts)))
    else:
        ends = [0, *_ends_of_characters(body, encoding)]
        offsets = [offset for edit in edits for offset in (_start_of(edit, text, ends, encoding), ends[edit.end])]
    written = (_encoded(edit.written, encoding) for edit in edits)
    return mark + _spliced(body, list(zip(offsets[::2], offsets[1::2], written, strict=True)))


def _start_of(edit: Edit, text: str, ends: list[int], encoding: str) -> int:
    """The bytes of a change of mode stand before a character, and must stay."""
    follows_mode = encoding.startswith("iso-2022") and edit.end > edit.start and text[edit.start].isascii()
    return ends[edit.start + 1] - 1 if follows_mode else ends[edit.start]


def _spliced(whole: AnyStr, edits: Sequence[tuple[int, int, AnyStr]]) -> AnyStr:
    pieces: list[AnyStr] = []
    done = 0
    for start, end, written in edits:
        pieces += whole[done:start], written
        done = end
    pieces.append(whole[done:])
    return whole[:0].join(pieces)


def _encoded(text: str, encoding: str) -> bytes:
    return codec_of(encoding).encode(text, "replace")[0]


def _ends_of_characters(data: bytes, encoding: str) -> Iterator[int]:
    """The offset after each character, for bytes that do not come back when their text is encoded."""
    decoder = codec_of(encoding).incrementaldecoder("replace")
    for end in range(1, len(data) + 1):
        if count := len(decoder.decode(data[end - 1 : end], end == len(data))):
            # A bad sequence shows only at the byte after it, which may be a character of its own.
            yield from [end - 1] * (count - 1) + [end]
