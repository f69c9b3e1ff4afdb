"""Text that is spread over runs, and the URLs that it spells."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from ..._readers.shared.paragraph import Paragraph
from .markup import Slot, Splice

_LEAD = r"(?P<scheme>[a-z][a-z0-9+-]+:(?://)?)?(?P<www>www\.)?"
_URL = re.compile(rf"{_LEAD}(?P<rest>.*)", re.I | re.S)
_WORD = re.compile(rf"(?<![\w.@/-]){_LEAD}(?P<rest>[^\s<>\"“”()\[\]]+)", re.I)


class _Piece(NamedTuple):
    offset: int  # in the whole text
    length: int
    slot: Slot
    start: int  # in the slot
    end: int


class Text:
    """`escape` spells new text for this place."""

    def __init__(self, *slots: Slot, escape: Callable[[str], str] = str) -> None:
        self.paragraph, self._escape = Paragraph(1), escape
        self._pieces: list[_Piece] = []
        for slot in slots:
            self.add(slot)

    @property
    def value(self) -> str:
        self.paragraph.pieces[:] = ["".join(self.paragraph.pieces)]
        return self.paragraph.pieces[0]

    def add(
        self, slot: Slot, start: int = 0, end: int | None = None, shown: str | None = None, *, is_raised: bool = False
    ) -> None:
        """`shown` is what a reader sees, if `start:end` is an escape."""
        written = slot.value[start:end] if shown is None else shown
        if written:
            end = start + len(written) if end is None else end
            self._pieces.append(_Piece(self.paragraph.length, len(written), slot, start, end))
        self.paragraph.add(written, is_raised)

    def replaced(self, start: int, end: int, new: str) -> Iterator[Splice]:
        """Only what differs is touched, and takes the formatting of its first character."""
        old = self.value[start:end]
        if old == new:
            return
        head = min(_in_common(old, new), max(len(old) - 1, 0))  # one old character anchors an insertion
        tail = _in_common(old[head + 1 :][::-1], new[head:][::-1])
        start, end, new = start + head, end - tail, self._escape(new[head : len(new) - tail])
        first = max(bisect_right(self._pieces, start, key=lambda each: each.offset) - 1, 0)
        for piece in self._pieces[first : bisect_right(self._pieces, end - 1, key=lambda each: each.offset)]:
            if piece.offset + piece.length > start:
                cut = piece.end if end >= piece.offset + piece.length else piece.start + end - piece.offset
                yield Splice(piece.slot, piece.start + max(start - piece.offset, 0), cut, new)
                new = ""


class Label(NamedTuple):
    """Text that belongs to a link, and may spell its address: what is clicked, a tooltip, or a formula's result."""

    text: Text
    start: int = 0
    end: int | None = None

    def echoed(self, old: str, new: str) -> Iterator[Splice]:
        shown = self.text.value[self.start : self.end]
        if shown.strip() in (old, unquote(old)):
            start = self.start + len(shown) - len(shown.lstrip())
            yield from self.text.replaced(
                start, start + len(shown.strip()), new if shown.strip() == old else unquote(new)
            )
            return
        for word in _WORD.finditer(shown):
            if echo := _echo(word, old, new):
                yield from self.text.replaced(self.start + word.start(), self.start + word.end(), echo)


def _in_common(one: str, other: str) -> int:
    """How many characters they begin with alike."""
    return next(
        (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )


def _echo(word: re.Match[str], old: str, new: str) -> str | None:
    """`old.example/a` spells `https://www.old.example/a`. So does its beginning, if that holds all that changes."""
    before, after = _URL.fullmatch(old), _URL.fullmatch(new)
    if not before or not after:
        return None
    kept = before["rest"][len(before["rest"]) - _in_common(before["rest"][::-1], after["rest"][::-1]) :]
    kept = re.sub(r"\A[^/?#]*", "", kept)
    head, new_head = before["rest"].removesuffix(kept), after["rest"].removesuffix(kept)
    if not kept and head.endswith("/") and not word["rest"].lower().startswith(head.lower()):
        head = head[:-1]
    more = word["rest"][len(head) :]
    if "." not in head or word["rest"][: len(head)].lower() != head.lower():
        return None
    spelled = unquote(re.split(r"\.\.\.|…|#", more)[0].rstrip("/.,;:!?'’"))
    kept = kept.partition("#")[0]
    goes_on = spelled.startswith(unquote(kept)) and spelled[:1] in "/?"
    if not unquote(kept).startswith(spelled) and not goes_on:
        return None
    scheme = word["scheme"] and (word["scheme"] if before["scheme"] == after["scheme"] else after["scheme"])
    www = word["www"] if head == new_head and before["www"] == after["www"] else after["www"]
    return (scheme or "") + (www or "" if word["www"] or not before["www"] else "") + new_head + more
