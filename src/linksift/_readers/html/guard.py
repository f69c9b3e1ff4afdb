"""Refuses the pages on which tree construction takes quadratic time or memory, before it starts.

Two things cost: walking a deep stack of open elements, and cloning unclosed formatting elements
into every later block. Size says nothing about either. Most pages are cleared by an upper bound;
the rest go through a rough model of the parser, tag by tag.
"""

import re
from collections import Counter

from ..._errors import over_limit
from .shortcuts import CHEAP, DOUBTFUL, PLAIN_FOREIGN, PLAIN_ROWS
from .stack import FORMATTING, SAME_TAG_CLONES, OpenElements, bytes_of
from .syntax import ATTRIBUTE, RAW_TEXT, TOKEN, closes_itself, end_of_raw_text, folded

_ORDINARY_ANCHOR = 1000  # bytes
_CDATA = "<![CDATA["
_ATTRIBUTE = re.compile(ATTRIBUTE, re.VERBOSE)


def refuse_costly(source: str, max_depth: int) -> None:
    tags = source.count("<")
    may_nest_deeply = tags > max_depth and (tags > 2 * max_depth or tags - source.count("</") > max_depth)
    if may_nest_deeply or not _clones_stay_within(source, max_depth**2 // (tags or 1), max_depth):
        was_in_doubt = _follow_parser(source, max_depth, raw_if_in_doubt=False)
        if was_in_doubt:
            _follow_parser(source, max_depth, raw_if_in_doubt=True)


def _clones_stay_within(source: str, bytes_per_tag: int, max_depth: int) -> bool:
    """Whether that is sure without knowing which elements are open."""
    unclosed, roots, anchor = set(), set(), _ORDINARY_ANCHOR
    position = 0
    while (cheap := CHEAP.match(source, position)) and (token := TOKEN.match(source, cheap.end())):
        tag, position, name = token[0], token.end(), folded(token["name"] or "")
        if name:
            _refuse_crowded(tag, max_depth)
        if token["closing"]:
            continue
        if name in RAW_TEXT:
            position = end_of_raw_text(source, position, name)
        elif name in PLAIN_FOREIGN and (rest := PLAIN_FOREIGN[name].match(source, position)):
            position = rest.end()
        elif name in FORMATTING:
            if source.startswith(f"</{name}>", source.find("<", position)):
                continue
            if name == "a":  # only the latest anchor is ever cloned
                anchor = max(anchor, bytes_of(tag))
            else:
                unclosed.add(tag)
        elif name in ("html", "body"):
            roots.add(tag)
        elif name in DOUBTFUL:
            return False
    _refuse_crowded(" ".join(roots), max_depth)  # a repeated <body> adds its attributes to the first
    return anchor + SAME_TAG_CLONES * sum(map(bytes_of, unclosed)) <= bytes_per_tag


def _refuse_crowded(tag: str, max_depth: int) -> None:
    """Each attribute is compared with all before it."""
    if len(tag) > max_depth // 5 and len(_ATTRIBUTE.findall(tag)) > max_depth // 5:
        raise over_limit("a tag has too many attributes", "max_depth", max_depth)


def _follow_parser(source: str, max_depth: int, *, raw_if_in_doubt: bool) -> bool:
    """Feeds the tags to the model. Tells whether the page has a second reading, as `<svg><style><p>` has."""
    unclosed: Counter[str] = Counter()
    elements, roots = OpenElements(max_depth), set()
    position, was_in_doubt = 0, False
    while token := TOKEN.search(source, position):
        tag, name, position = token[0], folded(token["name"] or ""), token.end()
        if tag.startswith(_CDATA) and elements.is_in_foreign:
            was_in_doubt = True
            if not raw_if_in_doubt:
                position = _end_of_cdata(source, token.start())
        if not name:
            continue
        _refuse_crowded(tag, max_depth)
        if name in RAW_TEXT and not token["closing"]:
            if raw_if_in_doubt or not (unclosed.total() or elements.is_in_foreign):
                position = end_of_raw_text(source, position, name)
            elif not source.startswith(f"</{name}>", source.find("<", position)):
                was_in_doubt = True
        elements.take(name, tag)
        if name in ("html", "body"):
            roots.add(tag)
        elif name in DOUBTFUL and not closes_itself(tag):
            unclosed[name] = max(unclosed[name] + (-1 if token["closing"] else 1), 0)
        elif name == "tr" and not token["closing"] and elements.is_in_plain_table:
            position = rows.end() if (rows := PLAIN_ROWS.match(source, position)) else position
    _refuse_crowded(" ".join(roots), max_depth)
    return was_in_doubt


def _end_of_cdata(source: str, start: int) -> int:
    end = source.find("]]>", start)
    return end + len("]]>") if end >= 0 else len(source)
