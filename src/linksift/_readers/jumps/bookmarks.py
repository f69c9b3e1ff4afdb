"""What both kinds of Word file share: the fields that name a bookmark, and how Word looks one up."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from ..._model import Candidate
from ..shared.flow import Flow, _OpenField
from . import Jump, Landing

_NAME = r"""(?: ["“] (?P<quoted> [^"”]*+ ) | (?P<bare> [^\s"\\]++ ) )"""
_REFERENCE = re.compile(rf"(?ix) \s*+ (?: PAGE | NOTE )? REF \s++ (?: \\[a-z] \s++ )*+ {_NAME}")
_TO_BOOKMARK = re.compile(rf"""(?isx) \s*+ HYPERLINK \b (?: .*? \\l \s*+ | \s*+ (?= "?\# ) ) {_NAME}""")


def jump_of(instruction: str) -> str:
    """`#a` for `REF a \\h` and for `HYPERLINK \\l "a"`. Only for a field without an address, whose fragment that is."""
    found = _REFERENCE.match(instruction) or _TO_BOOKMARK.match(instruction)
    return "#" + (found["quoted"] or found["bare"] or "").removeprefix("#") if found else ""


class FlowWithJumps(Flow):
    """Its jumps come out among the candidates, so that they are placed, and deleted, as any link is."""

    def _interpret(self, current: _OpenField) -> None:
        super()._interpret(current)
        if not current.is_deleted and not current.mark.address:
            current.mark.address = jump_of("".join(current.instruction or ()))


def to_bookmarks(
    candidates: Iterable[Candidate], bookmarks: Iterable[str], otherwise: Landing = Landing.NO_BOOKMARK
) -> Iterator[Jump]:
    """Word ignores letter case, and knows `_top` by itself."""
    known = {"", "_top", *map(str.casefold, bookmarks)}
    for each in (each for each in candidates if each.reference.startswith("#")):
        name = each.reference[1:]
        if not known.isdisjoint({name.casefold(), unquote(name).strip().casefold()}):
            yield Jump(name, each.location, Landing.FOUND)
        else:
            yield Jump(name, each.location, Landing.UNKNOWN if names_an_object(name) else otherwise)


def names_an_object(name: str) -> bool:
    """LibreOffice writes `2.Tides|outline` and `Table!1|sequence`, and takes a near match if they have changed."""
    return (
        re.search(r"\| ?(?:outline|table|sequence|frame|graphic|ole|region|text|drawingobject)\Z", unquote(name))
        is not None
    )
