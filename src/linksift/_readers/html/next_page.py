"""Finds the one link to the next page of a listing, or none.

The links to each address pool their signs, such as `rel="next"` or a label. The less that the address itself looks
like the next page, the more signs it needs.
"""

import re
from collections.abc import Iterator
from enum import Flag, auto
from functools import reduce
from itertools import islice
from operator import or_

from selectolax.lexbor import LexborNode

from ..._urls.hosts import site_of_url
from ..._urls.parsing import parse
from . import pager_words as words
from .page_numbers import Move, address_of, move_between
from .parsing import unmarked

_NOWHERE = "https://unknown.invalid/unknown/"  # stands in for a missing base
_PUNCTUATION = re.compile(r"[\s!-/:-@\[-`{-~«»\u200b-\u2bff\u3000-\u301f\ue000-\uf8ff\ufe0f＜＞]+")
_THOUSANDS = re.compile(r"(?<=\d)[,.](?=\d{3})")
# Limits that keep the work for one link constant.
_NODES_IN_LABEL, _LEVELS_UP, _SIBLINGS = 16, 4, 6


class Sign(Flag):
    RELATION = auto()  # rel="next"
    WORD = auto()  # "Next"
    PHRASE = auto()  # "Next page", "Older posts"
    NAME = auto()  # class="next"
    ARROW = auto()
    AFTER_CURRENT = auto()  # the 4 in "2 [3] 4"
    NUMBER = auto()
    TWO = auto()  # the label "2"
    IN_PAGER = auto()
    IN_WIDGET = auto()  # a carousel or a calendar
    TEASER = auto()  # "Next post"
    BACK = auto()  # "Previous", "First", "1"
    DISABLED = auto()


_SAYS_NEXT = Sign.RELATION | Sign.WORD | Sign.PHRASE | Sign.NAME | Sign.AFTER_CURRENT
_OF_ITEM = Sign.NAME | Sign.DISABLED  # these count on the link and its `<li>`, and no further up
_BY_NAME = (
    (words.NEXT_NAME, Sign.NAME),
    (words.PAGER_NAME, Sign.IN_PAGER),
    (words.WIDGET_NAME, Sign.IN_WIDGET),
    (words.TEASER_NAME, Sign.TEASER),
    (words.DISABLED_NAME, Sign.DISABLED),
)


def next_link(elements: list[LexborNode], page_url: str | None, base: str | None) -> LexborNode | None:
    """`elements` are the `<a>`, `<area>` and `<link>` that have an `href`, which counts from `base`."""
    page_url = page_url or _canonical(elements, base)
    home = page_url or base
    here, reader = address_of(page_url or _NOWHERE), _SignReader(page_url, base or page_url or _NOWHERE)
    links: dict[str, list[tuple[LexborNode, Sign]]] = {}
    for element in elements:
        if (signs := reader.signs_of(element)) and (url := reader.target_of(element)):
            links.setdefault(url, []).append((element, signs))
    best, best_rank = None, (False, 0)
    has_numbers = any(Sign.NUMBER | Sign.IN_PAGER in signs for found in links.values() for _, signs in found)
    for url, found in links.items():
        if has_numbers and all(element.tag == "link" for element, _ in found):
            continue  # some sites write `<link rel="next">` on the last page too, where the pager knows better
        if home and site_of_url(url) != site_of_url(home):
            continue
        signs, move = reduce(or_, (each for _, each in found)), move_between(here, address_of(url))
        if (rank := _rank(signs, move)) > best_rank and _is_enough(signs, move):
            best, best_rank = max(found, key=lambda link: (link[0].tag != "link", len(link[1] & _SAYS_NEXT)))[0], rank
    return best


def _rank(signs: Sign, move: Move) -> tuple[bool, int]:
    """The very next number beats a "Next" that jumps ten pages."""
    return move is Move.ONE_PAGE or Sign.AFTER_CURRENT in signs, len(signs & (_SAYS_NEXT | Sign.ARROW))


def _is_enough(signs: Sign, move: Move) -> bool:
    in_pager, is_paged = Sign.IN_PAGER in signs, move in (Move.ONE_PAGE, Move.ONWARD)
    if signs & (Sign.DISABLED | Sign.BACK) or move is Move.NOT_ON:
        return False
    if Sign.IN_WIDGET in signs and not (is_paged and in_pager):
        return False
    if move is Move.TO_PAGE_ONE:  # Drupal calls `?page=1` page 2
        return Sign.TWO in signs and bool(signs & _SAYS_NEXT)
    if move is Move.ONE_PAGE:
        return in_pager or bool(signs & (_SAYS_NEXT | Sign.ARROW | Sign.NUMBER))
    if Sign.AFTER_CURRENT in signs and (in_pager or move is not Move.ELSEWHERE):
        return True
    if Sign.TEASER in signs:
        return False
    if move is Move.ONWARD:
        return bool(signs & _SAYS_NEXT) or Sign.ARROW | Sign.IN_PAGER in signs
    if move is Move.ONE_UP and signs & (Sign.WORD | Sign.ARROW | Sign.IN_PAGER):  # a post's title is none of these
        return Sign.WORD in signs or len(signs & (_SAYS_NEXT | Sign.ARROW | Sign.IN_PAGER)) >= 2
    return Sign.PHRASE in signs or (move is Move.NEARBY and Sign.WORD | Sign.IN_PAGER in signs)


class _SignReader:
    def __init__(self, page_url: str | None, base: str) -> None:
        self._page_url, self._base = page_url, base
        self._around: dict[int, Sign] = {}  # many links share an ancestor

    def target_of(self, link: LexborNode) -> str | None:
        """None for `#`, `javascript:` and whatever else loads no page."""
        reference = _value(link, "href").strip()
        url = parse(reference, self._base) if reference.partition("#")[0] else None
        return url.partition("#")[0] if url and url.startswith(("http:", "https:", "file:")) else None

    def signs_of(self, link: LexborNode) -> Sign:
        relations = _value(link, "rel").lower().split()
        signs = Sign.RELATION if "next" in relations else Sign(0)
        if link.tag == "link":
            return signs
        text = _text(link)
        signs |= _label_signs(link, text)
        if {"prev", "previous", "first"}.intersection(relations) and not signs & (Sign.PHRASE | Sign.WORD):
            signs |= Sign.BACK
        for level, node in enumerate(_lineage(link)):
            if node.mem_id not in self._around:
                self._around[node.mem_id] = _name_signs(node)
            signs |= self._around[node.mem_id] & ~_OF_ITEM if level > 1 else self._around[node.mem_id]
        if (number := _number(text)) is not None:
            signs &= ~Sign.DISABLED  # an "inactive" number is one that is not the current
            signs |= Sign.NUMBER | {1: Sign.BACK, 2: Sign.TWO}.get(number, Sign(0))
            if any(self._is_current(each, number - 1) for each in _neighbours(link)):
                signs |= Sign.AFTER_CURRENT
        return signs

    def _is_current(self, node: LexborNode, number: int) -> bool:
        """Pagers show the current number unlinked, marked, or as a link that leads nowhere."""
        if _number(_text(node)) != number:
            return False
        parts = [each for each in _parts(node) if each.is_element_node]
        return any(words.CURRENT_NAME.search(_names(each)) or _value(each, "aria-current") for each in parts) or all(
            self.target_of(each) in (None, self._page_url) for each in parts
        )


def _label_signs(link: LexborNode, text: str) -> Sign:
    parts = (each for each in _parts(link) if each.is_element_node)
    labels = [text, *(_value(each, name) for each in parts for name in ("aria-label", "title", "alt"))]
    signs = Sign.ARROW if words.ARROW.fullmatch(text) else Sign(0)
    for label in map(_plain, filter(None, labels)):
        if words.NEXT_PAGE.fullmatch(label):
            signs |= Sign.PHRASE
        elif words.NEXT.fullmatch(label):
            signs |= Sign.WORD
        elif words.PREVIOUS.fullmatch(label):
            signs |= Sign.BACK
        elif words.NEXT_ITEM.search(label):
            signs |= Sign.TEASER
    return signs


def _name_signs(node: LexborNode) -> Sign:
    names = _names(node)
    is_off = _value(node, "aria-disabled") == "true" or "disabled" in node.attrs
    named = (sign for pattern, sign in _BY_NAME if pattern.search(names))
    return reduce(or_, named, Sign.DISABLED if is_off else Sign(0))


def _neighbours(link: LexborNode) -> Iterator[LexborNode]:
    """What stands beside a link or its `<li>`. Both sides count, since some right-to-left pagers run backwards."""
    for node in _lineage(link):
        beside = [each for each in (_first_with_words(node, "prev"), _first_with_words(node, "next")) if each]
        if beside:
            yield from beside
            return


def _first_with_words(node: LexborNode, direction: str) -> LexborNode | None:
    for _ in range(_SIBLINGS):
        if (node := getattr(node, direction)) is None or _plain(_text(node)):
            break
    return node


def _canonical(elements: list[LexborNode], base: str | None) -> str | None:
    """What a saved page says that its address was."""
    return next((parse(_value(each, "href"), base) for each in elements if _value(each, "rel") == "canonical"), None)


def _lineage(link: LexborNode) -> Iterator[LexborNode]:
    node: LexborNode | None = link
    for _ in range(1 + _LEVELS_UP):
        if node is None or not node.is_element_node or node.tag == "body":
            return
        yield node
        node = node.parent


def _parts(node: LexborNode) -> Iterator[LexborNode]:
    return islice(node.traverse(include_text=True), _NODES_IN_LABEL if node.is_element_node else 1)


def _text(node: LexborNode) -> str:
    return unmarked(" ".join(each.text_content or "" for each in _parts(node) if each.is_text_node)).strip()[:200]


def _plain(label: str) -> str:
    return _PUNCTUATION.sub(" ", label).strip().lower()


def _number(text: str) -> int | None:
    found = words.NUMBER.fullmatch(_plain(_THOUSANDS.sub("", text)).removesuffix(" current"))
    return int(found[1]) if found else None


def _names(node: LexborNode) -> str:
    return " ".join(_value(node, name) for name in ("class", "id", "aria-label")).lower()


def _value(node: LexborNode, name: str) -> str:
    return unmarked(node.attrs.get(name) or "")
