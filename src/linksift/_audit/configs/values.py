"""What a configuration is read into, and how to look into it without trusting its shape."""

from collections.abc import Iterator
from typing import Any, Self


class Text(str):
    """A string that knows where it is written."""

    path: str
    start: int
    end: int

    def __new__(cls, value: str, path: str, start: int, end: int) -> Self:
        text = super().__new__(cls, value)
        text.path, text.start, text.end = path, start, end
        return text


class Code:
    """A value that only running the configuration would tell."""


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def may_hold(value: Any, *keys: str) -> bool:
    """Whether there is a setting at `keys`, or code on the way that could make one."""
    for key in keys:
        if not isinstance(value, dict):
            break
        value = value.get(key, value.get("..."))
    return value is not None


def text_at(value: Any, *keys: str, default: str = "") -> str:
    found = dig(value, *keys)
    return found if isinstance(found, str) else default


def table_at(value: Any, *keys: str) -> dict[str, Any]:
    found = dig(value, *keys)
    return found if isinstance(found, dict) else {}


def list_at(value: Any, *keys: str) -> list[Any]:
    """One value alone counts as a list of one."""
    found = dig(value, *keys)
    if isinstance(found, list):
        return found
    return [found] if found else []


def texts_at(value: Any, *keys: str) -> list[str]:
    return [each for each in list_at(value, *keys) if isinstance(each, str)]


def is_true(value: Any) -> bool:
    return str(value).lower() in ("true", "yes", "on")


def is_false(value: Any) -> bool:
    return str(value).lower() in ("false", "no", "off")


def tables_in(value: Any) -> Iterator[dict[str, Any]]:
    """Every table at any depth, in order. An alias can make one appear many times, or inside itself."""
    return (each for each in values_in(value) if isinstance(each, dict))


def values_in(value: Any) -> Iterator[Any]:
    pending, seen = [value], set()
    while pending:
        value = pending.pop()
        if id(value) not in seen:
            seen.add(id(value))
            yield value
            if isinstance(value, dict | list):
                pending += reversed(value.values() if isinstance(value, dict) else value)
