"""The inline markup of one paragraph, by the recognition rules of the reStructuredText specification."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from .blocks import NAME

# What may stand before and after markup: a space, or certain punctuation.
_BEFORE = r"(?<![\w!#$%&)*+,.;=>?@\\\]^`|}~])"
_AFTER = r"(?![\w#$%&(*+<=@\[^`{|~])"
_ROLE = r":(?P<role>\w[\w.+:-]{0,60}):"
_OPENER = re.compile(
    rf"""(?= [`*|:_] )
         (?: {_BEFORE} (?: (?P<sign> `` | \*\* | \*(?!\*) | \|(?!\|) )
                         | (?: {_ROLE} | (?P<target> _ ) )? `(?!`) ) (?=\S)
           | (?<= [^\W_] ) (?P<suffix> __? ) {_AFTER} )""",
    re.VERBOSE,
)
_CLOSERS = {
    "``": re.compile(rf"(?<=\S)``{_AFTER}"),
    "**": re.compile(rf"(?<![\s\\])\*\*{_AFTER}"),
    "*": re.compile(rf"(?<![\s\\])\*{_AFTER}"),
    "|": re.compile(rf"(?<![\s\\])\|(?P<suffix>__?)?{_AFTER}"),
    "`": re.compile(rf"(?:(?<![\s\\])|(?<=\\\\))`(?:{_ROLE}|(?P<suffix>__?))?{_AFTER}"),
}
_QUOTES = ("''", '""', "<>", "()", "[]", "{}", "“”", "«»")
_MAX_NAME = 200  # characters
_NAME_BACKWARDS = re.compile(NAME)
_MAY_BEGIN = re.compile(_BEFORE)
_IN_URL_BACKWARDS = re.compile(r"\S*?(?://:|\.www)")
_EMBEDDED = re.compile(r"(?:\A|(?<=\s))<(?P<destination>(?:[^<>\\]|\\.)++)>\Z", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:\s|(.))", re.DOTALL)
_NOT_IN_ID = re.compile(r"[^a-z0-9]+")
_LETTERS_IN_ID = str.maketrans({"ß": "sz", "æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ħ": "h", "ł": "l", "\u0131": "i"})


class Inline(NamedTuple):
    """`kind` is `code`, `emphasis`, `role`, `target`, `reference` or `anonymous`."""

    kind: str
    span: tuple[int, int]
    inner: tuple[int, int]  # without the signs around it
    role: str = ""


def inlines_in(text: str) -> Iterator[Inline]:
    position, done, unclosed = 0, 0, set[str]()
    while opener := _OPENER.search(text, position):
        (start, position), sign = opener.span(), opener["sign"] or "`"
        if opener["suffix"]:
            if (first := _start_of_name(text, done, start)) is not None:
                yield Inline(_kind_of_reference(opener["suffix"]), (first, position), (first, start))
            done = position
        elif sign not in unclosed and text[start - 1 : start] + text[position] not in _QUOTES:
            if closer := _CLOSERS[sign].search(text, position + 1):
                role = opener["role"] or closer.groupdict().get("role") or ""
                yield Inline(
                    _kind(opener, closer, role), (start, closer.end()), (position, closer.start()), role.lower()
                )
                position = done = closer.end()
            else:
                unclosed.add(sign)  # or each of many openers would search to the end again


def _start_of_name(text: str, done: int, end: int) -> int | None:
    """Of the `name` in `name_`. None if that is only the end of a URL or of another word."""
    backwards = text[max(done, end - _MAX_NAME) : end][::-1]
    name = _NAME_BACKWARDS.match(backwards)
    if not name or _IN_URL_BACKWARDS.match(backwards):
        return None
    return end - name.end() if _MAY_BEGIN.match(text, end - name.end()) else None


def _kind(opener: re.Match[str], closer: re.Match[str], role: str) -> str:
    if suffix := not role and closer.groupdict().get("suffix"):
        return _kind_of_reference(suffix)
    if opener["sign"]:
        return "code" if opener["sign"] == "``" else "emphasis"
    return "target" if opener["target"] else "role" if role else "code"


def _kind_of_reference(suffix: str) -> str:
    return "anonymous" if suffix == "__" else "reference"


def embedded_in(text: str) -> re.Match[str] | None:
    """The `<destination>` at the end of a reference or a role."""
    return _EMBEDDED.search(text) if text.endswith(">") else None


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: escape[1] or "", text) if "\\" in text else text


def name_of(text: str) -> str:
    """Names are compared without their case and the width of their spaces."""
    return " ".join(unescaped(text).lower().split())


def plain(text: str) -> str:
    """As its reader sees it."""
    pieces, done = list[str](), 0
    for kind, (start, end), inner, _ in inlines_in(text):
        shown = text[slice(*inner)]
        if kind != "code" and (embedded := embedded_in(shown)):
            shown = shown[: embedded.start()].rstrip() or embedded["destination"]
        if kind == "role" and shown.startswith("~"):
            shown = shown[1:].rpartition(".")[2]
        pieces += unescaped(text[done:start]), shown if kind == "code" else unescaped(shown)
        done = end
    return " ".join("".join([*pieces, unescaped(text[done:])]).split())


def id_of(name: str) -> str:
    """The `id` that docutils gives a section or a target."""
    letters = unicodedata.normalize("NFKD", name.lower().translate(_LETTERS_IN_ID)).encode("ascii", "ignore").decode()
    return _NOT_IN_ID.sub("-", letters).lstrip("-0123456789").rstrip("-")
