"""Finds the links in one block of inline text, by CommonMark's own algorithm: a stack of open brackets.

One pass, and only over the characters that can begin or end a link, code or a tag.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from markdown_it.common.html_re import HTML_TAG_RE
from markdown_it.common.utils import normalizeReference, unescapeAll

_MAX_PARENTHESES = 32  # as in cmark and markdown-it
_MAX_LABEL = 999

_NEXT = re.compile(r"[\[\]<`\\$]")
_NEXT_IN_MDX = re.compile(r"[\[\]<`\\$]|\{(?=/\*)")
_BACKTICKS = re.compile(r"`+")
_AUTOLINK = re.compile(
    r"""< (?: [a-zA-Z] [a-zA-Z0-9+.\-]{1,31}+ : [^<>\x00-\x20]*+
            | [a-zA-Z0-9.!\#$%&'*+/=?^_`{|}~-]++ @ [a-zA-Z0-9][a-zA-Z0-9-]*+ (?: \. [a-zA-Z0-9][a-zA-Z0-9-]*+ )*+
        ) >""",
    re.VERBOSE,
)
_TERMINATORS = {"<!--": "-->", "<![CDATA[": "]]>", "<?": "?>", "<!": ">"}


def _balanced(depth: int) -> str:
    inner = rf"| \( {_balanced(depth - 1)} \)" if depth else ""
    return rf"(?: [^\x00-\x20\x7f()\\]++ | \\[()\\]? {inner} )*+"


_GAP = r"[ \t\n]*+"
_DESTINATION = rf"(?: < (?P<angled> (?: [^<>\n\\]++ | \\. )*+ ) > | (?!<) (?P<plain> {_balanced(_MAX_PARENTHESES)} ) )"
_TITLE = (
    r"""(?: " (?: [^"\\]++ | \\[\s\S] )*+ " | ' (?: [^'\\]++ | \\[\s\S] )*+ ' | \( (?: [^()\\]++ | \\[\s\S] )*+ \) )"""
)
_LABEL = rf"\[ (?P<label> (?: [^\[\]\\] | \\[\s\S] ){{0,{_MAX_LABEL}}}+ ) \]"
_INLINE_TAIL = re.compile(rf"\( {_GAP} {_DESTINATION} (?: [ \t\n]++ {_TITLE} )? {_GAP} \)", re.VERBOSE)
_REFERENCE_TAIL = re.compile(_LABEL, re.VERBOSE)
DEFINITION = re.compile(rf"{_LABEL} : {_GAP} {_DESTINATION}", re.VERBOSE)


@dataclass(slots=True)
class Inline:
    """A stretch that is not plain text. Those inside a link's label come before the link."""

    kind: Literal["link", "image", "autolink", "code", "html", "undefined"]
    start: int
    end: int
    destination: tuple[int, int] = (0, 0)
    label: tuple[int, int] = (0, 0)
    definition: str = ""  # the name of the one that has the destination
    nested: int = 0  # how many other inlines the label holds


def destination_span(match: re.Match[str]) -> tuple[int, int]:
    return match.span("plain" if match["angled"] is None else "angled")


def decoded(destination: str) -> str:
    """A backslash that is left is encoded, as by every renderer; a URL parser would take it for a slash."""
    if "\\" in destination or "&" in destination:
        return unescapeAll(destination).replace("\\", "%5C")
    return destination


class Inlines:
    def __init__(self, text: str, definitions: Container[str], *, is_mdx: bool) -> None:
        self.found: list[Inline] = []
        self._text = text
        self._definitions = definitions
        self._openers: list[tuple[int, bool, int]] = []  # offset, whether of an image, what was found before it
        self._link_start = -1  # links do not nest, so a `[` before the latest one is spent
        self._escape_end = -1
        self._terminators: dict[str, int] = {}
        search = (_NEXT_IN_MDX if is_mdx else _NEXT).search
        position = 0
        while match := search(text, position):
            position = _HANDLERS[match[0]](self, match.start())

    def _escape(self, at: int) -> int:
        self._escape_end = at + 2
        return at + 2

    def _open(self, at: int) -> int:
        is_image = at > 0 and self._text[at - 1] == "!" and self._escape_end != at
        self._openers.append((at, is_image, len(self.found)))
        return at + 1

    def _close(self, at: int) -> int:
        if not self._openers:
            return at + 1
        opener, is_image, found_before = self._openers.pop()
        if opener < self._link_start and not is_image:
            return at + 1
        link = Inline("image" if is_image else "link", opener - is_image, 0, label=(opener + 1, at))
        if tail := _INLINE_TAIL.match(self._text, at + 1):
            link.end, link.destination = tail.end(), destination_span(tail)
        elif not self._refers(link):
            return at + 1
        link.nested = len(self.found) - found_before
        if is_image:
            del self.found[found_before:]  # an image's description is plain text
        else:
            self._link_start = opener
        self.found.append(link)
        return link.end

    def _refers(self, link: Inline) -> bool:
        """Complete `link` if it is `[text][name]`, `[name][]` or `[name]`, and the name is defined."""
        start, end = link.label
        tail = _REFERENCE_TAIL.match(self._text, end + 1)
        name = tail["label"] if tail and tail["label"] else self._text[start : min(end, start + _MAX_LABEL + 1)]
        link.end = tail.end() if tail else end + 1
        if (tail or self._definitions) and len(name) <= _MAX_LABEL:
            link.definition = normalizeReference(name)
            if link.definition in self._definitions:
                return True
        if tail:
            self.found.append(Inline("undefined", link.start, link.end, label=link.label, definition=name))
        return False

    def _code(self, at: int) -> int:
        run = _BACKTICKS.match(self._text, at)
        assert run
        length = run.end() - at
        closers = self._backtick_runs[length]
        index = bisect_left(closers, run.end())
        return self._add("code", at, closers[index] + length) if index < len(closers) else run.end()

    @cached_property
    def _backtick_runs(self) -> dict[int, list[int]]:
        starts_by_length = defaultdict(list)
        for run in _BACKTICKS.finditer(self._text):
            starts_by_length[len(run[0])].append(run.start())
        return starts_by_length

    def _math(self, at: int) -> int:
        """Only `$$…$$`. A single `$` is too often money: `$5 [a](b) $10`."""
        if self._text.startswith("$$", at) and (end := self._find("$$", at + 2)):
            return self._add("code", at, end)
        return at + 1

    def _mdx_comment(self, at: int) -> int:
        end = self._find("*/}", at + 3)
        return self._add("html", at, end) if end else at + 1

    def _angle(self, at: int) -> int:
        text = self._text
        if autolink := _AUTOLINK.match(text, at):
            self.found.append(Inline("autolink", at, autolink.end(), (at + 1, autolink.end() - 1)))
            return autolink.end()
        terminator = next((end for start, end in _TERMINATORS.items() if text.startswith(start, at)), ">")
        tag = HTML_TAG_RE.match(text, at) if self._find(terminator, at + 2) else None
        return self._add("html", at, tag.end()) if tag else at + 1

    def _find(self, terminator: str, start: int) -> int:
        """Where the next `terminator` ends, or 0. Many openers share one search, which keeps this linear."""
        end = self._terminators.get(terminator)
        if end is None or 0 < end < start + len(terminator):
            found = self._text.find(terminator, start)
            end = self._terminators[terminator] = found + len(terminator) if found >= 0 else 0
        return end

    def _add(self, kind: Literal["code", "html"], start: int, end: int) -> int:
        self.found.append(Inline(kind, start, end))
        return end


_HANDLERS = {
    "\\": Inlines._escape,
    "[": Inlines._open,
    "]": Inlines._close,
    "`": Inlines._code,
    "$": Inlines._math,
    "{": Inlines._mdx_comment,
    "<": Inlines._angle,
}
