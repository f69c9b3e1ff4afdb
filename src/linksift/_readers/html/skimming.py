"""A shortcut for `extract_urls`: a page in, the `href` of each anchor and of its `<base>` out.

It finds what `elements.Tree` would, in the same order, but marks few tags and works out no places or labels. Wherever
the two might differ, or a limit is near, it gives None and leaves the page to `Tree`.
"""

import re

from selectolax.lexbor import LexborNode

from ..._options import Limits
from .guard import refuse_costly
from .parsing import LINK_TAG, MARKER, marked, parse_page, roots_of, unmarked
from .shortcuts import is_surely_cheap
from .syntax import SPACE

# A table moves a stray anchor before itself, and a template may hold a tree of its own.
_MAY_REORDER = "[tT](?P<reorders>(?ai:able|emplate))"
# Within another tag, a mark on one of these would change that tag's attributes.
_UPSET_BY_MARK = rf"[aA](?:[rR][eE][aA])?+(?:/|[{SPACE}]++=)"
_NOTABLE_TAG = re.compile(rf"<(?:{_UPSET_BY_MARK}|{_MAY_REORDER})")
_LOW_MAX_DEPTH = 1000  # below this, a few marks can decide whether a page is refused


def skim_page(source: str, as_utf8: bytes | None, limits: Limits) -> tuple[list[str], str | None] | None:
    """`as_utf8` is the same page as bytes, if the caller has those."""
    notable = list(_NOTABLE_TAG.finditer(source))
    if limits.max_depth < _LOW_MAX_DEPTH or not all(tag["reorders"] for tag in notable):
        return None
    in_order = notable[0].start() if notable else len(source)  # up to here, the tree's order is the source's
    markup = source[:in_order] + marked(source[in_order:], LINK_TAG)
    if not is_surely_cheap(markup, limits.max_depth * 9 // 10):  # the limit is on the page with all its marks
        markup = marked(source, LINK_TAG)
        refuse_costly(markup, limits.max_depth)
    page = parse_page(markup, as_utf8 if len(markup) == len(source) else None)
    nodes = [node for root in roots_of(page) for node in root.css("a, area")]
    bases = [node.attributes["href"] or "" for node in page.tags("base") if "href" in node.attributes]
    are_nested = sum(map(len, map(LexborNode.text_lexbor, nodes))) > len(source)
    if are_nested or len(nodes) > limits.max_links or (bases and page.css_first("svg base, math base")):
        return None
    anchors = [node.attributes for node in nodes]
    if any("xlink:href" in anchor for anchor in anchors):
        return None
    if notable:
        anchors.sort(key=lambda anchor: int(anchor.get(MARKER) or 0))
    references = [unmarked(anchor["href"] or "") for anchor in anchors if "href" in anchor]
    return references, unmarked(bases[0]) if bases else None
