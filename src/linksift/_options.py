"""The options of the extract functions: as callers type them, and once checked."""

import codecs
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypedDict

from ._declarations import Declared, Topic
from ._extras import if_installed
from ._urls.parsing import base_address, scheme_name
from ._urls.policy import Policy, domain_name
from ._validation import choice, path, positive, restore_fields, string

FINDING, CLEANING, INPUT, LIMITS = Topic.FINDING, Topic.CLEANING, Topic.INPUT, Topic.LIMITS
NO_BASE = "same_site (--same-site) needs a base_url (--base-url) to compare with"


def _header(name: str, value: Any) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else string(name, value)


def _scheme_or_none(name: str, value: Any) -> str | None:
    return None if value is None else scheme_name(name, value)


def _encoding(name: str, value: Any) -> str:
    import webencodings

    if webencodings.lookup(string(name, value)):
        return str(value)
    try:
        b"\xff".decode(value, "replace")  # refuses codecs that are not for documents, such as "zip" and "idna"
    except (LookupError, UnicodeError):
        raise ValueError(f"{name}: unknown encoding {value!r}") from None
    return codecs.lookup(value).name


def _part(name: str, value: Any) -> str:
    return choice(name, value, ("article", "next-page"))


def _selector(name: str, value: Any) -> str:
    if not is_selector(string(name, value)):
        raise ValueError(f"{name} takes a CSS selector, such as 'main' or 'nav, .sidebar', not {value!r}")
    return str(value)


@lru_cache(maxsize=64)
def is_selector(selector: str) -> bool:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("").css(selector)
    except (SelectolaxError, UnicodeError):
        return False
    return True


@dataclass(frozen=True, kw_only=True)
class Limits(Declared):
    """Past `max_url_length` a link is rejected; past any other, the document raises `LimitError`."""

    max_bytes: int = LIMITS.one("SIZE", positive, "of a document held whole", 256 * 2**20)
    max_unpacked_bytes: int = LIMITS.one("SIZE", positive, "of what a document unpacks to", 128 * 2**20)
    max_url_length: int = LIMITS.one("N", positive, "longer ones are rejected", 65_536)
    max_links: int = LIMITS.one("N", positive, "in one document", 2_000_000)
    max_depth: int = LIMITS.one("N", positive, "of HTML and RTF nesting", 10_000)
    max_members: int = LIMITS.one("N", positive, "in one archive or message", 100_000)
    max_nesting: int = LIMITS.one("N", positive, "of files inside files", 8)
    max_pixels: int = LIMITS.one("N", positive, "of a picture, for OCR and QR codes", 80_000_000)
    max_page_seconds: int = LIMITS.one("N", positive, "for OCR and QR codes on one page", 120)

    def __post_init__(self) -> None:
        super().__init__(vars(self))

    __setstate__ = restore_fields


class Options(Declared):
    """What the caller asked for, checked, and never changed after. `ExtractOptions` needs a line for each."""

    bare_domains: bool = FINDING.switch("also example.com/x, without a scheme or www.")
    emails: bool = FINDING.switch("also addresses, as mailto:")
    resources: bool = FINDING.switch("also images, scripts, styles, frames, media and linked templates")
    unlinked: bool = FINDING.switch("also URLs only written: in HTML's text, in code, in mail headers")
    refang: bool = FINDING.switch("read hxxps://example[.]com")
    select: str | None = FINDING.one("SELECTOR", _selector, "of HTML, only the links in a CSS match", action="join")
    skip: str | None = FINDING.one("SELECTOR", _selector, "of HTML, no links in a CSS match", action="join")
    only: str | None = FINDING.one("PART", _part, "of a web page, only the links of its `article`, or its `next-page`")
    mentions: frozenset[str] = FINDING.several(
        "DOMAIN,...",
        domain_name,
        "only the places that name it or a subdomain, in any way",
        kind=frozenset,
        flags="--mentions",
        implies=("bare_domains", "emails", "resources", "unlinked", "refang"),
    )
    context: bool = FINDING.toggle("also the text around each link, and its HTML element; a report has them anyway")
    join_lines: bool = FINDING.toggle("join URLs that a PDF's layout or a mailer wrapped", default=True)
    members: bool = FINDING.toggle("read attachments, embedded files and archives' entries", default=True)
    ocr: bool = FINDING.switch("also read scanned pages and picture files; slow")._replace(check=if_installed)
    qr: bool = FINDING.switch("also QR codes: in PDF, pictures, office files and mail")._replace(check=if_installed)

    base_url: str | None = CLEANING.one("URL", base_address, "the trusted address of the document")
    trust_document_base: bool = CLEANING.switch("obey a <base> on any site, as a browser does")
    assume_scheme: str | None = CLEANING.one("SCHEME", _scheme_or_none, "for www. links and bare domains", "https")
    unwrap: bool = CLEANING.switch("replace Safe Links, URL Defense and other redirects by their target")
    strip_tracking: bool = CLEANING.switch("remove utm_*, fbclid and the like")
    strip_params: frozenset[str] = CLEANING.several("NAME", string, "remove these query parameters", kind=frozenset)
    strip_query: bool = CLEANING.switch("remove the whole query")
    strip_fragment: bool = CLEANING.switch("remove the fragment")

    format: str | None = INPUT.one("FORMAT", string, "such as html (default: detected)")
    content_type: str | None = INPUT.one("TYPE", _header, "an HTTP header's value, a hint at format and encoding")
    encoding: str | None = INPUT.one("NAME", _encoding, "overrides all but a byte-order mark (default: detected)")
    source: str | None = INPUT.one("NAME", path, "what to call the input; its extension is a hint at the format")
    password: str | None = INPUT.one("PASSWORD", string, "for PDF and ZIP")

    policy: Policy = Topic.POLICY.group("which URLs to accept; see `Policy`", Policy())
    limits: Limits = LIMITS.group("how much to read; see `Limits`", Limits())

    @property
    def reads_pictures(self) -> bool:
        return self.ocr or self.qr

    def require_base(self) -> None:
        """For callers whose documents bring no address of their own."""
        if self.policy.same_site and self.base_url is None:
            raise ValueError(NO_BASE)


class ExtractOptions(TypedDict, total=False):
    """The types of the options of `extract`, for a wrapper's `**options: Unpack[ExtractOptions]`."""

    format: str | None
    source: str | os.PathLike[str] | None
    content_type: str | bytes | None
    encoding: str | None
    password: str | None
    base_url: str | None
    trust_document_base: bool
    assume_scheme: str | None
    bare_domains: bool
    emails: bool
    resources: bool
    unlinked: bool
    join_lines: bool
    refang: bool
    unwrap: bool
    strip_tracking: bool
    strip_query: bool
    strip_fragment: bool
    strip_params: Iterable[str]
    policy: Policy
    limits: Limits
    members: bool
    select: str | None
    skip: str | None
    context: bool
    only: Literal["article", "next-page"] | None
    ocr: bool
    qr: bool
    mentions: Iterable[str]
