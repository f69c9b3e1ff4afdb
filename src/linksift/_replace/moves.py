"""Old and new values in; out comes where a link is to lead. What has been moved once is never moved again."""

import pickle
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from .._secrets import mask
from .._urls.hosts import is_ip_address
from .._urls.mentions import names_of
from .._urls.parsing import canonical_host
from .._urls.policy import domain_name, is_within

# As written, since the parser would spell the rest anew.
_PARTS = re.compile(
    r"""\s* (?: (?: (?P<scheme> [a-z][a-z\d+.-]* ) : )? (?P<slashes> // ) )? (?P<user> [^/\\?\#]* @ )?
        (?P<host> \[ [^\]]* \] | [^/\\?\#:]+ ) (?P<port> : \d+ )? (?P<rest> [/\\?\#] .* )?""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_BOUNDARY = re.compile(r"[/\\?#]|\Z")
_PATH_QUERY_FRAGMENT = re.compile(r"([^?#]*)([^#]*)(.*)", re.DOTALL)
_AFTER_A_NAME = re.compile(r"""(?::\d+)?(?:/[^\s"'<>&?#]{0,2000})?(?:\?[^\s"'<>]{0,2000})?""")
_WEB, _USUAL_PORTS = ("", "http", "https"), (":80", ":443")
_LONGEST_SPELLING = 12  # characters, of one that is percent-encoded


class Address(NamedTuple):
    """A part that is absent is empty."""

    scheme: str
    user: str
    host: str
    port: str
    rest: str

    @classmethod
    def of(cls, written: str) -> "Address | None":
        parts = _PARTS.fullmatch(written.strip())
        if not parts or not (host := canonical_host(parts["host"])):
            return None
        return cls((parts["scheme"] or "").lower(), parts["user"] or "", host, parts["port"] or "", parts["rest"] or "")

    @property
    def site(self) -> str:
        return self.host if self.port in _USUAL_PORTS else self.host + self.port

    @property
    def prefix(self) -> str:
        return unquote(self.rest.rstrip("/"))

    def covers(self, other: "Address") -> bool:
        rest = unquote(other.rest)
        is_under = rest.startswith(self.prefix) and _BOUNDARY.match(rest, len(self.prefix)) is not None
        return is_under and other.site in (self.site, f"www.{self.site}")

    def __str__(self) -> str:
        return f"{self.scheme}{self.scheme and ':'}//{self.user}{self.host}{self.port}{self.rest}"


def value_of(written: str) -> Address:
    """An old or a new value, as a user gives it."""
    value, parts = Address.of(written), _PARTS.fullmatch(written.strip())
    try:
        if not value or not parts or value.scheme not in _WEB or value.user or not written.strip().isprintable():
            raise ValueError
        domain_name("", parts["host"])
        is_a_number = is_ip_address(value.host) and not value.host.startswith("[") and value.host != parts["host"]
        if is_a_number or int(value.port[1:] or 0) >= 2**16:
            raise ValueError
    except ValueError:
        advice = "a host such as example.com nor a web address such as https://example.com/docs, without a password"
        raise ValueError(f"{mask(written)[:200]!r} is neither {advice}") from None
    return value._replace(rest=re.sub(r'[ "<>\\`]', lambda sign: quote(sign[0]), value.rest))


class Move(NamedTuple):
    old: Address
    new: Address
    origin: str  # for messages, such as `row 3`

    def applied(self, link: Address, tail: str) -> Address:
        """`tail` is what follows the old value in `link`."""
        old, new = self.old, self.new
        if len(new.prefix) > len(old.prefix) and new.covers(link):
            return link  # the new value lies under the old one, and the link is there already
        if link.scheme not in _WEB and (new.scheme or new.prefix or old.prefix or link.scheme in ("file", "smb")):
            raise StuckError("scheme")
        scheme = new.scheme or link.scheme
        keeps_port = not old.port and not (link.port in _USUAL_PORTS and scheme != link.scheme)
        return Address(scheme, link.user, new.host, new.port or (link.port if keeps_port else ""), self._rest(tail))

    def _rest(self, tail: str) -> str:
        (path, query, fragment), (more, own_query, own_fragment) = map(_pieces, (self.new.rest, tail))
        if more == "/" and self.new.prefix and (self.old.rest.endswith("/") or query or fragment):
            more = ""  # it is the old value itself
        if more and (query or fragment):
            raise StuckError("below-a-query")
        if query and own_query:
            own_query = f"&{own_query[1:]}"
        return (path.rstrip("/") + more if more else path) + query + own_query + (own_fragment or fragment)


def _pieces(rest: str) -> tuple[str, ...]:
    return next(_PATH_QUERY_FRAGMENT.finditer(rest)).groups()


class StuckError(Exception):
    """A link matches an old value and has no new destination. The arguments are the cause, and the moves on its way."""


class Moves:
    """Raises `ValueError` for a contradiction or a circle."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self._by_old: dict[tuple[str, str], Move] = {}
        for move in moves:
            first = self._by_old.setdefault((move.old.site, move.old.prefix), move)
            if str(first.new).rstrip("/") != str(move.new).rstrip("/"):
                raise ValueError(f"{first.origin} and {move.origin} give one old value two new ones; delete one")
        self._longest = max(len(prefix) for _, prefix in self._by_old) * _LONGEST_SPELLING
        self.hosts = frozenset(move.old.host for move in self._by_old.values())
        self._whole_hosts = frozenset(site for site, prefix in self._by_old if not prefix)
        self._new_hosts = frozenset(move.new.host for move in self._by_old.values())
        for move in self._by_old.values():
            self._refuse_circle(move)
        self._pickled = pickle.dumps(vars(self))

    def __reduce__(self) -> tuple[Any, ...]:
        """They travel to a worker with every job, and a long map would take longer than the job's files."""
        return _unpickled, (self._pickled,)

    def _refuse_circle(self, start: Move) -> None:
        try:
            self._followed(start.old)
        except StuckError as stuck:
            cause, *way = stuck.args
            if cause == "again":
                raise ValueError(f"{' and '.join(move.origin for move in way)} lead in a circle") from None

    def moved(self, reference: str) -> str | None:
        """None if the link is to stay as it is. One without a scheme gives `//host/…`, unless the new value has one."""
        link = Address.of(reference)
        return str(new) if link and (new := self._followed(link)) != link else None

    def _followed(self, link: Address) -> Address:
        """A chain is followed to its end, or else a second run would take the next step."""
        way: list[Move] = []
        while match := self._match(link):
            move, tail = match
            if (new := move.applied(link, tail)) == link:
                break
            if move in way:
                raise StuckError("again", *way[way.index(move) :])
            link = new
            way.append(move)
        return link

    def _match(self, link: Address) -> tuple[Move, str] | None:
        """The move with the longest old value, and what follows that in `link`."""
        ends = [boundary.start() for boundary in _BOUNDARY.finditer(link.rest[: self._longest + 1])]
        for end in reversed(ends):
            prefix = unquote(link.rest[:end])
            for site in (link.site,) if prefix else (link.site, link.host):  # a host moves with all its ports
                if move := self._by_old.get((site, prefix)) or self._by_old.get((site.removeprefix("www."), prefix)):
                    return move, link.rest[end:]
        return None

    def is_named_in(self, text: str) -> bool:
        """Whether an old value, or a subdomain of an old host, stands anywhere in `text`."""
        for name in names_of(self.hosts).finditer(text):
            scheme = "http" if text.endswith("http://", 0, name.start()) else "https"
            rest = next(_AFTER_A_NAME.finditer(text, name.end()))[0].rstrip(".,;:!)]*`")
            if (link := Address.of(f"{scheme}://{name[0]}{rest}")) and self._concerns(link):
                return True
        return False

    def _concerns(self, link: Address) -> bool:
        if not self._match(link):
            return is_within(link.host, self._whole_hosts) and link.host not in self._new_hosts
        try:
            return self._followed(link) != link
        except StuckError:
            return True


@lru_cache(maxsize=1)
def _unpickled(pickled: bytes) -> Moves:
    moves = Moves.__new__(Moves)
    vars(moves).update(pickle.loads(pickled), _pickled=pickled)
    return moves
