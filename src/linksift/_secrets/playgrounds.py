"""Tells the `code=` in which a playground shares a program from the one that OAuth sends back."""

import binascii
import re
from urllib.parse import unquote

from .._patterns import lazily_compiled

_REACH = 300  # characters of the URL on either side of the value
_PLAYGROUND = lazily_compiled(
    r"(?i)[/.-](?:play|playground|repl|sandbox)(?:\.html)?/?[?#]|/editor/?#|//(?:playground|repl|shinylive)\."
)
_SIGNS_IN = lazily_compiled(r"(?i)auth|callback|log-?in|sign-?in|/api/|[?&#](?:session_)?state=")
_PUNCTUATION = lazily_compiled(r"\S\s+\S|[({].*[)}]")


def holds_a_program(parameter: re.Match[str]) -> bool:
    """`parameter` has the groups `name` and `value`. A compressed program looks random, so its address must tell."""
    if parameter["name"].lower() != "code":
        return False
    text, value, (start, end) = parameter.string, unquote(parameter["value"][:_REACH]), parameter.span("value")
    if _PUNCTUATION.search(value) or _is_text_in_base64(value):
        return True
    before, after = re.split(r"\s", text[max(start - _REACH, 0) : start])[-1], text[end : end + _REACH]
    return bool(_PLAYGROUND.search(before)) and not _SIGNS_IN.search(before + re.split(r"\s", after)[0])


def _is_text_in_base64(value: str) -> bool:
    """With spaces, since some servers encode an id or JSON to make a code."""
    digits = re.split(r"[^A-Za-z0-9+/]", value.replace("-", "+").replace("_", "/"))[0]
    data = binascii.a2b_base64(digits[: len(digits) // 4 * 4]).replace(b"\0", b"")  # UTF-16 has a zero in each letter
    return re.fullmatch(rb"[\s -~]{12,}", data) is not None and len(data.split()) > 1
