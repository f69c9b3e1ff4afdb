"""The elements of XML that may be ill-formed, with their places. An XML parser would stop at the first bare `&`."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from ..._positions import Splice
from ..shared.entities import add_decoded, decoded
from .namespaces import Namespaces

_CDATA = r"<!\[CDATA\[ (?P<data> (?: [^\]]++ | \](?!\]>) )*+ ) (?: \]\]> )?"
_COMMENT = r"<!-- (?: [^-]++ | -(?!->) )*+ (?: --> )?"
_NAME = r"[A-Za-z_][\w:.-]*+"
_ATTRIBUTES = r"""(?: [^<>"']++ | "[^"<]*+" | '[^'<]*+' | ["'] )*+"""
_TOKEN = re.compile(rf"{_CDATA} | {_COMMENT} | < (?P<closing> / )? (?P<name> {_NAME} ) {_ATTRIBUTES} >?", re.VERBOSE)
_ATTRIBUTE = re.compile(rf"""(?<=\s) ({_NAME}) \s*+ = \s*+ (?: "([^"]*+)" | '([^']*+)' | ([^\s>]++) )""", re.VERBOSE)
_ENTRIES = ("item", "entry", "url", "sitemap")  # their tags end a value whose own end tag is missing


class Tag:
    """A start tag, or an end tag if `is_closing`. A value also has its `content`, up to its end tag."""

    def __init__(self, token: re.Match[str]) -> None:
        self._token = token
        self.name = self.written_name = token["name"].lower()  # `name` gets the usual prefix
        self.start, self.end = token.span()
        self.is_closing = bool(token["closing"])
        self.is_empty = token[0].endswith("/>")
        self.content = Splice()
        self.markup: list[re.Match[str]] = []  # the tags in its content that are neither escaped nor in CDATA

    @cached_property
    def attributes(self) -> dict[str, Splice]:
        source, found = self._token.string, {}
        for attribute in _ATTRIBUTE.finditer(source, *self._token.span()):
            found[attribute[1]] = decoded(source, *attribute.span(attribute.lastindex or 0))
        return found

    def get(self, name: str) -> str:
        return self.attributes[name].text().strip() if name in self._token[0] and name in self.attributes else ""


def tags_in(source: str, is_value: Callable[[str], bool]) -> Iterator[Tag]:
    """`is_value` says which elements hold text or HTML, and no more of the feed's structure."""
    position, namespaces = 0, Namespaces()
    while token := _TOKEN.search(source, position):
        position = token.end()
        if token["name"]:
            tag = Tag(token)
            namespaces.enter(tag.written_name, token[0])
            tag.name = namespaces.usual_name(tag.written_name)
            if is_value(tag.name) and not tag.is_closing and not tag.is_empty:
                position, tag.is_empty = _read_content(tag, source, position, namespaces), True
            if tag.is_closing or tag.is_empty:
                namespaces.leave(tag.written_name)
            yield tag


def _read_content(tag: Tag, source: str, start: int, namespaces: Namespaces) -> int:
    """Gives the place after the element."""
    inner: list[re.Match[str]] = []
    end = resume = len(source)
    for token in _TOKEN.finditer(source, start):
        name = (token["name"] or "").lower()
        is_own = name == tag.written_name
        if (is_own and token["closing"]) or name in _ENTRIES or namespaces.usual_name(name) in _ENTRIES:
            end, resume = token.start(), token.end() if is_own else token.start()
            break
        inner.append(token)
    tag.markup = [token for token in inner if token["name"]]
    for token in (each for each in inner if not each["name"]):
        _add_text(tag, source, start, token.start())
        if token["data"]:
            tag.content.add(token["data"], *token.span("data"))
        start = token.end()
    _add_text(tag, source, start, end)
    return resume


def _add_text(tag: Tag, source: str, start: int, end: int) -> None:
    if tag.markup:  # its references are for the HTML parser to decode
        tag.content.add(source[start:end], start, end)
    else:
        add_decoded(tag.content, source, start, end)
