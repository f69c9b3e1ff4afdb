"""What `check` needs of a document besides its links, from the same tokens."""

import re
from collections.abc import Iterator

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from ..._model import Heading, Mention, Outline
from .links import LinkVisitor
from .parsing import Parse
from .plugins.masking import unmasked

_LIKE_A_DEFINITION = re.compile(r"^[ \t]*+\[(?P<label>[^\n]{1,999}?)\]:[ \t]++\S", re.MULTILINE)
_BRACKET = re.compile(r"(?<!\\)[\[\]]")
_BEFORE_SUBSCRIPT = re.compile(r"[0-9A-Za-z_\])]\Z|\w\*+\Z")
_RANGE = re.compile(r"a-z|A-Z|[01]-9")
_CHARACTER_CLASS = re.compile(r"(?:\w-\w|\W|_)+")


def outline_of(parse: Parse, visitor: LinkVisitor) -> Outline:
    outline = visitor.html.outline()
    outline.text, outline.component_links = parse.source, visitor.component_links
    before, source = Token("", "", 0), parse.source if parse.is_whole_document else ""
    for token in parse.shown_tokens():
        kind, content = token.type, token.content
        if kind == "inline" and before.type == "heading_open":
            written, level = content.strip(" \t"), int(before.tag.removeprefix("h"))
            outline.headings.append(Heading(level, parse.plain(written, with_images=False), unmasked(written)))
        elif kind in ("inline", "html_block"):
            start = token.meta["start"]
            is_as_written = source.startswith(content, start)
            outline.paragraphs.append((start, start + len(content) if is_as_written else unmasked(content)))
        elif kind == "fence":
            outline.fences.append((token.meta["span"][0], token.markup + token.info))
        if token.children:
            _add_children(token, parse, outline)
            outline.voided_labels.update(_voided_labels(token, parse))
        before = token
    outline.labels = [definition.name.text for definition in visitor.definitions.values()]
    outline.unused_definitions = [
        (each.name, Mention(each.reference, each.location)) for each in visitor.unused_definitions()
    ]
    return outline


def _add_children(block: Token, parse: Parse, outline: Outline) -> None:
    offset = block.meta["start"]
    for token in block.children or ():
        if token.type == "undefined":
            (start, end), name = token.meta["at"], unmasked(token.meta["label"])
            if _is_meant_as_link(block.content[max(start - len("a**"), 0) : start], token.content, name):
                outline.undefined_references.append(Mention(name, parse.locate(offset + start, offset + end)))
        elif token.type == "wiki_link":
            start, end = token.meta["destination"]
            outline.wiki_links.append(Mention(token.content, parse.locate(offset + start, offset + end)))
        elif token.type in ("voided_link", "voided_image"):
            start, end = token.meta["destination"]
            destination = Mention(unmasked(token.content), parse.locate(offset + start, offset + end))
            outline.voided_links.append((token.type.removeprefix("voided_"), destination))
        elif token.type == "component" and "id" in token.meta["attributes"]:
            outline.ids.add(block.content[slice(*token.meta["attributes"]["id"])])


def _voided_labels(block: Token, parse: Parse) -> Iterator[tuple[str, Mention]]:
    """`[rows[0]]: a.md` is no definition but the start of a paragraph, which takes in the definitions below it."""
    first = _LIKE_A_DEFINITION.match(block.content)
    if first and _BRACKET.search(first["label"]):
        start, end = first.span("label")
        line = Mention(first["label"], parse.locate(block.meta["start"] + start - 1, block.meta["start"] + end + 1))
        for definition in _LIKE_A_DEFINITION.finditer(block.content):
            yield normalizeReference(definition["label"]), line


def _is_meant_as_link(before: str, text: str, name: str) -> bool:
    is_empty = not text.strip() or not name.strip()  # `[ ][x]`
    is_subscript = _BEFORE_SUBSCRIPT.search(before)  # `rows[0][1]`
    is_footnote = text.startswith("^") or name.startswith("^")  # `[^a][^b]`
    is_citation = text.isdigit() and name.isdigit()  # `[1][2]`
    is_pattern = _RANGE.search(name) and _CHARACTER_CLASS.fullmatch(name)  # `[a-z][0-9]`
    return not (is_empty or is_subscript or is_footnote or is_citation or is_pattern)
