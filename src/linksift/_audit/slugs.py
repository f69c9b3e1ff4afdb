"""The anchors that generators make of headings."""

import re
import unicodedata
from collections.abc import Callable, Iterable

# Symbols by category, but letters to Unicode's "Alphabetic", which is what GitHub keeps: Ⓐ to ⓩ, 🄰 to 🆉.
_ENCLOSED_LETTER = re.compile("[\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189]")
_NOT_PLAIN = re.compile(r"[^a-z0-9 _-]")
_NUMBERED = re.compile(r"(.*)_(\d+)")


def github_slugs(headings: Iterable[str]) -> list[str]:
    """A repeat gets `-1`, `-2`, as in github-slugger, which Docusaurus uses too."""
    repeats: dict[str, int] = {}
    for heading in headings:
        slug = first = _NOT_PLAIN.sub(_kept_by_github, heading.lower()).replace(" ", "-")
        while slug in repeats:
            repeats[first] += 1
            slug = f"{first}-{repeats[first]}"
        repeats[slug] = 0
    return list(repeats)


def _kept_by_github(character: re.Match[str]) -> str:
    category = unicodedata.category(character[0])
    is_kept = category[0] in "LM" or category in ("Nd", "Nl", "Pc") or _ENCLOSED_LETTER.match(character[0])
    return character[0] if is_kept else ""


def mkdocs_slug(heading: str, separator: str = "-", *, keeps_unicode: bool = False) -> str:
    if not keeps_unicode:
        heading = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
    words = re.sub(r"[^\w\s-]", "", heading).strip().lower()
    return re.sub(rf"[{re.escape(separator)}\s]+", separator, words)


def mkdocs_slugs(headings: Iterable[str], taken: set[str], slug_of: Callable[[str], str]) -> set[str]:
    """`taken` and the slugs. A repeat, or an empty slug, counts on from `_1`."""
    ids = set(taken)
    latest: dict[str, str] = {}
    for first in map(slug_of, headings):
        slug = latest.get(first, first)
        while slug in ids or not slug:
            numbered = _NUMBERED.fullmatch(slug)
            slug = f"{numbered[1]}_{int(numbered[2]) + 1}" if numbered else f"{slug}_1"
        ids.add(slug)
        latest[first] = slug
    return ids
