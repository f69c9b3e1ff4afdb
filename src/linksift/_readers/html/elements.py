"""Parses a page once and reads the links off its elements.

The parser gives no positions. So each tag that might hold a link gets an attribute with its offset
before the parse, the parser decides which tags are real, and the source gives the span.
"""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from ..._errors import over_limit
from ..._model import NOTHING, Candidate, Location, label_from
from ..._options import Options
from ..._positions import Locate
from ..._urls.parsing import without_surrogates
from .guard import refuse_costly
from .resources import RESOURCE_TAGS, resources_of
from .syntax import SPACE, value_span

Attributes = dict[str, str | None]

# Random, so that no page can bring its own.
_MARKER = "m" + os.urandom(4).hex()
_MARK = re.compile(rf"/{_MARKER}=\d+(?:/ )?")
_LINK_TAG = re.compile(rf"<[aA](?:[rR][eE][aA])?(?=([{SPACE}/]))")
_ANY_TAG = re.compile(rf"<(?ai:a|area|{'|'.join(RESOURCE_TAGS)})(?=([{SPACE}/]))")
_NAMESPACE_CHANGES = frozenset({"svg", "math", "foreignObject", "foreignobject", "desc", "title"})
_MAX_STYLES_IN_LABEL = 8  # each costs a search of the label
_LABEL_ALLOWANCE = 10  # times the page's size; only anchors nested in anchors read a text twice


class Tree:
    """`source` is the markup, and `name` what locations call it."""

    def __init__(self, source: str, name: str | None, options: Options) -> None:
        refuse_costly(source, options.limits.max_depth)
        self._source = source
        self._name = name
        self._options = options
        self._foreign: dict[int, bool] = {}
        self._label_budget = _LABEL_ALLOWANCE * len(source) + 2**20
        marked = (_ANY_TAG if options.resources else _LINK_TAG).sub(_with_marker, source)
        try:
            data = marked.encode()
        except UnicodeEncodeError:
            data = without_surrogates(marked).encode()
        # Events keep `<select>` up to date while parsing, which is quadratic in its options.
        self._tree = LexborHTMLParser(data, options=LexborDocumentOptions.WO_EVENTS)

    @property
    def base(self) -> str | None:
        for node in self._tree.tags("base"):
            if "href" in node.attributes and not self._is_foreign(node):
                return _unmarked(node.attributes["href"] or "")
        return None

    def ids(self) -> set[str]:
        nodes = self._tree.css("[id], a[name]")
        return {name for node in nodes for name in (node.id, node.tag == "a" and node.attrs.get("name")) if name}

    def headings(self) -> list[str]:
        return [node.text().strip() for node in self._tree.css("h1, h2, h3, h4, h5, h6")]

    def links(self, locate: Locate) -> list[Candidate]:
        found: list[Candidate] = []
        source, wants_resources = self._source, self._options.resources
        for offset, (node, attributes) in self._marked_elements():
            if wants_resources and node.tag not in ("a", "area"):
                found += self._resources(offset, node, attributes, locate)
                continue
            name = "href" if "href" in attributes else "xlink:href"
            if name == "href" or (name in attributes and self._is_foreign(node)):
                reference = _unmarked(attributes[name] or "")
                span = value_span(source, offset, name)
                original, location = (source[span[0] : span[1]], locate(*span)) if span else self._unplaced(reference)
                rel = _rel(attributes["rel"]) if "rel" in attributes else NOTHING
                found.append(Candidate(original, reference, location, "link", self._label(node, attributes), rel))
        return found

    def _marked_elements(self) -> list[tuple[int, tuple[LexborNode, Attributes]]]:
        """In source order, which is not the tree's where a table pushed a link out of itself."""
        elements: dict[int, tuple[LexborNode, Attributes]] = {}
        for node in self._tree.css(f"[{_MARKER}]" if self._options.resources else "a, area"):
            attributes = node.attributes
            # In `<b <a href=x>` the marker lands on the `b`, after an attribute named `<a`.
            if (marker := attributes.get(_MARKER)) and next(iter(attributes)) == _MARKER:
                offset = int(marker.rstrip("/"))
                # The parser clones an anchor that misnested tags cut in two. It is still one link.
                if offset not in elements or elements[offset][0].first_child is None:
                    elements[offset] = node, attributes
        return sorted(elements.items(), key=itemgetter(0))

    def _resources(self, offset: int, node: LexborNode, attributes: Attributes, locate: Locate) -> Iterator[Candidate]:
        values = {name: _unmarked(value or "") for name, value in attributes.items()}
        label, rel = label_from(values.get("alt") or values.get("title") or ""), _rel(values.get("rel"))
        for reference, span, kind in resources_of(node.tag or "", values, self._source, offset):
            original, location = (self._source[slice(*span)], locate(*span)) if span else self._unplaced(reference)
            yield Candidate(original, reference, location, kind, label, rel)

    def _is_foreign(self, node: LexborNode) -> bool:
        """Whether the element belongs to SVG or MathML. No ancestor is asked twice."""
        asked, parent = [], node.parent
        while parent is not None and parent.mem_id not in self._foreign and parent.tag not in _NAMESPACE_CHANGES:
            asked.append(parent.mem_id)
            parent = parent.parent
        is_foreign = parent is not None and self._foreign.get(parent.mem_id, parent.tag in ("svg", "math"))
        self._foreign.update(dict.fromkeys(asked, is_foreign))
        return is_foreign

    def _unplaced(self, reference: str) -> tuple[str, Location]:
        return reference, Location(self._name)

    def _label(self, node: LexborNode, attributes: Attributes) -> str:
        text = node.text()
        self._label_budget -= len(text)
        if self._label_budget < 0:
            raise over_limit("links are nested in links too often", "max_depth", self._options.limits.max_depth)
        if "{" in text or ";" in text:  # an inline icon brings its style sheet
            for code in node.css("style, script")[:_MAX_STYLES_IN_LABEL]:
                text = text.replace(code.text(), " ", 1) if code.text() else text
        if not text or text.isspace():
            image = node.css_first("img[alt]:not([alt=''])") if node.first_child else None
            names = (image and image.attrs.get("alt"), *map(attributes.get, ("alt", "aria-label", "title")))
            text = next((name for name in names if name and not name.isspace()), "")
        return label_from(_unmarked(text))


def _with_marker(tag: re.Match[str]) -> str:
    """The slash, unlike a space, leaves a tag-like text inside an unquoted value in one piece."""
    return f"{tag[0]}/{_MARKER}={tag.end()}{'/ ' if tag[1] == '/' else ''}"


def _unmarked(text: str) -> str:
    return _MARK.sub("", text) if _MARKER in text else text


@lru_cache(maxsize=256)
def _rel(value: str | None) -> frozenset[str]:
    return frozenset(_unmarked(value or "").lower().split())
