"""Drafts in, and out comes a unified diff that `git apply` and `patch` take. It has the files' own bytes."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ..._audit.fixes.writing import Draft
from ..._secrets import has_secret

_NEEDS_QUOTING = re.compile(rb'["\\\x00-\x1f\x7f]')


def patch_lines(drafts: list[Draft]) -> Iterator[bytes]:
    """Names count from the current folder, or from the nearest above it that holds all: neither tool takes `..`."""
    paths = [os.path.abspath(draft.name) for draft in drafts]
    base = os.path.commonpath([os.getcwd(), *paths])
    for draft, path in zip(drafts, paths, strict=True):
        name = os.fsencode(Path(path).relative_to(base).as_posix())
        yield from (b"--- %b\n" % _header(b"a/" + name), b"+++ %b\n" % _header(b"b/" + name))
        for line in _hunks(*(re.findall(rb".*\n|.+", data) for data in (draft.before, draft.after))):
            yield from [line] if line.endswith(b"\n") else [line + b"\n", b"\\ No newline at end of file\n"]


def _header(name: bytes) -> bytes:
    """As git writes it. A tab tells `patch` that a name with a space goes on."""
    if _NEEDS_QUOTING.search(name):
        name = b'"%b"' % _NEEDS_QUOTING.sub(lambda sign: b"\\%03o" % sign[0][0], name)
    return name + b"\t" if b" " in name else name


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    """A fix stays within its line, so lines are compared in pairs and nothing is searched for."""
    if len(old) != len(new):  # a destination ran over a line end
        yield b"@@ -1,%d +1,%d @@\n" % (len(old), len(new))
        yield from (sign + line for sign, lines in ((b"-", old), (b"+", new)) for line in lines)
        return
    for start, end in _spans(old, new):
        yield b"@@ -%d,%d +%d,%d @@\n" % ((start + 1, end - start) * 2)
        for before, after in zip(old[start:end], new[start:end], strict=True):
            yield from [b" " + before] if before == after else [b"-" + before, b"+" + after]


def _spans(old: list[bytes], new: list[bytes]) -> list[tuple[int, int]]:
    """The changed lines with one on each side. git needs the one below; the one above is left out for a secret."""
    spans: list[tuple[int, int]] = []
    for index in (index for index, line in enumerate(old) if line != new[index]):
        start, end = max(index - 1, 0), min(index + 2, len(old))
        if spans and start <= spans[-1][1]:
            start = spans.pop()[0]
        elif has_secret(old[start].decode(errors="replace")):
            start = index
        spans.append((start, end))
    return spans
