"""What a folder held not long ago: in the index, in the last commit, and before each of the recent commits."""

import os

from .asking import ask, fields_of

_RECENT = 50  # commits that changed such files
_LOG = ("log", f"--max-count={_RECENT}", "--format=", "--no-show-signature", "--no-renames", "--relative")


def former_lines(folder: str, suffixes: tuple[str, ...], pattern: str) -> str:
    """Of the files with these suffixes, at least the lines that match the POSIX expression `pattern`."""
    files = ("--", *(f"*{suffix}" for suffix in suffixes))
    grep = ("grep", "-hIE", "--no-color", "--no-line-number", "--no-column", "--no-textconv", "-e", pattern)
    patches = ask(folder, *_LOG, "-U0", "--no-color", "--no-textconv", "--no-ext-diff", "--diff-filter=DM", *files)
    removed = (line[1:] for line in (patches or b"").splitlines() if line.startswith(b"-"))
    kept = (ask(folder, *grep, version, *files) or b"" for version in ("--cached", "HEAD"))
    return b"\n".join([*kept, *removed]).decode(errors="replace")


def former_files(folder: str) -> set[str]:
    """Their absolute paths."""
    questions = ("ls-files", "-z"), ("ls-tree", "-rz", "--name-only", "HEAD"), (*_LOG, "-z", "--name-only", "--", ".")
    return {
        os.path.normpath(os.path.join(folder, name)) for each in questions for name in fields_of(ask(folder, *each))
    }
