"""The addresses that Cloudflare hides from harvesters: in hexadecimal, a key, and then each byte XOR that key."""

import re
from collections.abc import Iterator

from ..._model import Candidate
from ..._positions import offsets
from ..shared.entities import decoded
from .syntax import quoting_at, value_span
from .visible import tokens

_HIDDEN = re.compile(r"(?:[0-9a-fA-F]{2}){2,}+")
_PROTECTED_LINK = "/cdn-cgi/l/email-protection#"


def hidden_in_text(source: str, is_xhtml: bool) -> Iterator[tuple[int, Candidate]]:
    """Each `data-cfemail`, after the offset at which its element's content begins."""
    for token, _ in tokens(source, is_xhtml) if "data-cfemail" in source else ():
        is_start = token["name"] and not token["closing"]
        if is_start and "data-cfemail" in token[0] and (span := value_span(source, token.end("name"), "data-cfemail")):
            written, escapes = source[slice(*span)], ("cloudflare", *quoting_at(source, span[0]))
            if "@" in (address := _revealed(written)):
                yield token.end(), Candidate(written, f"mailto:{address}", offsets(*span), "bare", escapes=escapes)


def reveal_link(link: Candidate) -> None:
    """Gives back its destination to what was a `mailto:` link."""
    if _PROTECTED_LINK in link.original and (address := _revealed(link.original.rpartition("#")[2].strip())):
        link.reference, link.escapes = f"mailto:{address}", ("cloudflare", *link.escapes)


def _revealed(hidden: str) -> str:
    """Empty if it is damaged."""
    if not _HIDDEN.fullmatch(hidden):
        return ""
    key, *rest = bytes.fromhex(hidden)
    markup = bytes(byte ^ key for byte in rest).decode(errors="replace")
    return decoded(markup, 0, len(markup)).text() if markup.isprintable() and "\ufffd" not in markup else ""
