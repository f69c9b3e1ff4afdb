"""What the two commands' argument parsers share. A flag that is not given is absent, not defaulted."""

import argparse
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NoReturn

from .._secrets import mask
from .._validation import comma_separated
from .terminal import TROUBLE, printable

if TYPE_CHECKING:
    from .._urls.policy import Policy
    from .online import Asker

_WIDTH = 100  # characters
_UNITS = {"": 1, "k": 2**10, "m": 2**20, "g": 2**30}


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, usage: str, description: str, epilog: str) -> None:
        from .. import __version__

        super().__init__(
            prog=prog,
            usage=usage,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,  # or a new flag could break a script that shortened an old one
        )
        self._words: list[str] = []
        self.add_argument("--version", action="version", version=f"linksift {__version__}")

    def error(self, message: str) -> NoReturn:
        self.exit(TROUBLE, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")

    def format_help(self) -> str:
        """The description keeps its line ends, as the examples do, but a long line of it is wrapped."""
        from textwrap import fill

        self.description = "\n".join(fill(line, _WIDTH) for line in (self.description or "").splitlines())
        return super().format_help()

    def given(self, words: list[str]) -> dict[str, Any]:
        """argparse loses the meaning of `--` where flags and paths may mix."""
        self._words = words
        end = words.index("--") if "--" in words else len(words)
        given = vars(self.parse_intermixed_args(words[:end]))
        if paths := words[end + 1 :]:
            given["paths"] = [*given.get("paths", ()), *paths]
        return given

    def command_line(self) -> str:
        """What was given, for others to read."""
        import shlex

        shown = [
            "***" if before == "--password" else re.sub(r"(?s)(?<=\A--password=).*", "***", mask(word))
            for before, word in pairwise(["", *self._words])
        ]
        return f"{self.prog} {shlex.join(shown)}".strip()


class Flags:
    """One titled group of a parser's flags."""

    def __init__(self, parser: Parser, title: str) -> None:
        self.add = parser.add_argument_group(title).add_argument

    def switch(self, flag: str, help: str) -> None:
        self.add(flag, action="store_true", help=help)

    def toggle(self, flag: str, help: str) -> None:
        self.add(flag, action=argparse.BooleanOptionalAction, help=help)

    def value(self, flag: str, metavar: str, help: str, **more: Any) -> None:
        self.add(flag, metavar=metavar, help=help, **more)

    def repeatable(self, flag: str, metavar: str, help: str, **more: Any) -> None:
        """`--deny-domain` collects `deny_domains`."""
        more.setdefault("dest", flag.removeprefix("--").replace("-", "_") + "s")
        more.setdefault("action", "append")
        self.add(flag, metavar=metavar, help=f"{help} (repeatable)", **more)

    def listed(self, flag: str, metavar: str, help: str) -> None:
        self.repeatable(flag, f"{metavar},...", help, action="extend", type=comma_separated)


def add_host_rules(flags: Flags) -> None:
    flags.listed("--allow-domain", "DOMAIN", "accept only these domains and their subdomains")
    flags.listed("--deny-domain", "DOMAIN", "reject these domains and their subdomains")
    flags.repeatable("--allow-pattern", "REGEX", "accept only URLs in which this is found")
    flags.repeatable("--deny-pattern", "REGEX", "reject URLs in which this is found")
    flags.repeatable("--port", "PORT", "accept only this port", type=int)
    flags.toggle("--allow-private", "accept localhost and private addresses (default: yes)")


def add_online(flags: Flags) -> None:
    flags.switch("--online", "ask servers whether external links are alive; needs linksift[online]")
    flags.switch("--reach-private", "let those requests go to localhost and private addresses")
    flags.switch("--no-cache", "neither use nor keep what earlier runs learnt")


def size(written: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmg]?)(?:i?b)?", written.lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{written!r} is not a size such as 500M or 2G")
    return int(float(match[1]) * _UNITS[match[2]])


def written_size(count: int) -> str:
    """`256M`, in the largest unit that divides `count`."""
    unit = next(unit for unit in reversed(_UNITS) if count % _UNITS[unit] == 0)
    return f"{count // _UNITS[unit]}{unit.upper()}"


def picked(given: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: given[name] for name in names if name in given}


def asker_for(policy: "Policy", given: dict[str, Any]) -> "Asker | None":
    """None without `--online`, and then none of its code is loaded."""
    if "online" not in given:
        if "reach_private" in given:
            raise ValueError("--reach-private goes with --online")
        return None
    from .online import Asker

    return Asker(policy, given)
