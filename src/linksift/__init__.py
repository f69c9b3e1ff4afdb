"""Find the links in HTML, Markdown, PDF, Word and plain text, and judge them by one policy.

The names in `__all__` and `linksift.dask.read_links` are the whole public interface.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

__version__ = "1.0.0"

__all__ = [
    "DocumentError",
    "EncryptedError",
    "Finding",
    "LimitError",
    "Limits",
    "Link",
    "LinksiftError",
    "Location",
    "Notice",
    "Occurrence",
    "Policy",
    "Result",
    "UnsupportedFormatError",
    "check",
    "extract",
    "extract_file",
    "extract_urls",
    "iter_occurrences",
    "scan",
]

if _TYPE_CHECKING:
    from ._audit import Finding, check
    from ._batch import scan
    from ._errors import DocumentError, EncryptedError, LimitError, LinksiftError, UnsupportedFormatError
    from ._model import Location, Notice
    from ._options import Limits
    from ._pipeline.extraction import extract, extract_file, extract_urls, iter_occurrences
    from ._results import Link, Occurrence, Result
    from ._urls.policy import Policy
else:

    def __getattr__(name: str) -> object:
        """Each name is imported on first use, so that `linksift --version` loads none of them."""
        if name in __all__:
            for module in ("_errors", "_options", "_results", "_pipeline.extraction", "_batch", "_audit"):
                if value := getattr(_import_module(f"{__name__}.{module}"), name, None):
                    return globals().setdefault(name, value)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
