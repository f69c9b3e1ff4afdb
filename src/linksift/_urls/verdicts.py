"""What became of one destination. Its occurrences share the answer."""

from dataclasses import dataclass, field

ACCEPTED, RELATIVE, REJECTED = "accepted", "relative", "rejected"


@dataclass(slots=True)
class Verdict:
    url: str
    status: str
    reason: str | None = None
    parsed: bool = True  # if not, `url` is the reference as the document gave it
    unwrapped: bool = False
    flags: frozenset[str] | None = field(default=None, compare=False)  # kept once worked out
