"""A crawl archive. Its members are its HTTP responses, each with its address and content type."""

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from functools import partial
from typing import Any, TypeVar

from .._errors import DocumentError, LinksiftError, UnsupportedFormatError, damaged, unpacks_too_far
from .._model import Member, Reading
from .._options import Limits, Options
from .._pipeline.document import Document
from .._pipeline.inputs import refuse_oversized
from .._urls.parsing import parse, without_userinfo

_BLOCK_SIZE = 2**16

_T = TypeVar("_T")


def read(document: Document, options: Options) -> Reading:
    return Reading(members=_responses(_Stream(document.input.blocks()), options.limits))


class _Stream:
    """The archive's bytes as a file. warcio would take a cut for the end, so this notes how they end."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._block = io.BytesIO()
        self._last_byte = b"\n"
        self._fault: DocumentError | None = None

    def read(self, size: int = _BLOCK_SIZE) -> bytes:
        if not (data := self._block.read(size)):
            try:
                self._block = io.BytesIO(next(self._blocks, b""))
            except DocumentError as error:
                self._fault = error
            data = self._block.read(size)
        self._last_byte = data[-1:] or self._last_byte
        return data

    def confirm_end(self) -> None:
        if self._fault or self._last_byte != b"\n":
            raise self._fault or _damaged("it ends inside a record")


def _responses(stream: _Stream, limits: Limits) -> Iterator[Member]:
    """A damaged archive gives its whole records, then raises."""
    try:
        import brotli  # noqa: F401 - so that a missing extra is told once, not for each response
        from warcio.archiveiterator import WARCIterator
    except ImportError:
        advice = 'in linksift\'s folder, run pip install ".[warc]"'
        raise UnsupportedFormatError(f"reading WARC needs the warc extra: {advice}") from None

    records = iter(WARCIterator(stream, no_record_parse=True))
    while True:
        with redirect_stderr(io.StringIO()):  # warcio prints its complaints
            record = _in_warcio(next, records, None)
        if record is None:
            break
        if not record.length and record.rec_headers.get_header("Content-Length") != "0":
            raise _damaged("a record has no length")
        address = record.rec_headers.get_header("WARC-Target-URI") or ""
        is_response = record.rec_type == "response" and address.lower().startswith(("http:", "https:"))
        member = _response(record.raw_stream, address, limits) if is_response and record.length else None
        while record.raw_stream.read(_BLOCK_SIZE):
            pass
        if record.raw_stream.limit:
            raise _damaged("it ends inside a record")
        if member:
            yield member
    stream.confirm_end()


def _response(message: Any, address: str, limits: Limits) -> Member:
    from warcio.bufferedreaders import ChunkedDataReader
    from warcio.statusandheaders import StatusAndHeadersParser

    headers = _in_warcio(StatusAndHeadersParser(["HTTP/"], verify=False).parse, message)
    is_chunked = "chunked" in headers.get_header("Transfer-Encoding", "").lower()
    coding = headers.get_header("Content-Encoding", "").strip().lower()
    try:
        refuse_oversized(message.limit, limits)
        body = _in_warcio((ChunkedDataReader(message) if is_chunked else message).read)
        load = partial(_decoded, body, coding, limits.max_unpacked_bytes)
    except LinksiftError as error:
        load = partial(_failing, error)
    base = parse(address)
    return Member(address, load, headers.get_header("Content-Type"), base and without_userinfo(base))


def _failing(error: LinksiftError) -> bytes:
    raise error


def _in_warcio(function: Callable[..., _T], *arguments: object) -> _T:
    """On a damaged archive warcio raises every kind of exception, not only its own."""
    try:
        return function(*arguments)
    except (OSError, MemoryError):
        raise
    except Exception as error:
        raise damaged("the archive", error) from None


def _damaged(why: str) -> DocumentError:
    return damaged("the archive", ValueError(why))


def _decoded(body: bytes, coding: str, limit: int) -> bytes:
    """Gzip is left packed, since every document is known for it by its first bytes."""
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
    if not is_whole:
        raise DocumentError("the compressed response is cut off; crawl it again")
    return bytes(decoded)
