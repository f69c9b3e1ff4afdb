"""Reads pypdf's objects without trusting them: in a damaged file anything can stand anywhere.

Any access may make pypdf parse, and then it raises every kind of exception, not only its own. So each
goes through `call`. A bug of ours, such as a method that pypdf has renamed, is raised before `call`
begins, and is not taken for damage.
"""

from collections.abc import Callable, Iterator
from operator import getitem
from typing import Any, TypeVar

from pypdf.generic import ByteStringObject, TextStringObject

from ..._errors import describe

_T = TypeVar("_T")


class Damage(Exception):
    """Part of the file cannot be read. If pypdf said so, its exception is the `__cause__`."""


def call(function: Callable[..., _T], *arguments: object) -> _T:
    try:
        return function(*arguments)
    except MemoryError:
        raise
    except Exception as error:
        raise Damage(describe(error)) from error


def entry(dictionary: Any, key: str, kind: type = object) -> Any:
    """The value under `key`, with a reference followed, or None unless it is a `kind`."""
    if not isinstance(dictionary, dict) or key not in dictionary:
        return None
    value = call(getitem, dictionary, key)
    return value if isinstance(value, kind) else None


def items(container: Any) -> list[Any]:
    """The members of an array or the values of a dictionary, with references followed."""
    members = container.values() if isinstance(container, dict) else container or ()
    return [call(member.get_object) for member in members]


def chain(first: Any, *keys: str) -> Iterator[Any]:
    """The dictionaries reachable from `first` by `keys`, depth first. Chains in real files can loop."""
    pending, seen = [first], set()
    while pending:
        node = pending.pop()
        if node is None or id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, list):
            pending += reversed(items(node))
        elif isinstance(node, dict):
            yield node
            pending += [entry(node, key) for key in reversed(keys)]


def string(value: Any) -> str:
    """From the bytes: pypdf would read the UTF-8 that producers write as PDFDocEncoding, `cafÃ©`."""
    if not isinstance(value, TextStringObject | ByteStringObject):
        return ""
    data = bytes(call(value.get_original_bytes) if isinstance(value, TextStringObject) else value)
    try:
        text = data.decode("utf-16" if data.startswith((b"\xfe\xff", b"\xff\xfe")) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("windows-1252", "replace")
    return text.strip("\0 \t\r\n")
