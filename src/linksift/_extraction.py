"""The extract functions: sniff, read, then sift."""

import io
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, Unpack

from ._errors import LinksiftError, too_many_links
from ._inputs import Input, refuse_oversized
from ._model import NO_NAME, Format, Outline, Reading
from ._options import Keywords, Options
from ._readers import BINARY_FORMATS, binary_reader, text_reader
from ._readers.decoding import Decoder
from ._readers.sniffing import is_container, sniff_bytes, sniff_text
from ._readers.text import read_blocks
from ._results import Occurrence, Result, merged, occurrence_count
from ._secrets import mask
from ._sifting import sift

File = str | os.PathLike[str] | IO[bytes]

_DEFAULTS = Options({})


def extract(content: str | bytes | bytearray | memoryview, **options: Unpack[Keywords]) -> Result:
    """Find the links in a document. `content` is the document itself, never a path."""
    checked = _checked(options)
    if isinstance(content, bytes | bytearray | memoryview):
        return read_whole(io.BytesIO(content), checked)
    if not isinstance(content, str):
        raise TypeError(f"content must be str or bytes, not {type(content).__name__}; for a file, use extract_file")
    try:
        refuse_oversized(len(content), checked.limits)
        format, checked = sniff_text(content, checked)
        return _result(text_reader(format).read(content, checked, None, None), format, None, checked)
    except LinksiftError as error:
        name_source(error, checked.source)
        raise


def extract_urls(content: str | bytes | bytearray | memoryview, **options: Unpack[Keywords]) -> list[str]:
    """The distinct accepted URLs of a document, in order of first appearance."""
    return extract(content, **options).urls


def extract_file(file: File, **options: Unpack[Keywords]) -> Result:
    """Find the links in the file at a path, or in an open binary file, which is left open."""
    checked = _checked(options).with_defaults(source=_name_of(file))
    with _opened(file) as stream:
        return read_whole(stream, checked)


def iter_occurrences(file: File, **options: Unpack[Keywords]) -> Iterator[Occurrence]:
    """Yield a file's accepted occurrences one by one. Plain text is read in blocks, at any size."""
    return _occurrences(file, _checked(options).with_defaults(source=_name_of(file)))


def read_whole(file: IO[bytes], options: Options, outline: Outline | None = None) -> Result:
    """One result for one document. Gzipped text is unpacked in blocks; all else is held whole."""
    parts, count = [], 0
    for part in _parts(file, options, outline, stream_plain_text=False):
        parts.append(part)
        count += occurrence_count(part)
        if count > options.limits.max_links:
            error = too_many_links(options.limits.max_links)
            raise name_source(error, options.source)
    return parts[0] if len(parts) == 1 else merged(parts)


def read_in_parts(file: IO[bytes], options: Options) -> Iterator[Result]:
    """A result for each block of plain text, as it comes; one for any other document."""
    return _parts(file, options, None, stream_plain_text=True)


def is_plain_text(file: IO[bytes], options: Options) -> bool:
    head = Input(file, options.limits).head
    return not is_container(head) and sniff_bytes(head, file, options)[0] == "text"


def name_source(error: LinksiftError, source: str | None) -> LinksiftError:
    error._source = mask(source) if source else NO_NAME
    return error


def _parts(file: IO[bytes], options: Options, outline: Outline | None, *, stream_plain_text: bool) -> Iterator[Result]:
    try:
        document = Input(file, options.limits)
        format, options = sniff_bytes(document.head, document.whole() if is_container(document.head) else file, options)
        if format in BINARY_FORMATS:
            yield _result(binary_reader(format).read(document.whole(), options), format, None, options)
        elif format == "text" and (stream_plain_text or document.is_packed):
            yield from _stream(document, options)
        else:
            yield _decode_and_read(document.whole().read(), format, options, outline)
    except LinksiftError as error:
        name_source(error, options.source)
        raise


def _decode_and_read(data: bytes, format: Format, options: Options, outline: Outline | None) -> Result:
    declared = None
    if format == "html":
        from ._readers.html.encodings import declared_encoding

        declared = declared_encoding(data)
    decoder = Decoder(data, options, declared)
    text = decoder.decode(data)
    reading = text_reader(format).read(text, options, decoder.encoding, outline)
    reading.warnings[:0] = decoder.warnings
    return _result(reading, format, decoder.encoding, options)


def _stream(document: Input, options: Options) -> Iterator[Result]:
    decoder = Decoder(document.head, options)
    for reading in read_blocks(decoder.decode_blocks(document.blocks()), options):
        reading.warnings, decoder.warnings = decoder.warnings, []
        yield _result(reading, "text", decoder.encoding, options)


def _result(reading: Reading, format: Format, encoding: str | None, options: Options) -> Result:
    found = sift(reading, options)
    return Result(options.source, format, encoding, found, reading.warnings)


def _occurrences(file: File, options: Options) -> Iterator[Occurrence]:
    with _opened(file) as stream:
        for part in read_in_parts(stream, options):
            yield from part.occurrences


def _checked(keywords: Keywords) -> Options:
    if not keywords:
        return _DEFAULTS
    options = Options(keywords)
    options.require_base_for_same_site()
    return options


def _name_of(file: File) -> str | None:
    if isinstance(file, str | os.PathLike):
        return os.fsdecode(file)
    if not hasattr(file, "read"):
        raise TypeError(
            f"file must be a path or an open binary file, not {type(file).__name__}; for content, use extract"
        )
    name = getattr(file, "name", None)
    return name if isinstance(name, str) else None


def _opened(file: File) -> AbstractContextManager[IO[bytes]]:
    return open(file, "rb") if isinstance(file, str | os.PathLike) else nullcontext(file)
