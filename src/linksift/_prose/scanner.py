"""Takes each possible start, leftmost first, and reads a link from it if there is one."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import merge
from typing import NamedTuple

from .._model import NOTHING, SCHEME_ASSUMED
from .._options import Options
from .._urls.filenames import is_file_name
from .characters import NOT_IN_HOST, STOPS
from .disguises import has_json_escapes, is_defanged, undisguised
from .hosts import MAX_HOST_LENGTH, begins_with_prose, has_known_ending, host_in
from .starts import address_starts, domain_starts, scheme_starts, www_starts
from .tails import end_of_tail


class Span(NamedTuple):
    start: int
    end: int
    reference: str  # what stands there, with any disguise undone
    flags: frozenset[str] = NOTHING


# No comma in a user name: `https://example.com,ann@example.org` is a row of a table.
_USER = r"[\w.~%!$&'()*+={}-]*+"
_PASSWORD = r"[\w.~%!$&'()*+={},;:^-]*+"
_DOMAIN_OF_USER = r"@ [\w.-]++"  # `ann@example.com:password@`
# `bob:pa/ss@` does not parse, but must be rejected whole: its user name alone would pass for a host.
_UNPARSED_USERINFO = r"[\w.-]{1,64} : (?! \d* [/?\#] ) [\w/?\#+=!$%-]{1,200} @"
_USERINFO = rf"{_USER} (?: (?: {_DOMAIN_OF_USER} )? : {_PASSWORD} )? @ | {_UNPARSED_USERINFO}"
_MAY_HAVE_USERINFO = r"(?= [^/:@\s]*+ [:@] )"  # a quick look, which most URLs fail
# Bounded, so that a megabyte of `www.a-` is not read again from each of its starts.
_HOST_RUN = rf"[^{NOT_IN_HOST}]{{1,{MAX_HOST_LENGTH + 50}}}+"
_PLACEHOLDER = r"\$? \{ \w{1,40} \} (?= [.-] )"
_IPV6 = r"\[ [0-9A-Fa-f:.]{2,45} \]"
_HOST = rf"{_IPV6} | (?: {_HOST_RUN} | {_PLACEHOLDER} ){{1,5}}+"
_AUTHORITY = re.compile(
    rf"""(?: (?P<scheme> (?i: https? | ftp ) :// ) (?: {_MAY_HAVE_USERINFO} (?: {_USERINFO} ) )? )?
         (?P<host> {_HOST} ) (?P<port> : [0-9]++ )? (?= (?P<next> [/?\#@] | :// )? )""",
    re.VERBOSE,
)
_REST_OF_ADDRESS = re.compile(r"[\w.+%-]{0,64}@")
_IN_DISGUISE = r"[\[\](){}.]"  # a space beside one of these may be part of `example [.] com`
_LAST_BOUNDARY = re.compile(
    rf"""(?s:.*) (?= [{STOPS}] . )
         (?<! {_IN_DISGUISE} ) (?! [ ] {_IN_DISGUISE} )
         (?! [>\\] )   # these belong to `<https://example.com>` and to JSON's `\/`""",
    re.VERBOSE,
)


def may_hold_links(text: str, options: Options) -> bool:
    """A quick look that spares `find_spans` the many short texts without a link."""
    if options.bare_domains or options.emails or options.refang:
        return True
    has_scheme = ":/" in text or ":\\" in text  # JSON writes `https:\/\/`
    return has_scheme or "w." in text or "W." in text


def last_boundary(text: str) -> int:
    """The last offset at which `text` can be cut without changing its links, or 0."""
    boundary = _LAST_BOUNDARY.match(text)
    return boundary.end() if boundary else 0


def find_spans(text: str, options: Options) -> Iterator[Span]:
    if options.refang or has_json_escapes(text):
        return _undisguised_spans(text, options)
    return _plain_spans(text, options)


def _undisguised_spans(text: str, options: Options) -> Iterator[Span]:
    splice = undisguised(text, refang=options.refang)
    for start, end, reference, flags in _plain_spans(splice.text(), options):
        start, end = splice.source_span(start, end)
        if options.refang and is_defanged(text[start:end]):
            flags |= {"refanged"}
        yield Span(start, end, reference, flags)


def _plain_spans(text: str, options: Options) -> Iterator[Span]:
    addresses = set(address_starts(text)) if options.emails else ()
    done = 0
    for start in _starts(text, options, addresses):
        if start < done:
            continue
        span = (start in addresses and _address_at(text, start)) or _link_at(text, start, options.bare_domains)
        if span:
            done = span.end
            yield span


def _starts(text: str, options: Options, addresses: Iterable[int]) -> Iterable[int]:
    starts: Iterable[int] = scheme_starts(text)
    if www := www_starts(text):
        starts = merge(starts, www)
    if options.bare_domains:
        starts = merge(starts, domain_starts(text))
    return merge(starts, sorted(addresses)) if addresses else starts


def _link_at(text: str, start: int, bare_domains: bool) -> Span | None:
    """The host is judged before the tail is read, so that no text is read again after a false start."""
    match = _AUTHORITY.match(text, start)
    if not match:
        return None
    scheme, run, port, following = match.groups()
    host, end = host_in(run) or _container_name(run, port), match.end()
    if not host:
        return None
    keeps_final_dot = run[len(host) :] == "." and (following or port)  # `example.com./a`
    if host != run and not keeps_final_dot:
        end, following = match.start("host") + len(host), None
    if following in ("@", "://"):
        return None  # what looked like a host is a user's name or a scheme
    if not scheme and not _needs_no_scheme(text, start + len(host), host, bare_domains, following == "/"):
        return None
    if following:
        end = end_of_tail(text, start, end)
    return Span(start, end, text[start:end], NOTHING if scheme else SCHEME_ASSUMED)


def _container_name(run: str, port: str | None) -> str:
    """`web_1` of `http://web_1:8000`. It is no valid host, but with a port it is meant as one."""
    return run if port and run.isascii() and run.isidentifier() else ""


def _needs_no_scheme(text: str, host_end: int, host: str, bare_domains: bool, has_path: bool) -> bool:
    """`www.example.com`, but not `www.example` or `www.ann@example.com`."""
    is_www = host.lower().startswith("www.") and host.count(".") > 1
    is_host = is_www or (bare_domains and _is_bare_domain(host, text[host_end : host_end + 1], has_path))
    return is_host and not _REST_OF_ADDRESS.match(text, host_end)


def _is_bare_domain(host: str, next_character: str, has_path: bool) -> bool:
    if not has_known_ending(host) or begins_with_prose(host):
        return False
    is_code = next_character in ("(", "_", "=") or host.startswith(("self.", "this."))  # logger.info(…)
    return has_path or not (is_code or is_file_name(host))


def _address_at(text: str, start: int) -> Span | None:
    match = _address().match(text, start)
    host = host_in(match["host"]) if match else ""
    if not match or not has_known_ending(host):
        return None
    end = match.start("host") + len(host)
    if not match["scheme"]:
        return Span(start, end, f"mailto:{text[start:end]}")
    if text.startswith("?", end):
        end = end_of_tail(text, start, end)
    return Span(start, end, text[start:end])


@cache
def _address() -> re.Pattern[str]:
    return re.compile(rf"(?P<scheme> (?i: mailto: ) )? [^{STOPS}@]++ @ (?P<host> {_HOST_RUN} )", re.VERBOSE)
