"""`--online` for both commands: with a progress bar, and with live answers remembered for a day."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import astuple, fields
from typing import Any

from .._cache import Cache, key_of
from .._online import prober
from .._online.per_host import Headers, delays_written, headers_written
from .._online.status import ALIVE, MOVED, NO_NETWORK, SKIPPED, Status, if_misread
from .._results import Occurrence, Result
from .._secrets import mask
from .._urls.parsing import parse
from .._urls.policy import Policy
from .arguments import HEADERS_VARIABLE
from .terminal import counted

_DAY = 24 * 3600


class Asker:
    def __init__(self, policy: Policy, given: dict[str, Any]) -> None:
        switches = {name: name in given for name in ("reach_private", "fragments")}
        lines = [line.removesuffix("\r") for line in os.environ.get(HEADERS_VARIABLE, "").split("\n") if line.strip()]
        # The flags have been checked already, so any mistake is the variable's.
        headers = headers_written(HEADERS_VARIABLE, [*lines, *given.get("headers", ())])
        delays = delays_written("--delay", given.get("delays", ()))
        self._probe = prober(policy, headers=headers, delays=delays, **switches)
        self._headers = Headers("--header", headers)
        self._cache = None if "no_cache" in given else Cache("online", _DAY)
        self._hides_progress = "quiet" in given or not sys.stderr.isatty()
        # Part of each key: under other rules a redirect might not be followed, and an entry might lack a field.
        rules = [sorted(each) if isinstance(each, frozenset) else each for each in astuple(policy)]
        self._rules = repr([rules, switches, [each.name for each in fields(Status)]])
        self._known: dict[str, Status] = {}  # `--fix` checks several times, and each URL is asked about once
        self._outcomes: list[Status] = []

    def __call__(self, urls: Iterable[str]) -> list[Status]:
        from tqdm import tqdm

        keys = {url: key_of(self._rules, url) for url in urls if url not in self._known}
        # What a host tells someone who is signed in is neither kept nor taken from the cache.
        public = {url for url in keys if not self._headers.has_host_of(parse(url) or "about:blank")}
        remembered = self._cache.get([keys[url] for url in public]) if self._cache else {}
        statuses = {url: Status(url, *json.loads(remembered[key])) for url, key in keys.items() if key in remembered}
        unknown, fresh = [url for url in keys if url not in statuses], list[Status]()
        asking = self._probe(unknown, known_alive=list(statuses))
        try:
            fresh += tqdm(asking, total=len(unknown), unit=" links", leave=False, delay=1, disable=self._hides_progress)
        finally:  # what was learnt before Ctrl-C is kept too
            if self._cache:
                self._cache.put(
                    (keys[each.url], json.dumps(astuple(each)[1:]).encode())
                    for each in fresh
                    if each.url in public and _is_worth_keeping(each)
                )
        self._known |= statuses | {each.url: each for each in fresh}
        return list(self._known.values())

    def about(self, results: list[Result]) -> Callable[[Occurrence], Status]:
        """Asks about the links of `results`, and gives the way to look each one up."""
        found = [each for result in results for each in result.occurrences]
        in_mail = {_page_of(each) for each in found if each._candidate.is_from_mail}
        asked = self(each.url for each in found if not _why_withheld(each, in_mail))
        exact = {each.url for each in found if "ocr" not in each._candidate.flags}
        statuses = {status.url: status if status.url in exact else if_misread(status) for status in asked}

        def status_of(link: Occurrence) -> Status:
            why = _why_withheld(link, in_mail)
            return Status(link.url, SKIPPED, message=why) if why else statuses[link.url]

        self._outcomes = list(({each.url: status_of(each) for each in found} | statuses).values())
        return status_of

    def summary(self) -> str:
        """Of the distinct URLs that `about` was given."""
        counts = Counter(status.state for status in self._outcomes if status.message != NO_NETWORK)
        parts = [f"{count:,} {state}" for state, count in counts.most_common()]
        if unchecked := len(self._outcomes) - counts.total():
            parts.append(f"{NO_NETWORK}, so {counted(unchecked, 'link')} could not be checked")
        return ", ".join(parts)


def _is_worth_keeping(status: Status) -> bool:
    """A redirect may lead to a signed URL, which is a secret."""
    addresses = filter(None, (status.final_url, status.moved_to))
    return status.state in (ALIVE, MOVED) and all(mask(each) == each for each in addresses)


def _page_of(found: Occurrence) -> str:
    return found.url.partition("#")[0]


def _why_withheld(found: Occurrence, in_mail: set[str]) -> str | None:
    """Why the link must not be visited. One that is in a mail is left alone in other documents too."""
    if found.reason or not found._verdict.parsed:
        return "it was rejected" if found.reason else "it is relative"
    if _page_of(found) in in_mail:
        return "it was found in mail, where a visit can confirm or unsubscribe"
    return "it was written defanged" if "refanged" in found._candidate.flags else None
