"""The character classes of the scanner. Names in capitals go inside `[...]` in a pattern."""

import unicodedata

# Never part of a link in prose.
STOPS = (
    r"\x00-\x20\x7f-\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000"  # controls and spaces
    r'"<>\\`'
    r"“”„‟«»‹›"
    r"\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"  # direction and byte-order marks
    r"\uf020-\uf0ff"  # the arrows and bullets of symbol fonts, such as Wingdings
    r"\ud800-\udfff\ufffc-\uffff"  # what damaged text leaves behind
    r"，。、；：！｜"
)

# Everything but ASCII punctuation. Which other characters may stand in a host is decided per host.
NOT_IN_HOST = STOPS + r"!#-,/:;=?@\[\]^{|}~"

BRACKETS = dict(zip("([{⁅⁽₍⌈⌊❨❪❬❮❰❲❴⟦⟨⟪⟬⦃⦅༺༼᚛", ")]}⁆⁾₎⌉⌋❩❫❭❯❱❳❵⟧⟩⟫⟭⦄⦆༻༽᚜", strict=True))
# Text around these has no spaces, so one that stays open starts a remark and is no part of the link.
WIDE_BRACKETS = dict(
    zip("（［｛｟｢〈《「『【〔〖〘〚﹙﹛﹝\u2329", "）］｝｠｣〉》」』】〕〗〙〛﹚﹜﹞\u232a", strict=True)
)

# Unicode files these under punctuation, but they end no sentence.
_NOT_TERMINAL = "¡¿§¶‰′″་"

_UNSPACED_SCRIPTS = (
    ("\u0e00", "\u0eff"),  # Thai, Lao
    ("\u1100", "\u11ff"),  # Hangul jamo
    ("\u2e80", "\ua4cf"),  # kana and ideographs
    ("\uac00", "\ud7af"),  # Hangul
    ("\uf900", "\ufaff"),
    ("\uff66", "\uffdc"),  # half-width kana and Hangul
    ("\U00020000", "\U0003ffff"),
)


def ends_sentence(character: str) -> bool:
    if character.isascii():
        return character in ".,:;!?"
    return unicodedata.category(character) in ("Po", "Pi", "Pf") and character not in _NOT_TERMINAL


def is_unspaced(character: str) -> bool:
    """Whether its script runs words together, so that a link can touch the text around it."""
    return any(first <= character <= last for first, last in _UNSPACED_SCRIPTS)


def is_symbol(character: str) -> bool:
    return unicodedata.category(character)[0] == "S"
