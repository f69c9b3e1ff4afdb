"""Finds passwords and tokens in URLs, and masks them.

Both work on any text, because a URL as written, or quoted in a label, need not parse.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from urllib.parse import unquote

from .._proofpoint import V2_STARTS, decode_v2
from .one_time import Power, one_time_tokens
from .playgrounds import holds_a_program

_MASK = "***"
_MAX_NESTING = 5
_SHORTEST_TOKEN, _SHORTEST_ONE_TIME_SECRET = 6, 20

_BEFORE_USERINFO = r"""
      ^ \s* (?: https? | ftp | wss? ) : [/\\]*+    # the parser takes any slashes there, or none
    | // \]?                                       # also a defanged [://]
    | \\/\\/                                       # in JSON
"""
_UNESCAPED_PASSWORD = r"[\w.-]{1,64} : (?! \d* [/?\#] ) [^\s@]{1,200}"  # `bob:pa/ss`, but no host and port
_ADDRESS_AS_USER = rf"[\w.+%-]{{1,64}} @ (?= [^\s@]{{1,200}} [/?\#] ) {_UNESCAPED_PASSWORD}"  # `bob@corp.example:pa#ss`
_USERINFO = rf"""(?xi) (?: {_BEFORE_USERINFO} )
    (?P<value> {_ADDRESS_AS_USER} | [^/?\#\s]+ | {_UNESCAPED_PASSWORD} ) (?: @ | \[@\] )"""
_CUT_USERINFO = r"(?<=//)[^/?#\s:\[]{1,200}:(?!\d*(?:[/?#.,…)]|\Z))[^\s@/]++\Z"  # a label that ends before its `@`
_PARAMETER = r"(?<=[?&#;])(?P<name>[\w.%\[\]-]{1,64}+)=(?P<value>[^&#\s\"'<>]*+)"
_SECRET_NAME = r"""(?xi)
    (?: .* [-_.\[] )? (?:
        (?: access | auth | api | id | refresh | private | session | security | oauth | bearer )? [-_]? token
      | (?: api | access | secret | private | auth | app | subscription | license | account ) [-_]? key
      | (?: client | app | api )? [-_]? secret | pass (?: word | wd | phrase ) | (?<= [-_] ) signature | jwt
    ) \]? | pwd | x-amz-credential | sessionid | jsessionid | phpsessid"""
# These name a secret at one service and a country or a method at the next. A secret is at least so long.
_AMBIGUOUS_NAMES = {"key": 20, "code": 20, **dict.fromkeys(("auth", "authorization", "pass", "sig", "signature"), 8)}
_PAGING_NAME = r"(?i)(?:^|[-_.])(?:nextpage|page|next|continuation|cursor|sync)[-_]?token"
# A badge's token is made to be published. In a scheme such as `mytool://`, `token=word` is program syntax.
_HARMLESS_TOKEN = r"""(?x)
    https://(?:\w+\.)?(?:codecov\.io|shields\.io|travis-ci\.com|circleci\.com)/[^?\s]{0,300}(?:badge|\.svg|codecov)
  | (?!https?|wss?|ftp)\w{1,30}://[^?\s]{0,300}\?token=[^&\#\d]{1,99}(?![^&\#])"""
_PLACEHOLDER = r"""(?xi)
    ^ [$:%{<\[(@] | [{<] | \.\.\. | … | \*\*\* | xxx | your | example | placeholder | redacted
    | ^ (?: my | the | some | insert | test | dummy | sample | fake )? [-_]?
        (?: api | access | auth | client | secret )? [-_]?
        (?: token | key | secret | pass(?:word|wd)? | pwd? | signature | value ) (?: [-_]? here )? $
    | ^ (?: change[-_]?me | true | false | null | none | foo | bar | x-oauth-basic | 0+ ) $
    | (?-i: ^ [A-Z]+ (?: [_-] [A-Z]+ )* $ )"""
# Secrets that are known by their place or prefix. The key is quick to find; the pattern leads up to the secret.
_SELF_EVIDENT = {
    "hooks.slack.com/": r"hooks\.slack\.com/(?:services|workflows|triggers)/T\w+/\w+/",
    "hooks.zapier.com/": r"hooks\.zapier\.com/hooks/catch/\d+/",
    "/webhooks/": r"discord(?:app)?\.com/api/(?:v\d+/)?webhooks/\d+/",
    "/IncomingWebhook/": r"office\.com/webhook(?:b2)?/[\w@-]{1,99}/IncomingWebhook/",
    "api.telegram.org/": r"api\.telegram\.org/(?:file/)?bot\d+:",
    "maker.ifttt.com/": r"maker\.ifttt\.com/trigger/[\w/-]{1,99}/key/",
    "_": r"(?<![\w-])(?=gh[pousr]_\w{30}|github_pat_\w{30}|sk_live_\w{16})",
    "glpat-": r"(?<![\w-])(?=glpat-[\w-]{20})",
    "xox": r"(?<![\w-])(?=xox[abprs]-\d{6})",
}
_SELF_EVIDENT_VALUE = r"(?P<value>[\w-]{5,}+(?:/[\w-]++)*+)"

# Compiled on first use: most runs never look for a secret.
_compiled = cache(re.compile)


def has_secret(text: str) -> bool:
    """Whether `text` holds what looks like a real credential, not `token=YOUR_TOKEN`."""
    return any(is_real for _, _, is_real in _credentials(text))


def is_one_time(url: str) -> bool:
    """Whether a visit to `url`, or to one that it carries in its query, may use up a token or act for someone."""
    for _ in range(_MAX_NESTING):
        if any(_is_real(url[start:end]) for start, end, _ in one_time_tokens(url)):
            return True
        carried = (_decoded(match["value"]) for match in _compiled(_PARAMETER).finditer(url))
        url = " ".join(each for each in carried if "//" in each)
    return False


def mask(text: str) -> str:
    """`text` with all userinfo and every token value replaced, placeholder or not."""
    pieces, done = [], 0
    for start, end, _ in sorted(_credentials(text)):
        if start >= done:
            pieces += [text[done:start], _MASK]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def mask_written(written: str, url: str) -> str:
    """An escape or a line end can hide a secret from `mask`, so the masked `url` stands in for how it was written."""
    plain = re.sub(r"\\|\n", "", written.replace("\\u0026", "&")).replace("[.]", ".")
    return next((masked for text in (url, plain) if (masked := mask(text)) != text), mask(written))


def mask_label(label: str, url: str) -> str:
    """A label that spells its URL may be cut, or have a space where it wrapped, so that `mask` misses the secret."""
    unwrapped = "".join(label.split())
    if _compiled(r"(?i)\W?(?:\w+://|www\.)").match(label) and mask(unwrapped) != unwrapped:
        label = unwrapped
    label = re.sub(_CUT_USERINFO, _MASK, mask(label))
    secrets = " ".join(unquote(url[start:end]) for start, end, _ in _credentials(url))
    if not secrets:
        return label
    # A word that the rest of the URL has too gives nothing away.
    rest = mask(url)
    return re.sub(r"[^\W_]{4,}", lambda word: _MASK if word[0] in secrets and word[0] not in rest else word[0], label)


def _credentials(text: str, depth: int = 0) -> Iterator[tuple[int, int, bool]]:
    """The span of each place for a credential, and whether a real one stands there."""
    if "@" in text:
        for match in _compiled(_USERINFO).finditer(text):
            user, _, password = match["value"].partition(":")
            yield *match.span("value"), _is_real(password) or (_is_random(user) and _is_real(user))
    if "=" in text:
        yield from _parameters(text, depth)
    for start, end, power in one_time_tokens(text):
        if power > Power.ACTS:
            is_certain = power is Power.TAKES_OVER and end - start >= _SHORTEST_ONE_TIME_SECRET
            yield start, end, is_certain and _is_real(text[start:end])
    for literal, lead in _SELF_EVIDENT.items():
        if literal in text:
            for match in _compiled(lead + _SELF_EVIDENT_VALUE).finditer(text):
                yield *match.span("value"), _is_real(match["value"])


def _parameters(text: str, depth: int) -> Iterator[tuple[int, int, bool]]:
    for match in _compiled(_PARAMETER).finditer(text):
        name, value = match.groups()
        if not value:
            continue
        if _names_a_secret(name):
            yield *match.span("value"), _is_real_value_of(name, value, text)
        elif _is_long_enough_for(name.lower(), value) and not holds_a_program(match):
            yield *match.span("value"), _is_real(value)
        elif (
            len(value) > len("//a:b@c/")
            and depth < _MAX_NESTING
            and (inner := list(_credentials(_decoded(value), depth + 1)))
        ):
            # A redirect wrapper carries another URL, secrets and all.
            yield *match.span("value"), any(is_real for _, _, is_real in inner)


def _is_long_enough_for(name: str, value: str) -> bool:
    return name in _AMBIGUOUS_NAMES and _is_random(value, _AMBIGUOUS_NAMES[name])


def _is_real_value_of(name: str, value: str, url: str) -> bool:
    is_password = name.lower().startswith("p")  # `pwd`, `password`: people choose short ones
    is_published = name.endswith("token") and _compiled(_HARMLESS_TOKEN).match(url)
    return (is_password or len(value) >= _SHORTEST_TOKEN) and not is_published and _is_real(value)


@lru_cache(maxsize=1024)
def _names_a_secret(name: str) -> bool:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", unquote(name))  # resetToken
    return bool(_compiled(_SECRET_NAME).fullmatch(name)) and not _compiled(_PAGING_NAME).search(name)


def _decoded(value: str) -> str:
    return decode_v2(value) if value.startswith(V2_STARTS) else unquote(value)


def _is_real(value: str) -> bool:
    value = unquote(value)
    # A long random token can spell "xxx" or "your" by chance.
    is_varied = len(value) >= 32 and len(set(value)) >= 16 and _is_random(value) and "EXAMPLE" not in value
    return is_varied or (bool(value) and not _compiled(_PLACEHOLDER).search(value))


def _is_random(value: str, min_length: int = 20) -> bool:
    return len(value) >= min_length and any(map(str.isdigit, value)) and any(map(str.isalpha, value))
