"""Find the links in documents, say where each one stands, and hold them all to one policy.

The names in `__all__`, here and in the modules `dask`, `online` and `scrapy`, are the whole public interface.
"""

__version__ = "1.2.0"

__all__ = [
    "DocumentError",
    "EncryptedError",
    "ExtractOptions",
    "File",
    "Finding",
    "LimitError",
    "Limits",
    "Link",
    "LinksiftError",
    "Location",
    "Notice",
    "Occurrence",
    "Paths",
    "Policy",
    "Record",
    "Result",
    "UnsupportedFormatError",
    "check",
    "extract",
    "extract_file",
    "extract_urls",
    "iter_occurrences",
    "rewrite",
    "scan",
]

# Type checkers know this name. They see the imports and no `__getattr__`, so a misspelled name is an error.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from ._audit import Finding, check
    from ._batch import scan
    from ._errors import DocumentError, EncryptedError, LimitError, LinksiftError, UnsupportedFormatError
    from ._input.walking import Paths
    from ._model import Location, Notice
    from ._options import ExtractOptions, Limits
    from ._pipeline.extraction import File, extract, extract_file, extract_urls, iter_occurrences
    from ._records import Record
    from ._results import Link, Occurrence, Result
    from ._urls.policy import Policy
    from ._writing.rewriting import rewrite
else:
    del TYPE_CHECKING

    def __getattr__(name: str) -> object:
        """Each name is imported on first use, so that `linksift --version` loads none of them."""
        from importlib import import_module

        if name in __all__:
            for module in (
                "_errors",
                "_options",
                "_results",
                "_pipeline.extraction",
                "_writing.rewriting",
                "_batch",
                "_audit",
            ):
                if value := getattr(import_module(f"{__name__}.{module}"), name, None):
                    return globals().setdefault(name, value)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
