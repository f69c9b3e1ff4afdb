"""From a document to its format, and from there to that format's reader, which is imported on first use."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from .._formats.refusals import Refusal
from .._formats.sniffing import sniff
from .._formats.table import Format
from .._input.document import Document
from .._model import Reading
from .._options import Options
from .._readers.refusals import error_of

Reader = Callable[[Document, Options], Reading]


def format_of(document: Document, options: Options) -> Format:
    """Raises `LinksiftError` for a document that no reader can take."""
    outcome = sniff(document, options)
    if isinstance(outcome, Refusal):
        raise error_of(outcome)
    return outcome


def reading_of(document: Document, format: Format, options: Options) -> Reading:
    return _reader_in(format.reader or f"linksift._readers.{format.name}")(document, options)


@cache
def _reader_in(module: str) -> Reader:
    read: Reader = import_module(module).read
    return read
