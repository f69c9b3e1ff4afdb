"""The settings that a project keeps in `linksift.toml` and `pyproject.toml`. Each page takes the nearest."""

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from .._git.asking import folders_up_from, top_of
from .._git.ignoring import Patterns
from .._model import Location, Notice
from .._validation import comma_separated, did_you_mean, instance, strings
from .paths import folder_of, is_within, read_text
from .settings import KEYS, Settings


class Stored(NamedTuple):
    files: tuple[str, ...]  # all in one folder
    settings: Settings  # with the flags
    excluded: Patterns


class StoredSettings:
    """`flags` replace stored values. With `config`, every page takes that file. A mistake raises `ValueError`."""

    def __init__(self, flags: Mapping[str, Any], config: str | None = None) -> None:
        self._flags, self._config = flags, config
        self.notices: list[Notice] = []
        self._nearest, self._in_folder = cache(self._find_nearest), cache(self._read_folder)
        self._defaults = self._with_flags((), {})

    def of(self, path: str) -> Settings:
        return self._nearest(folder_of(path)).settings

    def files_of(self, path: str) -> tuple[str, ...]:
        return self._nearest(folder_of(path)).files

    def excludes(self, path: str, is_folder: bool) -> bool:
        """By the nearest settings. A folder with settings of its own can be excluded by those above it."""
        files, _, excluded = self._nearest(folder_of(path))
        home = folder_of(os.path.abspath(files[0])) if files and not self._config else path
        if excluded.covers(path, is_folder):
            return True
        return home != path and is_within(path, home) and home != top_of(home) and self.excludes(home, True)

    def _find_nearest(self, folder: str) -> Stored:
        """At or above `folder` within its repository, or else the current folder."""
        for start in (folder, os.getcwd()):
            above = folders_up_from(start)
            for each in above[: above.index(top_of(start) or above[-1]) + 1]:
                if stored := self._in_folder("" if self._config else each):
                    return stored
        return self._defaults

    def _read_folder(self, folder: str) -> Stored | None:
        paths = [os.path.join(folder, name) for name in ("linksift.toml", "pyproject.toml")]
        paths = [self._config] if self._config else list(filter(os.path.isfile, paths))
        files, values = [], dict[str, Any]()
        for path in paths:
            for table in tables_of(path, self.notices, is_named=bool(self._config)):
                files.append(path)
                for key, value in table.items():
                    if values.setdefault(key, value) != value:
                        message = f"`{key.replace('_', '-')}` is set twice, and {os.path.basename(files[0])} wins"
                        self.notices.append(Notice("unused-setting", message, Location(path)))
        return self._with_flags(tuple(dict.fromkeys(files or paths)), values) if files or self._config else None

    def _with_flags(self, files: tuple[str, ...], values: dict[str, Any]) -> Stored:
        patterns = () if "exclude" in self._flags else values.get("exclude", ())
        home = os.path.dirname(os.path.abspath(files[0])) if files else os.getcwd()
        return Stored(files, Settings._from({**values, "exclude": (), **self._flags}), Patterns(patterns, home))


def tables_of(path: str, notices: list[Notice], *, is_named: bool = False) -> list[dict[str, Any]]:
    """`[tool.linksift]`, and then the keys without a header, which only `pyproject.toml` has for other uses."""
    import tomllib

    text = read_text(path)
    is_shared = os.path.basename(path) == "pyproject.toml"
    try:
        document = tomllib.loads(re.sub(r"\r\n?", "\n", text)) if not is_shared or "linksift" in text else {}
        tools = instance("tool", document.pop("tool", {}), dict)
        tables = [instance("tool.linksift", tools["linksift"], dict)] if "linksift" in tools else []
        if is_shared:
            unused = ["its table [linksift], which should be [tool.linksift]"] if "linksift" in document else []
            unused += ["it: it has no [tool.linksift]"] if is_named and not tables else []
        else:  # beside a header, the file may have been written for other tools too
            unknown = [key for key in document if tables and key.replace("-", "_") not in KEYS]
            unused = [f"its key {key!r}" for key in unknown if not isinstance(document[key], dict)]
            tables.append({key: value for key, value in document.items() if key not in unknown})
        notices += (Notice("unused-setting", f"linksift does not read {what}", Location(path)) for what in unused)
        values = [_values(table, os.path.dirname(path)) for table in tables]
        return values if is_named else [_without_outer_root(each, path, notices) for each in values]
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: {error}") from None


def _values(table: dict[str, Any], folder: str) -> dict[str, Any]:
    values = {}
    for written, value in table.items():
        key = written.replace("-", "_")
        if key not in KEYS:
            raise ValueError(f"unknown key {written!r}{did_you_mean(written, (key.replace('_', '-') for key in KEYS))}")
        if key in values:
            raise ValueError(f"{written!r} is given twice, with `-` and with `_`")
        if KEYS[key].metavar in ("FILE", "FOLDER"):
            value = os.path.join(folder, instance(written, value, str))
        elif key == "routes":
            routes = instance(written, value, dict).items()
            value = {prefix: os.path.join(folder, instance(written, each, str)) for prefix, each in routes}
            for each in value.values():
                _refuse_outside(each, os.path.abspath(folder), "routes must name folders")
        elif KEYS[key].metavar == "DOMAIN,...":
            value = [domain for each in strings(written, value) for domain in comma_separated(each)]
        KEYS[key].checked(written, value)
        values[key] = value
    if "baseline" in values:
        _refuse_outside(values["baseline"], os.path.abspath(folder), "baseline must name a file")
    return values


def _without_outer_root(values: dict[str, Any], path: str, notices: list[Notice]) -> dict[str, Any]:
    """A stranger's settings must not widen what a check may read and name. The caller can, with a flag."""
    top = top_of(os.path.abspath(path))
    if top is None or is_within(os.path.realpath(values.get("root", top)), os.path.realpath(top)):
        return values
    message = "`root` lies outside the repository, so it counts only if you give it as --root, or this file as --config"
    notices.append(Notice("unused-setting", message, Location(path)))
    return {key: value for key, value in values.items() if key != "root"}


def _refuse_outside(path: str, folder: str, demand: str) -> None:
    """Or a stranger's settings could have `--update-baseline` write anywhere, and routes read anywhere."""
    if not is_within(os.path.realpath(path), os.path.realpath(top_of(folder) or folder)):
        raise ValueError(f"{demand} inside the repository")
