"""An office file or a PDF in, and out come its jumps: the links that stay within it, each with where it lands.

Only `check` asks for them. They take a pass of their own, so extraction pays nothing for them.
"""

from collections.abc import Callable, Iterable
from enum import Enum
from importlib import import_module
from typing import NamedTuple

from ..._errors import too_many_links
from ..._input.document import Document
from ..._model import Location
from ..._options import Options

WITH_JUMPS = ("docx", "doc", "xlsx", "pptx", "odf", "pdf")  # formats, each with a module here


class Landing(Enum):
    """The value of a `NO_…` names what is gone."""

    FOUND = "found"
    UNKNOWN = "unknown"
    NO_BOOKMARK = "bookmark"
    NO_DESTINATION = "destination"
    NO_PAGE = "page"
    NO_SHEET = "sheet"
    NO_NAME = "sheet or named range"
    NO_SLIDE = "slide"


class Jump(NamedTuple):
    name: str  # as stored, without `#`
    location: Location
    landing: Landing


def jumps_in(document: Document, format: str, options: Options) -> list[Jump]:
    """Raises `LinksiftError` if a part cannot be read, since the targets may be in that part."""
    read: Callable[[Document, Options], Iterable[Jump]] = import_module(f"{__name__}.{format}").jumps
    distinct: dict[Jump, Jump] = {}
    for jump in read(document, options):
        # An entry in a table of contents names its bookmark twice: for the click, and for the page number.
        distinct.setdefault(jump._replace(location=jump.location._replace(start=None, end=None)), jump)
        if len(distinct) > options.limits.max_links:
            raise too_many_links(options.limits.max_links)
    return list(distinct.values())
