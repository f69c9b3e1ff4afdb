"""Lists what a check could not look at."""

from ..._model import Location
from ..findings import WARNING
from ..site.outcomes import NotChecked
from .rule import Problem, Rule

NOT_JUDGED = Rule(
    "not-judged",
    WARNING,
    "A link that could not be checked, or a document of a kind that is not read",
    "Check it by hand. Setting root, site or site-url often lets it be checked.",
    is_off=True,
)


def unchecked_link(url: str, location: Location, why: NotChecked, used_at: Location | None = None) -> Problem:
    return Problem(NOT_JUDGED, location, f"is not checked: {why.value}", url, used_at=used_at)


def unread_document(name: str, kind: str) -> Problem:
    return Problem(NOT_JUDGED, Location(name), f"is not read ({kind})")
