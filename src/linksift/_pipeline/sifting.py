"""The one stage that all formats share: candidates in, occurrences out, none dropped."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from .._context import around
from .._errors import too_many_links
from .._input.document import Document
from .._model import Location, Notice, Reading
from .._options import Options
from .._results import Occurrence
from .._secrets import mask
from .._urls.cleaning import strip
from .._urls.hosts import site_of_url
from .._urls.parsing import as_base, has_scheme, is_ordinary, parse, without_userinfo
from .._urls.policy import Gate, denies
from .._urls.unwrapping import hops
from .._urls.verdicts import ACCEPTED, REJECTED, RELATIVE, Verdict
from .mentions import mentioning, with_those_in_source


def sift(reading: Reading, document: Document, options: Options) -> list[Occurrence]:
    """Judge each distinct destination once. An ignored base is added to `reading.warnings`."""
    bases = _Bases(reading, document, options)
    limit = options.limits.max_links
    gate = Gate(options.policy, document.base_url, options.emails)
    ordinary_url = _shortcut(bases.of_document, options)
    verdicts: dict[str, Verdict] = {}
    found: list[Occurrence] = []
    verdict: Verdict | None
    candidates = with_those_in_source(reading) if options.mentions and reading.in_source else reading.candidates
    for candidate in islice(candidates, limit + 1):
        reference = candidate.reference
        if "scheme-assumed" in candidate.flags:
            if options.assume_scheme is None:
                found.append(Occurrence(candidate, Verdict(reference, REJECTED, "no-scheme", parsed=False)))
                continue
            reference = f"{options.assume_scheme}://{reference}"
        if candidate.frame_bases:
            verdict = verdict_on(reference, bases.within(candidate.frame_bases), gate, options)
        elif (verdict := verdicts.get(reference)) is None:
            url = ordinary_url(reference)
            verdict = Verdict(url, ACCEPTED) if url else verdict_on(reference, bases.of_document, gate, options)
            verdicts[reference] = verdict
        found.append(Occurrence(candidate, verdict))
    if len(found) > limit:
        raise too_many_links(limit)
    if options.mentions:
        judge = partial(verdict_on, base=document.base_url, gate=gate, options=options)
        found = list(mentioning(found, reading, document.source, options.mentions, judge))
    if options.context:
        for candidate in (each._candidate for each in found if each.context is None):
            candidate.surroundings = around(candidate.text, 0, len(candidate.text))  # a cell or a shape has no more
    return found


def accepted_urls(
    references: Iterable[str], declared_base: str | None, document: Document, options: Options
) -> list[str]:
    """The distinct URLs that `sift` would accept, in order."""
    limit = options.limits.max_links
    found = list(islice(references, limit + 1))
    if len(found) > limit:
        raise too_many_links(limit)
    base = _Bases(Reading(declared_base=declared_base), document, options).of_document
    gate = Gate(options.policy, document.base_url, options.emails)
    ordinary_url = _shortcut(base, options)
    urls: dict[str, None] = {}
    for reference in dict.fromkeys(found):
        if url := ordinary_url(reference):
            urls[url] = None
        elif (verdict := verdict_on(reference, base, gate, options)).status == ACCEPTED:
            urls[verdict.url] = None
    return list(urls)


def _shortcut(base: str | None, options: Options) -> Callable[[str], str | None]:
    """Most references are ordinary URLs, or paths from the base's root, and no option changes or rejects them.

    The function gives the URL of such a one, which is accepted, and None for any that needs `verdict_on`.
    """
    if options.policy != Options.policy or options.unwrap or _strips(options):
        return lambda reference: None
    origin, max_length = (
        "/".join(base.split("/", 3)[:3]) if base and is_ordinary(base) else "",
        options.limits.max_url_length,
    )

    def ordinary_url(reference: str) -> str | None:
        url = origin + reference if reference[:1] == "/" and reference[1:2] != "/" else reference
        return url if len(url) <= max_length and is_ordinary(url) else None

    return ordinary_url


def _strips(options: Options) -> bool:
    return bool(options.strip_tracking or options.strip_params or options.strip_query or options.strip_fragment)


def verdict_on(reference: str, base: str | None, gate: Gate, options: Options) -> Verdict:
    """Resolve, unwrap, strip, and ask the policy about the very string that results."""
    max_length = options.limits.max_url_length
    if len(reference) > max_length:
        return Verdict(reference, REJECTED, "too-long", parsed=False)
    url = parse(reference, base)
    if url is None:
        if base is None and not has_scheme(reference):
            return Verdict(reference, RELATIVE, parsed=False)
        return Verdict(reference, REJECTED, "invalid", parsed=False)
    wrappers = None
    if options.unwrap:
        *wrappers, url = hops(url)
    if _strips(options):
        url = strip(
            url,
            tracking=options.strip_tracking,
            params=options.strip_params,
            query=options.strip_query,
            fragment=options.strip_fragment,
        )
    reason = "too-long" if len(url) > max_length else gate.reason_against(url)
    if wrappers and not reason:
        reason = next(filter(None, (denies(options.policy, wrapper) for wrapper in wrappers)), None)
    return Verdict(url, REJECTED if reason else ACCEPTED, reason, True, bool(wrappers))


class _Bases:
    """The base in force in a document, and in each frame or entry of a feed that declares its own."""

    def __init__(self, reading: Reading, document: Document, options: Options) -> None:
        self._warnings, self._document, self._options = reading.warnings, document, options
        self._of_frames: dict[tuple[str, ...], str | None] = {}
        given, declared = document.base_url, reading.declared_base
        self.of_document = given if declared is None else self._in_force(declared, given)

    def within(self, frame_bases: tuple[str, ...]) -> str | None:
        if not frame_bases:
            return self.of_document
        if frame_bases not in self._of_frames:
            self._of_frames[frame_bases] = self._in_force(frame_bases[-1], self.within(frame_bases[:-1]))
        return self._of_frames[frame_bases]

    def _in_force(self, written: str, outer: str | None) -> str | None:
        trusted, declared = self._document.base_url, as_base(written, outer)
        if declared is None:
            why = "no link can be resolved against it" if trusted else "no base_url was given"
        elif self._options.trust_document_base or (trusted and site_of_url(declared) == site_of_url(trusted)):
            return without_userinfo(declared)
        else:
            why = "it is on another site than base_url" if trusted else "no base_url was given"
            why += "; trust_document_base obeys it"
        message = f"ignored the declared base {mask(written)[:200]!r}: {why}"
        self._warnings.append(Notice("untrusted-base", message, Location(self._document.source)))
        return outer
