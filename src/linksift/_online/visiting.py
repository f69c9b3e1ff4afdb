"""Follows one URL through its retries and redirects to a status."""

import asyncio
import errno
import os
import string
import time
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote

import httpx

from .._errors import describe
from .._secrets import mask
from .._urls.hosts import is_ip_address, is_private
from .._urls.parsing import host_of, parse
from .anchors import Absent, absent_from
from .hosts import Host, Question, Resolution, new_cookies
from .manners import Manners
from .per_host import EVERY_HOST, Server, server_of
from .proxies import proxy_for
from .redirects import REDIRECTS, Hop, status_after, with_fragment_of
from .screening import ONE_TIME, why_not_followed
from .status import ALIVE, DEAD, MOVED, NO_NETWORK, PRIVATE, SKIPPED, UNVERIFIED, Status

_NOT_SENT = (httpx.ProxyError, httpx.LocalProtocolError, httpx.InvalidURL, ImportError, OSError, ValueError)
_MAX_REDIRECTS = 10
_PAUSES = (0.5, 1.5)  # seconds before each retry, unless the server names its own
_MAY_PASS = (429, 502, 503, 504)
_MAX_SILENCES = 4  # in a row, after which a host is not waited for again
_MAX_WITNESSES = 8  # names that are looked up only to see whether there is a network


class Visited(NamedTuple):
    status: Status
    may_lack_network: bool = False  # having none would look the same
    is_final: bool = True  # if not, GET may succeed where HEAD failed
    absent: Absent = Absent()


class _Failure(Exception):
    """`is_final` where asking again with another method would be useless or unwelcome."""

    def __init__(
        self, message: str, state: str = UNVERIFIED, *, may_lack_network: bool = False, is_final: bool = False
    ) -> None:
        self.message, self.state, self.may_lack_network, self.is_final = message, state, may_lack_network, is_final


class _BrokenConnection(_Failure):
    """Some servers refuse HEAD in this way."""


class _Budget:
    """The seconds that one URL has left. Waiting for its turn costs none."""

    def __init__(self, seconds: float) -> None:
        self.left = self.whole = seconds

    @asynccontextmanager
    async def spending(self) -> AsyncIterator[None]:
        began = time.monotonic()
        try:
            async with asyncio.timeout(self.left):
                yield
        finally:
            self.left -= time.monotonic() - began

    async def sleep(self, seconds: float) -> None:
        self.left -= seconds
        await asyncio.sleep(seconds)


class _Pace:
    """With a delay, requests go one by one, and it counts from the end of the last: the server never sees less."""

    def __init__(self, delay: float) -> None:
        self._delay, self._lock, self._ready_at = delay, asyncio.Lock(), 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._lock if self._delay else nullcontext():
            if (wait := self._ready_at - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            yield

    def note_request(self) -> None:
        self._ready_at = time.monotonic() + self._delay


class Visitor:
    """The names of `witnesses` are looked up only if no visit shows whether there is a network."""

    def __init__(self, manners: Manners, witnesses: Iterable[str]) -> None:
        self._manners, self._witnesses = manners, witnesses
        self._slots = asyncio.Semaphore(manners.concurrency)
        self._hosts: dict[str, Host] = {}
        self._paces: dict[Server, _Pace] = {}
        self._visits: dict[str, asyncio.Task[Visited]] = {}
        self._tls = cache(httpx.create_ssl_context)
        self._has_seen_network = self._has_sought_network = False

    def start(self, fragments_by_url: Mapping[str, set[str]]) -> None:
        self._visits = {url: asyncio.create_task(self._visit(url, each)) for url, each in fragments_by_url.items()}

    async def outcome_of(self, url: str) -> tuple[Status, Absent]:
        """Without a network, some systems say of every name that it does not exist."""
        status, may_lack_network, _, absent = await self._visits[url]
        if may_lack_network and not self._has_sought_network:
            await self._seek_network()
        is_in_doubt = may_lack_network and not self._has_seen_network
        return replace(status, state=UNVERIFIED, message=NO_NETWORK) if is_in_doubt else status, absent

    async def _visit(self, url: str, fragments: set[str]) -> Visited:
        """Many servers refuse HEAD, or redirect it to an error page, so a link is dead only if GET fails too."""
        budget = _Budget(self._manners.timeout)
        if not fragments and (visited := await self._follow("HEAD", url, fragments, budget)).is_final:
            return visited
        return await self._follow("GET", url, fragments, budget)

    async def _seek_network(self) -> None:
        self._has_sought_network = True
        for visit in asyncio.as_completed(self._visits.values()):
            await visit
            if self._has_seen_network:
                return
        hosts = dict.fromkeys(map(self._host_of, self._witnesses))
        named = [host for host in hosts if not is_ip_address(host.name) and not is_private(host.name)]
        with suppress(TimeoutError):
            async with asyncio.timeout(self._manners.timeout):
                await asyncio.gather(*map(self._resolution_of, named[:_MAX_WITNESSES]))

    async def _follow(self, method: str, url: str, fragments: set[str], budget: _Budget) -> Visited:
        at, cookies, headers = url, new_cookies(), self._manners.headers
        hops: list[Hop] = []
        try:
            while len(hops) <= _MAX_REDIRECTS:
                own = headers.for_last_of([*(hop.url for hop in hops), at]) if headers else {}
                sought = () if "#" in at else fragments  # a redirect's own fragment replaces the link's
                answer, absent = await self._answer(Question(method, at, cookies, own, sought), budget)
                hops.append(Hop(at, answer.status_code))
                location = _header(answer, "Location")
                if answer.status_code not in REDIRECTS or not location:
                    status = status_after(hops)
                    return Visited(
                        status, is_final=status.state in (ALIVE, MOVED) or _asks_for_rest(answer), absent=absent
                    )
                at = with_fragment_of(at, self._next_hop(location, at, url))
            raise _Failure(f"it redirects more than {_MAX_REDIRECTS} times")
        except _Failure as failure:
            if not hops:
                status = Status(url, failure.state, message=failure.message)
                return Visited(status, failure.may_lack_network, is_final=not isinstance(failure, _BrokenConnection))
            state = UNVERIFIED if failure.message == PRIVATE else failure.state
            status = Status(url, state, hops[-1].code, at, f"after a redirect, {failure.message}")
            return Visited(status, failure.may_lack_network, failure.is_final)

    def _next_hop(self, location: str, at: str, first: str) -> str:
        # As in a browser, an address keeps its bytes, in any encoding.
        url = parse(quote(location, safe=string.punctuation + " \t", encoding="latin-1"), at)
        if url is None:
            raise _Failure("the new address is no URL")
        why = why_not_followed(url, first, self._manners)
        if why == ONE_TIME:
            raise _Failure(why, SKIPPED, is_final=True)
        if why:
            shown = self._manners.headers.hidden_in(url, first) if self._manners.headers else url  # before it is cut
            raise _Failure(f"`{mask(shown)[:200]}` was not asked: {why}", is_final=True)
        return url

    async def _answer(self, question: Question, budget: _Budget) -> tuple[httpx.Response, Absent]:
        """HEAD is repeated only when the server asks for that, since GET follows anyway."""
        method, url, pauses = question.method, question.url, list(_PAUSES)
        while True:
            try:
                answer, absent = await self._ask(question, budget)
            except (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError) as error:
                if method == "HEAD" or not pauses:
                    raise _BrokenConnection(f"the connection broke ({describe(error)})") from None
                pauses.pop(0)
                continue
            is_to_wait = _asks_for_rest(answer)
            if answer.status_code not in _MAY_PASS or not pauses or (method == "HEAD" and not is_to_wait):
                return answer, absent
            asked, usual = _seconds_in(_header(answer, "Retry-After")), pauses.pop(0)
            pause = usual if asked is None else asked
            if is_to_wait:
                host = self._host_of(url)
                host.rests_until = max(host.rests_until, time.monotonic() + pause)
            if pause >= budget.left:
                return answer, absent
            if not is_to_wait:
                await budget.sleep(pause)

    async def _ask(self, question: Question, budget: _Budget) -> tuple[httpx.Response, Absent]:
        url = question.url
        host, pace = self._host_of(url), self._pace_of(url)
        host.waiting += 1
        try:
            async with pace.turn(), host.turn:
                await self._await_end_of_rest(host, budget)
                async with self._slots:  # it also bounds how many pages are held at once
                    async with budget.spending():
                        addresses = await self._addresses(host, url)
                        try:
                            answer, page = await host.ask(question, addresses)
                        finally:
                            pace.note_request()
                    absent = await asyncio.to_thread(absent_from, page, question.fragments) if page else Absent()
            host.silences = 0
            if is_ip_address(host.name) and not is_private(host.name) and not proxy_for(url):
                self._has_seen_network = True
            return answer, absent
        except TimeoutError:
            host.silences += 1
            raise _Failure(f"no answer came within {budget.whole:g} s", is_final=True) from None
        except httpx.ConnectError as error:
            raise _failure_to_connect(error) from None
        except _NOT_SENT as error:
            raise _Failure(f"no request could be sent ({mask(describe(error))})") from None
        finally:
            host.waiting -= 1
            if not host.waiting:  # or a long list would keep a connection to every host open
                await host.close()

    async def _await_end_of_rest(self, host: Host, budget: _Budget) -> None:
        if host.silences >= _MAX_SILENCES:
            raise _Failure("its host has stopped answering", is_final=True)
        rest = host.rests_until - time.monotonic()
        if rest >= budget.left and rest > 0:
            raise _Failure(f"its host asked to be left alone for {rest:.0f} s", is_final=True)
        if rest > 0:
            await budget.sleep(rest)

    async def _addresses(self, host: Host, url: str) -> list[str]:
        resolution = await self._resolution_of(host)
        if resolution.is_private and not self._manners.reach_private:
            raise _Failure(PRIVATE, SKIPPED, is_final=True)
        if resolution.addresses:
            return resolution.addresses
        if not proxy_for(url):
            state, why = (
                (DEAD, "does not exist") if resolution.does_not_exist else (UNVERIFIED, "could not be looked up")
            )
            raise _Failure(f"the name {host.name} {why}", state, may_lack_network=True)
        if not self._manners.reach_private:  # the proxy may know the name, but nobody knows where that leads
            raise _Failure(f"the name {host.name} could not be looked up here, so it may be a private address")
        return []

    async def _resolution_of(self, host: Host) -> Resolution:
        """Only a public address shows a network, since local names resolve without one."""
        resolution = await host.resolution()
        if resolution.addresses and not resolution.is_private and not is_ip_address(host.name):
            self._has_seen_network = True
        return resolution

    def _pace_of(self, url: str) -> _Pace:
        delays, server = self._manners.delays or {}, server_of(url)
        server = server if server in delays else (server[0], None)
        return self._paces.setdefault(server, _Pace(delays.get(server, delays.get(EVERY_HOST, 0))))

    def _host_of(self, url: str) -> Host:
        name = host_of(url) or ""
        if name not in self._hosts:
            self._hosts[name] = Host(name, self._manners.per_host, self._tls)
        return self._hosts[name]


def _header(answer: httpx.Response, name: str) -> str:
    """Of a repeated header, the first counts."""
    return next(filter(None, answer.headers.get_list(name)), "")


def _asks_for_rest(answer: httpx.Response) -> bool:
    code = answer.status_code
    return code == HTTPStatus.TOO_MANY_REQUESTS or (code in _MAY_PASS and "Retry-After" in answer.headers)


def _seconds_in(retry_after: str) -> float | None:
    """It is a number or a date, which is in UTC even if it names no zone (RFC 9110, sections 10.2.3 and 5.6.7)."""
    with suppress(ValueError, TypeError, OverflowError):
        if retry_after.isdigit():
            return float(retry_after)
        date = parsedate_to_datetime(retry_after)
        return max(date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time(), 0)
    return None


def _failure_to_connect(error: Exception) -> _Failure:
    """httpx says only that all attempts failed. The system's reason is the last of the causes."""
    causes: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in causes:
        causes.append(cause)
        cause = cause.exceptions[0] if isinstance(cause, BaseExceptionGroup) else cause.__cause__ or cause.__context__
    numbers = [getattr(each, "errno", None) for each in causes]
    number = numbers[-1] if type(causes[-1]).__module__ == "builtins" else None  # TLS has its own numbers
    message = f"no connection was made ({os.strerror(number) if number else describe(error)})"
    return _Failure(message, may_lack_network=errno.ENETUNREACH in numbers or errno.ENETDOWN in numbers)
