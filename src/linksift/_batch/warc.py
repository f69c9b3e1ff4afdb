"""A crawl archive as tasks: one for each response, with its address and content type."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import redirect_stderr
from typing import IO, Any

from .._errors import (
    DocumentError,
    LinksiftError,
    UnsupportedFormatError,
    damaged,
    unpacks_too_far,
)
from .._inputs import refuse_oversized
from .._options import Options
from .._results import Result
from .._urls.parsing import parse, without_userinfo
from .tasks import IN_CRAWL, Task

_BLOCK_SIZE = 2**16


def responses(archive: Task) -> Iterator[Task | list[Result]]:
    """A damaged archive gives its whole records, then one error."""
    try:
        with archive.open() as file:
            yield from _responses(_Source(file), archive.options)
    except ImportError:
        advice = 'reading WARC needs the warc extra: in linksift\'s folder, run pip install ".[warc]"'
        yield [archive.failed(UnsupportedFormatError(advice))]
    except Exception as error:
        is_ours = isinstance(error, LinksiftError | OSError | MemoryError)
        yield [archive.failed(error if is_ours else damaged("the archive", error))]


class _Source:
    """The archive's bytes, unpacked. warcio would take a cut for the end, so this notes how they end."""

    def __init__(self, file: IO[bytes]) -> None:
        is_packed = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        self._file: Any = gzip.GzipFile(fileobj=file) if is_packed else file
        self._ending = b"\n"
        self._fault: Exception | None = None

    def read(self, size: int = _BLOCK_SIZE) -> bytes:
        try:
            block: bytes = b"" if self._fault else getattr(self._file, "read1", self._file.read)(size)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            self._fault, block = error, b""
        self._ending = block[-1:] or self._ending
        return block

    def confirm_end(self) -> None:
        if self._fault or self._ending != b"\n":
            raise self._fault or EOFError("it ends inside a record")


def _responses(source: _Source, options: Options) -> Iterator[Task | list[Result]]:
    from warcio.archiveiterator import WARCIterator

    records = iter(WARCIterator(source, no_record_parse=True))
    while True:
        with redirect_stderr(io.StringIO()):  # warcio prints its complaints
            record = next(records, None)
        if record is None:
            break
        if not record.length and record.rec_headers.get_header("Content-Length") != "0":
            raise EOFError("a record has no length")
        address = record.rec_headers.get_header("WARC-Target-URI") or ""
        is_response = record.rec_type == "response" and address.lower().startswith(("http:", "https:"))
        step = _response(record.raw_stream, address, options) if is_response and record.length else None
        while record.raw_stream.read(_BLOCK_SIZE):
            pass
        if record.raw_stream.limit:
            raise EOFError("it ends inside a record")
        if step is not None:
            yield step
    source.confirm_end()


def _response(message: Any, address: str, options: Options) -> Task | list[Result]:
    from warcio.bufferedreaders import ChunkedDataReader
    from warcio.statusandheaders import StatusAndHeadersParser

    headers = StatusAndHeadersParser(["HTTP/"], verify=False).parse(message)
    base = parse(address)
    options = options.changed(source=address, base_url=base and without_userinfo(base))
    task = Task(b"", options.with_defaults(content_type=headers.get_header("Content-Type")), IN_CRAWL)
    try:
        refuse_oversized(message.limit, options.limits)
        is_chunked = "chunked" in headers.get_header("Transfer-Encoding", "").lower()
        body = (ChunkedDataReader(message) if is_chunked else message).read()
        coding = headers.get_header("Content-Encoding", "").strip().lower()
        return task._replace(content=_decoded(body, coding, options.limits.max_unpacked_bytes))
    except LinksiftError as error:
        return [task.failed(error)]


def _decoded(body: bytes, coding: str, limit: int) -> bytes:
    """Gzip is left to the reader, which knows it by its first bytes."""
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
            has_header = body[0] & 0x0F == 8 and int.from_bytes(body[:2]) % 31 == 0  # servers send both kinds
            inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
            decoded, is_whole = inflater.decompress(body, limit + 1), inflater.eof
    except (brotli.error, zlib.error):
        return body  # some crawlers store the decoded body and leave the header
    if len(decoded) > limit:
        raise unpacks_too_far(limit)
    if not is_whole:
        raise DocumentError("the compressed response is cut off; crawl it again")
    return bytes(decoded)
