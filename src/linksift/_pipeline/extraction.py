"""The extract functions: sniff, read, then sift."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import IO, TypeVar, Unpack

from .._declarations import described
from .._errors import LinksiftError, out_of_memory
from .._formats.sniffing import chosen_format
from .._formats.table import Format
from .._input.document import Document
from .._input.inputs import refuse_oversized
from .._model import name_source
from .._options import ExtractOptions, Options
from .._results import Occurrence, Result
from .dispatching import format_of, skimmed
from .reading import read_in_blocks, read_whole
from .sifting import accepted_urls

File = str | os.PathLike[str] | IO[bytes]
_Found = TypeVar("_Found")

_DEFAULTS = Options({})


def extract(content: str | bytes | bytearray | memoryview, **options: Unpack[ExtractOptions]) -> Result:
    """Find the links in a document. `content` is the document itself, never a path. The options are:"""
    checked = _checked(options)
    return _extracted(_readable(content), checked.source, checked, read_whole)


extract.__doc__ = f"{extract.__doc__}\n{described(Options)}"


def extract_urls(content: str | bytes | bytearray | memoryview, **options: Unpack[ExtractOptions]) -> list[str]:
    """The distinct accepted URLs of a document, in order of first appearance. See `extract` for the options."""
    checked = _checked(options)
    return _extracted(_readable(content), checked.source, checked, _read_urls)


def extract_file(file: File, **options: Unpack[ExtractOptions]) -> Result:
    """Find the links in the file at a path, or in an open binary file, which is left open.

    See `extract` for the options.
    """
    checked = _checked(options)
    source = _name_of(file, checked)
    with _opened(file) as stream:
        return _extracted(stream, source, checked, read_whole)


def iter_occurrences(file: File, **options: Unpack[ExtractOptions]) -> Iterator[Occurrence]:
    """Yield a file's accepted occurrences one by one. Plain text is read in blocks, at any size.

    See `extract` for the options.
    """
    checked = _checked(options)
    return _occurrences(file, _name_of(file, checked), checked)


def _readable(content: object) -> str | IO[bytes]:
    if isinstance(content, str):
        return content
    if isinstance(content, bytes | bytearray | memoryview):
        return io.BytesIO(content)
    raise TypeError(f"content must be str or bytes, not {type(content).__name__}; for a file, use extract_file")


def _read_urls(document: Document, format: Format, options: Options) -> list[str]:
    if found := skimmed(document, format, options):
        return accepted_urls(*found, document, options)
    return read_whole(document, format, options).urls


def _extracted(
    content: str | IO[bytes], source: str | None, options: Options, read: Callable[[Document, Format, Options], _Found]
) -> _Found:
    try:
        if isinstance(content, str):
            refuse_oversized(len(content), options.limits)
        document = Document.of(content, options, source=source)
        return read(document, format_of(document, options), options)
    except LinksiftError as error:
        name_source(error, source or options.base_url)
        raise
    except MemoryError:
        pass  # the traceback holds all that was allocated, so it must go first
    raise name_source(out_of_memory(), source or options.base_url)


def _occurrences(file: File, source: str | None, options: Options) -> Iterator[Occurrence]:
    with _opened(file) as stream:
        try:
            document = Document.of(stream, options, source=source)
            for part in read_in_blocks(document, format_of(document, options), options):
                yield from part.occurrences
        except LinksiftError as error:
            name_source(error, source or options.base_url)
            raise
        except MemoryError:
            raise name_source(out_of_memory(), source or options.base_url) from None


def _checked(keywords: ExtractOptions) -> Options:
    if not keywords:
        return _DEFAULTS
    options = Options(keywords)
    options.require_base()
    chosen_format(options)  # so that a wrong name fails at the call
    return options


def _name_of(file: File, options: Options) -> str | None:
    if not isinstance(file, str | os.PathLike) and not hasattr(file, "read"):
        kind = type(file).__name__
        raise TypeError(f"file must be a path or an open binary file, not {kind}; for content, use extract")
    name = os.fsdecode(file) if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return name if options.source is None and isinstance(name, str) else options.source


def _opened(file: File) -> AbstractContextManager[IO[bytes]]:
    return open(file, "rb") if isinstance(file, str | os.PathLike) else nullcontext(file)
