"""Lists what a check could not look at."""

from ..._model import Location
from ..findings import WARNING
from ..site.outcomes import NotJudged
from .rule import Problem, Rule

NOT_JUDGED = Rule(
    "not-judged",
    WARNING,
    "A link that could not be judged, or a document of a kind that is not read",
    "Check it by hand. Setting root, site or site-url often lets it be judged.",
    is_off=True,
)


def unjudged_link(url: str, location: Location, why: NotJudged, used_at: Location | None = None) -> Problem:
    return Problem(NOT_JUDGED, location, f"is not judged: {why.value}", url, used_at=used_at)


def unread_document(name: str, kind: str) -> Problem:
    return Problem(NOT_JUDGED, Location(name), f"is not read ({kind})")
