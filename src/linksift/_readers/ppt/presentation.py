"""What the slides of a presentation share: their lists, the addresses of all links, and the embedded objects."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..._errors import DocumentError
from ..._input.compound import Storage
from ..shared.binary_office import custom_property
from ..shared.fields import with_anchor
from ..shared.officeart import Record, records_in, wide_text

FOOTERS = 0x0FD9
_LIST, _LISTED, _LINK, _NUMBER_OF_LINK, _STRING = 0x0FF0, 0x03F3, 0x0FD7, 0x0FD3, 0x0FBA
_EMBEDDED, _OBJECT, _SHOWN_FOOTERS = 0x0FCC, 0x0FC3, 0x0FDA
_NAME, _TARGET, _ANCHOR = 0, 1, 3  # among the strings of a link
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

    def take_from(self, document: Record, storage: Storage) -> None:
        links: list[Record] = []
        lists = dict(enumerate((self.slides, self.masters, self.notes)))
        for record in records_in(document.body):
            if record.kind == _LIST:
                _add_pages(record, lists.get(record.instance, []))
            elif record.kind == _LINK:
                links.append(record)
            elif record.kind == _EMBEDDED:
                self.embedded += (each.number_at(16) for each in _of_kind(record, _OBJECT))
            elif record.kind == FOOTERS:
                self.footers += shown_footers(record)
        self._note_addresses(links, _addresses_in_properties(storage))

    def _note_addresses(self, links: list[Record], listed: list[str]) -> None:
        """In older files a link has only a name, and the properties of the file list the addresses in order."""
        for index, link in enumerate(links):
            strings = strings_in(link)
            if _TARGET in strings or _ANCHOR in strings:
                address = with_anchor(strings.get(_TARGET, ""), strings.get(_ANCHOR))
            elif len(listed) >= len(links):
                address = listed[index]
            elif "://" in (name := strings.get(_NAME, "")) or name.startswith("#"):
                address = with_anchor(name)
            else:
                continue
            self.addresses |= {each.number_at(0): address for each in _of_kind(link, _NUMBER_OF_LINK)}


def _addresses_in_properties(storage: Storage) -> list[str]:
    """MS-OSHARED 2.3.3.1.18: each has four numbers, a target and an anchor. All six begin with their type."""
    try:
        data, position, texts = custom_property(storage, "_PID_HLINKS"), 4, []
        for index in range(int.from_bytes(data[:4], "little")):
            (length,) = struct.unpack_from("<4xI", data, position)
            position += 8
            if index % 6 >= 4:
                texts.append(wide_text(data[position : position + 2 * length]))
                position += 2 * (length + length % 2)
    except (struct.error, DocumentError):
        return []  # a link that needs them gives a warning
    return list(map(with_anchor, texts[::2], texts[1::2]))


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
