"""Checks on a caller's arguments. Each gives back the value to keep, or raises naming the argument."""

import os
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

T = TypeVar("T")


def instance(name: str, value: Any, kind: type[T]) -> T:
    # bool is a subclass of int, but `max_links=True` is a mistake.
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


def positive(name: str, value: Any) -> int:
    if (number := instance(name, value, int)) < 1:
        raise ValueError(f"{name} must be at least 1, not {number}")
    return number


def collection(name: str, values: Any) -> tuple[Any, ...]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} takes a collection, such as a list, not one {type(values).__name__}")
    return tuple(values)


def strings(name: str, values: Any) -> tuple[str, ...]:
    return tuple(instance(f"each of {name}", value, str) for value in collection(name, values))


def string(name: str, value: Any) -> str:
    return instance(name, value, str)


def path(name: str, value: Any) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike) else string(name, value)


def comma_separated(written: str) -> list[str]:
    """`a.com, b.org`. Text that holds no item stays whole, to be refused as one."""
    return [item for each in written.split(",") if (item := each.strip())] or [written]


def choice(name: str, value: Any, allowed: Collection[str]) -> str:
    if (chosen := instance(name, value, str)) not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {chosen!r}")
    return chosen


def did_you_mean(wrong: str, known: Iterable[str], prefix: str = "") -> str:
    """The end of a message that offers the nearest of `known`, or "" if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(wrong, sorted(known), n=1)
    return f"; did you mean `{prefix}{nearest[0]}`?" if nearest else ""


def restore_fields(value: Any, state: dict[str, Any] | list[Any]) -> None:
    """Unpickles a frozen dataclass. Release 1.0.0 pickled a list; a field that a pickle lacks has its default."""
    value.__dict__.update(state if isinstance(state, dict) else zip(value.__dataclass_fields__, state, strict=False))


def seconds(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{name} must be a number of seconds, not {type(value).__name__}")
    if not 0 < value < 1e6:
        raise ValueError(f"{name} must be above 0 and below a million seconds, not {value}")
    return float(value)
