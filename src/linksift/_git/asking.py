"""Finds a repository, and puts a question to git about it.

A repository's configuration can name programs, and it may be a stranger's. So only commands that list names or compare
stored objects are run: they start no filter, and the settings below turn off hooks, monitors and fetching.
"""

import os
import re
from collections.abc import Iterator
from functools import lru_cache

_PATIENCE = 20  # seconds
_SAFELY = (
    *("-c", "core.fsmonitor=false"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "safe.directory=*"),  # in a CI container the checkout has another owner, and no repository is trusted here
    "--no-optional-locks",
)
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}  # a partial clone would fetch what it lacks
_REMOTE = re.compile(r"(?:\w+://)?(?:[^/]*@)?(?P<host>[\w-]+(?:\.[\w-]+)+)(?::\d+/|[:/])(?P<path>.+?)(?:\.git)?/?")


def ask(folder: str, *arguments: str, given: bytes = b"") -> bytes | None:
    """git's output. None if git is not installed, or fails."""
    import subprocess

    words = ["git", "-C", folder, *_SAFELY, *arguments]
    try:
        done = subprocess.run(words, input=given, capture_output=True, env=os.environ | _OFFLINE, timeout=_PATIENCE)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else done.stdout


def fields_of(output: bytes | None) -> list[str]:
    """Of a command that was given `-z`."""
    return os.fsdecode(output or b"").split("\0")[:-1]


def default_branches(top: str) -> set[str]:
    """The names under which a code host may show the files as they are now."""
    named = os.fsdecode(ask(top, "symbolic-ref", "--short", "refs/remotes/origin/HEAD") or b"").strip()
    return {"main", "master", "HEAD", named.removeprefix("origin/") or "HEAD"}


def remotes_of(top: str) -> list[str]:
    """Their web addresses, without any password. `git@host:a/b.git` is `https://host/a/b`."""
    entries = fields_of(ask(top, "config", "-z", "--get-regexp", r"^remote\..*\.url$"))
    found = (_REMOTE.fullmatch(entry.partition("\n")[2]) for entry in entries)
    return [f"https://{each['host']}/{each['path']}" for each in found if each]


def left_out_of_checkout(top: str) -> set[str]:
    """The absolute paths of the files that a sparse checkout lacks, and of the folders above them."""
    entries = (entry[2:] for entry in fields_of(ask(top, "ls-files", "-z", "-t")) if entry.startswith("S"))
    return {each for name in entries for each in folders_up_from(os.path.normpath(os.path.join(top, name)))}


def earlier_versions(path: str, count: int) -> Iterator[bytes]:
    """Of a file, as it was committed: the latest first."""
    folder, name = os.path.split(path)
    for commit in (ask(folder, "rev-list", f"--max-count={count}", "HEAD", "--", f":(literal){name}") or b"").split():
        yield ask(folder, "cat-file", "blob", f"{commit.decode()}:./{name}") or b""


def submodules_of(top: str) -> set[str]:
    """Their absolute paths."""
    entries = fields_of(ask(top, "config", "-z", "--file", ".gitmodules", "--get-regexp", r"^submodule\..*\.path$"))
    return {os.path.normpath(os.path.join(top, entry.partition("\n")[2])) for entry in entries}


def top_of(path: str) -> str | None:
    """The top folder of the nearest repository at or above the absolute `path`."""
    return next((each for each in folders_up_from(path) if os.path.lexists(os.path.join(each, ".git"))), None)


@lru_cache(maxsize=2**12)
def folders_up_from(folder: str) -> tuple[str, ...]:
    folders = [folder]
    while (parent := os.path.dirname(folder)) != folder:
        folders.append(folder := parent)
    return tuple(folders)
