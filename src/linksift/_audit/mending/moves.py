"""Which file a missing one has certainly become."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple, TypeVar

from ..._batch.repository import Checkout
from ..._patterns import lazily_compiled
from ..files import composed, relative
from ..pages import is_page
from ..workspace import Workspace
from .history import History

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


class Move(NamedTuple):
    old: str
    new: str


class Moves:
    """Within one repository, or one folder that has none."""

    def __init__(self, top: str, workspace: Workspace, *, has_git: bool) -> None:
        self._top, self._files, self._repositories = top, workspace.files, workspace.repositories
        self._history = History(top) if has_git else None

    def of_missing(self, wanted: list[str]) -> Move | None:
        """`wanted` are the paths at which a link's file was looked for, the likeliest first."""
        wanted = [path for path in wanted if not self._files.find(path)]
        for find in (self._in_another_case, self._renamed, self._of_the_same_name):
            for move in filter(None, map(find, wanted)):
                if self._editions(move.old) == self._editions(move.new):
                    return move
        return None

    def of_original(self, wanted: list[str]) -> Move | None:
        """Some generators serve the original where a translation is missing, and so move it along."""
        inner = (relative(path, self._top).split("/") for path in wanted)
        originals = (os.path.join(self._top, *filterfalse(_EDITION.fullmatch, names)) for names in inner)
        return next(filter(None, map(self._renamed, originals)), None)

    def former_paths(self, path: str) -> list[str]:
        return self._by_new.get(path, [])

    def _in_another_case(self, path: str) -> Move | None:
        names, found = relative(path, self._top).split("/"), self._top
        for name in names:
            listed = self._files.listing(found)
            same = [name] if name in listed else [each for each in listed if each.lower() == name.lower()]
            if len(same) != 1:
                return None
            found = os.path.join(found, listed[same[0]])
        return Move(path, found)

    def _renamed(self, path: str) -> Move | None:
        if not self._renames:
            return None
        exact = self._renames.get(path)
        moves = [Move(path, exact)] if exact else self._by_served_name.get(_served_name(path), [])
        if len(moves) == 1 and (exact or not os.path.splitext(path)[1] or is_page(path)):
            return moves[0]
        return self._renamed_folder(path)

    def _renamed_folder(self, path: str) -> Move | None:
        """All of its files went to the same place."""
        new, *others = self._folders.get(path) or [None]
        return Move(path, new) if new and not others else None

    def _of_the_same_name(self, path: str) -> Move | None:
        """In a repository, an old file of that name is another page, which merely has the same name."""
        same = self._by_name.get(_name_of(path), [])
        if 0 < len(same) <= _MAX_COPIES:
            same = [each for each in same if not self._repositories.is_built(each, path)]
        return Move(path, same[0]) if len(same) == 1 and self._is_new(same[0]) else None

    def _is_new(self, path: str) -> bool:
        return self._history is None or path not in self._checkout.tracked or path in self._history.staged_additions

    def _editions(self, path: str) -> set[str]:
        """The versions and languages that a path names, as in `v2/fr/a.md` or `a.fr.md`."""
        *folders, name = relative(path, self._top).lower().split("/")
        return set(filter(_EDITION.fullmatch, [*folders, *name.split(".")[1:-1]]))

    @cached_property
    def _checkout(self) -> Checkout:
        return Checkout(self._top)

    @cached_property
    def _renames(self) -> dict[str, str]:
        renames = self._history.renames if self._history else {}
        return {old: new for old, new in renames.items() if self._files.find(new) and not self._files.find(old)}

    @cached_property
    def _by_new(self) -> dict[str, list[str]]:
        return _grouped((new, old) for old, new in self._renames.items())

    @cached_property
    def _by_served_name(self) -> dict[str, list[Move]]:
        return _grouped((_served_name(old), Move(old, new)) for old, new in self._renames.items() if is_page(old))

    @cached_property
    def _folders(self) -> dict[str, set[str | None]]:
        places: dict[str, set[str | None]] = defaultdict(set)
        for old, new in self._renames.items():
            is_along = True
            while len(old) > len(self._top):
                is_along = is_along and os.path.basename(old) == os.path.basename(new)
                old, new = os.path.dirname(old), os.path.dirname(new)
                places[old].add(new if is_along else None)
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
