"""The anchors that generators make of headings, each after its own source."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from ..._patterns import lazily_compiled

# Symbols by category, but letters to Unicode's "Alphabetic", which is what GitHub keeps: Ⓐ to ⓩ, 🄰 to 🆉.
_ENCLOSED_LETTER = lazily_compiled("[\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189]")
_NUMBERED = lazily_compiled(r"(.*)_(\d+)")
_EMOJI_CODE = lazily_compiled(r":[a-z+][\w+-]*:")
_JOINERS = "\u200c\u200d"


def numbered(slugs: Iterable[str]) -> list[str]:
    """A repeat gets `-1`, `-2`, as in github-slugger. All but MkDocs count so."""
    repeats: dict[str, int] = {}
    for first in slugs:
        slug = first
        while slug in repeats:
            repeats[first] += 1
            slug = f"{first}-{repeats[first]}"
        repeats[slug] = 0
    return list(repeats)


def github_slugs(headings: Iterable[str]) -> list[str]:
    return numbered(map(github_slug, headings))


def github_slug(heading: str, *, keeps_joiners: bool = False) -> str:
    """As github-slugger. GitHub itself also keeps the zero-width joiners, as in an emoji of several parts."""
    return heading.lower().translate(_SLUG_CHARACTERS[keeps_joiners])


class _SlugCharacters(dict[int, str]):
    """A table for `str.translate`, which learns what becomes of each character as it meets it."""

    def __init__(self, also_kept: str) -> None:
        super().__init__({ord(" "): "-", **{ord(each): each for each in f"-{also_kept}"}})

    def __missing__(self, code: int) -> str:
        character, category = chr(code), unicodedata.category(chr(code))
        is_in_words = category[0] in "LM" or category in ("Nd", "Nl", "Pc") or _ENCLOSED_LETTER.match(character)
        return self.setdefault(code, character if is_in_words else "")


_SLUG_CHARACTERS = {False: _SlugCharacters(""), True: _SlugCharacters(_JOINERS)}


def hugo_slug(heading: str) -> str:
    return "".join(
        each for each in heading.strip().lower().replace(" ", "-") if _is_letter_or_digit(each) or each in "-_"
    )


def blackfriday_slug(heading: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", heading.lower()))


def mdbook_slug(heading: str) -> str:
    """Rust's alphabetic characters take in the vowel signs of Indic scripts, which Python's do not."""
    kept = (each for each in heading.strip().lower() if re.match(r"[\w\s-]", each) or _is_vowel_sign(each))
    return re.sub(r"\s", "-", "".join(kept)) or "section"


def vitepress_slug(heading: str) -> str:
    plain = re.sub(r"[\u0300-\u036f\x00-\x1f]", "", unicodedata.normalize("NFKD", heading))
    words = re.sub(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'“”‘’<>,.?/]+""", "-", plain).strip("-")
    return re.sub(r"^(?=[0-9])", "_", words).lower()


def kramdown_slug(heading: str) -> str:
    """Of kramdown's own parser. Jekyll uses its GFM parser unless told otherwise."""
    return re.sub(r"^[^a-zA-Z]+|[^a-zA-Z0-9 -]", "", heading).replace(" ", "-").lower() or "section"


def mkdocs_slug(heading: str, separator: str = "-", *, keeps_unicode: bool = False) -> str:
    words = re.sub(r"[^\w\s-]", "", heading if keeps_unicode else as_ascii(heading)).strip().lower()
    return re.sub(rf"[{re.escape(separator)}\s]+", lambda _: separator, words)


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


def as_ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def without_emoji_codes(heading: str) -> str:
    return _EMOJI_CODE.sub("", heading)


def with_typographic_dashes(heading: str) -> str:
    """Smart punctuation makes a dash of `--` in prose, and no slug keeps a dash."""
    return re.sub(r"-{2,3}", "–", heading)


def _is_letter_or_digit(character: str) -> bool:
    return character.isalpha() or character.isdecimal()


def _is_vowel_sign(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" and "VOWEL" in unicodedata.name(character, "")
