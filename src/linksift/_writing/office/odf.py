"""The places of an OpenDocument."""

from collections.abc import Iterator
from functools import partial

from lxml import etree

from ..._prose import may_hold_links
from ..._readers.odf.walk import CHARACTERS, PARAGRAPHS, SKIPPED, is_anchored, is_outside
from ..._readers.shared.fields import with_anchor
from ..._readers.shared.xml import Element, local_name
from .markup import TAIL, Slot, Splice
from .places import LINKED, Places, copies_a_cell, labels_in, slot_of
from .texts import Label, Text

_HREF = "{http://www.w3.org/1999/xlink}href"


def find_in_odf(root: Element, places: Places, way_out: str) -> None:
    """`way_out` begins each relative path that leaves a zipped file."""
    labels: dict[Element, Label] = {}
    results: dict[Element, list[Label]] = {}  # of the cells that have a formula
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        name = local_name(element)
        if name in SKIPPED and element is not root:
            walk.skip_subtree()
        elif name in PARAGRAPHS:
            text, cell = Text(), element.getparent()
            if cell not in results and _is_plain(element, places):
                continue
            _gather(element, text, labels)
            if cell is not None and cell in results:
                results[cell].append(Label(text))
            if cell is None or cell not in results or copies_a_cell(slot_of(cell, "formula").value):
                places.in_text(text, element)
        elif name == "table-cell":
            if (formula := slot_of(element, "formula")).value:
                results[element] = labels_in(element)
            if (value := slot_of(element, "string-value")).value and (
                not formula.value or copies_a_cell(formula.value)
            ):
                places.in_text(Text(value), element)
        elif address := with_anchor(element.get(_HREF, "")):
            if way_out and address.startswith(way_out):
                address = address.removeprefix(way_out) or "./"
            own = [*labels_in(element), *([labels[element]] if element in labels else [])]
            places.add(address, element, partial(_href, Slot(element, _HREF), way_out), own)
    for cell, shown in results.items():
        places.in_formula(slot_of(cell, "formula"), cell, shown)


def _is_plain(paragraph: Element, places: Places) -> bool:
    """A shortcut for most paragraphs."""
    text = etree.tostring(paragraph, method="text", encoding="unicode", with_tail=False)
    return not may_hold_links(text, places.options) and next(paragraph.iter("{*}a"), None) is None


def _href(href: Slot, way_out: str, new: str) -> Iterator[Splice]:
    is_relative = not is_outside(new) or new.startswith("../")
    return Text(href).replaced(0, len(href.value), way_out + new if is_relative and new[:1] != "#" else new)


def _gather(element: Element, text: Text, labels: dict[Element, Label]) -> None:
    _add(text, Slot(element))
    for child in element:
        name = local_name(child)
        if name in CHARACTERS:
            text.paragraph.add(CHARACTERS[name])
        elif name == "note":
            text.paragraph.part()
        elif not is_anchored(child):
            mark = text.paragraph.mark(LINKED) if name == "a" and with_anchor(child.get(_HREF, "")) else None
            _gather(child, text, labels)
            if mark:
                mark.end = text.paragraph.length
                labels[child] = Label(text, mark.start, mark.end)
        _add(text, Slot(child, TAIL))


def _add(text: Text, slot: Slot) -> None:
    text.add(slot, shown=slot.value.replace("\n", " "))
