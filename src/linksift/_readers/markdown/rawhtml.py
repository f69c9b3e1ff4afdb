"""Gathers a Markdown document's raw HTML into one page, for one walk by the HTML reader."""

import re
from html import escape

from ..._model import Candidate, Location, Outline
from ..._options import Options
from ..._positions import Locator, Splice
from ..html.elements import Tree
from ..html.syntax import RAW_TEXT
from ..html.visible import comments, written_links

# GitHub shows these tags as text, so that one left open hides nothing after it.
_FILTERED = re.compile(rf"<({'|'.join(RAW_TEXT)}|plaintext|template|svg|select|frameset)[\s/>]", re.IGNORECASE)
_MAY_LINK = re.compile(r"<a(?:rea)?[\s/]", re.IGNORECASE)


class RawHtml:
    def __init__(self, source: str, name: str | None, options: Options) -> None:
        self._name = name
        self._source = source
        self._options = options
        self._page = Splice()

    def add_markup(self, markup: str, start: int) -> None:
        end = start + len(markup)
        self._page.add(markup, start, end)
        closers = [f"</{name}>" for name in dict.fromkeys(map(str.lower, _FILTERED.findall(markup)))]
        self._page.add("".join(closers), end, end)

    def add_label(self, text: str, at: int) -> None:
        self._page.add(escape(text), at, at)

    def end_block(self, at: int) -> None:
        self._page.add("\n", at, at)

    def links(self, outline: Outline | None) -> list[Candidate]:
        markup, options = self._page.text(), self._options
        if not (_MAY_LINK.search(markup) or (markup and (options.resources or options.unlinked or outline))):
            return []
        locator = Locator(self._source, self._name)

        def locate(start: int, end: int) -> Location:
            return locator.locate(*self._page.source_span(start, end))

        page = Tree(markup, self._name, options)
        found = page.links(locate)
        if options.unlinked:
            found += written_links(markup, options, locate)
        for candidate in found:
            if candidate.location.start is not None:
                candidate.original = self._source[candidate.location.start : candidate.location.end]
        if outline is not None:
            outline.ids |= page.ids()
            outline.raw_html_headings += page.headings()
            outline.raw_html_links.update(candidate.location for candidate in found)
            outline.comments += comments(markup, locate)
        return found
