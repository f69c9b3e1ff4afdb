"""What still names an old value and is no link that could move, each with its cause."""

import re
from urllib.parse import unquote

from .._model import Candidate
from .._results import Occurrence
from .._urls.mentions import AS_BASE
from .._urls.parsing import parse
from .._urls.policy import hosts_of, is_within
from .._urls.unwrapping import hops
from .._urls.verdicts import ACCEPTED, REJECTED, RELATIVE, Verdict
from .moves import Moves

_BEFORE_AN_IDENTIFIER = re.compile(
    r"""(?: (?: xmlns (?: :[\w.-]+ )? | namespace (?: UR[IL] )? ) \s* = \s* \\? (?: ["'] | &quot; )
          | schemaLocation \s* = \s* \\? ["'] [^"'<>]*
          | (?: <! | &lt;! ) (?: DOCTYPE | ENTITY | NOTATION ) \s [^<>\[]*? (?: PUBLIC | SYSTEM ) \s
                (?: \s* \\? ["'] [^"']* ["'] )? \s* \\? ["']
          | @namespace \s [^;]{0,40}
          | (?-i: NS ) \( \s* \\? ["']              # createElementNS and its kin
        ) \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_LOOKED_BACK = 400  # characters


def is_identifier(text: str, start: int) -> bool:
    """Whether the URL at `start` names an XML namespace or a DTD. Another name would make it another language."""
    follows_a_sign = text[start - 1 : start] in "\"'(; \t\r\n"
    return follows_a_sign and _BEFORE_AN_IDENTIFIER.search(text, max(start - _LOOKED_BACK, 0), start) is not None


def cause_of_remains(found: Occurrence, moves: Moves) -> str | None:
    """For a link that has moved as far as it can. None if it no longer names an old value."""
    return _cause_in_destination(found, moves) or ("label" if moves.is_named_in(found.text) else None)


def _cause_in_destination(found: Occurrence, moves: Moves) -> str | None:
    candidate, url, is_parsed = found._candidate, found.url, found._verdict.parsed
    written = {candidate.reference, *(hops(url) if is_parsed else ())}
    if not any(map(moves.is_named_in, written | {unquote(unquote(each)) for each in written})):
        return None
    if candidate.flags >= AS_BASE:
        return "base"
    if url.startswith("mailto:"):
        return "address"
    if url.startswith(("file:", "smb:")) or candidate.reference.startswith("\\\\"):
        return "scheme"
    hosts = hosts_of(url) if is_parsed else hosts_of(parse(url, "https://relative.invalid") or url)
    if not any(is_within(host, moves.hosts) and moves.is_named_in(url.partition("?")[0]) for host in hosts):
        return "wrapped" if is_parsed else "bare"
    if hosts[0] not in moves.hosts and hosts[0].removeprefix("www.") not in moves.hosts:
        return "subdomain"
    if "refanged" in candidate.flags:
        return "defanged"
    return "bare" if "scheme-assumed" in candidate.flags else "wrapped"


def as_occurrence(candidate: Candidate) -> Occurrence:
    url = parse(candidate.reference)
    if url is None:
        return Occurrence(candidate, Verdict(candidate.reference, RELATIVE, parsed=False))
    return Occurrence(candidate, Verdict(url, REJECTED if "@" in url else ACCEPTED))  # so a password is masked
