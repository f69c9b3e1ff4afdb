"""What an audit needs of a document besides its links, from the same tokens."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from ..._model import Mention, Outline
from .links import LinkVisitor
from .parsing import Parse

_BEFORE_SUBSCRIPT = re.compile(r"[0-9A-Za-z_\])]\Z|\w\*+\Z")
_RANGE = re.compile(r"a-z|A-Z|[01]-9")
_CHARACTER_CLASS = re.compile(r"(?:\w-\w|\W|_)+")


def outline_of(parse: Parse, visitor: LinkVisitor) -> Outline:
    outline = visitor.html.outline()
    is_heading = False
    for token in parse.shown_tokens():
        if token.type == "inline":
            outline.undefined_references += _undefined_references(token, parse)
        if token.type == "inline" and is_heading:
            outline.headings.append(parse.plain(token.content.strip(" \t"), with_images=False))
        elif token.type in ("inline", "html_block"):
            outline.paragraphs.append(token.content)
        is_heading = token.type == "heading_open"
    outline.labels = [definition.name.text for definition in visitor.definitions.values()]
    outline.unused_definitions = [
        (each.name, Mention(each.reference, each.location)) for each in visitor.unused_definitions()
    ]
    return outline


def _undefined_references(block: Token, parse: Parse) -> Iterator[Mention]:
    for token in block.children or ():
        if token.type == "undefined":
            (start, end), name, offset = token.meta["at"], token.meta["label"], block.meta["start"]
            before = block.content[max(start - len("a**"), 0) : start]
            if _is_meant_as_link(before, token.content, name):
                yield Mention(name, parse.locate(offset + start, offset + end))


def _is_meant_as_link(before: str, text: str, name: str) -> bool:
    is_empty = not text.strip() or not name.strip()  # `[ ][x]`
    is_subscript = _BEFORE_SUBSCRIPT.search(before)  # `rows[0][1]`
    is_footnote = text.startswith("^") or name.startswith("^")  # `[^a][^b]`
    is_citation = text.isdigit() and name.isdigit()  # `[1][2]`
    is_pattern = _RANGE.search(name) and _CHARACTER_CLASS.fullmatch(name)  # `[a-z][0-9]`
    return not (is_empty or is_subscript or is_footnote or is_citation or is_pattern)
