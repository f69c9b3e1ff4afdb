"""The anchors that generators make of headings, each after its own source."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from ..._patterns import lazily_compiled

# Symbols by category, but letters to Unicode's "Alphabetic", which is what GitHub keeps: Ⓐ to ⓩ, 🄰 to 🆉.
_ENCLOSED_LETTER = lazily_compiled("[\u24b6-\u24e9\U0001f130-\U0001f149\U0001f150-\U0001f169\U0001f170-\U0001f189]")
# Python lacks the property. A mark's combining class tells whether it has it, except for the marks in these ranges.
_ALPHABETIC_CLASSES = frozenset({0, *range(10, 37), 84, 91, 103, 118, 129, 130, 132})
_UNLIKE_ITS_CLASS = lazily_compiled(
    "[\u0345\u034f\u0363-\u036f\u0488-\u0489\u05c4-\u05c5\u0610-\u0617\u0653-\u0657\u0659-\u065f\u06d6-\u06dc"
    "\u06e1-\u06e8\u06ed\u0730-\u073f\u0816-\u0817\u081b-\u082c\u08d4-\u08df\u08e3-\u08e9\u08f3-\u08ff\u0afd-\u0aff"
    "\u0b55\u0e3a-\u0e47\u0e4c\u0e4e\u0ecc\u0f3e-\u0f3f\u0f82-\u0f83\u108d\u17b4-\u17b5\u17c9-\u17d1\u17d3"
    "\u180b-\u180f\u18a9\u1a17-\u1a18\u1abe-\u1ac0\u1acc-\u1ace\u1ce1\u1cf7\u1dd3-\u1df4\u20dd-\u20e0\u20e2-\u20e4"
    "\u2de0-\u2dff\ua670-\ua67b\ua69e-\ua69f\uaab0-\uaabe\uabec\ufe00-\ufe0f\U00010376-\U0001037a\U00010a0d\U00010a0f"
    "\U00010d24-\U00010eac\U00011100-\U00011102\U000111c9\U000111cb-\U000111cc\U00011a33\U00011a98"
    "\U00016fe4-\U0001cf46\U0001da00-\U0001e02a\U0001e947\U000e0100-\U000e01ef]"
)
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
    kept = (each for each in heading.strip().replace(" ", "-") if _is_letter_or_digit(each) or each in "-_")
    return lowered_as_in_go("".join(kept))


def hugo_ascii_slug(heading: str) -> str:
    return hugo_slug(without_accents(heading)).encode("ascii", "ignore").decode()


def blackfriday_slug(heading: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", lowered_as_in_go(heading)))


def mdbook_slug(heading: str) -> str:
    kept = (each for each in heading.strip().lower() if re.match(r"[\w\s-]", each) or _is_also_alphabetic(each))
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


def without_accents(text: str) -> str:
    letters = (each for each in unicodedata.normalize("NFD", text) if unicodedata.category(each) != "Mn")
    return unicodedata.normalize("NFC", "".join(letters))


def lowered_as_in_go(text: str) -> str:
    """Each letter alone becomes one letter, so there is no final sigma, and no dot is left over from a Turkish I."""
    return text.replace("\u03a3", "\u03c3").replace("\u0130", "i").lower()


def without_emoji_codes(heading: str) -> str:
    return _EMOJI_CODE.sub("", heading)


def with_typographic_dashes(heading: str) -> str:
    """Smart punctuation makes a dash of `--` in prose, and no slug keeps a dash."""
    return re.sub(r"-{2,3}", "–", heading)


def _is_letter_or_digit(character: str) -> bool:
    return character.isalpha() or character.isdecimal()


def _is_also_alphabetic(character: str) -> bool:
    """To Unicode and Rust, but not to Python: vowel signs and the like, though no accents, tones or viramas."""
    if unicodedata.category(character)[0] != "M":
        return _ENCLOSED_LETTER.match(character) is not None
    return (unicodedata.combining(character) in _ALPHABETIC_CLASSES) != bool(_UNLIKE_ITS_CLASS.match(character))
