"""Dates in front matter, which are written in more ways than ISO 8601 has."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from typing import Any

from ..._patterns import lazily_compiled

_DATE = lazily_compiled(
    r"""(?P<year> \d{4} ) [-/] (?P<month> \d\d? ) [-/] (?P<day> \d\d? )
        (?: [Tt ]++ (?P<hour> \d\d? ) : (?P<minute> \d\d ) (?: : (?P<second> \d\d ) [.\d]*+ )?
            \s*+ (?P<afternoon> [Pp][Mm] )? \s*+
            (?: (?P<utc> Z | UTC | GMT )? (?: (?P<hours> [+-] \d\d? ) :? (?P<minutes> \d\d )? \b )? ) )?""",
    re.VERBOSE,
)
_IN_WORDS = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")


def moment_of(value: Any) -> datetime | None:
    """It has a zone only if one is written. None if `value` is no date."""
    written = str(value).strip() if isinstance(value, str | date) else ""
    if found := _DATE.match(written):
        year, month, day, hour, minute, second = (int(each or 0) for each in found.groups()[:6])
        hour = hour % 12 + 12 if found["afternoon"] else hour
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second, tzinfo=_zone_in(found))
    for form in _IN_WORDS if written else ():
        with suppress(ValueError):
            return datetime.strptime(written, form)
    return None


def _zone_in(found: re.Match[str]) -> tzinfo | None:
    if not found["hours"]:
        return UTC if found["utc"] else None
    minutes = int(found["hours"][0] + (found["minutes"] or "0"))
    return timezone(timedelta(hours=int(found["hours"]), minutes=minutes))


def zone_named(name: str) -> tzinfo | None:
    """None if it is not known here, as on a Windows without `tzdata`."""
    from zoneinfo import ZoneInfo

    try:
        return UTC if name in ("UTC", "Etc/UTC") else ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        return None


def is_future(moment: datetime, zone: tzinfo | None) -> bool:
    """`zone` is for a moment that has none."""
    return moment.replace(tzinfo=moment.tzinfo or zone or UTC) > datetime.now(UTC)
