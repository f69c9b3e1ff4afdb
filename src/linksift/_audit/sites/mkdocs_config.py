"""What a MkDocs configuration says about addresses and anchors. Its successors read the same settings."""

import os
from dataclasses import dataclass, field
from typing import Any

from ..files import read_text

NAMES = ("mkdocs.yml", "mkdocs.yaml", "zensical.toml", "zensical.yml", "properdocs.yml")

_MAX_INHERITANCE = 10

Sections = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Config:
    docs_dir: str = "docs"
    custom_dir: str | None = None  # of the theme, whose files are published too
    has_directory_urls: bool = True
    has_hooks: bool = False
    plugins: Sections = field(default_factory=dict)
    extensions: Sections = field(default_factory=dict)


def load(path: str) -> Config:
    """Raises `ValueError` or `OSError`."""
    values, folder = _values(path), os.path.dirname(path)
    theme = values.get("theme")
    custom_dir = theme.get("custom_dir") if isinstance(theme, dict) else None
    extensions = _by_name(values.get("markdown_extensions"))
    # In TOML, `[markdown_extensions.pymdownx.emoji]` nests where YAML has one dotted name.
    extensions |= {f"pymdownx.{name}": options for name, options in _by_name(extensions.get("pymdownx")).items()}
    return Config(
        docs_dir=str(values.get("docs_dir", "docs")),
        custom_dir=os.path.normpath(os.path.join(folder, str(custom_dir))) if custom_dir else None,
        has_directory_urls=str(values.get("use_directory_urls")).lower() not in ("false", "no", "off"),
        has_hooks=bool(values.get("hooks")),
        plugins=_by_name(values.get("plugins")),
        extensions={name.removeprefix("markdown.extensions."): options for name, options in extensions.items()},
    )


def _values(path: str, depth: int = 0) -> dict[str, Any]:
    import tomllib

    import yaml

    text = read_text(path)
    try:
        # The base loader builds only strings, lists and dicts, and takes `!ENV` and `!!python/name:` as text.
        values = tomllib.loads(text).get("project") if path.endswith(".toml") else yaml.load(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError(error) from None
    if not isinstance(values := values or {}, dict):
        raise ValueError("it is not a mapping")
    if "INHERIT" in values and depth < _MAX_INHERITANCE:
        inherited = _values(os.path.join(os.path.dirname(path), str(values["INHERIT"])), depth + 1)
        for key in ("plugins", "markdown_extensions"):
            values[key] = _by_name(inherited.get(key)) | _by_name(values.get(key))
        return inherited | values
    return values


def _by_name(section: Any) -> Sections:
    """Plugins and extensions are written as a list of names and one-key mappings, or as one mapping."""
    merged: dict[str, Any] = {}
    for entry in section if isinstance(section, list) else [section or {}]:
        merged |= entry if isinstance(entry, dict) else {str(entry): {}}
    return {name: options if isinstance(options, dict) else {} for name, options in merged.items()}
