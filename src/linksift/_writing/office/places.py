"""Finds where the XML of a package holds the addresses that are to change, and says how to write another there."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote, unquote

from ..._model import Candidate, Location
from ..._options import Options
from ..._prose.characters import STOPS
from ..._readers.shared.fields import arguments_of, value_of, with_anchor
from ..._readers.shared.formulas import MAX_FORMULA
from ..._readers.shared.xml import Element
from .markup import Slot, Splice
from .texts import Label, Text

_LITERAL = re.compile(r'"((?:[^"]++|"")*+)"')
_LIKE_A_URL = re.compile(r"://[^/]|www\.\w")
# The result of `A2` or `HYPERLINK(A2&B2)` changes with that cell. Of another formula, it cannot be known.
_CELL = r"(?:\[[^]]+]|(?:(?:'[^']+'|\w+)!)?\$?[A-Z]+\$?\d+)"
_COPIES_A_CELL = re.compile(rf"(?:\w*:?=)?(?:{_CELL}\Z|HYPERLINK\({_CELL}[&,;)])", re.I)

LINKED = "\0"  # marks the text of a link, in which a URL is only a label
Write = Callable[[str], Iterable[Splice]]


@dataclass(eq=False, slots=True)
class Place:
    address: str
    element: Element
    write: Write
    labels: Sequence[Label]
    is_beginning: bool = False  # a formula joins more to it
    is_copy: bool = False  # no reader shows it

    def splices(self, new: str) -> list[Splice]:
        own = list(self.write(new))
        return own and own + [each for label in self.labels for each in label.echoed(self.address, new)]


class Places:
    """Collects those that hold one of `addresses`."""

    def __init__(self, addresses: set[str], options: Options) -> None:
        self.addresses, self._sorted, self.options = addresses, sorted(addresses), options
        self._by_spelling = {_plain(each): each for each in self._sorted}
        self._typed: dict[str, list[Candidate]] = {}  # any number of cells can show one long text
        self.found: list[Place] = []
        self.shared: dict[Slot, Element] = {}  # the string or relationship that each reference names
        self.uses: Counter[Element] = Counter()

    def add(self, address: str, element: Element, write: Write, labels: Sequence[Label] = ()) -> None:
        if address in self.addresses:
            self.found.append(Place(address, element, write, labels))

    def spelled_like(self, address: str) -> str | None:
        return address if address in self.addresses else self._by_spelling.get(_plain(address))

    def in_slot(self, slot: Slot, labels: Sequence[Label] = ()) -> None:
        self.add(slot.value.strip(), slot.element, partial(Text(slot).replaced, 0, len(slot.value)), labels)

    def in_text(self, text: Text, element: Element, *, is_label: bool = False) -> None:
        """In a linked cell, a URL that is all of the text `is_label` and no link."""
        found = None if text.paragraph.marks else self._typed.get(text.value)
        if found is None:
            found = [
                each for each in text.paragraph.candidates(Location(), self.options) if each.reference in self.addresses
            ]
            if found and not text.paragraph.marks:
                self._typed[text.value] = found
        for each in found:
            if not (is_label and each.original == text.value.strip()):
                start = each.location.start or 0
                self.add(each.reference, element, partial(_typed, text, start, each.original, each.reference))

    def in_field(self, instruction: Text, element: Element, labels: Sequence[Label]) -> bool:
        """Says whether the field is a hyperlink."""
        arguments = arguments_of(instruction.value)
        values = defaultdict(str, {switch: value_of(each) for switch, each in arguments.items()})

        def write(new: str) -> Iterator[Splice]:
            if values["l"]:
                new, _, anchor = new.partition("#")
                start, end = arguments["l"].span()
                switch = instruction.value.lower().rfind("\\l", 0, start)
                yield from (
                    _argument(instruction, arguments["l"], anchor) if anchor else instruction.replaced(switch, end, "")
                )
            yield from _argument(instruction, arguments[""], new)

        tips = [Label(instruction, *arguments["o"].span())] if values["o"] else []
        self.add(with_anchor(values[""], values["l"]), element, write, [*labels, *tips])
        return bool(with_anchor(values[""])) and instruction.value.lstrip().upper().startswith("HYPERLINK")

    def in_formula(self, formula: Slot, cell: Element, results: Sequence[Label], longest: int | None = None) -> None:
        """`longest` is the program's limit on a string."""
        text = Text(formula)
        if len(text.value) > MAX_FORMULA:
            return

        def write(literal: re.Match[str], new: str) -> Iterable[Splice]:
            return () if longest and len(new) > longest else text.replaced(*literal.span(1), new.replace('"', '""'))

        for literal in _LITERAL.finditer(text.value):
            address = literal[1].replace('""', '"').strip()
            index = bisect_left(self._sorted, address)
            is_joined = text.value[literal.end() :].lstrip()[:1] == "&" or "CONCAT" in text.value.upper()
            if is_joined and _LIKE_A_URL.search(address):
                if index < len(self._sorted) and self._sorted[index].startswith(address):
                    self.found.append(Place(address, cell, partial(write, literal), results, is_beginning=True))
            elif address in self.addresses:
                others = [Label(text, *each.span(1)) for each in _LITERAL.finditer(text.value, literal.end())][:1]
                is_label = others and text.value[literal.end() : others[0].start - 1].strip() in (",", ";")
                self.add(address, cell, partial(write, literal), [*results, *(others if is_label else ())])


def copies_a_cell(formula: str) -> bool:
    return bool(_COPIES_A_CELL.match(formula))


def slot_of(element: Element, name: str) -> Slot:
    return Slot(element, next((str(key) for key in element.attrib if str(key).endswith("}" + name)), name))


def labels_in(element: Element) -> list[Label]:
    names = ("tooltip", "display", "title", "descr", "alt", "name", "string-value")
    return [Label(Text(Slot(element, str(key)))) for key in element.attrib if str(key).rpartition("}")[2] in names]


def _plain(address: str) -> str:
    return unquote(address).replace("/#", "#").removesuffix("/")


def _typed(text: Text, start: int, written: str, old: str, new: str) -> Iterator[Splice]:
    new = re.sub(f"[{STOPS}]", lambda sign: sign[0] if sign[0] in old else quote(sign[0]), new)
    if old.lower().startswith("www.") and not re.match(r"(?i)www\.|[a-z][\w+-]*:", new):
        new = f"https://{new}"  # it would be a link no more
    if old.endswith(written):  # an address has no `mailto:`
        new = new.removeprefix(old.removesuffix(written))
    end = len(written)
    if (cut := written.find("\n")) > 0 and old.startswith(written[:cut]) and new.endswith(old[cut:]):
        end, new = cut, new.removesuffix(old[cut:])  # the lines that follow stay as they are
    return text.replaced(start, start + end, new)


def _argument(instruction: Text, argument: re.Match[str], new: str) -> Iterator[Splice]:
    new = re.sub('["”]', lambda sign: quote(sign[0]), new)
    if not argument["bare"]:
        return instruction.replaced(*argument.span("quoted"), new.replace("\\", "\\\\"))
    return instruction.replaced(*argument.span(), '"{}"'.format(new.replace("\\", "\\\\")) if " " in new else new)
