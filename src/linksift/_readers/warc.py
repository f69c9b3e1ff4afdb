"""A crawl archive. Its members are the pages that it stores, each with its address and content type."""

import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from .._errors import DocumentError, LinksiftError, UnsupportedFormatError, damaged, needs_extra, unpacks_too_far
from .._input.document import Document
from .._input.inputs import Input, refuse_oversized
from .._model import Member, Reading
from .._options import Limits, Options
from .._urls.parsing import parse, without_userinfo
from .shared.parts import as_damage

_BLOCK_SIZE = 2**16
_MAX_HEADERS = 2**20  # bytes
_INTERIM_STATUS = re.compile(r"10[023]")  # such as 103 Early Hints, which the real response follows
_PLAIN_RECORDS = ("resource", "conversion")  # they hold a document without HTTP around it; a WET file's text is one


def read(document: Document, options: Options) -> Reading:
    return Reading(members=_pages(document.input, options.limits))


class _Blocks(io.RawIOBase):
    """The archive's bytes as a file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block = blocks, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._block.readinto(buffer)):
            self._block = io.BytesIO(next(self._blocks, b""))
        return size or self._block.readinto(buffer)


def _pages(archive: Input, limits: Limits) -> Iterator[Member]:
    """A damaged archive gives its whole records, then raises."""
    try:
        import brotli  # noqa: F401 - so that a missing extra is told once, not for each response
        from warcio.limitreader import LimitReader
    except ImportError:
        raise UnsupportedFormatError(needs_extra("reading WARC", "warc")) from None
    # warcio's own loop over the records prints its complaints, and takes a cut for the end.
    stream = io.BufferedReader(_Blocks(archive.blocks()), _BLOCK_SIZE)
    while line := stream.readline(_MAX_HEADERS):
        if line.isspace():
            continue
        if not line.startswith(b"WARC/"):
            raise archive.damage or _damaged("a record does not begin where it should")
        headers = _headers(LimitReader(stream, _MAX_HEADERS), line)
        length = headers.get_header("Content-Length", "")
        if not re.fullmatch(r"[0-9]{1,18}", length):
            raise archive.damage or _damaged("a record has no length")
        block = LimitReader(stream, int(length))
        member = _page(headers, block, limits) if block.limit else None
        while block.read(_BLOCK_SIZE):
            pass
        if block.limit:
            raise archive.damage or _damaged("it ends inside a record")
        if member:
            yield member


def _headers(stream: IO[bytes], first_line: bytes | None = None) -> Any:
    from warcio.statusandheaders import StatusAndHeadersParser

    with as_damage("the archive"):
        return StatusAndHeadersParser([], verify=False).parse(stream, first_line)


def _page(record: Any, block: Any, limits: Limits) -> Member | None:
    from warcio.bufferedreaders import ChunkedDataReader

    kind = record.get_header("WARC-Type")
    address = record.get_header("WARC-Target-URI", "").strip("<>").replace(" ", "%20")  # as Wget 1.19 writes it
    if kind not in ("response", *_PLAIN_RECORDS) or not address.lower().startswith(("http:", "https:", "ftp:")):
        return None
    headers = record
    if kind == "response" and not address.lower().startswith("ftp:"):
        headers = _headers(block)
        while _INTERIM_STATUS.match(headers.statusline) and block.limit:
            headers = _headers(block)
    is_chunked = "chunked" in headers.get_header("Transfer-Encoding", "").lower()
    coding = headers.get_header("Content-Encoding", "").strip().lower()
    is_cut_off = record.get_header("WARC-Truncated") is not None
    try:
        refuse_oversized(block.limit, limits)
        with as_damage("the archive"):
            body = (ChunkedDataReader(block) if is_chunked else block).read()
        load = partial(_decoded, body, coding, limits.max_unpacked_bytes, may_be_cut=is_cut_off)
    except LinksiftError as error:
        load = partial(_failing, error)
    base = parse(address)
    return Member(address, load, headers.get_header("Content-Type"), base and without_userinfo(base), is_cut_off)


def _failing(error: LinksiftError) -> bytes:
    raise error


def _damaged(why: str) -> LinksiftError:
    return damaged("the archive", ValueError(why))


def _decoded(body: bytes, coding: str, limit: int, *, may_be_cut: bool) -> bytes:
    """Gzip is left packed, since any document that begins as gzip is unpacked later."""
    if coding == "zstd" and body.startswith(b"\x28\xb5\x2f\xfd"):
        raise UnsupportedFormatError("the response is compressed with zstd; crawl without that encoding")
    if not body or coding not in ("br", "deflate"):
        return body
    import brotli

    try:
        if coding == "br":
            unpacker = brotli.Decompressor()
            decoded, is_whole = unpacker.process(body, output_buffer_limit=limit + 1), unpacker.is_finished()
        else:
            # Servers send both kinds. zlib's header names method 8, and is a multiple of 31 (RFC 1950).
            has_header = body[0] & 0x0F == zlib.DEFLATED and int.from_bytes(body[:2]) % 31 == 0
            inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
            decoded, is_whole = inflater.decompress(body, limit + 1), inflater.eof
    except (brotli.error, zlib.error):
        return body  # some crawlers store the decoded body and leave the header
    if len(decoded) > limit:
        raise unpacks_too_far(limit)
    if not is_whole and not may_be_cut:
        raise DocumentError("the compressed response is cut off; crawl it again")
    return bytes(decoded)
