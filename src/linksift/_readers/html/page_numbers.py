"""Two addresses in; out comes what their numbers say of the move from one to the other."""

import re
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote

from ..._urls.parsing import split
from . import pager_words as words

_TOKEN = re.compile(r"\d{1,18}|[^\W\d_]+")
_NOISE = re.compile(r"^[^/]*//(?:www\.)?|(?:/index|/default)?\.(?:s?html?|php|aspx?)$")
_NO_PAGE_NUMBER = re.compile(r"per[-_]?pag(?:e|ina)=\d+|(?<=pagen)_\d+")  # `per_page=20`, Bitrix's `PAGEN_1`


class Move(Enum):
    NOT_ON = auto()  # this page, an earlier one, or another date
    ONE_PAGE = auto()  # `?page=2` to `?page=3`
    ONWARD = auto()  # a higher page or offset, or another cursor
    ONE_UP = auto()  # `/list/2` to `/list/3`, where the number may as well be a product's
    NEARBY = auto()  # only a number or the query differs
    TO_PAGE_ONE = auto()  # `/news` to `/news?page=1`: the same page, unless the site counts from 0
    ELSEWHERE = auto()


class Address(NamedTuple):
    path: str
    tokens: list[str]  # the words and numbers of path and query
    pages: dict[str, int]  # by key
    offsets: dict[str, int]
    cursors: list[str]


def address_of(url: str) -> Address:
    head, query, _ = split(url)
    path = _NOISE.sub("", unquote(head).lower()).rstrip("/")
    fields = sorted((key.lower(), value) for key, value in parse_qsl(query or ""))
    fields = [(key, value) for key, value in fields if not words.SESSION_KEY.fullmatch(key)]
    tokens = _TOKEN.findall(_NO_PAGE_NUMBER.sub("", path + "".join(f"&{key}={value}" for key, value in fields)))
    numbers = [(key, int(value)) for key, value in pairwise(tokens) if value.isdecimal()]
    pages = {key: number for key, number in numbers if words.PAGE_KEY.fullmatch(key)}
    offsets = {key: number for key, number in numbers if words.OFFSET_KEY.fullmatch(key)}
    return Address(path, tokens, pages, offsets, [value for key, value in fields if words.CURSOR_KEY.fullmatch(key)])


def move_between(here: Address, there: Address) -> Move:
    before, old, new = _difference(here.tokens, there.tokens)
    if not old and not new:
        return Move.NOT_ON
    pages = [number - here.pages.get(key, 1) for key, number in there.pages.items()]
    steps = pages + [number - here.offsets.get(key, 0) for key, number in there.offsets.items()]
    if any(step > 0 for step in steps) and min(steps) >= 0:
        is_same_listing = len(old) == len(new) == 1 or (not old and len(new) <= 2)
        return Move.ONE_PAGE if is_same_listing and 1 in pages else Move.ONWARD
    if there.cursors and there.cursors != here.cursors and min(steps, default=0) >= 0:
        return Move.ONWARD
    if pages == [0] and not here.pages:
        return Move.TO_PAGE_ONE
    if steps or here.pages or here.offsets or (here.cursors and not there.cursors):
        return Move.NOT_ON
    return _unnamed_move(before, old, new) or (Move.NEARBY if here.path == there.path else Move.ELSEWHERE)


def _unnamed_move(before: list[str], old: list[str], new: list[str]) -> Move | None:
    """For `/list_48_2.html`, `/news/2/` or `?p=2`, where nothing says what the number counts."""
    if not new and len(old) <= 2 and old[-1].isdecimal():
        return Move.NOT_ON
    is_added = not old and len(new) <= 2
    if not (is_added or (len(old) == len(new) == 1 and old[0].isdecimal())) or not new[-1].isdecimal():
        return None
    keys, step = ["", *before, *new[:-1]], int(new[-1]) - int(old[0] if old else 1)
    if is_added and step == 0:
        return Move.TO_PAGE_ONE
    if step <= 0 or (old and words.DATE_KEY.fullmatch(keys[-1])) or words.DATE_KEY.fullmatch(new[-1]):
        return Move.NOT_ON
    is_item = int(new[-1]) >= 1000 or (old and words.ITEM_KEY.fullmatch(keys[-1]))
    return Move.ONE_UP if step == 1 and not is_item else Move.NEARBY


def _difference(old: list[str], new: list[str]) -> tuple[list[str], list[str], list[str]]:
    """The common start, and what is left of each without that and the common end."""
    start = _common_length(old, new)
    end = _common_length(old[start:][::-1], new[start:][::-1])
    return old[:start], old[start : len(old) - end], new[start : len(new) - end]


def _common_length(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))
