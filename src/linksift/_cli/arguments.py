"""Declarations in, a command's argument parser out. A flag that is not given is absent, not defaulted."""

import argparse
import os
import re
import shlex
from collections.abc import Callable, Collection
from functools import partial
from glob import iglob
from itertools import pairwise
from typing import Any, NoReturn

from .. import __version__
from .._declarations import Declaration, Topic, default_in_words
from .._online.manners import FRAGMENTS
from .._online.per_host import delays_written, headers_written
from .._secrets import mask
from .._validation import choice, comma_separated
from .terminal import TROUBLE, printable

NO_CACHE = Topic.NETWORK.switch("neither use nor keep what earlier runs learnt")
HEADERS_VARIABLE = "LINKSIFT_HEADERS"
_HEADER_HELP = f"send it to that host alone; or set {HEADERS_VARIABLE}, one a line, which others cannot see"
_DELAY_HELP = "wait between two requests to that host; * is every host"
# They are no settings, so that a repository's files cannot give them.
ASKING = {
    "headers": Declaration(Topic.NETWORK, _HEADER_HELP, (), headers_written, "append", "HOST=Name:value"),
    "delays": Declaration(Topic.NETWORK, _DELAY_HELP, (), delays_written, "append", "HOST=SECONDS"),
    "fragments": FRAGMENTS,
}
_SECRET_FLAGS = ("--password", "--header")

_UNITS = {"": 1, "k": 2**10, "m": 2**20, "g": 2**30}
_ACTIONS: dict[str, Any] = {"toggle": argparse.BooleanOptionalAction, "join": "append"}


def size(written: str) -> int:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmg]?)(?:i?b)?", written.lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{written!r} is not a size such as 500M or 2G")
    return int(float(match[1]) * _UNITS[match[2]])


_READERS: dict[str, Callable[[str], Any]] = {"N": int, "PORT": int, "SECONDS": float, "SIZE": size}


class Parser(argparse.ArgumentParser):
    def __init__(self, declarations: dict[str, Declaration], paths: str, **texts: Any) -> None:
        super().__init__(
            formatter_class=argparse.RawDescriptionHelpFormatter,
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,  # or a new flag could break a script that shortened an old one
            **texts,
        )
        self._declarations = declarations
        self._words: list[str] = []
        self.add_argument("--version", action="version", version=f"linksift {__version__}")
        self.add_argument("paths", nargs="*", metavar="PATH", help=paths)
        self.groups = {topic: self.add_argument_group(topic) for topic in Topic}
        for name, each in declarations.items():
            self.groups[each.topic].add_argument(*_flags_of(name, each), dest=name, **_keywords_for(each))

    def error(self, message: str) -> NoReturn:
        message = re.sub(r"(?s)(?<=ignored explicit argument) .*", "", message)  # `-header=…` is read as `-h`
        self.exit(TROUBLE, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")

    def given(self, words: list[str]) -> dict[str, Any]:
        """The values by name. Each is checked here, so that an error names its flag."""
        self._words = words
        end = words.index("--") if "--" in words else len(words)  # argparse loses `--` where flags and paths may mix
        parsed, unknown = self.parse_known_intermixed_args(words[:end])
        given = vars(parsed)
        # argparse takes an unknown flag for a path if its value has a space. The value may be a secret.
        if unknown := unknown + [path for path in given.get("paths", ()) if re.match(r"-H|--?[\w-]+=", path)]:
            flags = (flag[0] for word in unknown if (flag := re.match(r"--[\w-]*|-.", word)))
            self.error(f"unrecognized arguments: {next(flags, '')}")
        for name, each in self._declarations.items():
            if name in given:
                if each.action == "join":
                    given[name] = ", ".join(given[name])
                try:
                    each.checked(_flags_of(name, each)[-1], given[name])
                except (ImportError, ValueError) as error:
                    self.error(str(error))
        for name in ("reach_private", *ASKING):
            if name in given and "online" not in given:
                self.error(f"{_flags_of(name, self._declarations[name])[-1]} goes with --online")
        for before, word in pairwise(words[:end]):
            follows_header = before.removeprefix("--header=") in given.get("headers", ())
            if follows_header and word in given.get("paths", ()) and not _names_input(word):
                self.error("the word after --header's value is no file; put a value with spaces in quotes")
        if paths := words[end + 1 :]:
            given["paths"] = [*given.get("paths", ()), *paths]
        return given

    def command_line(self) -> str:
        """What was given, without its secrets."""
        shown = [
            "***"
            if before in _SECRET_FLAGS
            else re.sub(rf"(?s)\A({'|'.join(_SECRET_FLAGS)})=.*", r"\1=***", mask(word))
            for before, word in pairwise(["", *self._words])
        ]
        return f"{self.prog} {shlex.join(shown)}".strip()


def output_format(names: Collection[str]) -> Any:
    help = "default: text, or by the extension of -o"
    return Topic.OUTPUT.one(f"{{{','.join(names)}}}", partial(choice, allowed=names), help, flags="-f --output-format")


def _names_input(word: str) -> bool:
    return word == "-" or os.path.lexists(word) or any(iglob(word, recursive=True))


def _flags_of(name: str, declaration: Declaration) -> list[str]:
    """`--deny-domain` collects `deny_domains`."""
    singular = name.removesuffix("s") if declaration.action == "append" else name
    return (declaration.flags or f"--{singular.replace('_', '-')}").split()


def _keywords_for(declaration: Declaration) -> dict[str, Any]:
    action, metavar = declaration.action, declaration.metavar
    help = declaration.help + default_in_words(declaration) + (" (repeatable)" if action in ("append", "join") else "")
    keywords = {"action": _ACTIONS.get(action, action), "help": help}
    if metavar and metavar.endswith(",..."):
        return keywords | {"metavar": metavar, "type": comma_separated, "action": "extend"}
    return keywords | {"metavar": metavar, "type": _READERS.get(metavar)} if metavar else keywords
