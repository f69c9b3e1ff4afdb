"""YAML, TOML and JSON files, and front matter. Their strings are `Text`. A malformed one raises `ValueError`."""

import json
import re
from collections.abc import Callable
from typing import Any

from ..._patterns import lazily_compiled
from ..._positions import with_plain_line_ends
from ..._readers.markdown.plugins.front_matter import FRONT_MATTER
from .values import Text

_PLAIN_SETTING = lazily_compiled(r"""^([\w-]+)[ \t]*[:=][ \t]*["']?([^"'\n]*?)["']?[ \t]*$""", re.MULTILINE)
_MAY_NEST, _MAX_NESTING_FOR_LIBYAML = ("[", "{", "- ", "? ", ": ", ":\n"), 3000
_NULLS = ("", "~", "null")

# Each finds the strings that are values, by stepping over keys and comments. The text is known to be well-formed.
_QUOTED = r""" " (?: [^"\\\r\n] | \\. )*+ " """
_IN_JSON = lazily_compiled(rf"{_QUOTED} \s*+ : | (?P<value> {_QUOTED} )", re.VERBOSE)
_TOML_KEY = rf"(?: {_QUOTED} | ' [^'\r\n]*+ ' )"
_IN_TOML = lazily_compiled(
    rf"""  \# [^\r\n]*+ | {_TOML_KEY} [ \t]*+ [.=]
         | (?<! [^\r\n] ) [ \t]*+ \[\[? (?: [\w. \t-] | {_TOML_KEY} )++ \] (?! \]? \s*+ , | \s++ \] )  # a header
         | (?P<value> "{{3}} (?: [^\\] | \\(?s:.) )*? "{{3,5}} | '{{3}} (?s:.*?) '{{3,5}} | {_TOML_KEY} )""",
    re.VERBOSE,
)


def data_of(text: str, path: str) -> dict[str, Any]:
    try:
        read = _toml if path.endswith(".toml") else _json if path.endswith(".json") else _yaml
        values = read(text, path, 0)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(values := values or {}, dict):
        raise ValueError("it is not a mapping")
    return values


def front_matter_of(text: str, path: str) -> dict[str, Any] | None:
    """None if the page has none. Of a malformed one, the lines that are plain settings still count."""
    if text.startswith("{") and path.endswith(".md"):  # Hugo's third kind
        return _leading_json(text, path)
    found = FRONT_MATTER.match(with_plain_line_ends(text))
    if not found:
        return None
    settings = text[found.start("settings") : found.end("settings")]
    try:
        values = (_toml if found["fence"] == "+++" else _yaml)(settings, path, found.start("settings"))
    except (ValueError, RecursionError):
        values = dict(_PLAIN_SETTING.findall(found["settings"]))
    return values if isinstance(values, dict) else {}


def _leading_json(text: str, path: str) -> dict[str, Any] | None:
    try:
        values: dict[str, Any] = _json(text[: json.JSONDecoder().raw_decode(text)[1]], path, 0)
    except (ValueError, RecursionError):
        return None
    return values


def _json(text: str, path: str, offset: int) -> Any:
    return _with_places(json.loads, _IN_JSON, text, path, offset)


def _toml(text: str, path: str, offset: int) -> Any:
    import tomllib

    return _with_places(lambda each: tomllib.loads(re.sub(r"\r\n?", "\n", each)), _IN_TOML, text, path, offset)


def _with_places(parse: Callable[[str], Any], strings: re.Pattern[str], text: str, path: str, offset: int) -> Any:
    """These parsers give no positions. So the text is parsed again, with `[start, end]` in place of each string."""

    def span(found: re.Match[str]) -> str:
        quotes = 3 if found[0].startswith(('"""', "'''")) else 1
        return str([offset + found.start() + quotes, offset + found.end() - quotes]) if found["value"] else found[0]

    def placed(value: Any, spans: Any) -> Any:
        if isinstance(value, dict):
            return {key: placed(each, spans[key]) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(placed, value, spans))
        return Text(value, path, *spans) if isinstance(spans, list) else value

    return placed(parse(text), parse(strings.sub(span, text)))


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
