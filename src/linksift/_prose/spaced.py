"""An address with spaces that fills its cell or line, such as `https://example.com/Shared Documents/Plan 2026.docx`.

Only its words tell it from an address and a remark, as in `https://example.com/a see also`.
"""

from .._patterns import lazily_compiled
from .scanner import Span

_EDGES = '\t\r\n"<>'
_EXTENSION = r"\.(?i:(?:doc|dot|xls|ppt|pps|vsd|asp)[xmb]?|od[tspg]|pdf|rtf|txt|csv|html?|one|msg|zip|png|jpe?g|mp[34])"
_BEFORE = lazily_compiled(rf"(?:\A|[{_EDGES}]) ?\Z")
_REST = lazily_compiled(rf"(?P<rest>[.,]?(?: {{1,3}}[^\s{_EDGES}]{{1,500}}+){{1,12}}+) *+(?![^{_EDGES}])")
_OPEN_PATH = lazily_compiled(r"[^/]/[^/]")
_WHOLE_PATH = lazily_compiled(rf"(?:{_EXTENSION}|\w/)(?:[?#]\S*)?\Z")
_ENDED = lazily_compiled(rf"(?:{_EXTENSION}|/)\Z")
_OF_A_PATH = lazily_compiled(rf"\w/|{_EXTENSION}\b")
_MAX_WORDS_OF_NAME = 4


def with_spaced_rest(text: str, span: Span, *, joins: bool) -> Span:
    """The whole address, if it clearly is one and the caller `joins`; else flagged, if it may be one."""
    url, after = span.reference, _REST.match(text, span.end)
    if not after or not _BEFORE.search(text, max(span.start - 2, 0), span.start):
        return span
    rest = after["rest"]
    if not _OPEN_PATH.search(url) or _ENDED.search(url) or "://" in rest or "www." in rest:
        return span
    words = rest.lstrip(".,").split()
    if joins and _is_rest_of_path(url, words):
        return span._replace(end=after.end("rest"), reference=url + rest, flags=span.flags | {"joined"})
    return (
        span._replace(flags=span.flags | {"maybe-cut"})
        if _OF_A_PATH.search(rest) or _may_be_name(rest, words)
        else span
    )


def _is_rest_of_path(url: str, words: list[str]) -> bool:
    """`/Annual Report 2026.pdf` and `/my files/a.pdf`, but not `/a See plan.pdf` or `/Tides or plan.pdf`."""
    goes_on = not url.rpartition("/")[2].islower() or "/" in words[0] or len(words) == 1
    return goes_on and _WHOLE_PATH.search(words[-1]) is not None and not any(map(_is_prose, words))


def _may_be_name(rest: str, words: list[str]) -> bool:
    """`/Shared Documents` and `/my files`, but not `/a see also`, `/a (old)` or `/a today.`"""
    is_short = len(words) <= _MAX_WORDS_OF_NAME and sum(map(_is_prose, words)) < 2
    return is_short and rest[1].isalnum() and rest[-1].isalnum()


def _is_prose(word: str) -> bool:
    return word.isalpha() and word.islower()
