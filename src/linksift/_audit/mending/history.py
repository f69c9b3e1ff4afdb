"""The renames and the new files that git knows of.

Only plumbing that compares stored objects is run. It reads no file of the working tree, so no hook, filter or
file-system monitor that the repository names is started.
"""

import os
import subprocess
from collections.abc import Iterator
from functools import cached_property

_MAX_COMMITS = 500
_PATIENCE = 20  # seconds
_SAFELY = ("-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}", "--no-optional-locks")
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}  # a partial clone would fetch what it lacks
_CHANGES = ("-r", "-z", "-M", "--name-status", "--no-ext-diff", "--no-textconv", "--ignore-submodules")


class History:
    """Paths are absolute. If git is absent or refuses the repository, it knows nothing."""

    def __init__(self, top: str) -> None:
        self._top = top

    @cached_property
    def renames(self) -> dict[str, str]:
        """From each old path to the latest new one, by the index and the recent commits."""
        commits = self._git("rev-list", f"--max-count={_MAX_COMMITS}", "--no-merges", "HEAD")
        committed = self._git("diff-tree", "--stdin", "--no-commit-id", "--diff-filter=R", *_CHANGES, given=commits)
        renames: dict[str, str] = {}
        for old, new in (*self._staged, *self._changes_in(committed)):  # the newest first
            if old:
                renames.setdefault(old, renames.get(new, new))
        return renames

    @cached_property
    def staged_additions(self) -> set[str]:
        return {new for old, new in self._staged if not old}

    @cached_property
    def _staged(self) -> list[tuple[str | None, str]]:
        return list(self._changes_in(self._git("diff-index", "--cached", "--diff-filter=AR", *_CHANGES, "HEAD", "--")))

    def _changes_in(self, output: bytes) -> Iterator[tuple[str | None, str]]:
        fields = iter(os.fsdecode(output).split("\0")[:-1])
        for status in fields:
            old = self._absolute(next(fields)) if status.startswith("R") else None
            yield old, self._absolute(next(fields))

    def _absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._top, path))

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        words = ["git", "-C", self._top, *_SAFELY, *arguments]
        try:
            done = subprocess.run(words, input=given, capture_output=True, env=os.environ | _OFFLINE, timeout=_PATIENCE)
        except (OSError, subprocess.TimeoutExpired):
            return b""
        return b"" if done.returncode else done.stdout
