"""A rough model of the parser's stack of open elements (HTML Standard, 13.2.6), which counts the parser's work.

Tags go in one by one. They draw on two budgets: steps, for searching the stack, and bytes, for copying formatting
elements. A `LimitError` comes out as soon as the stack is too deep or a budget is spent.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable

from ..._errors import over_limit
from .syntax import ATTRIBUTE, closes_itself, tag_names

# Inside these, the parser has rules for `<style>` and its like that the model does not follow.
UNFOLLOWED = ("svg", "math", "frameset", "template")
# If a block ends while one of these is open, the parser opens a copy of it in the next block.
FORMATTING = tag_names("a b big code em font i nobr s small strike strong tt u")
_VOID = tag_names("area base br col embed frame hr image img input link meta param source track wbr html head body")
# Walls: a tag inside one of these closes nothing outside it, and no formatting is copied across.
_SCOPES = tag_names("applet caption marquee object table td template th")
_TABLE_PARTS = tag_names("caption table tbody td tfoot th thead tr")
_BLOCKS = tag_names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer "
    "form h1 h2 h3 h4 h5 h6 header hgroup li listing main menu nav ol p pre section summary ul"
)
_HEADINGS = tag_names("h1 h2 h3 h4 h5 h6")
# The standard's "special" elements. The end tag of an inline element does not reach past them.
_SPECIAL = _BLOCKS | _SCOPES | _TABLE_PARTS | {"button", "select", "noscript"}
_LISTS = tag_names("ul ol dl menu dir blockquote section") | _SCOPES
# For a start tag: the open elements that it closes, as `<li>` closes the `<li>` before it, and those that prevent it.
_IMPLIED_ENDS: dict[str, tuple[Iterable[str], frozenset[str]]] = {
    "li": (("li",), _LISTS),
    **dict.fromkeys(("dd", "dt"), (("dd", "dt"), _LISTS)),
    **dict.fromkeys(("td", "th"), (("td", "th"), tag_names("table"))),
    "tr": (("td", "th", "tr"), tag_names("table")),
    **dict.fromkeys(("tbody", "thead", "tfoot"), (("td", "th", "tr", "tbody", "thead", "tfoot"), tag_names("table"))),
    **dict.fromkeys(("option", "optgroup"), (("option",), tag_names("select"))),
    **dict.fromkeys(_HEADINGS, (_HEADINGS, _SPECIAL - _HEADINGS)),
    **{name: ((name,), _SCOPES) for name in ("button", "nobr", "form")},
}

_NODE_BYTES = 200  # what the parser allocates for an element or an attribute
MAX_EQUAL_COPIES = 3  # of formatting elements with the same name and attributes, the parser keeps only so many
_LABEL_STEPS = 20  # an element is visited again for the label of each anchor around it
_STEPS_PER_TAG, _COPIES_PER_TAG = 500, 5  # what each tag adds to the budgets, so that a long page may cost more
_ATTRIBUTE = re.compile(ATTRIBUTE, re.VERBOSE)


def bytes_of(tag: str) -> int:
    """What one copy of the element takes."""
    return _NODE_BYTES * (1 + tag.count(" ")) + len(tag)


def is_crowded(tag: str, max_depth: int) -> bool:
    """Whether it has too many attributes."""
    return len(tag) > max_depth // 5 and len(_ATTRIBUTE.findall(tag)) > max_depth // 5


class _Formatting:
    """The formatting elements of one scope that have not met their end tag."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._counts: Counter[str] = Counter()
        self.count = self.bytes = 0

    def add(self, name: str, tag: str) -> None:
        if self._counts[tag] < MAX_EQUAL_COPIES:
            self._by_name[name].append(tag)
            self._change(tag, +1)

    def remove(self, name: str) -> None:
        if self._by_name[name]:
            self._change(self._by_name[name].pop(), -1)

    def _change(self, tag: str, by: int) -> None:
        self._counts[tag] += by
        self.count += by
        self.bytes += by * bytes_of(tag)


class OpenElements:
    def __init__(self, max_depth: int) -> None:
        self._max_depth = max_depth
        self._stack: list[str] = []  # names, outermost first; a depth is an index of it
        self._depths: dict[str, list[int]] = defaultdict(list)  # of the open elements, by name
        self._special: list[int] = []  # the depths of those in `_SPECIAL`
        self._scopes: list[tuple[int, _Formatting]] = [(-1, _Formatting())]  # each wall's depth, and what it holds
        self._steps_left = max_depth**2
        self._bytes_left = max_depth**2

    @property
    def is_in_foreign(self) -> bool:
        """In SVG or MathML."""
        return bool(self._depths["svg"] or self._depths["math"])

    def take(self, name: str, tag: str) -> None:
        self._steps_left -= _LABEL_STEPS * len(self._depths["a"])
        self._steps_left += _STEPS_PER_TAG
        self._bytes_left += _COPIES_PER_TAG * _NODE_BYTES
        if tag.startswith("</"):
            self._end(name)
        elif not self._opens_nothing(name, tag):
            self._start(name, tag)
        if len(self._stack) > self._max_depth:
            raise over_limit("elements are nested too deeply", "max_depth", self._max_depth)
        if self._steps_left < 0 or self._bytes_left < 0:
            why = "its unclosed tags would take the parser too much time or memory"
            raise over_limit(why, "max_depth", self._max_depth)

    def _opens_nothing(self, name: str, tag: str) -> bool:
        if name in _VOID:
            return True
        if name in _TABLE_PARTS and name != "table":  # the parser ignores these outside a table
            return not (self._depths["table"] or self._depths["template"] or self.is_in_foreign)
        if not closes_itself(tag):
            return False
        # `<path/>` is empty; `<div/>` is not, even inside an `<svg>`.
        is_html = name in _SPECIAL or (name in FORMATTING and name != "a")
        return name in ("svg", "math") or (self.is_in_foreign and not is_html)

    def _start(self, name: str, tag: str) -> None:
        if name in _IMPLIED_ENDS:
            closed, barriers = _IMPLIED_ENDS[name]
            for other in closed:
                if self._depths[other] and self._depth(other) > max(map(self._depth, barriers)):
                    self._pop_to(self._depth(other))
        scope_depth, formatting = self._scopes[-1]
        if name in _BLOCKS:
            self._steps_left -= len(self._stack) - scope_depth
            if self._depth("p") > scope_depth:
                self._pop_to(self._depth("p"))
        elif name in FORMATTING:
            if name == "a":
                self._end("a", is_implied=True)
            self._steps_left -= 4 * formatting.count
            formatting.add(name, tag)
        depth = len(self._stack)
        self._stack.append(name)
        self._depths[name].append(depth)
        if name in _SPECIAL:
            self._special.append(depth)
        if name in _SCOPES:
            self._scopes.append((depth, _Formatting()))

    def _end(self, name: str, *, is_implied: bool = False) -> None:
        scope_depth, formatting = self._scopes[-1]
        barrier, depth = self._barrier_to_closing(name), self._depth(name)
        if name in FORMATTING:
            formatting.remove(name)
        if depth > max(barrier, -1):
            self._pop_to(depth)
        elif name in FORMATTING and depth > scope_depth:
            self._steps_left -= len(self._stack) - depth
            self._stack[self._depths[name].pop()] = ""  # `<b><p></b>` takes the `b` out from under the `p`
        elif not is_implied:
            self._steps_left -= len(self._stack) - barrier  # a search that finds nothing to close

    def _barrier_to_closing(self, name: str) -> int:
        """The depth at and below which an end tag closes nothing. A scope does not bar its own end tag."""
        if name in _TABLE_PARTS:
            return self._depth("table") - 1 if name == "table" else self._depth("table")
        if name == "li":
            return max(self._scopes[-1][0], self._depth("ul"), self._depth("ol"))
        if name in _SPECIAL:
            scope_depth = self._scopes[-1][0]
            return scope_depth - 1 if name in _SCOPES else scope_depth
        return self._special[-1] if self._special else -1

    def _depth(self, name: str) -> int:
        """Of the innermost open element with that name, or -1."""
        depths = self._depths[name]
        return depths[-1] if depths else -1

    def _pop_to(self, depth: int) -> None:
        left_scope = False
        while len(self._stack) > depth:
            name = self._stack.pop()
            if name:
                self._depths[name].pop()
            if name in _SPECIAL:
                self._special.pop()
            if name in _SCOPES:
                self._scopes.pop()
                left_scope = True
        if not left_scope:
            self._bytes_left -= self._reopened_bytes()

    def _reopened_bytes(self) -> int:
        """Formatting elements that are no longer on the stack are copied for the next text."""
        scope_depth, formatting = self._scopes[-1]
        if not formatting.count:
            return 0
        still_open = sum(
            len(depths) - bisect(depths, scope_depth) for depths in map(self._depths.__getitem__, FORMATTING)
        )
        return formatting.bytes * max(formatting.count - still_open, 0) // formatting.count
