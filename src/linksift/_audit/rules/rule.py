"""A rule, and a problem: one place that breaks it. Users get a problem as a `Finding`, with its secrets masked."""

from typing import NamedTuple

from ..._model import Location
from ..._secrets import mask
from ..._writing.editing import Edit
from ..findings import Finding
from ..pages.links import Link

_MAX_SHOWN = 200  # characters of a URL in a message


class Fix(NamedTuple):
    destination: str
    is_safe: bool  # it is known to be right, and not only likely
    edit: Edit | None = None  # None where it may not be written


class Rule(NamedTuple):
    name: str
    severity: str
    summary: str
    advice: str
    is_online: bool = False
    is_off: bool = False  # until it is enabled

    def broken_by(self, link: Link, message: str, meant: str | None = None) -> "Problem":
        return Problem(self, link.location, message, link.reference, meant=meant, link=link, used_at=link.used_at)


class Problem(NamedTuple):
    """Its rule, its file and its `subject` tell it from others in a baseline, whatever the message says."""

    rule: Rule
    location: Location
    message: str  # with a `url`, it completes a sentence that begins with that
    url: str | None = None
    label: str = ""  # of a reference or a definition
    meant: str | None = None
    link: Link | None = None
    used_at: Location | None = None  # a comment there can silence it too
    fixes: tuple[Fix, ...] = ()  # each goes further than the one before it

    @property
    def subject(self) -> str:
        return mask(self.url or self.label)

    def fix(self, *, unsafe: bool = False) -> Fix | None:
        """The one that would be written."""
        return next((fix for fix in reversed(self.fixes) if fix.edit and (unsafe or fix.is_safe)), None)

    def finding(self) -> Finding:
        url, message, fix = self.url and mask(self.url), self.message, self.fix()
        if url:
            message = f"`{url if len(url) <= _MAX_SHOWN else url[:_MAX_SHOWN] + '…'}` {message}"
        if self.meant:
            message += f"; did you mean `{mask(self.meant)}`?"
        return Finding(self.rule.name, message, self.rule.severity, self.location, url, fix and mask(fix.destination))
