"""PDF: annotations and entries of the outline that lead to a named destination or a page (ISO 32000-1, 12.3.2)."""

from collections.abc import Iterator
from typing import Any

from pypdf.generic import NameObject

from ..._errors import damaged
from ..._input.document import Document
from ..._model import Location
from ..._options import Options
from ..pdf.actions import actions_of
from ..pdf.objects import Damage, chain, entry, items, string
from ..pdf.structure import Structure, pypdf_within
from . import Jump, Landing


def jumps(document: Document, options: Options) -> Iterator[Jump]:
    with pypdf_within(options.limits):
        structure = _Destinations(document.input.whole().read(), options, document.allowance)
        if structure.failure:
            raise structure.failure
        try:
            yield from structure.jumps(Location(document.source))
        except Damage as damage:
            raise damaged("the PDF", damage) from None


class _Destinations(Structure):
    def jumps(self, place: Location) -> Iterator[Jump]:
        pages = [self._page(number) for number in range(1, self.page_count + 1)]
        numbers = {page.indirect_reference.idnum for page in pages if page.indirect_reference}
        named = self._named_destinations()
        for holder, at in self._holders(pages, place):
            # An entry of the outline that has neither is only a heading.
            gotos = (entry(action, "/D") for action in actions_of(holder) if entry(action, "/S") == "/GoTo")
            for destination in (entry(holder, "/Dest"), *gotos):
                if name := _name_of(destination):
                    self._allowance.spend(len(name))  # many annotations may share one long string
                    yield Jump(name, at, _landing(named[name], numbers) if name in named else Landing.NO_DESTINATION)
                elif isinstance(destination, list):
                    yield Jump("", at, _landing(destination, numbers))
        if self.has_lost_objects():
            raise Damage("part of its structure is lost")

    def _holders(self, pages: list[Any], place: Location) -> Iterator[tuple[Any, Location]]:
        for number, page in enumerate(pages, 1):
            yield from ((each, place._replace(page=number)) for each in items(entry(page, "/Annots", list)))
        yield from ((each, place._replace(part="outline")) for each in self._outline())

    def _named_destinations(self) -> dict[str, Any]:
        """PDF 1.1 has a dictionary of them, and later versions a tree. Viewers look in both."""
        old = entry(self._root(), "/Dests", dict) or {}
        named = {_name_of(name): entry(old, name) for name in old}
        for node in chain(entry(entry(self._root(), "/Names", dict), "/Dests"), "/Kids"):
            pairs = items(entry(node, "/Names", list))
            named.update(zip(map(_name_of, pairs[::2]), pairs[1::2], strict=False))
        return named


def _name_of(destination: Any) -> str:
    return destination[1:] if isinstance(destination, NameObject) else string(destination)


def _landing(destination: Any, pages: set[int]) -> Landing:
    """An array begins with its page. Some programs write a number there, which viewers read in different ways."""
    array = entry(destination, "/D") or destination
    page = array[0] if isinstance(array, list) and array else None
    if getattr(page, "idnum", None) in pages:
        return Landing.FOUND
    return Landing.UNKNOWN if isinstance(page, int) else Landing.NO_PAGE
