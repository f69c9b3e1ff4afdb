"""How a destination is spelled in each kind of place. A reader names the escapes that its candidate's place needs."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from .._model import Candidate

_LIKE_A_REFERENCE = r"&(?=#|\w+;)"  # an ampersand that Markdown would decode
_MAY_BE_DECODED = r"&(?!\w+=)"  # in an attribute, `&copy=1` is left alone
_NAMED_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_LOOKED_BACK = 20  # characters


class _Spot(NamedTuple):
    before: str  # the end of the text before it
    original: str


def spelling(
    destination: str, found: Candidate, text: str, *, is_unicode: bool = True, within_json: bool = False
) -> str:
    """`text` is the document in which `found` stands; a notebook's is `within_json`."""
    start = found.location.start or 0
    spot = _Spot(text[max(start - _LOOKED_BACK, 0) : start], found.original)
    # Another encoding may lack the character, and would give a query other bytes.
    written = _percent_encoded(r"[\ud800-\udfff]" if is_unicode else r"[^\x00-\x7f]", destination)
    for name in found.escapes or ("bare", "json-like"):
        written = _ESCAPES[name](written, spot)
    return json.dumps(written, ensure_ascii=False)[1:-1] if within_json else written


def _percent_encoded(characters: str, text: str) -> str:
    return re.sub(characters, lambda found: quote(re.sub(r"[\ud800-\udfff]", "\ufffd", found[0])), text)


def _as_references(characters: str, text: str) -> str:
    return re.sub(characters, lambda found: _NAMED_REFERENCES.get(found[0]) or f"&#{ord(found[0])};", text)


def _ampersands(spot: _Spot) -> str:
    """Where the author wrote them bare, they stay so."""
    return _MAY_BE_DECODED if re.search(r"&\w+=", spot.original) else "&"


def _quoted(mark: str, text: str, spot: _Spot) -> str:
    return _as_references(rf"{_ampersands(spot)}|[{mark}<>\r\n]", text)


def _unquoted(text: str, spot: _Spot) -> str:
    written = _as_references(rf"""{_ampersands(spot)}|["'<>`\t\n\f\r ]""", text)
    if not spot.original:  # `<a href>` or `<a href=>`
        return f'"{written}"' if spot.before.rstrip().endswith("=") else f'="{written}"'
    return written or '""'


def _destination(text: str, spot: _Spot) -> str:
    """Of an inline link or a definition. A backtick or a `$` could pair with one before it, whatever its escape."""
    written = _as_references(rf"{_LIKE_A_REFERENCE}|[`$\x00-\x1f\x7f]", text)
    written = re.sub(r"[<>|]", r"\\\g<0>", written)
    if spot.before.endswith("<"):
        return written
    if not written or " " in written:
        return f"<{written}>"
    is_balanced = not re.search(r"[()]", re.sub(r"\([^()]*\)", "", written))
    return written if is_balanced else re.sub(r"[()]", r"\\\g<0>", written)


def _autolink(text: str, spot: _Spot) -> str:
    return _as_references(rf"{_LIKE_A_REFERENCE}|[<>|`\x00-\x20\x7f]", text)


def _bare(text: str, spot: _Spot) -> str:
    from .._prose.characters import STOPS  # it brings the scanner, which `check` seldom needs

    return _percent_encoded(f"[{STOPS}]", text)


def _css(text: str, spot: _Spot) -> str:
    return re.sub(r"""["'()<>\\\x00-\x20\x7f]""", lambda found: f"\\{ord(found[0]):06x}", text)


def _json(text: str, spot: _Spot) -> str:
    return _json_like(json.dumps(text.replace(" ", "%20"), ensure_ascii=False)[1:-1], spot).replace("<", "\\u003c")


def _json_like(text: str, spot: _Spot) -> str:
    return text.replace("/", "\\/") if "\\/" in spot.original else text


def _cloudflare(text: str, spot: _Spot) -> str:
    """An address stays hidden, under the key that it had."""
    if not text.lower().startswith("mailto:"):
        return text
    page, mark, hidden = spot.original.strip().rpartition("#")
    key, address = int(hidden[:2], 16), _as_references("&", text[len("mailto:") :])
    return page + mark + bytes([key, *(byte ^ key for byte in address.encode())]).hex()


def _latex(text: str, spot: _Spot) -> str:
    return text if spot.before.endswith("\\url{") else re.sub(r"[_%#&$]", r"\\\g<0>", text)


def _rst(text: str, spot: _Spot) -> str:
    """A final `_` would make it the name of another target."""
    return re.sub(r"_\Z", r"\\_", _percent_encoded(r"[\s<>`\\\x00-\x1f]", text))


_ESCAPES: dict[str, Callable[[str, _Spot], str]] = {
    "double-quoted": partial(_quoted, '"'),
    "single-quoted": partial(_quoted, "'"),
    "unquoted": _unquoted,
    "srcset": lambda text, spot: _percent_encoded(r"[\f ]", text),
    "line": lambda text, spot: _percent_encoded(r"[\r\n]", text),
    "markup": lambda text, spot: _as_references("[&<>]", text),
    "html-in-markdown": lambda text, spot: _as_references("[|`$]", text),
    "destination": _destination,
    "autolink": _autolink,
    "bare": _bare,
    "css": _css,
    "json": _json,
    "json-like": _json_like,
    "script-quotes": lambda text, spot: re.sub(r"['`$]", lambda found: f"\\u{ord(found[0]):04x}", text),
    "cloudflare": _cloudflare,
    "latex": _latex,
    "rst": _rst,
}
