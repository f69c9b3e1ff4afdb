"""The XML parts of a ZIP, whole or as a stream. No entity is expanded and nothing is loaded.

`huge_tree` lifts libxml2's limits of 256 levels and 10 MB of text in one piece. The size is bounded by ours.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import IO, Literal

from lxml import etree

from ..._errors import LimitError, LinksiftError, damaged
from .zipped import Zip

Element = etree._Element
_MAX_DIGITS = 9
Event = Literal["start", "end"]


def parse_xml(data: bytes, lookup: etree.ElementClassLookup | None = None) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)
    parser.set_element_class_lookup(lookup)
    return etree.fromstring(data, parser)


def parse_part(archive: Zip, name: str, parse: Callable[[bytes], Element] = parse_xml) -> Element:
    try:
        return parse(archive.read(name))
    except etree.XMLSyntaxError as error:
        raise _failure(f"the part {name[1:]}", error) from None


def events_in(
    stream: IO[bytes], what: str, tags: Sequence[str], events: Sequence[Event]
) -> Iterator[tuple[str, Element]]:
    parsing = etree.iterparse(
        stream, events, tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
    )
    try:
        yield from parsing
    except etree.XMLSyntaxError as error:
        # A repeated `xml:id` raises only once all is read. `collect_ids=False` would make libxml2 load DTDs.
        if {each.domain for each in parsing.error_log} != {etree.ErrorDomains.VALID}:
            raise _failure(what, error) from None


def _failure(what: str, error: etree.XMLSyntaxError) -> LinksiftError:
    if "Excessive depth" in str(error):
        return LimitError(f"{what} nests over 2,048 elements deep, which the XML parser does not allow")
    return damaged(what, error)


def streamed(archive: Zip, name: str, *names: str, counts_once: bool = False) -> Iterator[Element]:
    """Each element with one of these local names, which is gone once the next is asked for."""
    with archive.open(name, counts_once=counts_once) as stream:
        for _, element in events_in(stream, f"the part {name[1:]}", [f"{{*}}{each}" for each in names], ["end"]):
            yield element
            discard(element)


def discard(element: Element) -> None:
    """Frees it and those before it. The parser still needs the element itself, so that one is only emptied."""
    element.clear()
    parent = element.getparent()
    while parent is not None and element.getprevious() is not None:
        del parent[0]


def local_name(element: Element) -> str:
    """Strict OOXML and old OpenOffice files have the same names in other namespaces."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    """By its local name, among those with a namespace: `id` finds `r:id`, and not a plain `id`."""
    ending = "}" + name
    return next((value for key, value in element.items() if key.endswith(ending)), "")


def number_in(written: str | None) -> int:
    """A count or an index, or 0 if it is absent or absurd."""
    return int(written) if written and written.isdecimal() and len(written) <= _MAX_DIGITS else 0
