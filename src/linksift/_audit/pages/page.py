"""What a page holds, and ways to search its text outside code."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ..._model import Directive, Heading, Location, Mention, Notice
from ..._patterns import lazily_compiled
from ..._positions import Locator
from ..configs.data import front_matter_of
from ..configs.values import Text
from .links import Link, Syntax, is_url

_CODE_SPAN = lazily_compiled(r"(?<!`)(`++)(?:[^`]++|(?!\1(?!`))`++){1,200}+\1(?!`)")


class Blocks(NamedTuple):
    headings: list[Heading]
    paragraphs: list[tuple[int, int | str]]


@dataclass(frozen=True, eq=False)
class Page:
    """The fields from `raw_html_headings` to `directives` are those of the reader's `Outline`."""

    path: str  # absolute
    name: str  # in findings
    text: str
    links: list[Link]
    blocks: Callable[[], Blocks]  # on demand, since few pages are searched for an anchor
    raw_html_headings: list[str]
    ids: list[str]
    fences: list[tuple[int, str]]
    labels: list[str]
    comments: list[Mention]
    undefined_references: list[Mention]
    voided_labels: dict[str, Mention]
    unused_definitions: list[tuple[Mention, Mention]]
    directives: list[Directive] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    encoding: str | None = "utf-8"

    @property
    def headings(self) -> list[Heading]:
        return self._blocks.headings

    @cached_property
    def front_matter(self) -> dict[str, Any] | None:
        return front_matter_of(self.text, self.path)

    @cached_property
    def prose(self) -> str:
        """The Markdown outside code."""
        return "\n".join(text for _, text in self._outside_code(""))

    def in_prose(self, pattern: re.Pattern[str], having: str) -> Iterator[tuple[re.Match[str], int]]:
        """Each match, with the offset from which its own offsets count. `having` is a text that every match holds."""
        paragraphs = self._outside_code(having) if having in self.text else ()
        return ((match, start) for start, text in paragraphs for match in pattern.finditer(text))

    def locate(self, start: int, end: int) -> Location:
        return self._locator.locate(start, end)

    def directive(self, name: str, written: str, start: int, kind: str) -> Link:
        """One that names the file `written`, at the offset `start`."""
        location = self.locate(start, start + len(written))
        return Link(self.path, written.partition("#")[0], location, kind=kind, directive=name)

    def links_in(self, values: Iterable[Any]) -> Iterator[Link]:
        """Those of its front matter's `values` that are paths."""
        return links_among(values, lambda text: self.locate(text.start, text.end))

    def _outside_code(self, having: str) -> Iterator[tuple[int, str]]:
        for start, rest in self._blocks.paragraphs:
            text = rest if isinstance(rest, str) else self.text[start:rest]
            if having in text:
                yield start, _CODE_SPAN.sub(lambda code: "`" * len(code[0]), text) if "`" in text else text

    @cached_property
    def _blocks(self) -> Blocks:
        return self.blocks()

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.text, self.name)


def links_among(values: Iterable[Any], locate: Callable[[Text], Location]) -> Iterator[Link]:
    for value in values:
        if isinstance(value, Text) and value and not is_url(value):
            yield Link(value.path, str(value), locate(value), Syntax.COMPONENT)


def no_directives(page: Page) -> Iterable[Link]:
    return ()


class Dialect(NamedTuple):
    """How a generator reads a page. `directives` gives the links in its own syntax, from that page alone."""

    markdown: str = "audited"  # see `_readers.markdown.dialects`
    directives: Callable[[Page], Iterable[Link]] = no_directives
    adjusted: Callable[[Link], Link] | None = None  # what an ordinary link is to the generator
    format: str | None = None  # of a file whose name does not tell, such as an included `.txt`
