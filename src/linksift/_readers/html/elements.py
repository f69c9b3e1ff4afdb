"""Parses a page once and reads the links off its elements."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from ..._context import AttributeMap, Surroundings
from ..._errors import over_limit
from ..._model import NOTHING, Candidate, Location, label_from
from ..._options import Options
from ..._positions import Locate
from ..._urls.parsing import as_base
from .ancestry import Matches, Nearest, landmark_of
from .article import main_text
from .guard import refuse_costly
from .next_page import next_link
from .parsing import (
    LINK_OR_RELATION_TAG,
    LINK_TAG,
    MARKER,
    marked,
    parse_page,
    place_of,
    roots_of,
    unmarked,
    with_end_tags,
)
from .resources import content_span, reader_of_content, resources_of, tags_with_resources
from .shown import ShownText
from .syntax import quoting_at, value_span

Attributes = dict[str, str | None]

_NAMESPACE_CHANGES = frozenset({"svg", "math", "foreignObject", "foreignobject", "desc", "title"})
_MAX_STYLES_IN_LABEL = 8  # each costs a search of the label
_LABEL_ALLOWANCE = 10  # times the page's size; only anchors nested in anchors read a text twice


class Manner(NamedTuple):
    """How a page is read, where that depends on where it stands."""

    is_xhtml: bool = False
    is_scoped: bool = False  # `select` and `skip` apply
    is_thorough: bool = False  # `resources` takes in what only styles, scripts and other programs would load
    with_written_links: bool = False  # URLs in the text count too
    only: str | None = None  # the option, where it applies
    address: str | None = None  # of the page


_PLAINLY = Manner()


class Tree:
    """`source` is the markup, and `places` are offsets in its text whose nodes `nodes_at` will give."""

    def __init__(self, source: str, options: Options, manner: Manner = _PLAINLY, places: Sequence[int] = ()) -> None:
        self._source, self._options, self._manner = source, options, manner
        self._label_budget = _LABEL_ALLOWANCE * len(source) + 2**20
        self._content_end = 0  # of the latest style or script that was read
        link_tags = LINK_OR_RELATION_TAG if manner.only == "next-page" else LINK_TAG
        markup = marked(source, tags_with_resources(manner.is_thorough) if options.resources else link_tags, places)
        if manner.is_xhtml:
            markup = with_end_tags(markup)
        # The guard must see just what the parser will: a mark can change where a malformed tag ends.
        refuse_costly(markup, options.limits.max_depth)
        self._tree = parse_page(markup)
        self._roots = roots_of(self._tree)
        self._namespaces = Nearest(self._roots, lambda node: node.tag if node.tag in _NAMESPACE_CHANGES else None)
        self._selected = Matches(self._roots, options.select) if manner.is_scoped and options.select else None
        self._skipped = Matches(self._roots, options.skip) if manner.is_scoped and options.skip else None

    @property
    def base(self) -> str | None:
        for node in self._tree.tags("base"):
            if "href" in node.attributes and not self._is_foreign(node):
                return unmarked(node.attributes["href"] or "")
        return None

    @property
    def has_match(self) -> bool | None:
        return None if self._selected is None else not self._selected.is_empty

    @property
    def lacks_article(self) -> bool:
        return self._manner.only == "article" and self._article is None

    def ids(self) -> set[str]:
        nodes = self._tree.css("[id], a[name]")
        return {name for node in nodes for name in (node.id, node.tag == "a" and node.attrs.get("name")) if name}

    def headings(self) -> list[str]:
        return [node.text().strip() for node in self._tree.css("h1, h2, h3, h4, h5, h6")]

    def links(self, locate: Locate) -> list[Candidate]:
        found: list[Candidate] = []
        wants_resources, wants_context = self._options.resources, self._options.context
        for offset, node, attributes in self._marked_elements:
            first = len(found)
            if not wants_resources or node.tag in ("a", "area"):
                if "href" in attributes:
                    found.append(self._anchor(offset, node, attributes, "href", locate))
                elif "xlink:href" in attributes and self._is_foreign(node):
                    found.append(self._anchor(offset, node, attributes, "xlink:href", locate))
            if wants_resources:
                found += self._resources(offset, node, attributes, locate)
            if wants_context and len(found) > first:
                surroundings = self.surroundings(node)
                for candidate in found[first:]:
                    candidate.surroundings = surroundings
        return found

    def inline_frames(self) -> Iterator[tuple[tuple[int, int], LexborNode]]:
        """The span of each `srcdoc`, with its frame."""
        for offset, node, attributes in self._marked_elements:
            has_page = attributes.get("srcdoc") and node.tag == "iframe"
            if has_page and (span := value_span(self._source, offset, "srcdoc")):
                yield span, node

    def nodes_at(self) -> dict[int, LexborNode]:
        """The comment that marks each of the `places`, unless `select` or `skip` leaves it out."""
        comments = (node for root in self._roots for node in root.traverse(include_text=True) if node.is_comment_node)
        places = ((place_of(node.comment_content or ""), node) for node in comments)
        return {place: node for place, node in places if place is not None and self._is_wanted(node)}

    def surroundings(self, node: LexborNode, length: int = 0) -> Surroundings:
        """Of an element, or of the `length` characters after a mark."""
        element = node if node.is_element_node else node.parent
        text, region = self._shown.around(node, length), self._regions.of(node)
        if element is None or not element.is_element_node:
            return Surroundings(text)
        values = {name: unmarked(value or "") for name, value in element.attributes.items() if name != MARKER}
        return Surroundings(text, element.tag, AttributeMap(values), region)

    @cached_property
    def _shown(self) -> ShownText:
        return ShownText(self._roots)

    @cached_property
    def _regions(self) -> Nearest[str]:
        return Nearest(self._roots, landmark_of)

    @cached_property
    def _marked_elements(self) -> list[tuple[int, LexborNode, Attributes]]:
        """In source order, which is not the tree's where a table pushed a link out of itself."""
        elements: dict[int, tuple[int, LexborNode, Attributes]] = {}
        selector = f"[{MARKER}]" if self._options.resources else "a, area, link" if self._manner.only else "a, area"
        nodes = [node for root in self._roots for node in root.css(selector)]
        for node in filter(self._is_wanted, nodes) if self._selected or self._skipped or self._manner.only else nodes:
            attributes = node.attributes
            # In `<b <a href=x>` the marker lands on the `b`, after an attribute named `<a`.
            if (marker := attributes.get(MARKER)) and next(iter(attributes)) == MARKER:
                offset = int(marker.rstrip("/"))
                # The parser clones an anchor that misnested tags cut in two. It is still one link.
                if offset not in elements or elements[offset][1].first_child is None:
                    elements[offset] = offset, node, attributes
        return sorted(elements.values(), key=itemgetter(0))

    @cached_property
    def _article(self) -> Callable[[LexborNode], bool] | None:
        return main_text(self._roots, self._is_in_scope if self._selected or self._skipped else None)

    @cached_property
    def _next_link(self) -> LexborNode | None:
        elements = [node for root in self._roots for node in root.css("a[href], area[href], link[href]")]
        address = self._manner.address
        return next_link(
            list(filter(self._is_in_scope, elements)), address, as_base(self.base or "", address) or address
        )

    def _is_wanted(self, node: LexborNode) -> bool:
        if self._manner.only == "next-page":
            return self._next_link is not None and node.mem_id == self._next_link.mem_id
        if self._manner.only == "article" and not (self._article and self._article(node)):
            return False
        return self._is_in_scope(node)

    def _is_in_scope(self, node: LexborNode) -> bool:
        is_selected = self._selected is None or self._selected.of(node)
        return bool(is_selected) and not (self._skipped and self._skipped.of(node))

    def _anchor(self, offset: int, node: LexborNode, attributes: Attributes, name: str, locate: Locate) -> Candidate:
        source, reference = self._source, attributes[name] or ""
        label, rel = self._label(node, attributes), _rel(attributes["rel"]) if "rel" in attributes else NOTHING
        span = value_span(source, offset, name)
        if span is None:
            nowhere = Location(locate(offset, offset).source)
            return Candidate(unmarked(reference), unmarked(reference), nowhere, "link", label, rel)
        start, end = span
        original, reference = source[start:end], unmarked(reference)
        return Candidate(original, reference, locate(start, end), "link", label, rel, escapes=quoting_at(source, start))

    def _resources(self, offset: int, node: LexborNode, attributes: Attributes, locate: Locate) -> Iterator[Candidate]:
        values = {name: unmarked(value or "") for name, value in attributes.items()}
        label, rel = label_from(values.get("alt") or values.get("title") or ""), _rel(values.get("rel"))
        tag, is_thorough = node.tag or "", self._manner.is_thorough
        loaded = list(resources_of(tag, values, self._source, offset, locate, is_thorough))
        # In SVG one `<style>` can hold another, and that text is not read twice.
        if is_thorough and offset >= self._content_end and (read := reader_of_content(tag, values)):
            start, self._content_end = content_span(self._source, offset, tag)
            loaded += read(self._source, start, self._content_end, locate)
        return (replace(each, text=label, rel=rel) for each in loaded)

    def _is_foreign(self, node: LexborNode) -> bool:
        """Whether the element belongs to SVG or MathML."""
        return self._namespaces.of(node.parent) in ("svg", "math")

    def _label(self, node: LexborNode, attributes: Attributes) -> str:
        text = node.text_lexbor()
        self._label_budget -= len(text)
        if self._label_budget < 0:
            raise over_limit("links are nested in links too often", "max_depth", self._options.limits.max_depth)
        if "{" in text or ";" in text:  # an inline icon brings its style sheet
            for code in node.css("style, script")[:_MAX_STYLES_IN_LABEL]:
                text = text.replace(code.text(), " ", 1) if code.text() else text
        if not text or text.isspace():
            text = _stand_in_for_text(node, attributes)
        return label_from(unmarked(text) if MARKER in text else text)


def _stand_in_for_text(anchor: LexborNode, attributes: Attributes) -> str:
    """What describes a link that shows no words."""
    for image in anchor.css("img"):
        if (alt := image.attrs.get("alt")) and not alt.isspace():
            return alt
    for name in ("alt", "aria-label", "title"):
        if (value := attributes.get(name)) and not value.isspace():
            return value
    return ""


@lru_cache(maxsize=256)
def _rel(value: str | None) -> frozenset[str]:
    return frozenset(unmarked(value or "").lower().split())
