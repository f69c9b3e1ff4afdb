"""Follows one URL through its retries and redirects to a status."""

import asyncio
import errno
import os
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

import httpx

from .._errors import describe
from .._secrets import mask
from .._urls.hosts import is_ip_address, is_private
from .._urls.parsing import host_of, parse
from . import Manners
from .cookies import Cookies
from .hosts import Answer, Host, Resolution
from .redirects import REDIRECTS, Hop, status_after, with_fragment_of
from .screening import ONE_TIME, PRIVATE, why_not_followed
from .status import ALIVE, DEAD, MOVED, SKIPPED, UNVERIFIED, Status

_MAX_REDIRECTS = 10
_PAUSES = (0.5, 1.5)  # seconds before each retry, unless the server names its own
_MAY_PASS = (429, 502, 503, 504)
_MAX_WITNESSES = 8  # names that are looked up only to see whether there is a network


class Visited(NamedTuple):
    status: Status
    may_lack_network: bool = False  # having none would look the same
    is_final: bool = True  # else GET may fare better than HEAD did


class _Failure(Exception):
    """`is_final` where asking again with another method would be useless or unwelcome."""

    def __init__(
        self, message: str, state: str = UNVERIFIED, *, may_lack_network: bool = False, is_final: bool = False
    ) -> None:
        self.message, self.state, self.may_lack_network, self.is_final = message, state, may_lack_network, is_final


class _BrokenConnection(_Failure):
    """It is how some servers refuse HEAD."""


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


class Visitor:
    def __init__(self, manners: Manners) -> None:
        self._manners = manners
        self._slots = asyncio.Semaphore(manners.concurrency)
        self._hosts: dict[str, Host] = {}
        self._tls = cache(httpx.create_ssl_context)
        self.has_seen_network = False

    async def visit(self, url: str) -> Visited:
        """Many servers refuse HEAD, or redirect it to an error page, so only GET from the start can condemn a link."""
        budget = _Budget(self._manners.timeout)
        visited = await self._follow("HEAD", url, budget)
        return visited if visited.is_final else await self._follow("GET", url, budget)

    async def finds_network(self, witnesses: Iterable[str]) -> bool:
        """If no visit has shown one, the names of a few `witnesses` are looked up."""
        if not self.has_seen_network:
            hosts = dict.fromkeys(map(self._host_of, witnesses))
            named = [host for host in hosts if not is_ip_address(host.name) and not is_private(host.name)]
            with suppress(TimeoutError):
                async with asyncio.timeout(self._manners.timeout):
                    await asyncio.gather(*map(self._resolution_of, named[:_MAX_WITNESSES]))
        return self.has_seen_network

    async def close(self) -> None:
        for host in self._hosts.values():
            await host.close()

    async def _follow(self, method: str, url: str, budget: _Budget) -> Visited:
        at, cookies = url, Cookies()
        hops: list[Hop] = []
        try:
            while len(hops) <= _MAX_REDIRECTS:
                answer = await self._answer(method, at, cookies, budget)
                hops.append(Hop(at, answer.code))
                if answer.code not in REDIRECTS or not answer.location:
                    status = status_after(hops)
                    return Visited(status, is_final=status.state in (ALIVE, MOVED) or _asks_for_rest(answer))
                at = with_fragment_of(at, self._next_hop(answer.location, at, url))
            raise _Failure(f"it redirects more than {_MAX_REDIRECTS} times")
        except _Failure as failure:
            if not hops:
                status = Status(url, failure.state, message=failure.message)
                return Visited(status, failure.may_lack_network, is_final=not isinstance(failure, _BrokenConnection))
            state = UNVERIFIED if failure.message == PRIVATE else failure.state
            status = Status(url, state, hops[-1].code, at, f"after a redirect, {failure.message}")
            return Visited(status, failure.may_lack_network, failure.is_final)

    def _next_hop(self, location: str, at: str, first: str) -> str:
        url = parse(location, at)
        if url is None:
            raise _Failure("the new address is no URL")
        why = why_not_followed(url, first, self._manners.policy, reach_private=self._manners.reach_private)
        if why == ONE_TIME:
            raise _Failure(why, SKIPPED, is_final=True)
        if why:
            raise _Failure(f"`{mask(url)[:200]}` was not asked: {why}", is_final=True)
        return url

    async def _answer(self, method: str, url: str, cookies: Cookies, budget: _Budget) -> Answer:
        """HEAD is repeated only when the server asks for that, since GET follows anyway."""
        pauses = list(_PAUSES)
        while True:
            try:
                answer = await self._ask(method, url, cookies, budget)
            except (httpx.RemoteProtocolError, httpx.ReadError, httpx.WriteError) as error:
                if method == "HEAD" or not pauses:
                    raise _BrokenConnection(f"the connection broke ({describe(error)})") from None
                pauses.pop(0)
                continue
            is_to_wait = _asks_for_rest(answer)
            if answer.code not in _MAY_PASS or not pauses or (method == "HEAD" and not is_to_wait):
                return answer
            asked, usual = _seconds_in(answer.retry_after), pauses.pop(0)
            pause = usual if asked is None else asked
            if is_to_wait:
                self._host_of(url).rest(pause)
            if pause >= budget.left:
                return answer
            if not is_to_wait:
                await budget.sleep(pause)

    async def _ask(self, method: str, url: str, cookies: Cookies, budget: _Budget) -> Answer:
        host = self._host_of(url)
        host.waiting += 1
        try:
            async with host.turn:
                await self._await_end_of_rest(host, budget)
                async with self._slots, budget.spending():
                    answer = await host.ask(method, url, await self._addresses(host, url), cookies.headers_for(url))
            cookies.keep(url, answer.set_cookies)
            host.silences = 0
            if is_ip_address(host.name) and not is_private(host.name) and not host.proxy(url):
                self.has_seen_network = True
            return answer
        except TimeoutError:
            host.silences += 1
            raise _Failure(f"no answer came within {budget.whole:g} s", is_final=True) from None
        except httpx.ConnectError as error:
            raise _Failure(
                f"no connection was made ({_cause_of(error)})", may_lack_network=_is_unreachable(error)
            ) from None
        except (
            httpx.ProxyError,
            httpx.LocalProtocolError,
            httpx.InvalidURL,
            ImportError,
            OSError,
            ValueError,
        ) as error:
            raise _Failure(f"no request could be sent ({mask(describe(error))})") from None
        finally:
            host.waiting -= 1
            if not host.waiting:  # or a long list would keep a connection to every host open
                await host.close()

    async def _await_end_of_rest(self, host: Host, budget: _Budget) -> None:
        if host.is_given_up:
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
        if not host.proxy(url):
            state, why = (
                (DEAD, "does not exist") if resolution.does_not_exist else (UNVERIFIED, "could not be looked up")
            )
            raise _Failure(f"the name {host.name} {why}", state, may_lack_network=True)
        if not self._manners.reach_private:  # the proxy may know the name, but nobody knows where that leads
            raise _Failure(f"the name {host.name} could not be looked up here, so it may be a private address")
        return []

    async def _resolution_of(self, host: Host) -> Resolution:
        """A private address shows no network: this machine and its neighbours are there without one."""
        resolution = await host.resolution()
        if resolution.addresses and not resolution.is_private and not is_ip_address(host.name):
            self.has_seen_network = True
        return resolution

    def _host_of(self, url: str) -> Host:
        name = host_of(url) or ""
        if name not in self._hosts:
            self._hosts[name] = Host(name, self._manners.per_host, self._tls)
        return self._hosts[name]


def _asks_for_rest(answer: Answer) -> bool:
    return answer.code == HTTPStatus.TOO_MANY_REQUESTS or (answer.code in _MAY_PASS and answer.retry_after is not None)


def _seconds_in(retry_after: str | None) -> float | None:
    """It is a number or a date, which is in UTC even if it names no zone (RFC 9110, sections 10.2.3 and 5.6.7)."""
    with suppress(ValueError, TypeError, OverflowError):
        if retry_after and retry_after.isdigit():
            return float(retry_after)
        date = parsedate_to_datetime(retry_after or "")
        return max(date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time(), 0)
    return None


def _causes(error: BaseException | None) -> list[BaseException]:
    causes = []
    while error is not None and error not in causes:
        causes.append(error)
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
    return causes


def _cause_of(error: Exception) -> str:
    last = _causes(error)[-1]
    number = getattr(last, "errno", None) if type(last).__module__ == "builtins" else None  # TLS has its own numbers
    return os.strerror(number) if number else describe(error)


def _is_unreachable(error: Exception) -> bool:
    return any(getattr(each, "errno", None) in (errno.ENETUNREACH, errno.ENETDOWN) for each in _causes(error))
