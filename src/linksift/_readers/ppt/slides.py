"""The links of one slide, of its notes or of a master: on shapes, on text, and typed."""

from collections.abc import Iterator

from ..._model import Candidate, Location, Notice, label_from
from ..._options import Options
from ..._prose import typed_in
from ..shared import officeart
from ..shared.officeart import Record, records_in
from .presentation import FOOTERS, Page, shown_footers, strings_in
from .texts import ACTION, Text, texts_in

_FACTS, _TEXT_BOX, _TEXT_IN_OUTLINE, _LATER_FEATURES, _COMMENT = 0x03EF, 0xF00D, 0x0F9E, 0x138B, 0x2EE0
_RUNS_PROGRAM, _FOLLOWS_LINK = 2, 4  # what an action does
_WITHIN_FILE = range(8)  # of the kinds of links: to the next slide, to a certain one and so on
_TEXT_OF_COMMENT = 1  # among its strings
_WORD_ART = 0xC0  # among a shape's properties


class Slide:
    def __init__(self, addresses: dict[int, str], place: Location, options: Options, warnings: list[Notice]) -> None:
        self._addresses, self._place, self._options, self._warnings = addresses, place, options, warnings
        self._outline: dict[int, Text] = {}  # those that no shape has shown yet
        self._shown: set[str] = set()
        self.key_of_notes = 0
        self.comments: list[str] = []

    def candidates(self, page: Page, content: Record) -> Iterator[Candidate]:
        self._outline, footers = dict(enumerate(texts_in(page.outline))), []
        for record in records_in(content.body, (officeart.SHAPE,)):
            if record.kind == officeart.SHAPE:
                yield from self._in_shape(record)
            elif record.kind == _FACTS:
                self.key_of_notes = record.number_at(16)
            elif record.kind == FOOTERS:
                footers += shown_footers(record)
            elif record.kind == _LATER_FEATURES:
                later = records_in(record.body, may_be_cut=True)
                self.comments += (strings_in(each).get(_TEXT_OF_COMMENT, "") for each in later if each.kind == _COMMENT)
        for text in self._outline.values():
            yield from self._in_text(text)
        for footer in footers:
            if footer not in self._shown:  # later versions also write it into a shape
                yield from typed_in(footer, self._place, self._options)

    def _in_shape(self, shape: Record) -> Iterator[Candidate]:
        properties: dict[int, bytes] = {}
        addresses, texts = [], []
        for record in records_in(shape.body):
            if record.kind == officeart.PROPERTIES:
                properties = officeart.properties_of(record)
            elif record.kind == ACTION:
                addresses.append(self._address_of(record))
            elif record.kind == _TEXT_BOX:
                inner = list(records_in(record.body))
                numbers = (each.number_at(0) for each in inner if each.kind == _TEXT_IN_OUTLINE)
                texts += [*texts_in(inner), *(self._outline.pop(number, Text()) for number in numbers)]
        if art := officeart.wide_text(properties.get(_WORD_ART, b"")):
            texts.append(Text(art.encode("utf-16-le")))
        description = label_from(officeart.wide_text(properties.get(officeart.DESCRIPTION, b"")))
        label = label_from(" ".join(map(str, texts))) or description
        for address in filter(None, dict.fromkeys(addresses)):
            yield Candidate(address, address, self._place, "link", label)
        if self._options.resources and (address := officeart.linked_picture(properties)):
            yield Candidate(address, address, self._place, "image", description)
        for text in texts:
            yield from self._in_text(text)

    def _in_text(self, text: Text) -> Iterator[Candidate]:
        self._shown.add(str(text))
        for paragraph in text.paragraphs(self._address_of):
            yield from paragraph.candidates(self._place, self._options)

    def _address_of(self, action: Record) -> str:
        """Empty if it does something else, such as going to another slide."""
        number = action.number_at(4)
        if action.body[8] not in (_RUNS_PROGRAM, _FOLLOWS_LINK) or not number:
            return ""
        if number not in self._addresses and action.body[12] not in _WITHIN_FILE:
            self._warnings.append(Notice("damaged", "a hyperlink's address is missing from the file", self._place))
        return self._addresses.get(number, "")
