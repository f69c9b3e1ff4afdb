"""What became of asking about one URL."""

from dataclasses import dataclass, replace

from .._secrets import mask

ALIVE, MOVED, DEAD, UNVERIFIED, SKIPPED = "alive", "moved", "dead", "unverified", "skipped"
PRIVATE = "it is a private address; reach_private or --reach-private allows those"
NO_NETWORK = "there seems to be no network"
NO_ANCHOR = "the page has no such anchor"
ANCHOR_NOT_CHECKED = "its anchor was not checked, since the page could not be read whole or only redirects"


@dataclass(frozen=True)
class Status:
    """`state` is alive, moved, dead, unverified or skipped. `code` and `final_url` are of the last answer, if any.

    A link that has moved has `moved_to`: the last address that permanent redirects alone lead to.
    """

    url: str
    state: str
    code: int | None = None
    final_url: str | None = None
    message: str | None = None
    moved_to: str | None = None

    def __repr__(self) -> str:
        return f"<Status {mask(self.url)!r}: {self.state}{f' ({self.message})' if self.message else ''}>"


def if_misread(status: Status) -> Status:
    """For a link that OCR read. One wrong letter makes a live link look dead."""
    if status.state != DEAD:
        return status
    return replace(status, state=UNVERIFIED, message=f"{status.message}, but OCR may have misread it")
