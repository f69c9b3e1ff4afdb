"""Guesses the encoding of bytes that are not UTF-8 and declare none, by the method of Firefox's chardetng."""

import re

from .._patterns import lazily_compiled
from .._urls.parsing import host_of

WESTERN = "windows-1252"
_SAMPLE = 2**18  # bytes
_ENOUGH_EVIDENCE = 8  # bytes beyond ASCII; with fewer, `naïve` passes for Baltic and `£5` for Czech
_LATIN = lazily_compiled(r"windows-125[0478]|iso-8859-(?:2|4|13)")
NOT_ASCII = bytes(range(128, 256))
_JAPANESE_ESCAPE = lazily_compiled(rb"\x1b\$[B@]")


def is_iso_2022_jp(head: bytes) -> bool:
    """It is valid UTF-8 too, so only its escapes give it away."""
    return b"\x1b" in head and _JAPANESE_ESCAPE.search(head) is not None and head.isascii()


def legacy_encoding(data: bytes, address: str | None) -> str:
    """As in a browser, the top-level domain of the document's `address` tips the balance."""
    try:
        from turbohtml.detect import Detection, detect
    except ImportError:  # it has no build for this platform
        return WESTERN
    sample = _sample_of(data)
    ending = (host_of(address or "") or "").rstrip(".").rpartition(".")[2]
    is_domain = re.fullmatch(r"[a-z][a-z0-9-]+", ending) is not None
    encoding = (detect(sample, Detection(tld=ending if is_domain else None)).encoding or WESTERN).lower()
    evidence = len(sample) - len(sample.translate(None, NOT_ASCII))
    is_doubtful = evidence < _ENOUGH_EVIDENCE and (_LATIN.fullmatch(encoding) or evidence < _ENOUGH_EVIDENCE / 2)
    return WESTERN if is_doubtful or encoding.startswith(("utf-", "ascii")) else encoding


def _sample_of(data: bytes) -> bytes:
    """The lines that are not UTF-8. Without `<`, since the detector would obey any `<meta>`, even a quoted one."""
    lines, size = [], 0
    for line in data.splitlines():
        if not line.isascii() and line.decode(errors="ignore").encode() != line:
            lines.append(line)
            size += len(line)
            if size > _SAMPLE:
                break
    sample = b"\n".join(lines)
    if len(sample) > _SAMPLE:  # half a character would rule out its own encoding
        sample = sample[:_SAMPLE].rstrip(NOT_ASCII)
    return sample.replace(b"<", b" ")
