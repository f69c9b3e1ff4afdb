"""The table of a workbook's texts, to which cells refer by number."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..._model import Candidate, Location
from ..._prose import may_hold_links, typed_in
from ..shared.package import Package
from ..shared.xml import Element, streamed

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # `_x000D_`, for what XML cannot hold


class SharedStrings:
    """Each text is searched once, however many cells show it. Numbers are strings, as cells write them."""

    def __init__(self, package: Package) -> None:
        self._options = package.options
        self._texts: list[str] = []
        with package.warning_of_errors(package.place):
            for name in package.parts_of_type(package.main, "sharedStrings")[:1]:
                self._texts += map(text_of, streamed(package, name, "si"))
        self.with_links: dict[str, list[Candidate] | None] = {  # None until a cell shows it
            str(number): None for number, text in enumerate(self._texts) if may_hold_links(text, self._options)
        }

    def text(self, number: str) -> str:
        try:
            return self._texts[int(number)]
        except (ValueError, IndexError):
            return ""

    def typed(self, number: str, place: Location) -> Iterator[Candidate]:
        found = self.with_links[number]
        if found is None:
            found = self.with_links[number] = list(typed_in(self.text(number), place, self._options, "join"))
        return (replace(each, location=place) for each in found)


def text_of(item: Element) -> str:
    """Of plain or rich text, without the reading aids of Japanese."""
    if len(item) == 1 and not len(item[0]):  # a shortcut for plain text
        return unescaped(item[0].text or "")
    holders = (item, *item.iterchildren("{*}r"))
    return unescaped("".join(each.text or "" for holder in holders for each in holder.iterchildren("{*}t")))


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text
