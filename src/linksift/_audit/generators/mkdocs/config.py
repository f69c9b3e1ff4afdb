"""What a MkDocs configuration says about addresses and anchors. Its successors read the same settings."""

import os
from typing import Any

from ...configs.values import dig, is_false, list_at, table_at, text_at
from ...project.project import Workspace

NAMES = ("mkdocs.yml", "mkdocs.yaml", "zensical.toml", "zensical.yml", "properdocs.yml")

_MAX_INHERITANCE = 10
_WITH_ATTRIBUTE_LISTS = frozenset({"attr_list", "extra", "pymdownx.extra"})

Sections = dict[str, dict[str, Any]]


class Config:
    def __init__(self, values: dict[str, Any], *, is_known: bool = True) -> None:
        """It is not known where it is absent or cannot be read, or leaves its extensions to Zensical's defaults."""
        self.values = values
        self.plugins = {name.rpartition("/")[2]: options for name, options in _by_name(values.get("plugins")).items()}
        extensions = _by_name(values.get("markdown_extensions"))
        # In TOML, `[markdown_extensions.pymdownx.emoji]` nests where YAML has one dotted name.
        extensions |= {f"pymdownx.{name}": options for name, options in _by_name(extensions.get("pymdownx")).items()}
        self.extensions = {name.removeprefix("markdown.extensions."): options for name, options in extensions.items()}
        self.may_have_attribute_lists = not is_known or bool(_WITH_ATTRIBUTE_LISTS & self.extensions.keys())
        is_offline = "offline" in self.plugins and not is_false(self.plugins["offline"].get("enabled"))
        self.has_directory_urls = not (is_offline or is_false(values.get("use_directory_urls")))
        self.docs_dir = text_at(values, "docs_dir", default="docs")
        self.custom_dir = text_at(values, "theme", "custom_dir")
        self.scripts = [*list_at(values, "hooks"), *list_at(self.plugins, "gen-files", "scripts")]
        levels = (dig(values, "validation", *keys, "absolute_links") for keys in ((), ("links",)))
        self.rewrites_absolute_links = "relative_to_docs" in levels


def load(workspace: Workspace, path: str) -> Config:
    values = _values(workspace, path)
    is_zensical = os.path.basename(path).startswith("zensical")
    return Config(values, is_known=bool(values) and not (is_zensical and "markdown_extensions" not in values))


def _values(workspace: Workspace, path: str, depth: int = 0) -> dict[str, Any]:
    values = table_at(workspace.data(path), "project") if path.endswith(".toml") else workspace.data(path)
    if (parent := text_at(values, "INHERIT")) and depth < _MAX_INHERITANCE:
        inherited = _values(workspace, os.path.normpath(os.path.join(os.path.dirname(path), parent)), depth + 1)
        for key in ("plugins", "markdown_extensions", "theme"):
            values[key] = _merged(inherited.get(key), values.get(key))
        return inherited | values
    return values


def _merged(inherited: Any, own: Any) -> Any:
    if isinstance(inherited, dict) and isinstance(own, dict):
        return inherited | own
    return _by_name(inherited) | _by_name(own) if isinstance(own, list) else own or inherited


def _by_name(section: Any) -> Sections:
    """Plugins and extensions are written as a list of names and one-key mappings, or as one mapping."""
    merged: dict[str, Any] = {}
    for entry in section if isinstance(section, list) else [section or {}]:
        merged |= entry if isinstance(entry, dict) else {str(entry): {}}
    return {name: options if isinstance(options, dict) else {} for name, options in merged.items()}
