"""In a text, a label that spells its link's old URL changes with it, as in `[https://old/a](https://old/a)`."""

import re
from dataclasses import replace
from html import escape

from .._model import Candidate

_SCHEME, _WWW = re.compile(r"\A(?:https?:)?//", re.IGNORECASE), re.compile(r"\Awww\.", re.IGNORECASE)
_AFTER_LABEL = r"[*_`]{0,4}(?:\]\(\s*<?|\s+<)\Z"  # Markdown's, or reStructuredText's
_AFTER_LABEL_OF_REFERENCE = r"[*_`]{0,4}\]\[(?!\])"  # without a name of its own, the label is the reference
_BEFORE_LABEL = re.compile(
    r"""  (?: \+\+ )? \[                                              # AsciiDoc's
        | [^<>]{0,2000} > (?: \s | \\n | < (?! /?a\b ) [^<>]* > )*    # the rest of an anchor's tag""",
    re.VERBOSE,
)
_SLACK = 60  # characters between a label and its destination


def relabelling(found: Candidate, new: str, text: str) -> tuple[Candidate, str] | None:
    """The label as if it were a link, and its new text. None if it says something else, or is not in one piece."""
    label = found.text
    if not label or "." not in label or _plain(label) != _plain(found.reference) or not _SCHEME.match(found.reference):
        return None
    if not _SCHEME.match(label):
        new = _SCHEME.sub("", new)
    if found.reference.endswith("/") and not label.endswith("/"):
        new = new.removesuffix("/")
    for written in dict.fromkeys((label, escape(label, quote=False), label.replace("_", "\\_"))):
        if (start := _start_of(written, found, text)) is not None:
            location = found.location._replace(start=start, end=start + len(written))
            escapes = ("rst",) if "rst" in found.escapes else ("bare", "markup")
            return replace(found, original=written, reference=label, location=location, escapes=escapes), new
    return None


def _plain(url: str) -> str:
    return _WWW.sub("", _SCHEME.sub("", url.strip())).removesuffix("/")


def _start_of(written: str, found: Candidate, text: str) -> int | None:
    start, end, reach = found.location.start or 0, found.location.end or 0, len(written) + _SLACK
    if found.used_at and "destination" in found.escapes:
        used, after = found.used_at.start or 0, re.compile(_AFTER_LABEL_OF_REFERENCE)
        at = text.find(written, used, used + reach)
        return at if at >= 0 and after.match(text, at + len(written)) else None
    if {"destination", "rst"} & set(found.escapes):
        at = text.rfind(written, max(start - reach, 0), start)
        return at if at >= 0 and re.compile(_AFTER_LABEL).match(text, at + len(written), start) else None
    before = None if "autolink" in found.escapes else _BEFORE_LABEL.match(text, end)
    return before.end() if before and text.startswith(written, before.end()) else None
