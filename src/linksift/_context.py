"""What stands around a link, for `context=True`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ._patterns import lazily_compiled

MAX_CONTEXT = 300  # characters
_LOOKED_AT = 4 * MAX_CONTEXT  # on each side, since spaces collapse
_FIRST_PIECE = lazily_compiled(r"\A(?:\S{0,40}\s|[!-~]*)")


class AttributeMap(Mapping[str, str]):
    """Read-only; it can be hashed and pickled."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = dict(values)

    def __getitem__(self, name: str) -> str:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


class Surroundings(NamedTuple):
    text: str | None = None
    element: str | None = None
    attributes: AttributeMap | None = None
    region: str | None = None


UNASKED = Surroundings()


def around(text: str, start: int, end: int, *, within_line: bool = False) -> Surroundings:
    """`text[start:end]` with as much on both sides as fits, on one line."""
    before, after = text[max(start - _LOOKED_AT, 0) : start], text[end : end + _LOOKED_AT]
    if within_line:
        before, after = before.rpartition("\n")[2].rpartition("\r")[2], after.partition("\n")[0].partition("\r")[0]
    link = _collapsed(text[start : min(end, start + _LOOKED_AT)])[:MAX_CONTEXT]
    before, after = _collapsed(before).lstrip(), _collapsed(after).rstrip()
    room = MAX_CONTEXT - len(link)
    before = _last_words(before, max(room // 2, room - len(after)))
    after = _first_words(after, room - len(before))
    return Surroundings(" ".join((before + link + after).split()))


def _collapsed(text: str) -> str:
    """The dots keep a space at either end, which `split` would drop."""
    return " ".join(f".{text}.".split())[1:-1]


def _first_words(text: str, room: int) -> str:
    return _last_words(text[::-1], room)[::-1]


def _last_words(text: str, room: int) -> str:
    """No word is cut, since half a URL would hide its secret from masking. Text without spaces is cut anywhere."""
    if len(text) <= room:
        return text
    return _FIRST_PIECE.sub("", text[-room - 1 :], count=1)[-room:] if room > 0 else ""
