"""Facts about a parsed host: its site, whether it is private, whether it imitates another."""

import unicodedata
from functools import cache, lru_cache
from ipaddress import IPv4Address, ip_address, ip_network
from typing import TYPE_CHECKING

from ada_url import idna_to_ascii, idna_to_unicode

from .._patterns import lazily_compiled
from .parsing import host_of

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_DOTTED_QUAD = lazily_compiled(r"\d+\.\d+\.\d+\.\d+")

# From IANA's special-purpose registries. `ipaddress.is_private` changes between patch releases.
_PRIVATE_RANGES = (
    "0.0.0.0/8",  # this network
    "10.0.0.0/8",
    "100.64.0.0/10",  # carrier-grade NAT
    "127.0.0.0/8",
    "169.254.0.0/16",  # link-local
    "172.16.0.0/12",
    "192.0.0.0/24",  # protocol assignments
    "192.0.2.0/24",  # documentation
    "192.168.0.0/16",
    "198.18.0.0/15",  # benchmarking
    "198.51.100.0/24",  # documentation
    "203.0.113.0/24",  # documentation
    "224.0.0.0/3",  # multicast, reserved and broadcast
    "64:ff9b:1::/48",  # local NAT64
    "100::/64",  # discard
    "2001::/32",  # Teredo, which tunnels to any IPv4 address
    "2001:2::/48",  # benchmarking
    "2001:db8::/32",  # documentation
    "3fff::/20",  # documentation
    "fc00::/7",  # unique local
    "fe80::/9",  # link-local and site-local
    "ff00::/8",  # multicast
)
# IPv6 ranges that carry an IPv4 address, with the number of bits that follow it.
_IPV4_CARRIERS = {
    "::/96": 0,  # compatible; takes in :: and ::1
    "::ffff:0:0/96": 0,  # mapped
    "::ffff:0:0:0/96": 0,  # translated
    "64:ff9b::/96": 0,  # NAT64
    "2002::/16": 80,  # 6to4
}
_network = cache(ip_network)
_PRIVATE_NAMES = (".localhost", ".localdomain", ".local", ".internal", ".home.arpa")

# Scripts that one language writes together (UTS #39, "highly restrictive").
_SCRIPT_FAMILIES = (
    {"LATIN", "CJK", "HIRAGANA", "KATAKANA"},
    {"LATIN", "CJK", "BOPOMOFO"},
    {"LATIN", "CJK", "HANGUL"},
)


def is_ip_address(host: str) -> bool:
    return host.startswith("[") or _DOTTED_QUAD.fullmatch(host) is not None


def is_private(host: str) -> bool:
    """`host` is canonical: the parser has already turned every spelling of an address into one."""
    if not is_ip_address(host):
        return f".{host}".endswith(_PRIVATE_NAMES)
    address = ip_address(host.strip("[]"))
    for carrier, following_bits in _IPV4_CARRIERS.items():
        if address in _network(carrier):
            address = IPv4Address(int(address) >> following_bits & 0xFFFFFFFF)
    return any(address in _network(private) for private in _PRIVATE_RANGES)


@lru_cache(maxsize=4096)
def site_of(host: str) -> str:
    """The registrable domain. An address, `localhost` or a bare suffix is a site of its own."""
    host = host.rstrip(".").lower()
    return host if is_ip_address(host) else _suffix_list().privatesuffix(host) or host


def site_of_url(url: str) -> str:
    """URLs without a host are on one site only with others of their scheme."""
    host = host_of(url)
    return site_of(host) if host else url[: url.index(":") + 1]


def is_top_level_domain(label: str) -> bool:
    return (label.lower() if label.isascii() else _to_ascii(label)) in _top_level_domains()


@cache
def _suffix_rules() -> list[str]:
    from publicsuffixlist import PSLFILE

    with open(PSLFILE, encoding="utf-8") as file:
        rules = [line.strip() for line in file if line.strip() and not line.startswith("//")]
    return [rule if rule.isascii() else _to_ascii(rule) for rule in rules]


@cache
def _suffix_list() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    # The library's own punycode pass is most of its loading time; ada has done that already.
    return PublicSuffixList(_suffix_rules(), accept_encoded_idn=False)


@cache
def _top_level_domains() -> frozenset[str]:
    return frozenset(rule.rpartition(".")[2] for rule in _suffix_rules()) | {"example", "onion"}


def _to_ascii(name: str) -> str:
    return idna_to_ascii(name).decode()


def mixes_scripts(host: str) -> bool:
    """Whether one label has letters of several scripts, like `pаypal` with its Cyrillic `а`."""
    if "xn--" not in host:
        return False
    for label in idna_to_unicode(host).split("."):
        letters = (letter for letter in label if unicodedata.category(letter) in ("Ll", "Lu", "Lo"))
        scripts = {unicodedata.name(letter, "CJK").partition(" ")[0] for letter in letters}
        if len(scripts) > 1 and not any(scripts <= family for family in _SCRIPT_FAMILIES):
            return True
    return False
