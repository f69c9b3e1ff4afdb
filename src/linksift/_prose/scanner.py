"""Takes each possible start, leftmost first, and reads a link from it if there is one."""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import lru_cache
from heapq import merge
from typing import NamedTuple

from .._model import NOTHING, SCHEME_ASSUMED, label_from
from .._options import Options
from .._patterns import lazily_compiled
from .._urls.filenames import is_abbreviation, is_file_name
from .._urls.mentions import names_of, words_of
from .characters import NOT_IN_HOST, STOPS
from .disguises import has_escapes, is_defanged, undisguised
from .enclosures import Enclosed, enclosed_at
from .hosts import MAX_HOST_LENGTH, begins_with_prose, has_known_ending, host_in
from .starts import address_starts, domain_starts, other_scheme_starts, scheme_starts, www_starts
from .tails import end_of_tail


class Span(NamedTuple):
    start: int
    end: int
    reference: str  # what stands there, with any disguise undone
    flags: frozenset[str] = NOTHING
    label: str = ""


# No comma in a user name: `https://example.com,ann@example.org` is a row of a table.
_USER = r"[\w.~%!$&'()*+={}-]*+"
_PASSWORD = r"[\w.~%!$&'()*+={},;:^-]*+"
_DOMAIN_OF_USER = r"@ [\w.-]++"  # `ann@example.com:password@`
# `bob:pa/ss@` does not parse, but must be rejected whole: its user name alone would pass for a host.
_UNPARSED_USERINFO = r"[\w.-]{1,64} : (?! \d* [/?\#] ) [\w/?\#+=!$%-]{1,200} @"
_USERINFO = rf"{_USER} (?: (?: {_DOMAIN_OF_USER} )? : {_PASSWORD} )? @ | {_UNPARSED_USERINFO}"
# Bounded, so that a megabyte of `www.a-` is not read again from each of its starts.
_HOST_RUN = rf"[^{NOT_IN_HOST}]{{1,{MAX_HOST_LENGTH + 50}}}+"
_PLACEHOLDER = r"\$? \{ \w{1,40} \} (?= [.-] )"
_IPV6 = r"\[ [0-9A-Fa-f:.]{2,45} \]"
_HOST = rf"{_IPV6} | (?: {_HOST_RUN} | {_PLACEHOLDER} ){{1,5}}+"
_AUTHORITY = re.compile(
    rf"""(?: (?P<scheme> (?i: https? | ftp ) :// ) (?: {_USERINFO} )? )?
         (?P<host> {_HOST} ) (?P<port> : [0-9]++ )? (?= (?P<next> [/?\#@] | :// )? )""",
    re.VERBOSE,
)
# Most links have a plain host and a plain path, and end with a word. Nothing encloses these, or is trimmed off them.
_ORDINARY = re.compile(
    r"""(?<! [<:="'] ) https?:// (?: [a-z0-9] [a-z0-9-]{0,40}+ (?<! - ) \. ){1,5}+ [a-z]{2,20}+
        (?: / [A-Za-z0-9/._~%?=&\#+:@-]*+ (?<= [A-Za-z0-9/] ) )? (?! [^ \t\r\n] )""",
    re.VERBOSE,
)
_AFTER_SCHEME = lazily_compiled(r"[^:]*:/*")
_MAY_ENCLOSE = frozenset("<:=\"'")  # the last character of `<`, `<URL:` and `[url="`
_ADDRESS = lazily_compiled(rf"(?P<scheme> (?i: mailto: ) )? [^{STOPS}@]++ @ (?P<host> {_HOST_RUN} )", re.VERBOSE)
_REST_OF_ADDRESS = lazily_compiled(r"[\w.+%-]{0,64}@")
_IN_DISGUISE = r"[\[\](){}.]"  # a space beside one of these may be part of `example [.] com`
_LAST_BOUNDARY = lazily_compiled(
    rf"""(?s:.*) (?= [{STOPS}] . )
         (?<! {_IN_DISGUISE} ) (?! [ ] {_IN_DISGUISE} )
         (?! [>\\\x1b] )   # these belong to `<https://example.com>`, to JSON's `\/` and to a colour code""",
    re.VERBOSE,
)


def may_hold_links(text: str, options: Options) -> bool:
    """A quick look that spares `find_spans` the many short texts without a link."""
    if options.mentions:
        return bool(words_of(options.mentions).search(text.lower())) or may_hold_links(text, _narrow(options))
    if options.bare_domains or options.emails or options.refang:
        return True
    wants_other_schemes = options.unlinked or options.policy.schemes is not None
    has_scheme = ":/" in text or ":\\" in text  # JSON writes `https:\/\/`
    has_www = "ww." in text or "Ww." in text or "W." in text
    return has_scheme or has_www or (wants_other_schemes and ":" in text)


def last_boundary(text: str) -> int:
    """The last offset at which `text` can be cut without changing its links, or 0."""
    boundary = _LAST_BOUNDARY.match(text)
    return boundary.end() if boundary else 0


def find_spans(text: str, options: Options, join_lines: bool) -> Iterator[Span]:
    if options.mentions:
        return _with_mentions(text, options, join_lines)
    if options.refang or has_escapes(text):
        return _undisguised_spans(text, options, join_lines)
    return _plain_spans(text, options, join_lines) if may_hold_links(text, options) else iter(())


def _with_mentions(text: str, options: Options, join_lines: bool) -> Iterator[Span]:
    """The ordinary links, and the domains in any guise, also where they would pass for no link: `host=wiki.corp`."""
    ordinary = find_spans(text, _narrow(options), join_lines)
    if not words_of(options.mentions).search(text.lower()):
        return ordinary
    names = names_of(options.mentions)
    in_guise = (each for each in _undisguised_spans(text, options, join_lines) if names.search(each.reference))
    bare = (Span(*name.span(), name[0], SCHEME_ASSUMED) for name in names.finditer(text))
    return _without_overlaps(merge(in_guise, ordinary, bare, key=lambda each: each.start))


@lru_cache(maxsize=4)
def _narrow(options: Options) -> Options:
    """Without the slow searches that `mentions` turns on."""
    narrow = copy(options)
    narrow.mentions, narrow.bare_domains, narrow.emails, narrow.refang = NOTHING, False, False, False
    return narrow


def _without_overlaps(spans: Iterable[Span]) -> Iterator[Span]:
    done = 0
    for span in spans:
        if span.start >= done:
            done = span.end
            yield span


def _undisguised_spans(text: str, options: Options, join_lines: bool) -> Iterator[Span]:
    splice = undisguised(text, refang=options.refang)
    for start, end, reference, flags, label in _plain_spans(splice.text(), options, join_lines):
        start, end = splice.source_span(start, end)
        if options.refang and is_defanged(text[start:end]):
            flags |= {"refanged"}
        yield Span(start, end, reference, flags, label)


def _plain_spans(text: str, options: Options, join_lines: bool) -> Iterator[Span]:
    readers = _rare_starts(text, options)
    done = 0
    for start in _starts(text, options, readers):
        if start < done:
            continue
        if ordinary := _ORDINARY.match(text, start):
            done = ordinary.end()
            yield tuple.__new__(Span, (start, done, ordinary[0], NOTHING, ""))  # in half the time of `Span(…)`
            continue
        span = (start in readers and readers[start](text, start)) or _link_at(text, start, options.bare_domains)
        if text[start - 1 : start] in _MAY_ENCLOSE:
            enclosed = enclosed_at(text, start, join_lines=join_lines)
            if enclosed and (whole := _as_enclosed(text, start, enclosed, span, options)):
                span, done = whole, enclosed.label_end
        if span:
            done = max(done, span.end)
            yield span


def _rare_starts(text: str, options: Options) -> dict[int, Callable[[str, int], Span | None]]:
    """Those of addresses and of other schemes, each with the function that reads what begins there."""
    others = other_scheme_starts(text, options.policy.schemes or NOTHING, with_local=options.unlinked)
    readers: dict[int, Callable[[str, int], Span | None]] = dict.fromkeys(others, _listed_link_at)
    if options.emails:
        readers |= dict.fromkeys(address_starts(text), _address_at)
    return readers


def _starts(text: str, options: Options, rare: Iterable[int]) -> Iterable[int]:
    starts: Iterable[int] = scheme_starts(text)
    if www := www_starts(text):
        starts = merge(starts, www)
    if options.bare_domains:
        starts = merge(starts, domain_starts(text))
    return merge(starts, sorted(rare)) if rare else starts


def _as_enclosed(text: str, start: int, enclosed: Enclosed, first: Span | None, options: Options) -> Span | None:
    """`first` is what begins at `start` if the markup is disregarded. That may be nothing, if the host wraps."""
    link = _link_at(enclosed.reference, 0, options.bare_domains) or first
    if link is None or (link is first and not text.startswith(first.reference, start)):
        return None  # no link, or an address that has been given its `mailto:`
    is_joined = any(line_end in text[start : enclosed.end] for line_end in "\r\n")
    flags = link.flags | {"joined"} if is_joined else link.flags
    return Span(start, enclosed.end, enclosed.reference, flags, label_from(enclosed.label))


def _listed_link_at(text: str, start: int) -> Span | None:
    """Of any scheme. It need not have a host, and one such as a bucket's name follows rules of its own."""
    rest = _AFTER_SCHEME.match(text, start)
    assert rest, "a listed scheme begins there"
    end = end_of_tail(text, start, rest.end())
    return Span(start, end, text[start:end]) if end > rest.end() else None


def _link_at(text: str, start: int, bare_domains: bool) -> Span | None:
    """The host is checked before the tail is read, so that no text is read again after a false start."""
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
    return has_path or not (is_code or is_file_name(host) or is_abbreviation(host))


def _address_at(text: str, start: int) -> Span | None:
    match = _ADDRESS.match(text, start)
    host = host_in(match["host"]) if match else ""
    if not match or not has_known_ending(host):
        return None
    end = match.start("host") + len(host)
    if not match["scheme"]:
        return Span(start, end, f"mailto:{text[start:end]}")
    if text.startswith("?", end):
        end = end_of_tail(text, start, end)
    return Span(start, end, text[start:end])
