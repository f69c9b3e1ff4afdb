"""The plugins of a Docusaurus configuration that serve pages, as sections of the site."""

import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...._patterns import lazily_compiled
from ...configs.values import Code, dig, is_false, list_at, table_at, text_at, texts_at
from ...paths import joined
from ...project.project import Project

_DEFAULTS = {"docs": ("docs", "docs"), "blog": ("blog", "blog"), "pages": ("src/pages", "")}  # folder and route
_PLUGIN = lazily_compiled(r"(?:@docusaurus/)?(?:plugin-)?content-(docs|blog|pages)")
_CONTENT_PATH = lazily_compiled(r"""\bpath["']?:\s*["'`]([^"'`\n]+)""")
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
    locale: str = ""  # `/fr` for a translation, whose `folder` is below `i18n`
    original: str | None = None  # the folder that a translation is of
    plugin: str = ""  # its kind and id, as `docs default`, if the configuration shows them
    is_latest: bool = False  # of the versions of a set of docs


def sections_of(project: Project, home: str, settings: Any, code: str | None) -> list[Section]:
    """With their translations. `code` is None if there is no configuration."""
    docs = Section("docs", home, "/docs/", "", ["_*"], None, {})
    sections = [docs] if code is None else list(_configured_sections(project, home, settings))
    if code and has_unreadable_routes(settings):  # then any `path` in it may be a folder of docs
        sections += (
            docs._replace(folder=joined(home, path)) for path in _CONTENT_PATH.findall(code) if path.strip("/.")
        )
    default = text_at(settings, "i18n", "defaultLocale", default="en")
    return sections + [
        each._replace(folder=folder, locale="" if locale == default else f"/{locale}", original=each.folder)
        for locale in project.files.listing(os.path.join(home, "i18n"))
        for each in sections
        if each.translations and (folder := project.files.find(joined(home, f"i18n/{locale}/{each.translations}")))
    ]


def _configured_sections(project: Project, home: str, settings: Any) -> Iterator[Section]:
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
            joined(home, sidebars) if sidebars else project.files.first_file(os.path.join(home, "sidebars.json")),
            options,
            plugin=f"{kind} {plugin_id}",
        )
        yield from _versions(project, home, section, plugin_id) if kind == "docs" else [section]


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


def _versions(project: Project, home: str, docs: Section, plugin_id: str) -> Iterator[Section]:
    """The latest is served at the route itself, and `docs/` then at `next/`."""
    prefix = "" if plugin_id == "default" else f"{plugin_id}_"
    path = os.path.join(home, f"{prefix}versions.json")
    is_versioned = project.files.find(path) and dig(docs.options, "disableVersioning") is not True
    names = texts_at(project.script(path)) if is_versioned else []
    included = (name for name in names if name in (texts_at(docs.options, "onlyIncludeVersions") or names))
    latest = text_at(docs.options, "lastVersion") or next(included, "current")
    for name in ("current", *names):
        usual = {"current": "next", latest: ""}.get(name, name)
        route = _route(docs.route + text_at(docs.options, "versions", name, "path", default=usual))
        if name == "current":
            yield docs._replace(route=route, translations=f"{docs.translations}/current", is_latest=name == latest)
        else:
            yield docs._replace(
                folder=os.path.join(home, f"{prefix}versioned_docs", f"version-{name}"),
                route=route,
                translations=f"{docs.translations}/version-{name}",
                sidebars=os.path.join(home, f"{prefix}versioned_sidebars", f"version-{name}-sidebars.json"),
                is_latest=name == latest,
            )


def _route(path: str) -> str:
    return re.sub("/+", "/", f"/{path}/")
