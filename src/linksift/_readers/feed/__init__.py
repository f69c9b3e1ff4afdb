"""RSS, Atom and sitemaps: each entry's links with its title, and the links of the HTML that it carries."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from operator import itemgetter
from urllib.parse import urljoin

from ..._context import AttributeMap, Surroundings, around
from ..._input.decoding import decode
from ..._input.document import Document
from ..._model import NOTHING, Candidate, Location, Notice, Reading, label_from
from ..._options import Options
from ..._positions import Locator, Splice, as_written
from ..._prose import besides, prose_candidates
from ..._urls.parsing import has_scheme
from ..html.elements import Manner
from ..html.page import Markup
from ..html.syntax import tag_names
from ..html.xhtml import as_html, prefixes_in
from ..shared.entities import without_xml_syntax
from .tokens import Tag, tags_in

_ROOTS = ("rss", "feed", "rdf:rdf", "urlset", "sitemapindex")
_ENTRIES = ("channel", "feed", "item", "entry", "url", "sitemap", "image", "source", "textinput")
_TITLES = ("title", "dc:title", "news:title")
_WITH_HTML = tag_names(
    "description content:encoded content summary subtitle tagline body xhtml:body dc:description media:description "
    "itunes:summary fulltext yandex:full-text"
)
_KINDS_OF_TEXT = {
    **dict.fromkeys(("link", "loc", "feedburner:origlink"), "link"),
    **dict.fromkeys(("icon", "logo", "image:loc", "video:thumbnail_loc"), "image"),
    **dict.fromkeys(("video:content_loc", "video:player_loc"), "resource"),
}
_KINDS_OF_ATTRIBUTE = {
    "enclosure": ("url", "resource"),
    "media:content": ("url", "resource"),
    "media:thumbnail": ("url", "image"),
    "itunes:image": ("href", "image"),
    "content": ("src", "resource"),
}
_VALUES = frozenset({*_TITLES, *_WITH_HTML, *_KINDS_OF_TEXT, "guid", "id", "comments"})
# The other relations, such as `self`, `hub` and `enclosure`, are for programs.
_FOLLOWED = frozenset({"", "alternate", "related", "via", "next", "previous", "prev", "next-archive", "prev-archive"})
_REGISTRY = "http://www.iana.org/assignments/relation/"  # before a relation, it changes nothing (RFC 4287, 4.2.7.2)
_MAX_BASE = 2000  # characters
_HTML_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_PLAIN_BY_DEFAULT = ("summary", "content", "subtitle")  # as Atom has it, though many feeds put HTML there
_SURELY_HTML = re.compile(r"</[A-Za-z]|<[A-Za-z]\w*+\s[^<>=]*+=|<(?:br|p)\b|&amp;")


@dataclass(slots=True)
class _FeedEntry:
    name: str
    base: str | None
    title: str = ""
    links: list[Candidate] = field(default_factory=list)  # those that its title labels
    has_own_link: bool = False
    permalink: Tag | None = None  # its id, which counts if it has no link


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    feed = _Feed(text, document.source, options)
    found = sorted(feed.read(), key=Candidate.offset)
    if not feed.root:
        message = "it is no feed or sitemap, so it was read as text; it may be a failed download"
        warnings.append(Notice("misnamed", message, Location(document.source)))
    elif not feed.is_closed:
        message = "it does not end as a feed or a sitemap should; links may be missing"
        warnings.append(Notice("cut-off", message, Location(document.source)))
    if options.unlinked or not feed.root:
        found = list(besides(found, prose_candidates(text, feed.locate, options, shown=without_xml_syntax(text))))
    return Reading(found, warnings, encoding)


class _Feed:
    def __init__(self, text: str, source: str | None, options: Options) -> None:
        self._text, self._options = text, options
        self.locate = Locator(text, source).locate
        self._open = [_FeedEntry("", None)]
        self._found: list[Candidate] = []
        self.root, self.is_closed = "", False

    def read(self) -> list[Candidate]:
        for tag in tags_in(self._text, self._is_value):
            if tag.name in _ROOTS or (tag.name == "entry" and self.root in ("", "entry")):  # Atom's may stand alone
                self.root, self.is_closed = tag.name, tag.is_closing or tag.is_empty
                if tag.name not in _ENTRIES:  # those have bases of their own
                    self._open[0].base = self._open[0].base or self._base_within(tag)
            if tag.name == "url" and self._open[-1].name == "image":
                self._add(tag, tag.content, "image")
            elif tag.name in _ENTRIES:
                self._enter_or_leave(tag)
            elif not tag.is_closing:
                self._value(tag)
        while self._open:
            self._leave()
        return self._found

    def _is_value(self, name: str) -> bool:
        """`url` is an entry of a sitemap, and the address of a channel's picture."""
        return name in _VALUES or (name == "url" and self._open[-1].name == "image")

    def _enter_or_leave(self, tag: Tag) -> None:
        """An entry whose end tag is missing ends where the next begins."""
        names = [entry.name for entry in self._open]
        while tag.name in names:
            names.pop()
            self._leave()
        if not tag.is_closing and not tag.is_empty:
            self._open.append(_FeedEntry(tag.name, self._base_within(tag)))

    def _leave(self) -> None:
        entry = self._open[-1]
        if entry.permalink and not entry.has_own_link:
            self._add(entry.permalink, entry.permalink.content, "link")
        for link in entry.links:
            link.text = entry.title or link.text
            if self._options.context:
                link.surroundings = link.surroundings._replace(text=around(link.text, 0, len(link.text)).text)
        self._open.pop()

    def _value(self, tag: Tag) -> None:
        entry, name = self._open[-1], tag.name
        if name in _TITLES:
            entry.title = entry.title or _plain_title(tag)
        elif name.rpartition(":")[2] == "link" and "href" in tag.attributes:
            self._add(tag, tag.attributes["href"], "link" if _relation(tag) in _FOLLOWED else "resource")
        elif name == "comments" and not tag.content.text().strip().isdigit():  # some give their number
            self._add(tag, tag.content, "link")
        elif name in _KINDS_OF_TEXT:
            self._add(tag, tag.content, _KINDS_OF_TEXT[name])
        elif name in ("guid", "id") and entry.name in ("item", "entry"):
            is_page = tag.content.text().strip().startswith(("http://", "https://"))
            entry.permalink = tag if is_page and tag.get("isPermaLink").lower() != "false" else None
        elif name in _WITH_HTML:
            self._html(tag)
        attribute, kind = _KINDS_OF_ATTRIBUTE.get(name, ("", ""))
        if attribute and attribute in tag.attributes:
            self._add(tag, tag.attributes[attribute], kind)

    def _add(self, tag: Tag, value: Splice, kind: str) -> None:
        text = value.text().partition("<")[0] if tag.markup else value.text()  # its end tag is missing
        reference = text.strip()
        if not reference or (kind != "link" and not self._options.resources):
            return
        lead = len(text) - len(text.lstrip())
        start, end = value.source_span(lead, lead + len(reference))
        rel = frozenset(_relation(tag).split()) or NOTHING
        found = Candidate(
            self._text[start:end], reference, self.locate(start, end), kind, label_from(tag.get("title")), rel
        )
        if self._options.context:
            attributes = AttributeMap({name: each.text() for name, each in tag.attributes.items()})
            found.surroundings = Surroundings(found.text, tag.written_name, attributes)
        if kind == "link":
            self._open[-1].links.append(found)
            self._open[-1].has_own_link |= tag.name != "comments"
        self._keep(found, self._base_within(tag))

    def _html(self, tag: Tag) -> None:
        """Feed readers make links of the URLs that are only typed, so those count too."""
        content, options = tag.content.text(), self._options
        if _holds_html(tag, content):
            manner = Manner(is_xhtml=bool(tag.markup), is_thorough=True, with_written_links=True)
            content = as_html(content, self._prefixes) if tag.markup else content
            found = as_written(Markup(content, options, manner).links(tag.content.locating(self.locate)), self._text)
        else:
            found = list(prose_candidates(self._text, self.locate, options, shown=tag.content))
        bases = _bases_in(tag, self._base_within(tag))
        for each in found:
            self._keep(each, bases[bisect_right(bases, each.offset(), key=itemgetter(0)) - 1][1])

    @cached_property
    def _prefixes(self) -> frozenset[str]:
        return prefixes_in(self._text)

    def _keep(self, found: Candidate, base: str | None) -> None:
        self._found.append(found)
        if base and found.kind != "bare" and not has_scheme(found.reference):
            found.frame_bases = (base, *found.frame_bases)

    def _base_within(self, tag: Tag) -> str | None:
        return _joined(self._open[-1].base, tag)


def _joined(outer: str | None, tag: Tag) -> str | None:
    own = tag.get("xml:base")[:_MAX_BASE]
    try:
        return urljoin(outer, own)[:_MAX_BASE] if outer and own else own or outer
    except ValueError:
        return own


def _bases_in(tag: Tag, base: str | None) -> list[tuple[int, str | None]]:
    """The offsets at which the base changes in inline XHTML, each with the base from there on."""
    changes, open_bases = [(0, base)], [base]
    for inner in map(Tag, tag.markup if any("xml:base" in token[0] for token in tag.markup) else ()):
        if not inner.is_closing:
            open_bases.append(_joined(open_bases[-1], inner))
            changes.append((inner.start, open_bases[-1]))
        if (inner.is_closing or inner.is_empty) and len(open_bases) > 1:
            open_bases.pop()
            changes.append((inner.end, open_bases[-1]))
    return changes


def _holds_html(tag: Tag, content: str) -> bool:
    kind = tag.get("type")
    if not kind and tag.name in _PLAIN_BY_DEFAULT:
        return _SURELY_HTML.search(content) is not None
    return ("<" in content or "&amp;" in content) and kind not in ("text", "text/plain")


def _relation(tag: Tag) -> str:
    return tag.get("rel").lower().removeprefix(_REGISTRY)


def _plain_title(tag: Tag) -> str:
    """Atom says whether a title is HTML. In RSS, one that has an entity left is."""
    title = tag.content.text()
    if tag.markup or "html" in tag.get("type"):
        title = _HTML_TAG.sub("", title)
    return label_from(title if tag.get("type") == "text" else unescape(title))
