"""Finds the name that was probably meant, in a time that hardly grows with the number of names."""

import os
from bisect import bisect
from collections.abc import Iterable
from difflib import get_close_matches

_NEIGHBOURS = 8  # on each side
_MAX_LENGTH = 200  # characters; comparing two names is quadratic in it


class Names:
    """A slip leaves a name's beginning or its end alone, so what was meant sorts near it, forwards or backwards."""

    def __init__(self, names: Iterable[str]) -> None:
        self._forwards = sorted(name for name in set(names) if len(name) <= _MAX_LENGTH)
        self._backwards = sorted(name[::-1] for name in self._forwards)

    def nearest(self, wrong: str, cutoff: float = 0.6) -> str | None:
        if len(wrong) > _MAX_LENGTH:
            return None
        near = {*_around(wrong, self._forwards), *(each[::-1] for each in _around(wrong[::-1], self._backwards))}
        return next(iter(get_close_matches(wrong, near, n=1, cutoff=cutoff)), None)


def _around(name: str, ordered: list[str]) -> list[str]:
    index = bisect(ordered, name)
    return ordered[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]


def nearest_name(name: str, names: list[str]) -> str | None:
    """By the name without its extension, which would make all pages look alike."""
    stem, extension = os.path.splitext(name.lower())
    stems = {
        os.path.splitext(each.lower())[0]: each for each in sorted(names, key=lambda each: each.endswith(extension))
    }
    return stems.get(Names(stems).nearest(stem, cutoff=0.7) or "")
