"""An answer in; out, which of some fragments its page lacks. Only so much of a page is read."""

import re
import zlib
from collections.abc import Collection
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote

import httpx

from .._errors import LinksiftError
from .._input.decoding import decode
from .._input.document import Document
from .._options import Options

MAX_PAGE_BYTES = 8 * 2**20  # as sent, and also unpacked

# The top of a page, a script's route, and the lines of a file on GitHub, such as `L3C1-L8`.
_NEEDS_NO_ANCHOR = re.compile(r"(?s)|(?i:top)|[/!].*|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?")
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32


class Page(NamedTuple):
    data: bytes
    content_type: str
    is_whole: bool


class Absent(NamedTuple):
    fragments: Collection[str] = ()
    is_certain: bool = True  # not if some of the page went unread


def fragment_to_seek(url: str) -> str | None:
    """After `:~:` stands text for the browser to find."""
    fragment = url.partition("#")[2].partition(":~:")[0]
    return None if _NEEDS_NO_ANCHOR.fullmatch(unquote(fragment)) else fragment


async def read_page(answer: httpx.Response) -> Page | None:
    """None unless it is HTML. httpx would unpack each piece whole, however large that grows."""
    content_type = answer.headers.get("Content-Type", "")
    if not answer.is_success or not re.match(r"(?i)text/html|application/xhtml\+xml", content_type):
        return None
    data = bytearray()
    async for piece in answer.aiter_raw():
        data += piece
        if len(data) > MAX_PAGE_BYTES:
            break
    is_whole = len(data) <= MAX_PAGE_BYTES and answer.status_code != httpx.codes.PARTIAL_CONTENT
    if answer.headers.get("Content-Encoding", "").lower() in ("", "identity"):
        return Page(bytes(data[:MAX_PAGE_BYTES]), content_type, is_whole)
    unpacker = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        unpacked = unpacker.decompress(data, MAX_PAGE_BYTES)
    except zlib.error:
        return Page(b"", content_type, False)
    return Page(unpacked, content_type, is_whole and unpacker.eof and not unpacker.unused_data)


def absent_from(page: Page, fragments: Collection[str]) -> Absent:
    from .._readers.html.encodings import declared_encoding
    from .._readers.html.guard import refuse_costly
    from .._readers.html.parsing import is_xhtml, parse_page, roots_of, with_end_tags

    options = Options({})
    try:
        text = decode(Document.of(BytesIO(page.data), options, content_type=page.content_type), declared_encoding).text
        text = with_end_tags(text) if is_xhtml(text, page.content_type) else text
        refuse_costly(text, options.limits.max_depth)
    except LinksiftError:
        return Absent(fragments, is_certain=False)
    tree = parse_page(text)
    anchors = {
        node.attributes.get(name)
        for root in roots_of(tree)
        for selector, name in (("[id]", "id"), ("a[name]", "name"))
        for node in root.css(selector)
    }
    only_leads_on = tree.css_first('meta[http-equiv="refresh" i][content*="url" i]:not(noscript *)') is not None
    absent = {each for each in fragments if anchors.isdisjoint(_anchors_for(each))}
    return Absent(absent, page.is_whole and not only_leads_on)


def _anchors_for(fragment: str) -> tuple[str, ...]:
    """GitHub puts a prefix before the ids in a user's text, and its script finds them without."""
    decoded = unquote(fragment)
    return fragment, decoded, *(f"user-content-{each}" for each in (fragment, decoded, decoded.lower()))
