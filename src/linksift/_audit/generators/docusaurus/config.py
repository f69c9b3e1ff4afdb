"""The plugins of a Docusaurus configuration that serve pages, as sections of the site."""

import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...._patterns import lazily_compiled
from ...configs.values import Code, dig, is_false, list_at, table_at, text_at, texts_at
from ...project.files import joined
from ...project.project import Workspace

_DEFAULTS = {"docs": ("docs", "docs"), "blog": ("blog", "blog"), "pages": ("src/pages", "")}  # folder and route
_PLUGIN = lazily_compiled(r"(?:@docusaurus/)?(?:plugin-)?content-(docs|blog|pages)")
_EXCLUDED = ("_*", "__tests__/", "*.test.*")


class Section(NamedTuple):
    """A blog, the pages, or one version of a set of docs."""

    kind: str
    folder: str
    route: str  # with a `/` at both ends
    translations: str  # its folder below `i18n/LOCALE`
    excluded: list[str]
    sidebars: str | None
    options: dict[str, Any]


def sections_of(workspace: Workspace, home: str, settings: Any) -> Iterator[Section]:
    for kind, options in _plugins(settings):
        folder, route = _DEFAULTS[kind]
        plugin_id = text_at(options, "id", default="default")
        sidebars = text_at(options, "sidebarPath")
        section = Section(
            kind,
            os.path.normpath(os.path.join(home, text_at(options, "path", default=folder))),
            _route(text_at(options, "routeBasePath", default=route)),
            f"docusaurus-plugin-content-{kind}" + ("" if plugin_id == "default" else f"-{plugin_id}"),
            texts_at(options, "exclude") or list(_EXCLUDED),
            joined(home, sidebars) if sidebars else workspace.files.first_file(os.path.join(home, "sidebars.json")),
            options,
        )
        yield from _versions(workspace, home, section, plugin_id) if kind == "docs" else [section]


def has_unreadable_routes(settings: Any) -> bool:
    """Whether code decides where some pages are served."""
    keys = ("routeBasePath", "path", "lastVersion", "numberPrefixParser", "...")
    if not isinstance(settings, dict) or isinstance(settings.get("presets"), Code):
        return True
    return any(isinstance(options.get(key), Code) for _, options in _plugins(settings) for key in keys)


def options_of(settings: Any, name: str) -> dict[str, Any]:
    entries = (entry for entry in list_at(settings, "plugins") if isinstance(entry, list) and len(entry) == 2)
    return next((table_at(options) for plugin, options in entries if name in str(plugin)), {})


def _plugins(settings: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    listed = []
    for entry in list_at(settings, "plugins"):
        name, *options = entry if isinstance(entry, list) and entry else [entry]
        if isinstance(name, str) and (found := _PLUGIN.fullmatch(name)):
            listed.append((found[1], _readable(options[0]) if options else {}))
    yield from listed
    presets = (entry[1] for entry in list_at(settings, "presets") if isinstance(entry, list) and len(entry) == 2)
    preset = _readable(next(presets, {}))
    replaced = {kind for kind, options in listed if "id" not in options}
    for kind in _DEFAULTS:
        if not is_false(preset.get(kind)) and kind not in replaced:
            yield kind, _readable(preset.get(kind, {"...": preset["..."]} if "..." in preset else {}))


def _readable(options: Any) -> dict[str, Any]:
    return {"...": options} if isinstance(options, Code) else table_at(options)


def _versions(workspace: Workspace, home: str, docs: Section, plugin_id: str) -> Iterator[Section]:
    """The latest is served at the route itself, and `docs/` then at `next/`."""
    prefix = "" if plugin_id == "default" else f"{plugin_id}_"
    path = os.path.join(home, f"{prefix}versions.json")
    is_versioned = workspace.files.find(path) and dig(docs.options, "disableVersioning") is not True
    names = texts_at(workspace.script(path)) if is_versioned else []
    latest = text_at(docs.options, "lastVersion") or next(iter(names), "current")
    for name in ("current", *names):
        usual = {"current": "next", latest: ""}.get(name, name)
        route = _route(docs.route + text_at(docs.options, "versions", name, "path", default=usual))
        if name == "current":
            yield docs._replace(route=route, translations=f"{docs.translations}/current")
        else:
            yield docs._replace(
                folder=os.path.join(home, f"{prefix}versioned_docs", f"version-{name}"),
                route=route,
                translations=f"{docs.translations}/version-{name}",
                sidebars=os.path.join(home, f"{prefix}versioned_sidebars", f"version-{name}-sidebars.json"),
            )


def _route(path: str) -> str:
    return re.sub("/+", "/", f"/{path}/")
