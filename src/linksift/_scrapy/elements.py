"""The attributes of a response that a link extractor asks for, in document order."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cssselect import SelectorError
from lxml import etree
from parsel import css2xpath
from scrapy.http import TextResponse, XmlResponse

from .._options import Limits, is_selector
from .._readers.html.ancestry import Matches
from .._readers.html.guard import refuse_costly
from .._readers.html.parsing import is_xhtml, parse_page, roots_of, with_end_tags


class Allowed(NamedTuple):
    """The names of tags or of attributes. `*` allows all, and a denial wins."""

    allowed: frozenset[str]
    denied: frozenset[str]

    def admit(self, name: str) -> bool:
        return (name in self.allowed or "*" in self.allowed) and name not in self.denied


class Anchor(NamedTuple):
    value: str
    text: str
    rel: str | None


class Search:
    """Searches with selectolax, which is faster, but with Scrapy's lxml tree in XML and for `restrict_…` arguments.

    Users wrote those for Scrapy's tree, which differs from a browser's: it adds no `<tbody>`, for one.
    """

    def __init__(
        self, tags: Allowed, attributes: Allowed, xpaths: list[str], selectors: list[str], skip: str | None
    ) -> None:
        self._tags, self._attributes, self._selectors, self._skip = tags, attributes, selectors, skip
        suits_scrapy = bool(selectors) and all(map(_is_known_to_scrapy, filter(None, [*selectors, skip])))
        self._needs_lxml = bool(xpaths) or suits_scrapy or not all(map(is_selector, selectors))
        self._of_tags = ", ".join(sorted(tags.allowed))
        if not all(name.isascii() and name.isalnum() for name in tags.allowed or [""]):
            self._of_tags = "*"
        self._xpaths = list(map(checked_xpath, xpaths))
        if self._needs_lxml:  # a selector that Scrapy cannot translate fails now, and not at the first page
            list(map(_as_xpath, filter(None, [*selectors, skip])))

    def in_response(self, response: TextResponse) -> tuple[str | None, Iterable[Anchor]]:
        """The base that the page declares, and its anchors. Raises `LimitError` for a page made to stall the parser."""
        if self._needs_lxml or isinstance(response, XmlResponse):
            return self._by_lxml(response)
        markup = response.text
        if is_xhtml(markup, (response.headers.get("Content-Type") or b"").decode("latin-1")):
            markup = with_end_tags(markup)
        refuse_costly(markup, Limits.max_depth)
        page = parse_page(markup)
        bases = (node.attributes for node in page.tags("base"))
        base = next((each["href"] for each in bases if "href" in each), None)
        return base, self._by_selectolax(roots_of(page))

    def _by_selectolax(self, roots: list[Any]) -> Iterator[Anchor]:
        skipped = Matches(roots, self._skip) if self._skip else None
        regions = [region for selector in self._selectors for root in roots for region in root.css(selector)]
        allowed, unwanted = self._attributes
        wanted, wants_any = allowed - unwanted, "*" in allowed
        is_exact = self._of_tags != "*" and not self._tags.denied
        for region in regions if self._selectors else roots:
            for node in region.css(self._of_tags):
                attributes = node.attributes
                names = [name for name in attributes if name in wanted or (wants_any and name not in unwanted)]
                if names and (is_exact or self._tags.admit(node.tag)) and not (skipped and skipped.of(node)):
                    text, rel = node.text(), attributes.get("rel")
                    for name in names:
                        yield Anchor(attributes[name] or "", text, rel)

    def _by_lxml(self, response: TextResponse) -> tuple[str | None, Iterable[Anchor]]:
        page = response.selector
        if page.type not in ("html", "xml"):
            return None, ()
        xpaths = [*self._xpaths, *map(_as_xpath, self._selectors)]
        regions = [match.root for xpath in xpaths for match in page.xpath(xpath)] if xpaths else [page.root]
        skipped = {each for match in (page.css(self._skip) if self._skip else ()) for each in match.root.iter()}
        elements = (each for region in regions if etree.iselement(region) for each in region.iter(etree.Element))
        anchors = (anchor for element in elements if element not in skipped for anchor in self._anchors_of(element))
        return page.xpath("//*[local-name()='base']/@href").get(), anchors

    def _anchors_of(self, element: Any) -> Iterator[Anchor]:
        if self._tags.admit(element.tag.removeprefix("{http://www.w3.org/1999/xhtml}")):
            for name in filter(self._attributes.admit, element.attrib):
                yield Anchor(element.get(name), "".join(element.itertext()), element.get("rel"))


def _as_xpath(selector: str) -> str:
    try:
        return css2xpath(selector)
    except SelectorError as error:
        raise ValueError(f"{selector!r} is no CSS selector that Scrapy knows: {error}") from None


def _is_known_to_scrapy(selector: str) -> bool:
    try:
        return bool(css2xpath(selector))
    except SelectorError:
        return False


def checked_xpath(xpath: str) -> str:
    try:
        return etree.XPath(xpath).path
    except etree.XPathSyntaxError as error:
        raise ValueError(f"restrict_xpaths: {xpath!r} is no XPath: {error}") from None
