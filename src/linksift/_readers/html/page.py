"""All the links of some markup: those of its elements, those only written in its text, and those of pages within it."""

import re
from collections.abc import Iterator
from functools import cached_property

from selectolax.lexbor import LexborNode

from ..._errors import over_limit
from ..._model import Candidate
from ..._options import Options
from ..._positions import Locate, Splice, offsets
from ..shared.entities import decoded
from .cloudflare import hidden_in_text, reveal_link
from .elements import Manner, Tree
from .glance import may_show_links
from .syntax import quoting_at
from .visible import comments, written_links

# Outlook and old versions of Internet Explorer read what stands in such a comment as markup.
_CONDITION = re.compile(r"<!--\s*\[if\b[^\]]{0,200}\]\s*>", re.IGNORECASE)


class Markup:
    """One page, which may lie in `nesting` others. Pass its links through `as_written`."""

    def __init__(self, source: str, options: Options, manner: Manner, nesting: int = 0) -> None:
        if nesting > options.limits.max_nesting:
            raise over_limit("frames lie inside too many others", "max_nesting", options.limits.max_nesting)
        self._source, self._options, self._manner, self._nesting = source, options, manner, nesting
        self._reads_inner_pages = options.resources and manner.is_thorough
        has_written = manner.with_written_links and may_show_links(source, options, is_xhtml=manner.is_xhtml)
        written = written_links(source, options, offsets, is_xhtml=manner.is_xhtml) if has_written else ()
        self._written = {self._place_before(found): found for found in written}
        self._conditionals = dict(self._conditional_comments()) if self._reads_inner_pages else {}
        self._reveals_emails = options.emails and manner.is_thorough
        self._hidden = dict(hidden_in_text(source, manner.is_xhtml)) if self._reveals_emails else {}
        self._has_scope = manner.is_scoped and bool(options.select or options.skip or manner.only)
        self._needs_nodes = options.context or self._has_scope or bool(self._hidden)
        places = sorted([*self._written, *self._conditionals, *self._hidden]) if self._needs_nodes else []
        self.tree = Tree(source, options, manner, places)

    def links(self, locate: Locate) -> list[Candidate]:
        found = self.tree.links(locate)
        if self._reveals_emails:
            for link in found:
                reveal_link(link)
            found += self._placed(self._hidden, locate, needs_node=True)
        found += self._placed(self._written, locate, needs_node=self._has_scope)
        if self._reads_inner_pages:
            found += self._in_inner_pages(locate)
        return sorted(found, key=Candidate.offset)

    def _in_inner_pages(self, locate: Locate) -> Iterator[Candidate]:
        for place, (start, end) in self._conditionals.items():
            if not self._has_scope or place in self._nodes:
                inner = Splice.of(self._source[start:end], start)
                yield from self._in_inner_page(inner, self._nodes.get(place), locate, is_frame=False)
        for span, frame in self.tree.inline_frames():
            for found in self._in_inner_page(decoded(self._source, *span), frame, locate, is_frame=True):
                found.escapes += quoting_at(self._source, span[0])
                yield found

    @cached_property
    def _nodes(self) -> dict[int, LexborNode]:
        return self.tree.nodes_at() if self._needs_nodes else {}

    def _place_before(self, written: Candidate) -> int:
        """To the parser, `<https://example.com>` is a tag, and no comment can stand in it."""
        start = written.offset()
        return start - 1 if self._source.endswith("<", 0, start) else start

    def _placed(self, by_place: dict[int, Candidate], locate: Locate, *, needs_node: bool) -> Iterator[Candidate]:
        """Links that were found in the source. One without a node is out of scope, or in a template."""
        for place, found in by_place.items():
            if needs_node and place not in self._nodes:
                continue
            if self._options.context and place in self._nodes:
                found.surroundings = self.tree.surroundings(self._nodes[place], len(found.reference))
            found.location = locate(found.offset(), found.location.end or 0)
            yield found

    def _conditional_comments(self) -> Iterator[tuple[int, tuple[int, int]]]:
        if not _CONDITION.search(self._source):
            return
        for comment, place in comments(self._source, offsets):
            if condition := _CONDITION.match(comment):
                start = place.start or 0
                yield start, (start + condition.end(), start + len(comment.removesuffix("-->")))

    def _in_inner_page(
        self, inner: Splice, holder: LexborNode | None, locate: Locate, *, is_frame: bool
    ) -> Iterator[Candidate]:
        manner = Manner(is_thorough=True, with_written_links=self._manner.with_written_links)
        markup = Markup(inner.text(), self._options, manner, self._nesting + 1)
        region = self.tree.surroundings(holder).region if holder and self._options.context else None
        base = markup.tree.base if is_frame else None
        for found in markup.links(inner.locating(locate)):
            if base is not None:
                found.frame_bases = (base, *found.frame_bases)
            if region and not found.surroundings.region:
                found.surroundings = found.surroundings._replace(region=region)
            yield found
