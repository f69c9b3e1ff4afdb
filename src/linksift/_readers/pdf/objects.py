"""Reads pypdf's objects without trusting their types: in a damaged file anything can stand anywhere."""

from typing import Any


def entry(dictionary: Any, key: str, kind: type = object) -> Any:
    """The value under `key`, with a reference followed, or None unless it is a `kind`."""
    if not isinstance(dictionary, dict) or key not in dictionary:
        return None
    value = dictionary[key]
    return value if isinstance(value, kind) else None


def items(container: Any) -> list[Any]:
    """The members of an array or the values of a dictionary, with references followed."""
    members = container.values() if isinstance(container, dict) else container or ()
    return [member.get_object() for member in members]
