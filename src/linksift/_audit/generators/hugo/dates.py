"""A page's dates, from where `[frontmatter]` says, and what follows from them."""

import posixpath
from datetime import datetime
from typing import Any

from ...._patterns import lazily_compiled
from ...configs.dates import is_future, moment_of, zone_named
from ...configs.values import is_true, text_at, texts_at
from ...site.outcomes import DRAFT, Missing
from .content import ContentPage

# In the order in which Hugo works them out. Each may use those before it.
_DEFAULT_SOURCES = {
    "date": ["date", "publishdate", "lastmod"],
    "lastmod": [":git", "lastmod", "date", "publishdate"],
    "publishdate": ["publishdate", "date"],
    "expirydate": ["expirydate"],
}
_ALIASES = {"lastmod": ["modified"], "publishdate": ["pubdate", "published"], "expirydate": ["unpublishdate"]}
_DATED_NAME = lazily_compiled(r"(?P<day>\d{4}-\d\d-\d\d)(?:.(?:[01]\d|2[0-3])(?:[-:][0-5]\d){2})?(?P<slug>.*)")


def with_dates(page: ContentPage, settings: dict[str, Any]) -> ContentPage:
    """Each date is then a `datetime`, or None if only git or the disk knows it. One that is not set is absent."""
    values, dates = dict(page.values), dict[str, datetime | None]()
    named = _DATED_NAME.fullmatch(posixpath.basename(page.written))
    for field in _DEFAULT_SOURCES:
        for source in _sources(field, settings):
            if source == ":filemodtime" or (source == ":git" and is_true(settings.get("enablegitinfo"))):
                dates[field] = None
            elif source == ":filename" and named and (day := moment_of(named["day"])):
                dates[field] = day
                values.setdefault("slug", named["slug"].strip(" -_"))
            elif moment := moment_of(values.get(source) or dates.get(source)):
                dates[field] = moment
            if field in dates:
                break
    return page._replace(values={key: each for key, each in values.items() if key not in _DEFAULT_SOURCES} | dates)


def _sources(field: str, settings: dict[str, Any]) -> list[str]:
    chosen = [each.lower() for each in texts_at(settings, "frontmatter", field)] or [":default"]
    names = (name for each in chosen for name in (_DEFAULT_SOURCES[field] if each == ":default" else [each]))
    return [each for name in names for each in (name, *_ALIASES.get(name, ()))]


def why_unpublished(page: ContentPage, settings: dict[str, Any]) -> Missing | None:
    """`page` is one that `with_dates` gave."""
    begins, ends = page.values.get("publishdate"), page.values.get("expirydate")
    zone = zone_named(text_at(settings, "timezone"))
    if is_true(page.values.get("draft")) and not is_true(settings.get("builddrafts")):
        return DRAFT
    if begins and is_future(begins, zone) and not is_true(settings.get("buildfuture")):
        return Missing(why="has a date in the future, so it is not published yet")
    if ends and ends.year > 1 and not is_future(ends, zone) and not is_true(settings.get("buildexpired")):
        return Missing(why="has expired, so it is no longer published")
    return None
