"""A link extractor for Scrapy, with the arguments of Scrapy's own. Needs the extra `scrapy`."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal
from urllib.parse import urljoin

from ._errors import LinksiftError, needs_extra

try:
    from scrapy.http import JsonResponse, Response, TextResponse
except ImportError as error:
    raise ImportError(needs_extra("linksift.scrapy", "scrapy")) from error
from scrapy.link import Link
from scrapy.linkextractors import IGNORED_EXTENSIONS
from w3lib.url import canonicalize_url

from ._options import Options
from ._pipeline.sifting import verdict_on
from ._readers.html.encodings import with_encoded_query
from ._scrapy.elements import Allowed, Anchor, Search
from ._scrapy.reading import Reader
from ._secrets import mask
from ._urls.parsing import AUTHORITY, as_base, parse
from ._urls.policy import Gate, Policy, file_name_in, pattern
from ._urls.verdicts import ACCEPTED

__all__ = ["LinkExtractor"]

_Strings = str | Iterable[str]
_Patterns = str | re.Pattern[str] | Iterable[str | re.Pattern[str]]

_AS_IN_SCRAPY = Policy(schemes=["http", "https", "ftp", "file"], allow_credentials=True)
_USUAL_NAMES = Allowed(frozenset({"a", "area"}), frozenset()), Allowed(frozenset({"href"}), frozenset())
_USUAL_PORTS = {"http": "80", "https": "443", "ftp": "21"}  # which a URL loses when it is parsed
_NOFOLLOW = re.compile(r"(?i)(?<![^\s,])nofollow(?![^\s,])")
_logger = logging.getLogger(__name__)


class LinkExtractor:
    """Takes the arguments of `scrapy.linkextractors.LinkExtractor`, and six more that are as in `linksift.extract`.

    Without a `policy`, the schemes are those of Scrapy: http, https, ftp and file.
    """

    def __init__(
        self,
        allow: _Patterns = (),
        deny: _Patterns = (),
        allow_domains: _Strings = (),
        deny_domains: _Strings = (),
        restrict_xpaths: _Strings = (),
        tags: _Strings | None = ("a", "area"),
        attrs: _Strings | None = ("href",),
        canonicalize: bool = False,
        unique: bool = True,
        process_value: Callable[[str], str | None] | None = None,
        deny_extensions: _Strings | None = None,
        restrict_css: _Strings = (),
        strip: bool = True,
        restrict_text: _Patterns | None = None,
        deny_tags: _Strings = (),
        deny_attrs: _Strings = (),
        *,
        policy: Policy = _AS_IN_SCRAPY,
        strip_tracking: bool = False,
        unwrap: bool = False,
        skip: str | None = None,
        only: Literal["article", "next-page"] | None = None,
        resources: bool = False,
    ) -> None:
        own = {"policy": policy, "strip_tracking": strip_tracking, "unwrap": unwrap, "skip": skip}
        self._options = Options(own)
        self._allow, self._deny = _patterns("allow", allow), _patterns("deny", deny)
        self._texts = _patterns("restrict_text", restrict_text)
        self._allow_domains, self._deny_domains = _endings(allow_domains), _endings(deny_domains)
        self._extensions = _endings(IGNORED_EXTENSIONS if deny_extensions is None else deny_extensions)
        self._canonicalize, self._unique, self._strip, self._process_value = canonicalize, unique, strip, process_value
        wanted_tags = Allowed(frozenset(_several(tags)), frozenset(_several(deny_tags)))
        wanted_attributes = Allowed(frozenset(_several(attrs)), frozenset(_several(deny_attrs)))
        xpaths, selectors = _several(restrict_xpaths), _several(restrict_css)
        self._search: Search | Reader
        if only is None and not resources:
            self._search = Search(wanted_tags, wanted_attributes, xpaths, selectors, skip)
        elif (wanted_tags, wanted_attributes) == _USUAL_NAMES:
            own |= {"only": only, "resources": resources, "select": ", ".join(selectors) or None}
            self._search = Reader(Options(own), xpaths)
        else:
            raise ValueError("only and resources choose the elements themselves, so leave out tags and attrs")

    def extract_links(self, response: Response) -> list[Link]:
        """The links that match. A response that is no page has none."""
        if not isinstance(response, TextResponse) or isinstance(response, JsonResponse):
            return []
        try:
            declared_base, anchors = self._search.in_response(response)
        except LinksiftError as error:
            _logger.warning("no links were taken from %s: %s", mask(response.url), error)
            return []
        links = self._links(anchors, response, as_base(declared_base or "", response.url) or response.url)
        if not self._unique:
            return list(links)
        by_url: dict[str, Link] = {}
        for link in links:
            by_url.setdefault(link.url, link)
        return list(by_url.values())

    def matches(self, url: str) -> bool:
        """Whether `url` passes `allow`, `deny`, `allow_domains` and `deny_domains`."""
        if self._allow_domains and not _is_within(url, self._allow_domains):
            return False
        if self._deny_domains and _is_within(url, self._deny_domains):
            return False
        return (not self._allow or _is_found(self._allow, url)) and not (self._deny and _is_found(self._deny, url))

    def _links(self, anchors: Iterable[Anchor], response: TextResponse, base: str) -> Iterator[Link]:
        gate, encoding = Gate(self._options.policy, parse(response.url)), response.encoding
        urls: dict[str, str | None] = {}
        for value, text, rel in anchors:
            if value not in urls or self._process_value:
                urls[value] = self._url(value, base, response.url, encoding, gate)
            if (url := urls[value]) and (not self._texts or _is_found(self._texts, text)):
                yield Link(url, text, nofollow=bool(rel and _NOFOLLOW.search(rel)))

    def _url(self, value: str, base: str, address: str, encoding: str, gate: Gate) -> str | None:
        reference = value.strip(" \t\n\r\f") if self._strip else value
        if self._process_value:
            try:
                joined = urljoin(base, reference)  # as in Scrapy, nothing is percent-encoded yet
            except ValueError:
                return None
            if (processed := self._process_value(joined)) is None:
                return None
            reference, base = processed, address
        if not self._strip:
            reference = re.sub(r" (?= *\Z)", "%20", reference)
        verdict = verdict_on(_encoded(reference, encoding), base, gate, self._options)
        url = verdict.url.removesuffix("#")  # as in Scrapy, where `href="#"` is the page itself
        if verdict.status != ACCEPTED or not self.matches(url):
            return None
        if "." in (name := file_name_in(url)) and name.endswith(self._extensions):
            return None
        return canonicalize_url(url) if self._canonicalize else url


def _encoded(reference: str, encoding: str) -> str:
    return reference if encoding.startswith("utf") else with_encoded_query(reference, encoding)


def _several(values: Any) -> list[Any]:
    if values is None:
        return []
    return [values] if isinstance(values, str | re.Pattern) else list(values)


def _patterns(name: str, values: _Patterns | None) -> list[re.Pattern[str]]:
    return [pattern(name, value) for value in _several(values)]


def _endings(values: _Strings) -> tuple[str, ...]:
    return tuple(f".{value.lower().removeprefix('.')}" for value in _several(values))


def _is_found(patterns: list[re.Pattern[str]], text: str) -> bool:
    return any(each.search(text) for each in patterns)


def _is_within(url: str, domains: tuple[str, ...]) -> bool:
    """A domain may name a port. One that names none covers them all."""
    parts = AUTHORITY.match(url.lower())
    host, port = (parts["host"], parts["port"] or _USUAL_PORTS.get(parts["scheme"])) if parts else (None, None)
    return bool(host) and (f".{host}".endswith(domains) or f".{host}:{port}".endswith(domains))
