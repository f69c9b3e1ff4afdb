"""Find the links in HTML, Markdown, PDF, Word and plain text, and judge them by one policy.

The names in `__all__` and `linksift.dask.read_links` are the whole public interface.
"""

from ._audit import Finding, check
from ._batch import scan
from ._errors import DocumentError, EncryptedError, LimitError, LinksiftError, UnsupportedFormatError
from ._extraction import extract, extract_file, extract_urls, iter_occurrences
from ._model import Location, Notice
from ._options import Limits
from ._results import Link, Occurrence, Result
from ._urls.policy import Policy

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
