"""The outcomes of a link that names a label, which any page of the site may define."""

from typing import Self

from .outcomes import Found, Missing


class AtLabel(Found):
    """The link's fragment is a label, so it needs no other anchor."""


class WithoutLabel(Found):
    """As a page may be found and lack an anchor, the site's folder is found, and lacks the label."""

    missing: Missing

    def __new__(cls, folder: str, meant: str | None) -> Self:
        found = super().__new__(cls, folder)
        found.missing = Missing(why="is no label of this site", meant=meant)
        return found
