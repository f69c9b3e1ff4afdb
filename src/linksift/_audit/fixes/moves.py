"""Which file a missing one has become."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import filterfalse
from typing import TypeVar

from ..._git.history import Move
from ..._patterns import lazily_compiled
from ..pages.kinds import is_page
from ..paths import composed, relative
from ..project.project import Project

_T = TypeVar("_T")

INDEXES = ("index", "_index", "readme")

_MAX_COPIES = 4  # of a file, that builds may have made
_LANGUAGES = (
    "af am ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl gu he hi hr hu hy id is it ja ka kk km "
    "kn ko ku ky lo lt lv mk ml mn mr ms my nb ne nl nn no pa pl pt ro ru si sk sl sq sr sv sw ta te tg th tl tr uk "
    "ur uz vi yo zh"
)
_EDITION = lazily_compiled(
    rf"""  (?: {_LANGUAGES.replace(" ", "|")} ) (?: [-_] (?: [a-z]{{2}} | han[st] | latn ) )?
         | (?: v | version[-_]? | release[-_]? ) \d [\w.-]* | \d+ (?: \. (?: \d+ | x ) )+
         | versioned_docs | i18n | latest | next | stable | legacy""",
    re.VERBOSE,
)
_ORDER = lazily_compiled(r"(?<=/)\d+[-_. ]+(?=[^\d/])")  # `01-intro`, which most generators serve as `intro`


class Moves:
    """Within one repository, or one folder that has none."""

    def __init__(self, top: str, project: Project) -> None:
        self._top, self._files, self._project = top, project.files, project
        self._history = project.history_of(top) if project.top_of(top) else None
        self._by_lower_name = cache(self._list_by_lower_name)

    def of_missing(self, wanted: Iterable[str]) -> Move | None:
        """`wanted` are the paths at which a link's file was looked for, the likeliest first."""
        wanted = [path for path in wanted if not self._files.find(path)]
        for find in (self._in_another_case, self._renamed, self._of_the_same_name):
            for move in filter(None, map(find, wanted)):
                if self._editions(move.old) == self._editions(move.new):
                    return move
        return None

    def of_original(self, wanted: Iterable[str]) -> Move | None:
        """Some generators serve the original where a translation is missing, and so move it along."""
        inner = (relative(path, self._top).split("/") for path in wanted)
        originals = (os.path.join(self._top, *filterfalse(_EDITION.fullmatch, names)) for names in inner)
        return next(filter(None, map(self._renamed, originals)), None)

    def to(self, path: str) -> list[Move]:
        """The moves that brought a file to `path`."""
        return self._by_new.get(path, [])

    def had_link(self, move: Move, written: str) -> bool:
        """Whether a page had the link before it moved. One that came later was written for the new place."""
        return self._history is not None and written in self._history.text_before(move)

    def in_any_case(self, path: str) -> list[str]:
        """The files whose paths differ from `path` at most in letter case."""
        found = [self._top]
        for name in relative(path, self._top).lower().split("/"):
            found = [each for folder in found for each in self._by_lower_name(folder).get(name, ())]
        return found

    def _list_by_lower_name(self, folder: str) -> dict[str, list[str]]:
        listing = self._files.listing(folder).items()
        return _grouped((name.lower(), os.path.join(folder, on_disk)) for name, on_disk in listing)

    def _in_another_case(self, path: str) -> Move | None:
        found = self.in_any_case(path)
        return Move(path, found[0], is_safe=True) if len(found) == 1 else None

    def _renamed(self, path: str) -> Move | None:
        if not self._renames:
            return None
        exact = self._renames.get(path)
        moves = [exact] if exact else self._by_served_name.get(_served_name(path), [])
        if len(moves) == 1 and (exact or not os.path.splitext(path)[1] or is_page(path)):
            return moves[0]
        return self._renamed_folder(path)

    def _renamed_folder(self, path: str) -> Move | None:
        """All of its files went to the same place."""
        moves = self._folders.get(path, [])
        new, *others = {move.new for move in moves} or [""]
        return Move(path, new, any(move.is_safe for move in moves)) if new and not others else None

    def _of_the_same_name(self, path: str) -> Move | None:
        """In a repository, an old file of that name is another page, which merely has the same name."""
        same = self._by_name.get(_name_of(path), [])
        if 0 < len(same) <= _MAX_COPIES:
            same = [each for each in same if not self._project.is_built(each, os.path.dirname(path))]
        is_new = len(same) == 1 and (self._history is None or self._history.is_new(same[0]))
        return Move(path, same[0]) if is_new else None

    def _editions(self, path: str) -> set[str]:
        """The versions and languages that a path names, as in `v2/fr/a.md` or `a.fr.md`."""
        *folders, name = relative(path, self._top).lower().split("/")
        return set(filter(_EDITION.fullmatch, [*folders, *name.split(".")[1:-1]]))

    @cached_property
    def _renames(self) -> dict[str, Move]:
        moves = self._history.moves if self._history else {}
        return {old: move for old, move in moves.items() if self._files.find(move.new) and not self._files.find(old)}

    @cached_property
    def _by_new(self) -> dict[str, list[Move]]:
        return _grouped((move.new, move) for move in self._renames.values())

    @cached_property
    def _by_served_name(self) -> dict[str, list[Move]]:
        return _grouped((_served_name(old), move) for old, move in self._renames.items() if is_page(old))

    @cached_property
    def _folders(self) -> dict[str, list[Move]]:
        """Where each file of a folder says that the folder went; `new` is "" if the file went its own way."""
        places: dict[str, list[Move]] = defaultdict(list)
        for old, new, is_safe, _ in self._renames.values():
            is_along = True
            while len(old) > len(self._top):
                is_along = is_along and os.path.basename(old) == os.path.basename(new)
                old, new = os.path.dirname(old), os.path.dirname(new)
                places[old].append(Move(old, new if is_along else "", is_safe))
        return places

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _grouped((_name_of(path), path) for path in self._files.below(self._top))


def _served_name(path: str) -> str:
    """What a page's path has in common with its URL."""
    stem = os.path.splitext(path)[0] if is_page(path) else path
    name = _ORDER.sub("", composed(stem).replace(os.sep, "/").lower()).replace(" ", "-")
    folder, _, last = name.rpartition("/")
    return folder if last in INDEXES else name


def _name_of(path: str) -> str:
    """An index is known by its folder's name too, since every folder may have one."""
    *_, folder, name = composed(path).rsplit(os.sep, 2)
    return f"{folder}/{name}" if name.partition(".")[0].lower() in INDEXES else name


def _grouped(pairs: Iterable[tuple[str, _T]]) -> dict[str, list[_T]]:
    groups: dict[str, list[_T]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups
