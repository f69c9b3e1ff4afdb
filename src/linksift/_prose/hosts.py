"""Where a written host ends, and whether it is one."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from .._patterns import lazily_compiled
from .._urls.hosts import is_top_level_domain
from .characters import is_symbol, is_unspaced

MAX_HOST_LENGTH = 253  # RFC 1035, as is the 63 of a label

_LABEL = r"[^.\-] (?: [^.]{0,61} [^.\-] )?"
_LABELS = re.compile(rf"(?: {_LABEL} \. )* {_LABEL}", re.VERBOSE)
_ASCII_LABEL_THEN_OTHER = lazily_compiled(r"\.([A-Za-z]{2,}+)([^\x00-\x7f])")
_PUNCTUATION_IN_WORDS = "-._{}་・"


@lru_cache(maxsize=4096)
def host_in(run: str) -> str:
    """The host with which a run of possible host characters begins, or "" if there is none."""
    if run.startswith("["):
        return run
    host = run if run.isascii() else _before_foreign_text(run)
    before_ellipsis, _, after = host.partition("..")
    if "." in before_ellipsis or after.startswith("."):
        host = before_ellipsis
    host = host.rstrip(".-_")
    if len(host) > MAX_HOST_LENGTH or not _LABELS.fullmatch(host):
        return ""
    # A subdomain may have an underscore; a registered name may not.
    return "" if "_" in "".join(host.rsplit(".", 2)[-2:]) else host


def _before_foreign_text(run: str) -> str:
    """`example.com` of `example.comを見て`, `example.com—it` and `example.com™`."""
    for index, character in enumerate(run):
        if unicodedata.category(character)[0] == "P" and character not in _PUNCTUATION_IN_WORDS:
            run = run[:index]
            break
    for match in _ASCII_LABEL_THEN_OTHER.finditer(run):
        if (is_unspaced(match[2]) or is_symbol(match[2])) and is_top_level_domain(match[1]):
            return run[: match.end(1)]
    address = re.match(r"(\d+\.\d+\.\d+\.\d+|localhost)([^\x00-\x7f])", run)
    return address[1] if address and is_unspaced(address[2]) else run


def has_known_ending(host: str) -> bool:
    name, _, ending = host.rpartition(".")
    return bool(name) and is_top_level_domain(ending)


def begins_with_prose(host: str) -> bool:
    """`请访问example.com` or `👉example.com`: the domain starts further on."""
    first_label = host.partition(".")[0]
    return not first_label.isascii() and any(
        after.isascii() and after.isalnum() and (is_unspaced(before) or is_symbol(before))
        for before, after in pairwise(first_label)
    )
