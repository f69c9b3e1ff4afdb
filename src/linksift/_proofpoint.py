"""The two ways in which Proofpoint's URL Defense writes the URL that it wraps."""

import re
from urllib.parse import unquote

V2_STARTS = ("http-3A__", "https-3A__")

_BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


def decode_v2(value: str) -> str:
    """`https-3A__example.com_a`: percent-encoding with `-` for `%` and `_` for `/`."""
    return unquote(value.replace("-", "%").replace("_", "/"))


def decode_v3(url: str) -> str | None:
    """`/v3/__https://example.com/a*b__;Kw!!…`: each `*` stands for the next character after `;`.

    `**` and a base64 digit stand for a run, whose length counts bytes and starts at two.
    """
    from base64 import urlsafe_b64decode

    template, closed, rest = url.partition("/v3/__")[2].rpartition("__;")
    if not closed:
        return None
    try:
        spare = urlsafe_b64decode(rest.partition("!")[0] + "==").decode()
    except ValueError:
        return None
    pieces, used, carried = [], 0, 0
    for index, piece in enumerate(re.split(r"(\*\*[\w-]|\*)", template)):
        if index % 2 == 0:
            pieces.append(piece)
            continue
        if used == len(spare):
            return None
        room = len(spare[used].encode()) if piece == "*" else _BASE64_DIGITS.index(piece[2]) + 2 + carried
        while used < len(spare) and len(spare[used].encode()) <= room:
            room -= len(spare[used].encode())
            pieces.append(spare[used])
            used += 1
        carried = room  # a character that straddles two runs belongs to the second
    return re.sub(r"^(https?:/)(?!/)", r"\1/", "".join(pieces))
