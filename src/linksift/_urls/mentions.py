"""In which ways a link names a domain or one of its subdomains. Each way is a flag."""

import re
from functools import lru_cache
from urllib.parse import unquote

from ada_url import idna_to_unicode

from .._model import Candidate
from .parsing import without_userinfo
from .policy import hosts_of, is_within
from .unwrapping import hops
from .verdicts import Verdict

PREFIX = "mention-"
AS_BASE = frozenset({f"{PREFIX}base"})

_IN_NAME = "0-9a-zÀ-ɏ"  # not all letters, since Chinese puts no space around a name


@lru_cache(maxsize=16)
def names_of(domains: frozenset[str]) -> re.Pattern[str]:
    """Finds each in a text, with its subdomains, but not in `myexample.com` or `example.com.au`."""
    spellings = {each for domain in domains for each in (domain, idna_to_unicode(domain))}
    names = "|".join(map(re.escape, sorted(spellings)))
    start, labels = rf"(?<![{_IN_NAME}])(?<![{_IN_NAME}]-)", rf"(?:[{_IN_NAME}][{_IN_NAME}-]{{0,62}}+\.){{0,8}}"
    return re.compile(rf"{start}{labels}(?:{names})(?![.-]?[{_IN_NAME}])", re.IGNORECASE)


@lru_cache(maxsize=16)
def words_of(domains: frozenset[str]) -> re.Pattern[str]:
    """The longest label of each, in lower case. It is there however the dots are disguised or encoded."""
    spellings = (each for domain in domains for each in (domain, idna_to_unicode(domain)))
    return re.compile("|".join(sorted({re.escape(max(re.split("[.-]", each), key=len)) for each in spellings})))


def mentions_in(candidate: Candidate, verdict: Verdict, domains: frozenset[str]) -> frozenset[str]:
    ways = {_way_in_destination(candidate, verdict, domains), names_of(domains).search(candidate.text) and "label"}
    return frozenset(f"{PREFIX}{way}" for way in ways if way)


def _way_in_destination(candidate: Candidate, verdict: Verdict, domains: frozenset[str]) -> str | None:
    url = verdict.url
    leads_there = verdict.parsed and any(is_within(host, domains) for host in hosts_of(url))
    # The parser may have dropped it, with a wrapper or a query. A wrapper within a wrapper encodes it twice.
    written = [candidate.reference, *hops(url)] if verdict.parsed else [url]
    if not leads_there and not any(names_of(domains).search(unquote(unquote(each))) for each in written):
        return None
    if url.startswith("mailto:"):
        return "mailto"
    if url.startswith(("file:", "smb:")) or candidate.reference.startswith("\\\\"):
        return "file"
    if verdict.parsed and not leads_there:
        return "wrapped"
    if verdict.parsed and without_userinfo(url) != url:
        return "password"
    if "scheme-assumed" in candidate.flags:
        return "bare"
    return "resource" if candidate.kind in ("image", "resource") else "target"
