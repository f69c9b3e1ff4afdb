"""The places of a Word, Excel or PowerPoint file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from lxml import etree

from ..._prose import may_hold_links
from ..._readers.shared.fields import with_anchor
from ..._readers.shared.paragraph import Mark
from ..._readers.shared.xml import Element, attribute, local_name
from ..._readers.xlsx.strings import text_of
from .markup import Part, Slot, Splice
from .places import LINKED, Place, Places, copies_a_cell, labels_in, slot_of
from .texts import Label, Text

_DELETED = ("{*}del", "{*}moveFrom")
_LINKS = ("{*}hyperlink", "{*}hlinkClick", "{*}hlinkHover", "{*}hlinkMouseOver")
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_SKIPPED = ("p", "del", "moveFrom", "pPr", "rPr", "drawing", "pict", "object")  # within a paragraph
_GAPS = ("sym", "footnoteReference", "endnoteReference")
_CONTENT = ("t", "instrText", "fldChar", "fldSimple", "hyperlink")
_IN_TEXT = [f"{{*}}{name}" for name in (*_CHARACTERS, *_SKIPPED, *_GAPS, *_CONTENT)]
_MARGINS = [f"{{*}}{page}{edge}" for page in ("odd", "even", "first") for edge in ("Header", "Footer")]
_ESCAPE = re.compile(r"_x(?P<hex>[0-9A-Fa-f]{4})_")
_PAGE_CODE = re.compile(rf'{_ESCAPE.pattern}|&(?:"[^"]*+"|\d++|K[0-9A-Fa-f+-]{{6}}|[A-Za-z&])')
_LONGEST_STRING = 255  # in a formula of Excel


def find_in_ooxml(parts: dict[str, Part], places: Places) -> None:
    tables = (part.root for part in parts.values() if local_name(part.root) == "sst")
    strings = {
        str(number): item for number, item in enumerate(next(tables, etree.Element("sst")).iterchildren("{*}si"))
    }
    with_links = {item for item in strings.values() if may_hold_links(text_of(item), places.options)}
    for name, part in parts.items():
        root, (folder, _, file) = part.root, name.rpartition("/")
        listed = parts.get(f"{folder}/_rels/{file}.rels")
        related = {each.get("Id", ""): each for each in (listed.root if listed else ())}
        story = _Story(places, related, has_anchors="/glossary/" not in name)
        if root.find("{*}sheetData") is not None:
            story.in_cells(root, strings, with_links)
        elif local_name(root) not in ("sst", "Relationships"):
            story.in_texts(root, is_data=name.startswith("/customxml/item"))
        for margin in root.iter(*_MARGINS):
            text = Text(escape=lambda new: _escaped(new).replace("&", "&&"))
            places.in_text(_with_escapes(text, Slot(margin), _PAGE_CODE), margin)
        story.in_links(root)
    for part in parts.values():
        for each in part.root.iterchildren("{*}Relationship"):
            if each.get("TargetMode") == "External" and each not in places.uses:
                places.in_slot(Slot(each, "Target"))


class _Story:
    """One part, with its relationships by id."""

    def __init__(self, places: Places, related: dict[str, Element], *, has_anchors: bool) -> None:
        self._places, self._related, self._has_anchors = places, related, has_anchors
        self._labels: dict[Element, list[Label]] = defaultdict(list)
        self._first_run: dict[Element, Element] = {}  # a link of DrawingML is repeated in each of its runs

    def in_texts(self, root: Element, *, is_data: bool) -> None:
        """`is_data` says that all its elements are texts, which a content control or a bibliography may show."""
        places = self._places
        marked = (each.iterancestors("{*}p") for each in root.iter(*_LINKS, "{*}fldChar", "{*}fldSimple"))
        with_marks = {next(ancestors, None) for ancestors in marked}
        for paragraph in root.iter("{*}p"):
            typed = "".join(each.text or "" for each in paragraph.iter("{*}t"))
            if (paragraph in with_marks or may_hold_links(typed, places.options)) and not _is_deleted(paragraph):
                self._in_paragraph(paragraph)
        for element in root.iter() if is_data else root.iter("{*}text", "{*}v", "{*}lpstr"):  # comments, and copies
            places.in_text(_rich_text(element) if len(element) else Text(Slot(element)), element)
        for column in root.iter("{*}tableColumn"):  # Excel demands that it repeats the cell
            places.in_text(Text(Slot(column, "name")), column)
        for element in root.iter("{urn:schemas-microsoft-com:vml}*"):
            for name in ("href", "src", "{urn:schemas-microsoft-com:office:office}href"):
                if element.get(name) and not _is_deleted(element):
                    places.in_slot(Slot(element, name), labels_in(element))
        listed = [Slot(each) for each in root.iterfind("{*}HLinks/*/*/{*}lpwstr")]
        for target, anchor in zip(listed[::2], listed[1::2], strict=False):
            if old := places.spelled_like(with_anchor(target.value, anchor.value)):
                places.found.append(Place(old, root, partial(_listed, target, anchor, old), (), is_copy=True))

    def _in_paragraph(self, paragraph: Element) -> None:
        text, marks = Text(), dict[Element, Mark]()
        fields: list[tuple[Mark, Text]] = []
        open_fields: list[tuple[Mark, Text]] = []
        instructions: list[Text] = []  # of the fields whose result has not begun
        running: dict[str, Element] = {}
        walk = etree.iterwalk(paragraph, events=("start", "end"), tag=_IN_TEXT)
        for event, element in walk:
            name = local_name(element)
            if event == "end":
                if element in marks:
                    marks[element].end = text.paragraph.length
            elif name in ("t", "instrText") and instructions:
                instructions[-1].add(Slot(element))
            elif name == "t":
                properties = element.getparent().find("{*}rPr")  # type: ignore[union-attr]
                links = () if properties is None else properties.iterchildren(*_LINKS)
                running = {
                    address: self._continued(each, running.get(address))
                    for each in links
                    if (address := self._target(each))
                }
                for first in running.values():
                    marks[first] = marks.get(first) or text.paragraph.mark(LINKED)
                text.add(Slot(element), is_raised=properties is not None and _is_raised(properties))
                for first in running.values():
                    marks[first].end = text.paragraph.length
            elif name in _CHARACTERS:
                text.paragraph.add(_CHARACTERS[name])
            elif name in _SKIPPED:
                if element is not paragraph:
                    walk.skip_subtree()
            elif name == "hyperlink":
                marks[element] = text.paragraph.mark(LINKED if with_anchor(self._target(element)) else "")
            elif name == "fldSimple":
                marks[element] = text.paragraph.mark()
                fields.append((marks[element], Text(slot_of(element, "instr"))))
            elif name == "fldChar" and (kind := attribute(element, "fldCharType")) == "begin":
                fields.append((text.paragraph.mark(), Text()))
                open_fields.append(fields[-1])
                instructions.append(fields[-1][1])
            elif name == "fldChar" and open_fields:
                if instructions and instructions[-1] is open_fields[-1][1]:
                    instructions.pop()
                if kind == "end":
                    open_fields.pop()[0].end = text.paragraph.length
            elif name in _GAPS:
                text.paragraph.part()
        for mark, instruction in fields:
            if self._places.in_field(instruction, paragraph, [Label(text, mark.start, mark.end)]):
                mark.address = LINKED
        for element, mark in marks.items():
            self._labels[element].append(Label(text, mark.start, mark.end))
        self._places.in_text(text, paragraph)

    def _continued(self, link: Element, first: Element | None) -> Element:
        return self._first_run.setdefault(link, link if first is None else first)

    def _target(self, link: Element) -> str:
        relationship = self._related.get(attribute(link, "id"))
        is_outside = relationship is not None and (
            relationship.get("TargetMode") == "External" or relationship.get("Type", "").endswith("/hyperlink")
        )
        return relationship.get("Target", "") if relationship is not None and is_outside else ""

    def in_cells(self, sheet: Element, strings: dict[str, Element], with_links: set[Element]) -> None:
        places, linked = self._places, defaultdict(list)
        for link in sheet.iterfind("{*}hyperlinks/{*}hyperlink"):
            if with_anchor(self._target(link)):
                linked[link.get("ref", "").partition(":")[0]].append(link)
        formulas: dict[object, tuple[Element, Element, list[Label]]] = {}  # those that cells share, by their number
        with_formulas = {each.getparent(): each for each in sheet.iter("{*}f")}
        for cell in sheet.iter("{*}c"):
            kind, formula, links = cell.get("t"), with_formulas.get(cell), linked.get(cell.get("r", ""), ())
            if formula is None and (kind in (None, "n") or not len(cell)):
                continue
            value = cell.find("{*}is" if kind == "inlineStr" else "{*}v")
            if value is None:
                text = Text()
            elif kind == "s" and (item := strings.get(value.text or "")) is not None:
                places.uses[item] += 1
                if item not in with_links and not links and formula is None:
                    continue
                places.shared[Slot(value)] = item
                text = _rich_text(item, Slot(value))
            else:
                text = _rich_text(value) if len(value) else _with_escapes(Text(escape=_escaped), Slot(value))
            for link in links:
                self._labels[link].append(Label(text))
            if formula is not None:
                formula, _, results = formulas.setdefault(formula.get("si") or cell, (formula, cell, []))
                results.append(Label(text))
            if formula is None or copies_a_cell(formula.text or ""):
                places.in_text(text, cell, is_label=bool(links))
        for formula, cell, results in formulas.values():
            places.in_formula(Slot(formula), cell, results, _LONGEST_STRING)

    def in_links(self, root: Element) -> None:
        places, links = self._places, defaultdict(list)
        for element in root.iter(*_LINKS) if self._related else ():
            if self._target(element):
                user = slot_of(element, "id")
                places.shared[user] = self._related[user.value]
                places.uses[places.shared[user]] += 1
                is_emptied = element.find(".//{*}delText") is not None and element.find(".//{*}t") is None
                if not _is_deleted(element) and not is_emptied:
                    links[self._first_run.get(element, element)].append(Slot(places.shared[user], "Target", user))
        for first, targets in links.items():
            is_of_word = "wordprocessingml" in str(first.tag)
            anchor = Slot(first, str(first.tag).replace("}hyperlink", "}anchor") if is_of_word else "location")
            anchor = anchor if self._has_anchors else Slot(first, "location")
            holders = [each.user.element for each in targets if each.user]
            holders += first.iterancestors("{*}cNvPr", "{*}docPr")
            labels = [*self._labels[first], *(label for each in holders for label in labels_in(each))]
            places.add(with_anchor(targets[0].value, anchor.value), first, partial(_address, targets, anchor), labels)


def _address(targets: list[Slot], anchor: Slot, new: str) -> Iterator[Splice]:
    """A fragment that was kept apart stays so."""
    if anchor.value:
        new, _, fragment = new.partition("#")
        if fragment != anchor.value:
            yield anchor.set(fragment)
    for target in targets:
        yield from Text(target).replaced(0, len(target.value), new)


def _listed(target: Slot, anchor: Slot, old: str, new: str) -> Iterator[Splice]:
    """The file's properties list its links again, each in a spelling of its own."""
    if anchor.value:
        old, (new, _, fragment) = old.partition("#")[0], new.partition("#")
        if fragment != anchor.value:
            yield anchor.set(fragment)
    yield from Label(Text(target)).echoed(old, new)


def _rich_text(item: Element, user: Slot | None = None) -> Text:
    text = Text(escape=_escaped)
    for holder in (item, *item.iterchildren("{*}r")):
        for each in holder.iterchildren("{*}t"):
            _with_escapes(text, Slot(each, user=user))
    return text


def _with_escapes(text: Text, slot: Slot, escapes: re.Pattern[str] = _ESCAPE) -> Text:
    done = 0
    for code in escapes.finditer(slot.value):
        shown = (
            chr(int(code["hex"], 16))
            if code["hex"]
            else {"&&": "&", "&L": "\n", "&C": "\n", "&R": "\n"}.get(code[0], "")
        )
        text.add(slot, done, code.start(), code.string[done : code.start()])
        text.add(slot, *code.span(), shown)
        done = code.end()
    text.add(slot, done)
    return text


def _escaped(new: str) -> str:
    return _ESCAPE.sub(r"_x005F\g<0>", new)


def _is_deleted(element: Element) -> bool:
    return next(element.iterancestors(*_DELETED), None) is not None


def _is_raised(properties: Element) -> bool:
    raised = (attribute(each, "val") == "superscript" for each in properties.iterchildren("{*}vertAlign"))
    return any(raised) or properties.get("baseline", "0")[:1] not in "-0"
