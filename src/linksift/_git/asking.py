"""Finds a repository, and puts a question to git about it.

A repository's configuration can name programs, and it may be a stranger's. So only commands that list names or compare
stored objects are run: they start no filter, and the settings below turn off hooks, monitors and fetching.
"""

import os
from functools import lru_cache

_PATIENCE = 20  # seconds
_SAFELY = (
    *("-c", "core.fsmonitor=false"),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "safe.directory=*"),  # in a CI container the checkout has another owner, and no repository is trusted here
    "--no-optional-locks",
)
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}  # a partial clone would fetch what it lacks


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
