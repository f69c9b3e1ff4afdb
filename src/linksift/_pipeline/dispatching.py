"""From a document to its format, and from there to that format's reader, which is imported on first use."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from types import ModuleType

from .._formats.refusals import Refusal
from .._formats.sniffing import sniff
from .._formats.table import BY_NAME, Format
from .._input.document import Document
from .._model import Reading
from .._options import Options
from .._readers.refusals import error_of, is_picture

Reader = Callable[[Document, Options], Reading]
Skimmed = tuple[Iterable[str], str | None]  # the references of a `Reading`'s candidates, and its declared base


def format_of(document: Document, options: Options) -> Format:
    """Raises `LinksiftError` for a document that no reader can take."""
    outcome = sniff(document, options)
    if isinstance(outcome, Refusal):
        if options.reads_pictures and not outcome.is_document and is_picture(document.input.head):
            return BY_NAME["image"]
        raise error_of(outcome)
    return outcome


def reading_of(document: Document, format: Format, options: Options) -> Reading:
    read: Reader = _module_of(format.name, format.reader).read
    return read(document, options)


def skimmed(document: Document, format: Format, options: Options) -> Skimmed | None:
    """A reader may have `skim` beside `read`, for callers who want only URLs. None means that `read` is needed."""
    is_packed = not isinstance(document.content, str) and document.content.is_packed
    if not format.skims or is_packed:
        return None
    found: Skimmed | None = _module_of(format.name, format.reader).skim(document, options)
    return found


@cache
def _module_of(name: str, reader: str | None) -> ModuleType:
    return import_module(reader or f"linksift._readers.{name}")
