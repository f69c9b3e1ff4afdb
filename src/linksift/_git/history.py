"""What git knows of how files have moved: in the recent commits, in the index, and on disk since."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from .asking import ask, fields_of

_MAX_COMMITS = 500
_MAX_HASHED = 2**26  # bytes
_CHANGES = ("-r", "-z", "-M", "--raw", "--diff-filter=ADR", "--no-ext-diff", "--no-textconv", "--ignore-submodules")
_HASHES = {40: "sha1", 64: "sha256"}  # by the length of an object's name
_BLANK = (b"", b"\n", b"\r\n")


class Move(NamedTuple):
    old: str
    new: str
    is_safe: bool = False  # it is known, and not only likely
    blob: str = ""  # git's name for the content at the old place


class _Step(NamedTuple):
    """What one commit did, or what has been done since the last. `removed` and `added` give each path's blob."""

    renames: list[Move]
    removed: dict[str, str]
    added: dict[str, str]


class History:
    """Paths are absolute. If git is absent or refuses the repository, it knows nothing."""

    def __init__(self, top: str) -> None:
        self._top = top
        self.moves_within = cache(self._find_moves)
        self._text_of = cache(lambda blob: self._git("cat-file", "blob", blob).decode(errors="replace"))

    @property
    def moves(self) -> dict[str, Move]:
        """For each path that a file has left, where that file is now."""
        return self.moves_within(_MAX_COMMITS)

    def is_new(self, path: str) -> bool:
        """Since the last commit."""
        return path not in self._index or path in self._staged.added

    def text_before(self, move: Move) -> str:
        return self._text_of(move.blob)

    def _find_moves(self, count: int) -> dict[str, Move]:
        """In the last `count` commits, and since."""
        commits = self._git("rev-list", f"--max-count={count}", "--no-merges", "--topo-order", "HEAD")
        committed = list(self._steps_in(self._git("diff-tree", "--stdin", *_CHANGES, given=commits)))
        staged = _Step(self._staged.renames, {}, {})  # its other changes may each be half of a plain `mv`
        return _followed([*reversed(committed), staged, self._unstaged])

    @cached_property
    def _staged(self) -> _Step:
        return next(self._steps_in(self._git("diff-index", "--cached", *_CHANGES, "HEAD", "--")))

    @cached_property
    def _index(self) -> dict[str, str]:
        """The blob of each tracked file, except those that a sparse checkout leaves out."""
        entries = (each.split("\t", 1) for each in fields_of(self._git("ls-files", "-z", "-t", "--stage")))
        return {self._absolute(path): about.split()[2] for about, path in entries if not about.startswith("S")}

    @cached_property
    def _unstaged(self) -> _Step:
        """A plain `mv`, after which git sees a missing file and an untracked one."""
        removed = self._staged.removed | {path: blob for path, blob in self._index.items() if not os.path.lexists(path)}
        added = {path: blob for path, blob in self._staged.added.items() if path not in removed}
        if removed:
            blobs = set(removed.values())
            for path in map(self._absolute, fields_of(self._git("ls-files", "-z", "--others", "--exclude-standard"))):
                added[path] = _blob_of_file(path, blobs)
        return _without_pairs(_Step([], removed, added))

    def _steps_in(self, output: bytes) -> Iterator[_Step]:
        """The raw format of git-diff-tree(1). A commit's name stands before its changes."""
        step, fields = _Step([], {}, {}), iter(fields_of(output))
        for field in fields:
            if not field.startswith(":"):
                yield _with_safety(step)
                step = _Step([], {}, {})
                continue
            *_, old_blob, new_blob, status = field.split()
            path = self._absolute(next(fields))
            if status == "A":
                step.added[path] = new_blob
            elif status == "D":
                step.removed[path] = old_blob
            else:
                step.renames.append(Move(path, self._absolute(next(fields)), old_blob == new_blob, old_blob))
        yield _with_safety(step)

    def _absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._top, path))

    def _git(self, *arguments: str, given: bytes = b"") -> bytes:
        return ask(self._top, *arguments, given=given) or b""


def _with_safety(step: _Step) -> _Step:
    """Git pairs files of equal content at will. So unchanged content proves a move only if no other file has it."""
    blobs = Counter([*(move.blob for move in step.renames), *step.removed.values(), *step.added.values()])
    renames = []
    for move in step.renames:
        is_same_name = os.path.basename(move.old) == os.path.basename(move.new)
        if not _is_blank(move.blob):
            renames.append(move._replace(is_safe=is_same_name or (move.is_safe and blobs[move.blob] == 1)))
        elif is_same_name:
            renames.append(move._replace(is_safe=False))
        else:
            step.removed[move.old] = step.added[move.new] = move.blob
    return step._replace(renames=renames)


def _without_pairs(step: _Step) -> _Step:
    """One file that is gone and one that is new make a rename, if they alone have their content, or that and a name."""
    for by_name in (False, True):
        groups: dict[tuple[str, str], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, files in enumerate((step.removed, step.added)):
            for path, blob in files.items():
                groups[blob, os.path.basename(path) if by_name else ""][side].append(path)
        for (blob, _), (old, new) in groups.items():
            if len(old) == len(new) == 1 and old != new and not _is_blank(blob):
                step.renames.append(Move(old[0], new[0], True, blob))
                del step.removed[old[0]], step.added[new[0]]
    return step


def _followed(steps: Iterable[_Step]) -> dict[str, Move]:
    """`steps` begin with the oldest. Once another file has had an old path, a link to it may mean either."""
    arrivals: dict[str, list[Move]] = {}  # by where the file is now; the latest move is the last
    left, reused = set[str](), set[str]()
    for step in steps:
        moved = [(move, arrivals.pop(move.old, [])) for move in step.renames]
        for path in step.removed:
            arrivals.pop(path, None)
        reused |= left & step.added.keys()
        for move, earlier in moved:
            is_back = any(each.old == move.new for each in earlier)
            if move.new in left and not is_back:
                reused.add(move.new)
            carried = [each._replace(new=move.new, is_safe=each.is_safe and move.is_safe) for each in earlier]
            arrivals[move.new] = [each for each in (*carried, move) if each.old != each.new]
        left.update(move.old for move in step.renames)
    moves = (move for each in arrivals.values() for move in each)
    return {move.old: move._replace(is_safe=move.is_safe and move.old not in reused) for move in moves}


def _blob_of_file(path: str, wanted: set[str]) -> str:
    """One of `wanted`, or "". On Windows, git stores a text with other line ends than it checks out."""
    with suppress(OSError):
        if os.path.isfile(path) and not os.path.islink(path) and os.path.getsize(path) <= _MAX_HASHED:
            with open(path, "rb") as file:
                data = file.read()
            blobs = (_blob_of(each, like=next(iter(wanted))) for each in (data, data.replace(b"\r\n", b"\n")))
            return next((blob for blob in blobs if blob in wanted), "")
    return ""


def _is_blank(blob: str) -> bool:
    return any(_blob_of(data, like=blob) == blob for data in _BLANK)


def _blob_of(data: bytes, like: str) -> str:
    return hashlib.new(_HASHES[len(like)], b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()
