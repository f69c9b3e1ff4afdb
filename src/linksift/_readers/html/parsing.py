"""Markup in, the trees that a browser would show out.

The parser gives no positions, so they are written into the page first. Each tag that might hold a link gets an
attribute with its offset, and each place in the text that matters gets a comment. The parser then decides which of
these marks are real, and the source gives the span.
"""

import os
import re
from collections.abc import Sequence

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError

from ..._urls.parsing import without_surrogates
from .syntax import ATTRIBUTES, RAW_TEXT, SPACE

MARKER = "m" + os.urandom(4).hex()  # random, so that no page can bring its own
_MARK = re.compile(rf"/{MARKER}=\d+(?:/ )?|<!--{MARKER}\d+-->")
LINK_TAG = re.compile(rf"<[aA](?:[rR][eE][aA])?(?=([{SPACE}/]))")
LINK_OR_RELATION_TAG = re.compile(rf"<(?ai:a|area|link)(?=([{SPACE}/]))")
_SELF_CLOSED = re.compile(
    rf"<({'|'.join(RAW_TEXT)}|template)(?=[{SPACE}/]) (?= [^<]{{0,2000}}? /> ) {ATTRIBUTES} (?<=/)>", re.VERBOSE
)
_SHADOW_ROOT = "template[shadowrootmode]"

# glibc gives each page's tree back to the system, and the next parse must fault that memory in again.
# Once a block of this size has been freed, it keeps up to twice as much (mallopt(3), "dynamic mmap threshold").
bytes(4 * 2**20)


def marked(source: str, tags: re.Pattern[str], places: Sequence[int] = ()) -> str:
    """`tags` matches up to the end of a name, and its first group is the character after. `places` are in order."""
    # The slash, unlike a space, leaves a tag-like text inside an unquoted value in one piece.
    marks = [(tag.end(), f"/{MARKER}={tag.end()}{'/ ' if tag[1] == '/' else ''}") for tag in tags.finditer(source)]
    if places:
        marks = sorted(marks + [(place, f"<!--{MARKER}{place}-->") for place in places])
    pieces: list[str] = []
    done = 0
    for offset, mark in marks:
        pieces += source[done:offset], mark
        done = offset
    pieces.append(source[done:])
    return "".join(pieces)


def place_of(comment: str) -> int | None:
    return int(comment.removeprefix(MARKER)) if comment.startswith(MARKER) else None


def unmarked(text: str) -> str:
    return _MARK.sub("", text) if MARKER in text else text


def parse_page(markup: str, as_utf8: bytes | None = None) -> LexborHTMLParser:
    """Call `refuse_costly` first. A caller who has the markup `as_utf8` spares its encoding."""
    try:
        data = as_utf8 or markup.encode()
    except UnicodeEncodeError:
        data = without_surrogates(markup).encode()
    # Events keep `<select>` up to date while parsing, which is quadratic in its options.
    try:
        return LexborHTMLParser(data, options=LexborDocumentOptions.WO_EVENTS)
    except SelectolaxError:
        raise MemoryError from None  # any text is HTML, so nothing else makes the parser fail


def is_xhtml(text: str, content_type: str | None, extension: str = "") -> bool:
    """A server's word counts first, as it does for a browser."""
    if content_type and "html" in content_type.lower():
        return "xhtml" in content_type.lower()
    return extension == "xhtml" or text.startswith("<?xml")


def with_end_tags(xhtml: str) -> str:
    """To an HTML parser, `<title/>` or `<script/>` would make all the rest of the page its text."""
    return _SELF_CLOSED.sub(r"\g<0></\1>", xhtml)


def roots_of(page: LexborHTMLParser) -> list[LexborNode]:
    """The page, and each shadow root that it declares. Any other `<template>` is not shown."""
    roots = [page.root] if page.root else []
    if page.tags("template"):  # far quicker than a selector
        for root in roots:  # it grows, since one shadow root may hold another
            # In SVG a `<template>` has children instead of a fragment, and the library would give theirs.
            templates = (template for template in root.css(_SHADOW_ROOT) if template.first_child is None)
            roots += [shadow for template in templates for shadow in template.template_fragments()[:1]]
    return roots
