"""What is suspect about a link. Worked out on request, since most callers never ask."""

import re
from urllib.parse import unquote

from .._model import Candidate
from .._patterns import lazily_compiled
from .._secrets import has_secret
from .filenames import is_file_name
from .hosts import is_ip_address, is_top_level_domain, mixes_scripts, site_of
from .parsing import host_of, parse
from .unwrapping import hops
from .verdicts import Verdict

_PLACEHOLDER = lazily_compiled(
    r"""  \{\{ | \{% | <%                         # a template's tags
        | \{ [+\#?/]?                             # {id}, {+path}, {0}, {}; but not a real URL's JSON or GUID
          (?: [A-Za-z_] [\w.,]* (?: -[A-Za-z]+ )* | \d? ) \}
        | < [A-Za-z_] [\w-]* >                    # <id>
        | %\( \w+ \)s                             # %(id)s""",
    re.VERBOSE,
)
_WRITTEN_HOST = lazily_compiled(
    r"""\s* (?: [a-zA-Z]+ : [/\\]* | [/\\]{2,} )   # the scheme, or only its slashes
        (?: [^/\\?\#]* @ )?                       # userinfo
        ( \[ [^\]]* \] | [^/\\?\#:]* )""",
    re.VERBOSE,
)
_ADDRESS_AS_LABEL = lazily_compiled(r"(?i)(?P<scheme>https?://)?(?P<host>[^\s/?#@:]+)(?::\d+)?(?P<path>[/?#]\S*)?")


def flags_of(candidate: Candidate, verdict: Verdict) -> frozenset[str]:
    if verdict.flags is None:
        verdict.flags = _destination_flags(candidate.reference, verdict)
    flags = candidate.flags | verdict.flags
    is_labelled = "." in candidate.text and candidate.kind == "link" and verdict.parsed
    return flags | {"text-mismatch"} if is_labelled and _names_another_site(candidate.text, verdict.url) else flags


def _destination_flags(reference: str, verdict: Verdict) -> frozenset[str]:
    host = host_of(verdict.url) if verdict.parsed else None
    holds = {
        "unwrapped": verdict.unwrapped,
        "secret": has_secret(verdict.url),
        "template": is_template(reference),
        "unusual-ip": host and _is_unusual_ip(host, reference),
        "lookalike-host": host and mixes_scripts(host),
    }
    return frozenset(flag for flag, held in holds.items() if held)


def is_template(reference: str) -> bool:
    may_be = "{" in reference or "<" in reference or "%" in reference
    return may_be and _PLACEHOLDER.search(unquote(reference)) is not None


def _is_unusual_ip(host: str, reference: str) -> bool:
    """`http://0x7f.1/` or `http://[::ffff:10.0.0.1]/`: an IPv4 address that does not look like itself."""
    if host.startswith("["):
        return host.startswith("[::ffff:")
    written = _WRITTEN_HOST.match(reference) if is_ip_address(host) else None
    # If the reference is a redirect wrapper, its host is the wrapper's, and says nothing about this one.
    return written is not None and written[1] != host and host_of(parse(f"http://{written[1]}") or "") == host


def _names_another_site(label: str, url: str) -> bool:
    """A link that reads `https://bank.example` and leads elsewhere."""
    address = _ADDRESS_AS_LABEL.fullmatch(label.strip("<>()[]\"'.,;"))
    if not address or not host_of(url):
        return False
    if not address["scheme"]:
        name = address["host"]
        is_domain = "." in name and is_top_level_domain(name.rpartition(".")[2])
        is_code = label.endswith("()") or ".prototype." in name  # `Object.is()`, `Array.prototype.at`
        if not is_domain or (not address["path"] and (is_code or is_file_name(name))):
            return False
    shown = parse(address[0] if address["scheme"] else f"https://{address[0]}")
    return shown is not None and _final_site(shown) != _final_site(url)


def _final_site(url: str) -> str:
    return site_of(host_of(hops(url)[-1]) or "")
