"""Refuses a page that would take the parser quadratic time or memory, before it is parsed.

Three things are costly, and a page's size shows none of them:

- deep nesting, since the parser searches its open elements at many tags;
- formatting tags such as `<b>` that are never closed, since it copies them into every later paragraph;
- thousands of attributes in one tag, since it compares each with all before it.

`shortcuts` clears most pages at a glance. The others go tag by tag through the model in `stack`.
"""

from collections import Counter

from ..._errors import over_limit
from .shortcuts import end_of_plain_foreign, is_surely_cheap
from .stack import UNFOLLOWED, OpenElements, is_crowded
from .syntax import RAW_TEXT, TOKEN, closes_itself, end_of_raw_text, folded


def refuse_costly(source: str, max_depth: int) -> None:
    """Raises `LimitError`. A page that can be read in two ways must be cheap in both."""
    if not is_surely_cheap(source, max_depth):
        is_ambiguous = _follow_parser(source, max_depth, is_second_reading=False)
        if is_ambiguous:
            _follow_parser(source, max_depth, is_second_reading=True)


def _follow_parser(source: str, max_depth: int, *, is_second_reading: bool) -> bool:
    """Feeds the tags to the model, and tells whether the page can be read in two ways.

    In `<svg><style><p>`, whether `<p>` is a tag or the style's text depends on details that the model lacks. The
    first reading goes by the rules of SVG, where it is a tag and CDATA is text. The second goes by those of HTML.
    """
    elements, roots = OpenElements(max_depth), set()
    unfollowed: Counter[str] = Counter()  # the open ones, by name
    position, is_ambiguous = 0, False
    root, root_end = "", None  # a plain `<svg>` or `<math>`, which may end without an end tag
    while token := TOKEN.search(source, position):
        tag, name, position = token[0], folded(token["name"] or ""), token.end()
        if token.start() == root_end and unfollowed.pop(root, 0):
            elements.take(root, f"</{root}>")
        if tag.startswith("<![CDATA[") and elements.is_in_foreign and not is_second_reading:
            end = source.find("]]>", token.start())
            position, is_ambiguous = end + len("]]>") if end >= 0 else len(source), True
        if not name:
            continue
        _refuse_crowded(tag, max_depth)
        if name in RAW_TEXT and not token["closing"]:
            if is_second_reading or not (unfollowed.total() or elements.is_in_foreign):
                position = end_of_raw_text(source, position, name)
            elif not source.startswith(f"</{name}>", source.find("<", position)):  # it holds what looks like a tag
                is_ambiguous = True
        elements.take(name, tag)
        if name in ("html", "body"):
            roots.add(tag)
        elif name in UNFOLLOWED and not closes_itself(tag):
            if not (token["closing"] or unfollowed.total()):
                root, root_end = name, end_of_plain_foreign(source, position, name)
            unfollowed[name] = max(unfollowed[name] + (-1 if token["closing"] else 1), 0)
    _refuse_crowded(" ".join(roots), max_depth)  # a repeated `<body>` adds its attributes to the first
    return is_ambiguous


def _refuse_crowded(tag: str, max_depth: int) -> None:
    if is_crowded(tag, max_depth):
        raise over_limit("a tag has too many attributes", "max_depth", max_depth)
