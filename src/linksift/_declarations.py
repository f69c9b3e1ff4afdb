"""An option is declared once, as an attribute of a `Declared` class.

Its default, its validation, its flag, its key in a settings file and its help all follow from that declaration.
"""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self

from ._validation import collection, did_you_mean, instance

Check = Callable[[str, Any], Any]  # a name and a value in, the value to keep out; see `_validation`

_boolean = partial(instance, kind=bool)


class Declaration(NamedTuple):
    topic: "Topic"
    help: str
    default: Any
    check: Check
    action: str = "store"  # as in argparse; or "toggle", which adds a --no-… flag, or "join", which repeats into `a, b`
    metavar: str | None = None  # some, such as N and SIZE, also say how a word of the command line is read
    flags: str | None = None  # if they do not follow from the name
    implies: tuple[str, ...] = ()  # switches that it turns on

    def checked(self, name: str, value: Any) -> Any:
        return None if value is None and self.default is None else self.check(name, value)


class Topic(StrEnum):
    """The headings of the help, in their order. Each method declares an option under its heading."""

    MOVING = "what to replace"
    OUTPUT = "output"
    FIXING = "fixing and adopting"
    SETTINGS = "settings"
    FINDING = "what to find"
    CLEANING = "resolving and cleaning"
    POLICY = "policy"
    NETWORK = "network and cache"
    INPUT = "input"
    LIMITS = "workers and limits"

    def switch(self, help: str, **more: Any) -> Any:
        return Declaration(self, help, False, _boolean, "store_true", **more)

    def toggle(self, help: str, default: bool = False) -> Any:
        return Declaration(self, help, default, _boolean, "toggle")

    def one(self, metavar: str, check: Check, help: str, default: Any = None, **more: Any) -> Any:
        return Declaration(self, help, default, check, metavar=metavar, **more)

    def several(self, metavar: str, check: Check, help: str, default: Any = (), kind: type = tuple, **more: Any) -> Any:
        """`check` is for one item, and `kind` holds them all."""

        def check_each(name: str, values: Any) -> Any:
            return kind(check(name, value) for value in collection(name, values))

        empty = None if default is None else kind(default)
        return Declaration(self, help, empty, check_each, "append", metavar, **more)

    def group(self, help: str, default: "Declared") -> Any:
        """An object such as a `Policy`. It has no flag, but its own options have."""
        return Declaration(self, help, default, partial(instance, kind=type(default)))


class Declared:
    """Each declaration on a subclass gives way to its default, so an instance need only keep what it was given."""

    _declarations: ClassVar[dict[str, Declaration]]

    def __init_subclass__(cls) -> None:
        cls._declarations = {name: each for name, each in vars(cls).items() if isinstance(each, Declaration)}
        for name, each in cls._declarations.items():
            setattr(cls, name, each.default)

    def __init__(self, keywords: Mapping[str, Any]) -> None:
        for name, value in keywords.items():
            if name not in self._declarations:
                raise TypeError(f"unknown option {name!r}{did_you_mean(name, self._declarations)}")
            object.__setattr__(self, name, self._declarations[name].checked(name, value))
        for name in keywords:
            for implied in self._declarations[name].implies if getattr(self, name) else ():
                object.__setattr__(self, implied, True)

    @classmethod
    def _from(cls, values: Mapping[str, Any]) -> Self:
        """Takes its own from `values`, which are flat, as flags and a settings file are."""
        groups = {name: each.default for name, each in cls._declarations.items() if isinstance(each.default, Declared)}
        values = {name: group._from(values) for name, group in groups.items()} | dict(values)
        self = cls.__new__(cls)
        Declared.__init__(self, {name: values[name] for name in cls._declarations if name in values})
        return self


def flattened(declared: type[Declared]) -> dict[str, Declaration]:
    """With the options of each group in place of the group."""
    flat: dict[str, Declaration] = {}
    for name, each in declared._declarations.items():
        flat |= each.default._declarations if isinstance(each.default, Declared) else {name: each}
    return flat


def described(declared: type[Declared], leaving_out: Collection[str] = ()) -> str:
    """For the end of a function's docstring."""
    lines, wanted = [], {name: each for name, each in declared._declarations.items() if name not in leaving_out}
    for topic in Topic:
        if options := {name: each for name, each in wanted.items() if each.topic is topic}:
            lines += ["", f"    {topic.capitalize()}:"]
            lines += [f"        {name}: {each.help}{default_in_words(each)}" for name, each in options.items()]
    return "\n".join(lines)


def default_in_words(declaration: Declaration) -> str:
    """Nothing for an option that is off or empty unless it is given."""
    default = declaration.default
    if not default or isinstance(default, Declared):
        return ""
    if declaration.metavar == "SIZE":
        default = f"{default // 2**30}G" if default % 2**30 == 0 else f"{default // 2**20}M"
    return f" (default: {'yes' if default is True else default})"
