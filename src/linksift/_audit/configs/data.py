"""YAML, TOML and JSON files, and front matter. A malformed one raises `ValueError`."""

import json
import re
from typing import Any

from ..._patterns import lazily_compiled
from ..._positions import with_plain_line_ends
from ..._readers.markdown.plugins.front_matter import FRONT_MATTER
from .values import Text

_PLAIN_SETTING = lazily_compiled(r"""^([\w-]+)[ \t]*[:=][ \t]*["']?([^"'\n]*?)["']?[ \t]*$""", re.MULTILINE)
_MAY_NEST, _MAX_NESTING_FOR_LIBYAML = ("[", "{", "- ", "? ", ": ", ":\n"), 3000
_NULLS = ("", "~", "null")


def data_of(text: str, path: str) -> dict[str, Any]:
    try:
        if path.endswith(".toml"):
            import tomllib

            values = tomllib.loads(re.sub(r"\r\n?", "\n", text))
        else:
            values = json.loads(text) if path.endswith(".json") else _yaml(text, path, 0)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(values := values or {}, dict):
        raise ValueError("it is not a mapping")
    return values


def front_matter_of(text: str, path: str) -> dict[str, Any] | None:
    """None if the page has none. Of a malformed one, the lines that are plain settings still count."""
    if text.startswith("{") and path.endswith(".md"):  # Hugo's third kind
        return _leading_json(text)
    found = FRONT_MATTER.match(with_plain_line_ends(text))
    if not found:
        return None
    settings = text[found.start("settings") : found.end("settings")]
    try:
        values = (
            data_of(settings, ".toml") if found["fence"] == "+++" else _yaml(settings, path, found.start("settings"))
        )
    except (ValueError, RecursionError):
        values = dict(_PLAIN_SETTING.findall(found["settings"]))
    return values if isinstance(values, dict) else {}


def _leading_json(text: str) -> dict[str, Any] | None:
    try:
        values: dict[str, Any] = json.JSONDecoder().raw_decode(text)[0]
    except (ValueError, RecursionError):
        return None
    return values


def _yaml(text: str, path: str, offset: int) -> Any:
    """Only strings, lists and dicts are built, so a tag such as `!!python/name:` runs nothing."""
    import yaml

    built: dict[int, Any] = {}

    def value_of(node: yaml.Node) -> Any:
        if isinstance(node, yaml.ScalarNode):
            start, end = offset + node.start_mark.index, offset + node.end_mark.index
            if node.style in ("'", '"'):
                return Text(node.value, path, start + 1, end - 1)
            return None if node.value in _NULLS or node.tag == "!ENV" else Text(node.value, path, start, end)
        if node.tag == "!ENV":  # MkDocs' `!ENV [VARIABLE, default]`
            return value_of(node.value[-1]) if len(node.value) > 1 else None
        if id(node) not in built:
            built[id(node)] = None  # an alias may stand inside its own anchor
            built[id(node)] = list(map(value_of, node.value)) if isinstance(node, yaml.SequenceNode) else table(node)
        return built[id(node)]

    def table(node: yaml.Node) -> dict[str, Any]:
        entries = {str(key.value): value_of(value) for key, value in node.value if isinstance(key, yaml.ScalarNode)}
        merged = entries.pop("<<", None)
        return merged | entries if isinstance(merged, dict) else entries

    try:
        # libyaml is ten times as fast, but text that nests deeply enough would overflow its stack.
        is_shallow = sum(map(text.count, _MAY_NEST)) < _MAX_NESTING_FOR_LIBYAML
        loader = yaml.CBaseLoader if is_shallow and yaml.__with_libyaml__ else yaml.BaseLoader
        root = next(iter(yaml.compose_all(text, loader)), None)
    except yaml.YAMLError as error:
        raise ValueError(error) from None
    return None if root is None else value_of(root)
