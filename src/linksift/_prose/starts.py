"""Where a link might begin. Each search looks for a literal and then behind it, which is what makes it fast."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from .characters import NOT_IN_HOST, is_unspaced

_MAX_LOCAL_PART = 64  # RFC 5321

# Also glued to a word, as in `herehttps://`; but `sftp://` is another scheme.
_SCHEME = re.compile(
    r":// (?: (?<= https:// ) () | (?<= http:// ) () | (?<= ftp:// ) (?<! [st]ftp:// ) () )", re.I | re.X
)
_SCHEME_LENGTHS = {1: len("https"), 2: len("http"), 3: len("ftp")}
_WORD = r"[0-9A-Za-zÀ-ɏ]"
# Not the end of a longer word, host, address or path; but `//www.` is a link without its scheme.
_WWW_AT_WORD_START = re.compile(
    rf"(?<! {_WORD} | @ ) (?<! {_WORD} [._/] ) (?<! :// ) (?<! /\. ) [wW]{{3}} \.",
    re.VERBOSE,
)


def scheme_starts(text: str) -> Iterator[int]:
    return (match.start() - _SCHEME_LENGTHS[match.lastindex or 1] for match in _SCHEME.finditer(text))


def www_starts(text: str) -> list[int]:
    starts = []
    for ending in ("ww.", "W.", "Ww.") if "W" in text else ("ww.",):
        found = text.find(ending)
        while found >= 0:
            start = found + len(ending) - len("www.")
            if start >= 0 and _WWW_AT_WORD_START.match(text, start):
                starts.append(start)
            found = text.find(ending, found + 2)
    return sorted(starts)


def domain_starts(text: str) -> Iterator[int]:
    for match in _dotted_word().finditer(text):
        before = text[match.start() - 1] if match.start() else " "
        if not before.isalnum() or is_unspaced(before):
            yield match.start()


@cache
def _dotted_word() -> re.Pattern[str]:
    return re.compile(
        rf"""(?: (?<! [\w@/\\$%=-] ) (?<! [\w@/-] \. ) | (?<= [^\x00-\x7f] ) (?= [0-9A-Za-z] ) )
             (?= [^{NOT_IN_HOST}._] [^{NOT_IN_HOST}.]{{0,62}}+ \. [^{NOT_IN_HOST}.] )""",
        re.VERBOSE,
    )


def address_starts(text: str) -> Iterator[int]:
    for at in re.finditer("@", text):
        end = start = at.start()
        while start and end - start <= _MAX_LOCAL_PART and _in_local_part(text[start - 1], text[start]):
            start -= 1
        before_ellipsis, _, local = text[start:end].rpartition("...")
        is_too_long = end - start > _MAX_LOCAL_PART and not before_ellipsis
        local = local.lstrip("'")
        if is_too_long or "" in local.split("."):
            continue
        start = end - len(local)
        before = text[max(start - _MAX_LOCAL_PART, 0) : start]
        if before.lower().endswith("mailto:"):
            yield start - len("mailto:")
        elif not re.search(r"://(?:[^\s/]*:)?\Z", before):  # else the userinfo of `ssh://git@example.com`
            yield start


def _in_local_part(character: str, following: str) -> bool:
    if character.isascii():
        return character.isalnum() or character in "._%+-'"
    runs_into_ascii = is_unspaced(character) and following.isascii() and following.isalnum()
    return unicodedata.category(character)[0] in "LMN" and not runs_into_ascii
