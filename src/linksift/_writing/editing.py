"""Puts new text into spans of a document. Of its bytes, only those of the spans change."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import AnyStr, NamedTuple

from .._input.decoding import codec_of, decode, decode_by_lines, mark_of
from .._input.document import Document


class Edit(NamedTuple):
    start: int
    end: int
    written: str


def text_of(document: Document, encoding: str | None, is_by_lines: bool) -> str:
    """As its reader decoded it, which then reported `encoding`."""
    return decode_by_lines(document).text if is_by_lines else decode(document, lambda data: encoding).text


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
        ends = [0, *_ends_of_characters(body, text, encoding)]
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


def _ends_of_characters(data: bytes, text: str, encoding: str) -> Iterator[int]:
    """For bytes that do not come back when `text` is encoded: some are bad, or only some lines are UTF-8."""
    is_by_lines = not encoding.startswith(("utf-16", "utf-32", "iso-2022"))
    offset = done = 0
    for line in data.splitlines(keepends=True) if is_by_lines else [data]:
        is_utf8 = is_by_lines and text.startswith(line.decode(errors="replace"), done)
        decoder = codec_of("utf-8" if is_utf8 else encoding).incrementaldecoder("replace")
        for index in range(len(line)):
            offset += 1
            if count := len(decoder.decode(line[index : index + 1], index == len(line) - 1)):
                # A bad sequence shows only at the byte after it, which may be a character of its own.
                yield from [offset - 1] * (count - 1) + [offset]
                done += count
