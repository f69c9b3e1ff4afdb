"""The URLs that a page gives to its scripts: strings in JSON and other literals, and where a click leads.

Nothing is run or even parsed. The tokens are enough to tell a value in an object or array from an operand.
"""

import re
from collections.abc import Iterator

from ..._model import Candidate
from ..._positions import Locate, Splice
from .linked_data import IMAGE_KEYS, NAMING_KEYS, is_name_or_template

# Each token may be left open, so that no text is searched twice for an end that it lacks.
_TOKEN = re.compile(
    r"""(?: (?P<string> " (?: [^"\\\n]++ | \\. )*+ "? | ' (?: [^'\\\n]++ | \\. )*+ '? | ` (?: [^`\\]++ | \\. )*+ `? )
          | (?<![\w$]) [\w$]++ (?= \s*+ : ) ) (?P<colon> \s*+ : )?
        | (?P<opening> [\[{(] ) | (?P<closing> [\]})] )
        | //[^\n]*+ | /\* .*? (?: \*/ | \Z )
        | (?: (?<=[(,=:!&|?;\[]) | (?<=[(,=:!&|?;\[]\s) | (?<=return) | (?<=return\s) )  # so this is no division
          / (?: [^/\\\n\[]++ | \\. | \[ (?: [^\]\\\n]++ | \\. )*+ \]? )*+ /?""",
    re.VERBOSE | re.DOTALL,
)
_END_OF_VALUE = re.compile(r"\s*+(?:[,\]}]|/[/*])")
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}(?:\\u[dD][c-fC-F][0-9a-fA-F]{2})?|\\x[0-9a-fA-F]{2}|\\.", re.DOTALL)
_CONTROLS = dict(zip("bfnrtv\n", [*"\b\f\n\r\t\v", ""], strict=True))
_URL = re.compile(r"\s*+(?i:https?)://[\w\[][^\s\\]*+\s*+")
_JSON = re.compile(r"\s*+(?:[0-9a-f]++:[A-Z]*+)?[\[{]")  # React's server components number their rows: `1f:I[`
_MAX_LAYERS = 4  # of escapes; each costs one more pass over the text
_NAVIGATION = re.compile(
    r"""(?<![\w$.]) (?: (?: window | document | top | self | parent ) \. ){0,3}+
        (?: location (?: \.href )?+ \s*+ = | (?: location \. (?: assign | replace ) | (?<=\.) open ) \s*+ \( ) \s*+
        (?P<string> " (?: [^"\\]++ | \\. )++ " | ' (?: [^'\\]++ | \\. )++ ' | ` (?: [^`\\]++ | \\. )++ ` )
        (?! \s*+ [+.\[] )""",
    re.VERBOSE,
)


def given_as_data(code: str, start: int, end: int, locate: Locate, outer: tuple[str, ...] = ()) -> Iterator[Candidate]:
    """`outer` has the escapes of the strings in which `code` stands, as it does in `JSON.parse("…")`."""
    if not _may_hold_url(code[start:end]):
        return
    for key, (first, last), is_value in _strings(code, start, end):
        written, escapes = code[first:last], (*_escapes_after(code[first - 1]), *outer)
        value = _ESCAPE.sub(_meaning, written)
        if _URL.fullmatch(value):
            if is_value and key not in NAMING_KEYS and not key.startswith("xmlns") and not is_name_or_template(value):
                kind = "image" if key in IMAGE_KEYS else "resource"
                yield Candidate(written, value.strip(), locate(first, last), kind, escapes=escapes)
        elif _JSON.match(value) and escapes.count("json") < _MAX_LAYERS:
            inner = Splice()
            inner.add_rewritten(code, first, last, _ESCAPE, _meaning)
            yield from given_as_data(value, 0, len(value), inner.locating(locate), escapes)


def opened_by_handler(code: str, start: int, end: int, locate: Locate) -> Iterator[Candidate]:
    """As in `location.href='/a'`, but not where the destination is put together from parts."""
    for found in _NAVIGATION.finditer(code, start, end):
        quote, written = found["string"][0], found["string"][1:-1]
        if not is_name_or_template(value := _ESCAPE.sub(_meaning, written)):
            place = locate(found.start("string") + 1, found.end("string") - 1)
            yield Candidate(written, value, place, escapes=_escapes_after(quote))


def _strings(code: str, start: int, end: int) -> Iterator[tuple[str, tuple[int, int], bool]]:
    """Of each string that may hold a URL: the latest key, its span, and whether it is a whole value in a literal."""
    brackets: list[str] = []
    key, after_key, done = "", False, start
    for token in _TOKEN.finditer(code, start, end):
        role = token.lastgroup
        if role == "opening":
            brackets.append(token[0])
        elif role == "closing":
            brackets[-1:], key = [], ""
        elif role == "colon":
            key = token[0].strip("\"': \t\r\n")
        elif role == "string" and _may_hold_url(token[0]) and token[0][-1] == token[0][0]:
            between = code[done : token.start()].rstrip()
            begins_value = between[-1:] in ("", ",") if brackets[-1:] == ["["] else after_key and not between
            is_value = begins_value and bool(_END_OF_VALUE.match(code, token.end(), end))
            yield key, (token.start() + 1, token.end() - 1), is_value
        if role:  # a comment may stand between a key and its value; the colon of `a ? b : c` follows no key
            after_key = role == "colon" and code[done : token.start()].rstrip()[-1:] in ("", ",")
        done = token.end()


def _may_hold_url(text: str) -> bool:
    return "http" in text.lower() or "\\u0068" in text


def _escapes_after(quote: str) -> tuple[str, ...]:
    return ("json",) if quote == '"' else ("json", "script-quotes")


def _meaning(escape: re.Match[str]) -> str:
    written = escape[0]
    if len(written) == len(r"\n"):
        return _CONTROLS.get(written[1], written[1])
    digits = written.replace("\\u", "").replace("\\x", "00")
    return bytes.fromhex(digits).decode("utf-16-be", "replace")
