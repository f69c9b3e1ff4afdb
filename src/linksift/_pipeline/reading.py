"""A document and its format in, results out: read, then sift."""

from collections.abc import Iterator, Sequence

from .._errors import LinksiftError, UnsupportedFormatError, too_many_links
from .._formats.signatures import may_be_mail
from .._formats.sniffing import is_from_mail
from .._formats.table import BY_EXTENSION, Format
from .._input.decoding import Decoder
from .._input.document import Document
from .._model import Location, Notice, Reading, as_warning
from .._options import Options
from .._readers.refusals import NotADocumentError
from .._results import Occurrence, Result
from .blocks import in_blocks
from .dispatching import reading_of
from .members import counted, left_unread, open_member, source_of, stored_in_part
from .sifting import sift


def read_whole(document: Document, format: Format, options: Options) -> Result:
    """With the links of its members. Gzipped text is unpacked in blocks, at any size; all else is held whole."""
    if format.is_crawl:
        raise UnsupportedFormatError(
            f"a {format.title} archive holds many documents; give its path to scan() or to the command"
        )
    if isinstance(document.content, str) or not document.content.is_packed:
        return result_of(reading_of(document, format, options), document, format, options)
    found: list[Occurrence] = []
    warnings: list[Notice] = []
    for block in _blocks(document, format, options):
        _add(found, block._found, options)
        warnings += block.warnings
    if damage := document.content.damage:
        warnings.append(Notice("cut-off", damage.args[0], Location(document.source)))
    return Result(document.source, format.name, block.encoding, tuple(found), tuple(warnings), None, document.base_url)


def read_in_blocks(document: Document, format: Format, options: Options) -> Iterator[Result]:
    """A result for each block of a format that streams, as it comes; one for any other document.

    Damaged gzip gives all before the damage, and then raises.
    """
    yield from _blocks(document, format, options) if format.streams else [read_whole(document, format, options)]
    document.input.raise_damage()


def _blocks(document: Document, format: Format, options: Options) -> Iterator[Result]:
    if not format.streams:
        yield result_of(reading_of(document, format, options), document, format, options)
        return
    decoder = Decoder(document)
    document.is_part_of_mail = may_be_mail(document.input.head)
    for block in in_blocks(document, decoder.decode_blocks(document.input.blocks()), options.limits.max_bytes):
        reading = reading_of(block, format, options)
        reading.encoding = decoder.encoding
        reading.warnings += decoder.warnings
        decoder.warnings.clear()
        yield result_of(reading, block, format, options)


def result_of(reading: Reading, document: Document, format: Format, options: Options) -> Result:
    """Sifts what a reader found, and reads the members that it handed over."""
    found, warnings = sift(reading, document, options), reading.warnings
    matches = {reading.has_match}
    for part in reading.parts:
        _add(found, sift(part, document, options), options)
        warnings += part.warnings
        matches.add(part.has_match)
    if False in matches and True not in matches:  # a book's cover need not match
        message = f"nothing in the page matches the selector {options.select!r}"
        warnings.append(Notice("no-match", message, Location(document.source)))
    if not options.members:
        warnings += left_unread(reading.members, document, format, options)
    elif reading.members:
        warnings += _add_members(found, reading, document, format, options)
    if found and is_from_mail(document, format):
        for each in found:
            each._candidate.is_from_mail = True
    if document.source and not options.format and (named := _misnamed_as(document, format)):
        message = f"its name says {named.title}, but it is {format.title}; it may be a failed download"
        warnings.append(Notice("misnamed", message, Location(document.source)))
    return Result(
        document.source, format.name, reading.encoding, tuple(found), tuple(warnings), None, document.base_url
    )


def _add_members(
    found: list[Occurrence], reading: Reading, holder: Document, format: Format, options: Options
) -> list[Notice]:
    """Adds their links to `found`, and returns the warnings. A member's error is only a warning for its holder."""
    warnings: list[Notice] = []
    try:
        for member in counted(reading.members, holder, format):
            try:
                with holder.allowance.refunding():
                    result = read_whole(*open_member(member, holder, format, options), options)
                _add(found, result._found, options)
                warnings += result.warnings
                if member.is_cut_off and not any(each.code == "cut-off" for each in result.warnings):
                    warnings.append(stored_in_part(result.source))
            except NotADocumentError:
                continue  # a picture has no links to lose
            except LinksiftError as error:
                warnings.append(as_warning(error, Location(source_of(member, holder))))
    except LinksiftError as error:
        warnings.append(as_warning(error, Location(holder.source)))
    return warnings


def _add(found: list[Occurrence], more: Sequence[Occurrence], options: Options) -> None:
    if len(found) + len(more) > options.limits.max_links:
        raise too_many_links(options.limits.max_links)
    found += more


def _misnamed_as(document: Document, format: Format) -> Format | None:
    """`report.pdf` that is only text, or `a.docx` that is only a ZIP. Of a long text, only the first block says so."""
    named = BY_EXTENSION.get(document.extension)
    is_first = document.origin is None or not document.origin.start
    is_less = format.signature is None or (format.name == "zip" and named != format)
    return named if named and named.is_binary and is_less and is_first else None
