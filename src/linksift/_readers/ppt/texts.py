"""The texts of a slide. Each is a run of records: a header, the characters, and then the links with their ranges."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ..shared.officeart import Record
from ..shared.paragraph import Mark, Paragraph

ACTION = 0x0FF3
_HEADER, _WIDE, _NARROW, _RANGE = 0x0F9F, 0x0FA0, 0x0FA8, 0x0FDF
_UNIT = 2  # bytes of UTF-16, in which ranges count


@dataclass(slots=True)
class Text:
    wide: bytes = b""
    actions: dict[tuple[int, int], dict[int, Record]] = field(default_factory=dict)  # by range; on click, on hover

    def __str__(self) -> str:
        return self._between(0, len(self.wide))

    def paragraphs(self, address_of: Callable[[Record], str]) -> Iterator[Paragraph]:
        """A change of font may start a new range, and the link goes on."""
        paragraph, marks = Paragraph(), dict[str, Mark]()
        for text, actions in self._runs():
            addresses = list(filter(None, map(address_of, actions)))
            for index, line in enumerate(text.split("\r")):
                if index:
                    yield paragraph
                    paragraph, marks = Paragraph(), {}
                if line:
                    marks = {each: marks.get(each) or paragraph.mark(each) for each in dict.fromkeys(addresses)}
                    paragraph.add(line)
                    for mark in marks.values():
                        mark.end = paragraph.length
        yield paragraph

    def _runs(self) -> Iterator[tuple[str, Iterable[Record]]]:
        done = 0
        for start, end in sorted(self.actions):
            yield self._between(done, start), ()
            yield self._between(max(start, done), end), self.actions[start, end].values()
            done = max(done, start, end)
        yield self._between(done, len(self.wide)), ()

    def _between(self, start: int, end: int) -> str:
        return self.wide[start * _UNIT : end * _UNIT].decode("utf-16-le", "replace").replace("\v", "\n")


def texts_in(records: Iterable[Record]) -> list[Text]:
    texts: list[Text] = []
    action = None
    for record in records:
        if record.kind == _HEADER:
            texts.append(Text())
        elif not texts:
            continue
        elif record.kind == _WIDE:
            texts[-1].wide = bytes(record.body)
        elif record.kind == _NARROW:
            texts[-1].wide = str(record.body, "latin-1").encode("utf-16-le")
        elif record.kind == ACTION:
            action = record
        elif record.kind == _RANGE and action:
            texts[-1].actions.setdefault((record.number_at(0), record.number_at(4)), {})[record.instance & 1] = action
    return texts
