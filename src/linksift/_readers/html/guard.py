"""Refuses the pages on which tree construction takes quadratic time or memory, before it starts.

Two things cost: walking a deep stack of open elements, and cloning unclosed formatting elements
into every later block. Size says nothing about either. Most pages are cleared by an upper bound;
for the rest the stack is modelled, roughly.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable

from ..._errors import LimitError, over_limit
from .syntax import ATTRIBUTE, ATTRIBUTES, COMMENT, RAW_TEXT, SPACE, TOKEN, end_of_raw_text, tag_names

_FORMATTING = tag_names("a b big code em font i nobr s small strike strong tt u")
_VOID = tag_names("area base br col embed frame hr image img input link meta param source track wbr html head body")
# Nothing inside one of these closes, or is cloned into, what is outside it.
_SCOPES = tag_names("applet caption marquee object table td template th")
_TABLE_PARTS = tag_names("caption table tbody td tfoot th thead tr")
_BLOCKS = tag_names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer "
    "form h1 h2 h3 h4 h5 h6 header hgroup li listing main menu nav ol p pre section summary ul"
)
_HEADINGS = tag_names("h1 h2 h3 h4 h5 h6")
_SPECIAL = _BLOCKS | _SCOPES | _TABLE_PARTS | {"button", "select", "noscript"}
# A start tag closes an open one of these, unless an element of the second kind lies between.
_LISTS = tag_names("ul ol dl menu dir blockquote section") | _SCOPES
_IMPLIED_ENDS: dict[str, tuple[Iterable[str], frozenset[str]]] = {
    "li": (("li",), _LISTS),
    **dict.fromkeys(("dd", "dt"), (("dd", "dt"), _LISTS)),
    **dict.fromkeys(("td", "th"), (("td", "th"), tag_names("table"))),
    "tr": (("td", "th", "tr"), tag_names("table")),
    **dict.fromkeys(("tbody", "thead", "tfoot"), (("td", "th", "tr", "tbody", "thead", "tfoot"), tag_names("table"))),
    **dict.fromkeys(("option", "optgroup"), (("option",), tag_names("select"))),
    **dict.fromkeys(_HEADINGS, (_HEADINGS, _SPECIAL - _HEADINGS)),
    **dict.fromkeys(("rp", "rt"), (("rp", "rt"), tag_names("ruby"))),
    **{name: ((name,), _SCOPES) for name in ("button", "nobr", "form")},
}

_NODE_BYTES = 200  # what the parser allocates for an element or an attribute
_SAME_TAG_CLONES = 3  # the "Noah's Ark" clause keeps three equal formatting elements
_LABEL_STEPS = 20  # an element is visited again for the label of each anchor around it
_STEPS_PER_TAG, _CLONES_PER_TAG = 500, 5  # what each tag adds to the budgets
_ORDINARY_TAG = 1000  # characters

_RAW = " | ".join(rf"{name} [{SPACE}/>] [^<]*+ (?: <(?!/{name}) [^<]*+ )*+" for name in ("script", "style"))
_FORMATTING_NAME = "|".join(sorted(_FORMATTING - {"a"}))
_PLAIN_NAME = rf"""
      (?-i: [adlmp] | sp | ul | t[dr] )   # how most names begin, and none of those below
    | (?! (?: {_FORMATTING_NAME} | script | style | html | body ) [{SPACE}/>] ) [a-z]"""
_FEW_ATTRIBUTES = rf"""[^>"']{{0,{_ORDINARY_TAG}}}+ (?: "[^"]{{0,{_ORDINARY_TAG}}}+" [^>"']{{0,99}}+ ){{0,32}}+"""
# Skips what is surely cheap, and stops at a formatting tag that is not closed at once or at a crowded tag.
_NEXT_NOTABLE = re.compile(
    rf"""[^<]*+ (?: (?: </ | < (?: {_PLAIN_NAME} ) {_FEW_ATTRIBUTES} > | < (?: {_RAW} ) | {COMMENT} | < (?![a-z]) )
                    [^<]*+ )*+
         (?: (?P<tag> < (?P<name> [a-z] [^{SPACE}/>]*+ ) {ATTRIBUTES} ) (?P<closed> > [^<]*+ </ (?P=name) > )?
           | \Z )""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# A cell ends all that began in it, so a row whose cells have only a few inline tags costs little and leaves nothing.
_QUOTED_VALUE = rf"""(?<= = ) "[^"]{{0,{_ORDINARY_TAG}}}+" [^>"']{{0,99}}+"""
_REST_OF_TAG = rf"""(?: > | [{SPACE}/] [^>"']{{0,99}}+ (?: {_QUOTED_VALUE} ){{0,16}}+ > )"""
_INLINE = "a|span|br?|img|i|em|strong|code|small|su[bp]|font|time|div"
_IN_CELL = rf"[^<]*+ (?: </? (?: {_INLINE} ) {_REST_OF_TAG} [^<]*+ ){{0,16}}+"
_CELL = rf"<t[dh] {_REST_OF_TAG} {_IN_CELL} (?: </t[dh]> [{SPACE}]*+ )?+"
_PLAIN_ROWS = re.compile(
    rf"(?: [{SPACE}]*+ (?: {_CELL} )*+ (?: </tr> [{SPACE}]*+ )?+ <tr {_REST_OF_TAG} )*+",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ATTRIBUTE = re.compile(ATTRIBUTE, re.VERBOSE)


def refuse_costly(source: str, max_depth: int) -> None:
    tags = source.count("<")
    may_nest_deeply = tags > max_depth and (tags > 2 * max_depth or tags - source.count("</") > max_depth)
    if may_nest_deeply or tags * _worst_clone_bytes(source, max_depth) > max_depth**2:
        _Model(max_depth).run(source)


def _worst_clone_bytes(source: str, max_depth: int) -> int:
    """The most that the parser could clone for one tag."""
    unclosed, roots, anchor = set(), set(), _ORDINARY_TAG
    for tag, name, closed in _NEXT_NOTABLE.findall(source):
        _refuse_crowded(tag, max_depth)
        name = name.lower()
        if name in ("html", "body"):
            roots.add(tag)
        elif name == "a" and not closed:  # only the latest anchor is ever cloned
            anchor = max(anchor, _bytes_of(tag))
        elif name in _FORMATTING and not closed:
            unclosed.add(tag)
    _refuse_crowded(" ".join(roots), max_depth)  # a repeated <body> adds its attributes to the first
    return anchor + _SAME_TAG_CLONES * sum(map(_bytes_of, unclosed))


def _bytes_of(tag: str) -> int:
    return _NODE_BYTES * (1 + tag.count(" ")) + len(tag)


def _refuse_crowded(tag: str, max_depth: int) -> None:
    """Each attribute is compared with all before it."""
    if len(tag) > max_depth // 5 and len(_ATTRIBUTE.findall(tag)) > max_depth // 5:
        raise over_limit("a tag has too many attributes", "max_depth", max_depth)


class _Formatting:
    """The formatting elements of one scope that have not met their end tag."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._counts: Counter[str] = Counter()
        self.count = self.bytes = 0

    def add(self, name: str, tag: str) -> None:
        if self._counts[tag] < _SAME_TAG_CLONES:
            self._by_name[name].append(tag)
            self._change(tag, +1)

    def remove(self, name: str) -> None:
        if self._by_name[name]:
            self._change(self._by_name[name].pop(), -1)

    def _change(self, tag: str, by: int) -> None:
        self._counts[tag] += by
        self.count += by
        self.bytes += by * _bytes_of(tag)


class _Model:
    """The stack of open elements, with the parser's steps and cloned bytes counted against a budget."""

    def __init__(self, max_depth: int) -> None:
        self._max_depth = max_depth
        self._stack: list[str] = []
        self._depths: dict[str, list[int]] = defaultdict(list)
        self._special: list[int] = []
        self._scopes: list[tuple[int, _Formatting]] = [(-1, _Formatting())]
        self._steps_left = max_depth**2
        self._clone_bytes_left = max_depth**2

    def run(self, source: str) -> None:
        position, roots = 0, set()
        while token := TOKEN.search(source, position):
            position = token.end()
            if not token["name"]:
                continue
            name, tag = token["name"].lower(), token[0]
            _refuse_crowded(tag, self._max_depth)
            self._steps_left -= _LABEL_STEPS * len(self._depths["a"])
            # A long page may cost more than a short one, in proportion.
            self._steps_left += _STEPS_PER_TAG
            self._clone_bytes_left += _CLONES_PER_TAG * _NODE_BYTES
            is_foreign = self._depths["svg"] or self._depths["math"]
            if token["closing"]:
                self._end(name)
            elif name in RAW_TEXT and not is_foreign:
                position = end_of_raw_text(source, position, name)
            elif name not in _SPECIAL and source.startswith(end := f"</{name}>", after := source.find("<", position)):
                position = after + len(end)  # `<span>text</span>` leaves the stack as it was
            elif name not in _VOID and not (tag.endswith("/>") and _closes_itself(name, bool(is_foreign))):
                self._start(name, tag)
                if name == "tr" and self._is_in_plain_table() and (rows := _PLAIN_ROWS.match(source, position)):
                    position = rows.end()
            elif name in ("html", "body"):
                roots.add(tag)
            if len(self._stack) > self._max_depth:
                raise self._refusal("elements are nested too deeply")
            if self._steps_left < 0 or self._clone_bytes_left < 0:
                raise self._refusal("its unclosed tags would take the parser too much time or memory")
        _refuse_crowded(" ".join(roots), self._max_depth)

    def _is_in_plain_table(self) -> bool:
        is_in_table = self._stack[self._scopes[-1][0]] == "table" and self._scopes[-1][0] >= 0
        return is_in_table and not any(self._depths[name] for name in ("a", "svg", "math", "select"))

    def _refusal(self, why: str) -> LimitError:
        return over_limit(why, "max_depth", self._max_depth)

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
        elif name in _FORMATTING:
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
        if name in _FORMATTING:
            formatting.remove(name)
        if depth > max(barrier, -1):
            self._pop_to(depth)
        elif name in _FORMATTING and depth > scope_depth:
            self._steps_left -= len(self._stack) - depth
            self._stack[self._depths[name].pop()] = ""  # the adoption agency takes it out of the middle
        elif not is_implied:
            self._steps_left -= len(self._stack) - barrier

    def _barrier_to_closing(self, name: str) -> int:
        """The depth at and below which an end tag closes nothing. A scope does not bar its own end tag."""
        if name in _TABLE_PARTS:
            return self._depth("table") - 1 if name == "table" else self._depth("table")
        if name in _SPECIAL:
            scope_depth = self._scopes[-1][0]
            return scope_depth - 1 if name in _SCOPES else scope_depth
        return self._special[-1] if self._special else -1

    def _depth(self, name: str) -> int:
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
            self._clone_bytes_left -= self._reopened_bytes()

    def _reopened_bytes(self) -> int:
        """Formatting elements that are no longer on the stack are cloned for the next text."""
        scope_depth, formatting = self._scopes[-1]
        if not formatting.count:
            return 0
        still_open = sum(
            len(depths) - bisect(depths, scope_depth) for depths in map(self._depths.__getitem__, _FORMATTING)
        )
        return formatting.bytes * max(formatting.count - still_open, 0) // formatting.count


def _closes_itself(name: str, is_foreign: bool) -> bool:
    """`<path/>` is empty; `<div/>` is not, even inside an `<svg>`."""
    return name in ("svg", "math") or (is_foreign and name not in _SPECIAL and name not in _FORMATTING - {"a"})
