"""What git would leave out of a folder. Its files are read and git is never run, so no hook of a stranger's is."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Self

from .._patterns import lazily_compiled
from .ignoring import Patterns, folders_up_from, gitignore_of, is_ignored, patterns_in

_EXCLUDES_FILE = lazily_compiled(r'(?im)^\s*excludesfile\s*=\s*"?([^"\r\n]*[^"\s])')
_STATUS_SIZE, _HAS_MORE_FLAGS = 40, 0x4000  # of an entry of the index (gitformat-index(5))


class Checkout:
    def __init__(self, top: str) -> None:
        self.top = top
        # In a worktree or a submodule, `.git` is a file that names the folder.
        named = _text(os.path.join(top, ".git")).removeprefix("gitdir:").strip()
        self._own = os.path.join(top, named or ".git")
        self._common = os.path.join(self._own, _text(os.path.join(self._own, "commondir")).strip())
        self._config = _text(os.path.join(self._common, "config"))

    def excludes(self) -> list[Patterns]:
        """The repository's own, then the user's."""
        user = os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git")
        configs = (_text(os.path.join(user, "config")), _text(os.path.expanduser("~/.gitconfig")), self._config)
        named = _EXCLUDES_FILE.findall("\n".join(configs))
        path = named[-1] if named else os.path.join(user, "ignore")
        paths = os.path.join(self._common, "info", "exclude"), os.path.join(self.top, os.path.expanduser(path))
        return [each for path in paths for each in patterns_in(path, self.top)]

    @cached_property
    def tracked(self) -> set[str]:
        """The absolute paths of the files in the index, and of the folders above them."""
        paths: set[str] = set()
        hash_size = 32 if re.search(r"(?i)objectformat\s*=\s*sha256", self._config) else 20
        with suppress(ValueError, IndexError):
            for name in _names_in_index(_bytes(os.path.join(self._own, "index")), hash_size):
                path = os.path.normpath(os.path.join(self.top, os.fsdecode(name)))
                while path not in paths:
                    paths.add(path)
                    path = os.path.dirname(path)
        return paths


class Ignores(NamedTuple):
    """The rules in force in one folder."""

    nearest_first: list[Patterns]
    checkout: Checkout | None = None
    is_shut: bool = False  # the folder is ignored, and was entered only for what is tracked in it

    @classmethod
    def above(cls, top: str) -> Self:
        """Those of the repository around `top`. A folder that is given by name is wanted, ignored or not."""
        folders = folders_up_from(top)[1:]
        depth = next((depth for depth, each in enumerate(folders) if os.path.exists(os.path.join(each, ".git"))), None)
        if depth is None:
            return cls([])
        checkout = Checkout(folders[depth])
        rules = [*(each for folder in folders[: depth + 1] for each in gitignore_of(folder)), *checkout.excludes()]
        way = [top, *folders[:depth]]
        if any(is_ignored(each, True, (rule for rule in rules if rule.holds(each))) for each in way):
            rules = [each for each in rules if not each.covers(top, is_folder=True)]
        return cls(rules, checkout)

    def within(self, folder: str, names: list[str]) -> "Ignores":
        """`names` are all in `folder`. A repository inside another has only its own rules."""
        checkout = Checkout(folder) if ".git" in names else None
        outer = Ignores(checkout.excludes(), checkout) if checkout else self
        own = gitignore_of(folder) if ".gitignore" in names else []
        return outer._replace(nearest_first=own + outer.nearest_first)

    def for_child(self, path: str, is_folder: bool) -> "Ignores | None":
        """None if it is ignored."""
        if not self.is_shut and not is_ignored(path, is_folder, self.nearest_first):
            return self
        return self._replace(is_shut=True) if self.checkout and path in self.checkout.tracked else None


def _names_in_index(data: bytes, hash_size: int) -> Iterator[bytes]:
    version, count = int.from_bytes(data[4:8]), int.from_bytes(data[8:12])  # they follow `DIRC`
    position, name = 12, b""
    for _ in range(count):
        start = position
        position += _STATUS_SIZE + hash_size
        flags = int.from_bytes(data[position : position + 2])
        position += 4 if flags & _HAS_MORE_FLAGS else 2
        dropped = len(name)
        if version == 4:  # a name is the one before it, less so many bytes, plus a new ending
            dropped, position = _variable_number(data, position)
        end = data.index(b"\0", position)
        name = name[: len(name) - dropped] + data[position:end]
        position = end + 1 if version == 4 else start + (end - start + 8) // 8 * 8
        yield name


def _variable_number(data: bytes, position: int) -> tuple[int, int]:
    number = data[position] & 0x7F
    while data[position] & 0x80:
        position += 1
        number = (number + 1) << 7 | data[position] & 0x7F
    return number, position + 1


def _bytes(path: str) -> bytes:
    with suppress(OSError, ValueError):
        if os.path.isfile(path):  # opening a pipe would wait for ever
            with open(path, "rb") as file:
                return file.read()
    return b""


def _text(path: str) -> str:
    return os.fsdecode(_bytes(path))
