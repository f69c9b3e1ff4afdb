"""Character references, decoded so that each character can be traced to its source."""

import re
from html import unescape

from ..._positions import Splice

_LONGEST_MEANING = 2  # code points that one entity stands for
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,31});")


def add_decoded(shown: Splice, source: str, start: int, end: int) -> None:
    for entity in _ENTITY.finditer(source, start, end):
        meaning = unescape(entity[0])
        if len(meaning) <= _LONGEST_MEANING:  # else it only begins like an entity, as `&copying;` does
            shown.add(source[start : entity.start()], start, entity.start())
            shown.add(meaning, *entity.span())
            start = entity.end()
    shown.add(source[start:end], start, end)


def decoded(source: str, start: int, end: int) -> Splice:
    shown = Splice()
    add_decoded(shown, source, start, end)
    return shown
