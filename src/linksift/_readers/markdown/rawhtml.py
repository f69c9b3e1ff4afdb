"""Gathers a Markdown document's raw HTML into one page, for one walk by the HTML reader."""

import re
from functools import cached_property
from html import escape

from ..._model import Candidate, Outline
from ..._options import Options
from ..._positions import Splice, as_written
from ..html.elements import Tree
from ..html.syntax import RAW_TEXT
from ..html.visible import comments, written_links
from .parsing import Parse
from .plugins.masking import unmasked

# GitHub shows these tags as text, so that one left open hides nothing after it.
_FILTERED = re.compile(rf"<({'|'.join(RAW_TEXT)}|plaintext|template|svg|select|frameset)[\s/>]", re.IGNORECASE)
_OPENS_STRING = re.compile(r"""=\s*\{\s*["'`]\Z""")
_MAY_LINK = re.compile(r"<a(?:rea)?[\s/]", re.IGNORECASE)


class RawHtml:
    def __init__(self, parse: Parse, options: Options) -> None:
        self._parse, self._options = parse, options
        self._page = Splice()
        self._locate = self._page.locating(parse.locate)
        self._found: list[Candidate] = []

    def add_markup(self, markup: str, start: int) -> None:
        end = start + len(markup)
        self._page.add(markup, start, end)
        closers = [f"</{name}>" for name in dict.fromkeys(map(str.lower, _FILTERED.findall(markup)))]
        self._page.add("".join(closers), end, end)

    def add_label(self, text: str, at: int) -> None:
        self._page.add(escape(text), at, at)

    def end_block(self, at: int) -> None:
        self._page.add("\n", at, at)

    def links(self) -> list[Candidate]:
        markup, options = self._page.text(), self._options
        if not (_MAY_LINK.search(markup) or (markup and (options.resources or options.unlinked))):
            return []
        self._found = self._tree.links(self._locate)
        if options.unlinked:
            self._found += written_links(markup, options, self._locate)
        for candidate in as_written(self._found, self._parse.document):
            candidate.reference = unmasked(candidate.reference)
            # In a string of MDX, as in `href={"…"}`, `&amp;` would stay as it is written.
            start = candidate.location.start or 0
            is_string = _OPENS_STRING.search(self._parse.document, max(start - 20, 0), start)
            candidate.escapes = ("bare",) if is_string else (*candidate.escapes, "html-in-markdown")
        return self._found

    def outline(self) -> Outline:
        """Once `links` has been asked for."""
        markup = self._page.text()
        if not markup:
            return Outline()
        return Outline(
            ids=set(map(unmasked, self._tree.ids())),
            raw_html_headings=self._tree.headings(),
            raw_html_links={candidate.location for candidate in self._found},
            comments=list(comments(markup, self._locate)),
        )

    @cached_property
    def _tree(self) -> Tree:
        return Tree(self._page.text(), self._options)
