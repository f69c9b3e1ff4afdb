"""Finds and loads the settings that a project keeps in `pyproject.toml` or `linksift.toml`."""

import os
import re
from typing import Any

from .._git.asking import folders_up_from, top_of
from .._validation import comma_separated, did_you_mean, instance, strings
from .paths import is_within, read_text
from .settings import KEYS


def find_stored(start: str) -> tuple[str, dict[str, Any]] | None:
    """The nearest settings at or above `start`, within its repository: their file and their values."""
    for folder in folders_up_from(os.path.abspath(start)):
        for path in (os.path.join(folder, name) for name in ("linksift.toml", "pyproject.toml")):
            if os.path.isfile(path) and (values := load_stored(path)) is not None:
                return path, values
        if folder == top_of(folder):
            break
    return None


def load_stored(path: str) -> dict[str, Any] | None:
    """None for a `pyproject.toml` that says nothing about linksift. Any mistake is a `ValueError` naming the file."""
    import tomllib

    text = read_text(path)
    is_shared = os.path.basename(path) == "pyproject.toml"
    if is_shared and "linksift" not in text:
        return None
    try:
        document = tomllib.loads(re.sub(r"\r\n?", "\n", text))
        table = instance("tool", document.get("tool", {}), dict).get("linksift", None if is_shared else document)
        return None if table is None else _values(instance("tool.linksift", table, dict), os.path.dirname(path))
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
        elif KEYS[key].metavar == "DOMAIN,...":
            value = [domain for each in strings(written, value) for domain in comma_separated(each)]
        KEYS[key].checked(written, value)
        values[key] = value
    if "baseline" in values:
        _refuse_outside(values["baseline"], os.path.abspath(folder))
    return values


def _refuse_outside(baseline: str, folder: str) -> None:
    """Or a stranger's settings could have `--update-baseline` write anywhere."""
    if not is_within(os.path.realpath(baseline), os.path.realpath(top_of(folder) or folder)):
        raise ValueError("baseline must name a file inside the repository")
