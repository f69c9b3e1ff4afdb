"""A document and its format in, results out: read, then sift."""

from collections.abc import Iterator

from .._errors import UnsupportedFormatError, too_many_links
from .._model import Reading
from .._options import Options
from .._results import Result, merged, occurrence_count
from .blocks import in_blocks
from .decoding import Decoder
from .document import Document
from .formats import Format
from .sifting import sift


def read_whole(document: Document, format: Format, options: Options) -> Result:
    """Gzipped text is unpacked in blocks, at any size; all else is held whole."""
    if format.is_archive:
        raise UnsupportedFormatError(
            f"a {format.title} archive holds many documents; give its path to scan() or to the command"
        )
    if isinstance(document.content, str) or not (format.streams and document.content.is_packed):
        return result_of(format.read(document, options), document, format, options)
    parts, count = [], 0
    for part in read_in_parts(document, format, options):
        parts.append(part)
        count += occurrence_count(part)
        if count > options.limits.max_links:
            raise too_many_links(options.limits.max_links)
    return merged(parts)


def read_in_parts(document: Document, format: Format, options: Options) -> Iterator[Result]:
    """A result for each block of a format that streams, as it comes; one for any other document."""
    if not format.streams:
        yield read_whole(document, format, options)
        return
    decoder = Decoder(document)
    for block in in_blocks(document, decoder.decode_blocks(document.input.blocks())):
        reading = format.read(block, options)
        reading.encoding = decoder.encoding
        reading.warnings += decoder.warnings
        decoder.warnings.clear()
        yield result_of(reading, block, format, options)


def result_of(reading: Reading, document: Document, format: Format, options: Options) -> Result:
    found = sift(reading, document, options)
    return Result(document.source, format.name, reading.encoding, found, reading.warnings)
