"""A Hugo configuration: one file or a folder of them, with keys in any letter case."""

import os
import re
from typing import Any, NamedTuple

from ...._patterns import lazily_compiled
from ...configs.values import is_true, list_at, table_at, text_at, texts_at
from ...paths import joined
from ...project.project import Project

_ROOT_FILE = lazily_compiled(r"(?P<stem>hugo|config)\.(?:toml|ya?ml|json)")
_ANY_FILE = lazily_compiled(r"(?P<key>\w+)(?:\.(?P<language>[\w-]+))?\.(?:toml|ya?ml|json)")


class Mount(NamedTuple):
    folder: str
    target: str  # below `content` or `static`, with no `/` at either end
    language: str | None = None


def settings_in(project: Project, folder: str) -> dict[str, Any] | None:
    """None if `folder` is no Hugo project. Other tools have a `config.toml` too, but none with a `baseURL`."""
    names = [name for name in project.files.listing(folder) if _ROOT_FILE.fullmatch(name)]
    paths = [os.path.join(folder, name) for name in names]
    paths = [
        path for path in paths if "hugo." in path[len(folder) :] or "baseurl" in (project.text(path) or "").lower()
    ]
    # `hugo` builds for production unless it is told otherwise.
    in_folders = [each for name in ("_default", "production") for each in _files_for(name, project, folder)]
    if not paths and not any(_ROOT_FILE.fullmatch(found[0]) for _, found in in_folders):
        return None
    settings = lowered(project.data(paths[-1])) if paths else {}
    for path, found in in_folders:
        key, values = found["key"].lower(), lowered(project.data(path))
        is_one_table = key in ("menu", "menus", "params") if found["language"] else key not in ("hugo", "config")
        if is_one_table:
            values = {key: values.get(key) or values}
        if found["language"]:
            values = {"languages": {found["language"].lower(): values}}
        settings = _merged(settings, values)
    return settings


def _files_for(environment: str, project: Project, home: str) -> list[tuple[str, re.Match[str]]]:
    folder = os.path.join(home, "config", environment)
    names = project.files.listing(folder) if "config" in project.files.listing(home) else {}
    return [(os.path.join(folder, found[0]), found) for found in filter(None, map(_ANY_FILE.fullmatch, names))]


def _merged(under: Any, over: Any, depth: int = 6) -> Any:
    if isinstance(under, dict) and isinstance(over, dict) and depth:
        return under | {key: _merged(under.get(key), each, depth - 1) for key, each in over.items()}
    return over


def for_language(settings: dict[str, Any], language: str) -> dict[str, Any]:
    merged: dict[str, Any] = _merged(settings, table_at(settings, "languages", language))
    return merged


def lowered(value: Any, depth: int = 6) -> Any:
    """With the keys in lower case, as deep as any that matter here."""
    if isinstance(value, dict) and depth:
        return {key.lower(): lowered(each, depth - 1) for key, each in value.items()}
    return [lowered(each, depth - 1) for each in value] if isinstance(value, list) and depth else value


def default_language(settings: dict[str, Any]) -> str:
    return text_at(settings, "defaultcontentlanguage", default="en").lower()


def prefix_of(settings: dict[str, Any], language: str) -> str:
    """`/fr`, or nothing for the default language and for one with a host of its own."""
    is_at_top = language == default_language(settings) and not is_true(settings.get("defaultcontentlanguageinsubdir"))
    return "" if is_at_top or text_at(settings, "languages", language, "baseurl") else f"/{language}"


def themes_of(settings: dict[str, Any], project: Project, home: str) -> list[str]:
    """The folder of each theme and module, whether it is there or not."""
    names = [*texts_at(settings, "theme"), *(text_at(each, "path") for each in list_at(settings, "module", "imports"))]
    themes = text_at(settings, "themesdir", default="themes")
    places = ((joined(home, f"_vendor/{name}"), joined(home, f"{themes}/{name}")) for name in names)
    return [vendored if project.files.listing(vendored) else usual for vendored, usual in places]


def mounts_of(settings: dict[str, Any], home: str, component: str) -> list[Mount]:
    """The folders that make up `content`, `static` or `assets`."""
    mounts = []
    for mount in list_at(settings, "module", "mounts"):
        first, _, target = text_at(mount, "target").strip("/").partition("/")
        languages = texts_at(mount, "lang") or texts_at(mount, "sites", "matrix", "languages")
        if first == component:
            language = languages[0].lower() if len(languages) == 1 and "*" not in languages[0] else None
            mounts.append(Mount(joined(home, text_at(mount, "source")), target, language))
    key, languages_by_name = f"{component}dir", table_at(settings, "languages")
    mounts += [
        Mount(joined(home, each), "", name)
        for name in languages_by_name
        for each in texts_at(languages_by_name, name, key)
    ]
    # A mount at the top takes the place of the usual folder. For content, so does one of the default language.
    replacing = (None, default_language(settings)) if component == "content" else (None,)
    if any(mount.language in replacing and not mount.target for mount in mounts):
        return mounts
    return mounts + [Mount(joined(home, each), "") for each in texts_at(settings, key) or [component]]
