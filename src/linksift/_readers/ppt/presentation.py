"""What the slides of a presentation share: their lists, the addresses of all links, and the embedded objects."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..shared.fields import with_anchor
from ..shared.officeart import Record, records_in, wide_text

FOOTERS = 0x0FD9
_LIST, _LISTED, _LINK, _NUMBER_OF_LINK, _STRING = 0x0FF0, 0x03F3, 0x0FD7, 0x0FD3, 0x0FBA
_EMBEDDED, _OBJECT, _SHOWN_FOOTERS = 0x0FCC, 0x0FC3, 0x0FDA
_TARGET, _ANCHOR = 1, 3  # among the strings of a link
_FOOTER_FLAGS = {1: 0x10, 2: 0x20}  # that show the header and the footer, by the numbers of their strings


@dataclass(slots=True)
class Page:
    """A slide, its notes or a master."""

    number: int  # of its object
    key: int  # by which a slide names its notes
    outline: list[Record] = field(default_factory=list)  # the texts of its placeholders, which are kept in the list


class Presentation:
    def __init__(self) -> None:
        self.slides: list[Page] = []
        self.masters: list[Page] = []
        self.notes: list[Page] = []
        self.addresses: dict[int, str] = {}  # also of links that no slide has any longer
        self.embedded: list[int] = []  # the numbers of the objects
        self.footers: list[str] = []

    def take_from(self, document: Record) -> None:
        lists = dict(enumerate((self.slides, self.masters, self.notes)))
        for record in records_in(document.body):
            if record.kind == _LIST:
                _add_pages(record, lists.get(record.instance, []))
            elif record.kind == _LINK:
                strings = strings_in(record)
                address = with_anchor(strings.get(_TARGET, ""), strings.get(_ANCHOR))
                self.addresses |= {each.number_at(0): address for each in _of_kind(record, _NUMBER_OF_LINK)}
            elif record.kind == _EMBEDDED:
                self.embedded += (each.number_at(16) for each in _of_kind(record, _OBJECT))
            elif record.kind == FOOTERS:
                self.footers += shown_footers(record)


def strings_in(container: Record) -> dict[int, str]:
    return {each.instance: wide_text(each.body) for each in _of_kind(container, _STRING)}


def shown_footers(container: Record) -> list[str]:
    """One that is switched off keeps its text."""
    flags = next((each.number_at(0) >> 16 for each in _of_kind(container, _SHOWN_FOOTERS)), 0)
    return [text for number, text in strings_in(container).items() if flags & _FOOTER_FLAGS.get(number, 0)]


def _of_kind(container: Record, kind: int) -> Iterator[Record]:
    return (each for each in records_in(container.body) if each.kind == kind)


def _add_pages(listing: Record, pages: list[Page]) -> None:
    for record in records_in(listing.body):
        if record.kind == _LISTED:
            pages.append(Page(record.number_at(0), record.number_at(12)))
        elif pages:
            pages[-1].outline.append(record)
