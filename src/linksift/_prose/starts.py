"""Where a link might begin. Each search looks for a literal and then behind it, which is what makes it fast."""

import re
import unicodedata
from collections.abc import Iterator

from .._patterns import lazily_compiled
from .characters import NOT_IN_HOST, is_unspaced

_MAX_LOCAL_PART = 64  # RFC 5321
_FOUND_OTHERWISE = frozenset({"http", "https", "ftp", "mailto"})

# It looks for the slashes of `://`, as logs have fewer `/` than `:`. Each empty group is named after the
# scheme behind them. That may be glued to a word, as in `herehttps://`; but `sftp://` is another scheme.
_SCHEME = re.compile(
    r"""/ (?<= :/ ) / (?i:
            (?<= https:// ) (?P<https>)
          | (?<= http:// ) (?P<http>)
          | (?<= ftp:// ) (?<! [st]ftp:// ) (?P<ftp>)
        )""",
    re.VERBOSE,
)
_BEFORE_SLASHES: dict[str | None, int] = {scheme: len(f"{scheme}:") for scheme in _SCHEME.groupindex}

_LOCAL_LINKS = ("file:/", "smb://", "mailto:")

_WWW = "...."  # the `www.` just matched, which each look behind must step back over
_LETTER = r"[0-9A-Za-zÀ-ɏ]"
_AT_WORD_START = rf"""
    (?<! :// {_WWW} )               # `sftp://www.`; but `//www.` lacks only its scheme
    (?<! {_LETTER} {_WWW} )         # `awww.`
    (?<! [\w.+%'-] @ {_WWW} )       # `ann@www.`; but `@www.` means "at"
    (?<! {_LETTER} [._/] {_WWW} )   # `srv/www.`, in a longer host or a path
    (?<! /\. {_WWW} )               # `https://.www.`
"""
_LOWER_WWW = re.compile(rf"www\. {_AT_WORD_START}", re.VERBOSE)
_UPPER_WWW = lazily_compiled(rf"W[wW]{{2}}\. {_AT_WORD_START}", re.VERBOSE)
_DOTTED_WORD = lazily_compiled(
    rf"""(?: (?<! [\w@/\\$%=-] ) (?<! [\w@/-] \. )      # not within a word, path, address or variable
           | (?<= [^\x00-\x7f] ) (?= [0-9A-Za-z] ) )    # `请访问example.com`
         (?= [^{NOT_IN_HOST}._] [^{NOT_IN_HOST}.]{{0,62}}+ \. [^{NOT_IN_HOST}.] )""",
    re.VERBOSE,
)


def scheme_starts(text: str) -> Iterator[int]:
    return (match.start() - _BEFORE_SLASHES[match.lastgroup] for match in _SCHEME.finditer(text))


def other_scheme_starts(text: str, listed: frozenset[str], *, with_local: bool) -> list[int]:
    """Of the schemes that a policy lists, and perhaps of links to a file, a share or a mailbox."""
    beginnings = [f"{re.escape(scheme)}:" for scheme in sorted(listed - _FOUND_OTHERWISE)]
    beginnings += _LOCAL_LINKS if with_local else ()
    pattern = rf"(?ai)(?<![a-z0-9+.-])(?:{'|'.join(beginnings)})"
    return [match.start() for match in re.finditer(pattern, text)] if beginnings else []


def www_starts(text: str) -> list[int]:
    """Two searches, because a pattern that begins with `[wW]` has no literal to look for."""
    starts = [match.start() for match in _LOWER_WWW.finditer(text)]
    return sorted(starts + [match.start() for match in _UPPER_WWW.finditer(text)]) if "W" in text else starts


def domain_starts(text: str) -> Iterator[int]:
    for match in _DOTTED_WORD.finditer(text):
        before = text[match.start() - 1] if match.start() else " "
        if not before.isalnum() or is_unspaced(before):
            yield match.start()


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
