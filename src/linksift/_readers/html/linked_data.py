"""The URLs in JSON-LD. It is read token by token, since that gives positions and much of it is not valid JSON."""

import json
import re
from collections.abc import Iterator

from ..shared.styles import Loaded

_TOKEN = re.compile(r""" " (?P<string> (?: [^"\\]++ | \\. )*+ ) "? (?P<is_key> \s*+ : )? | [\[\]{}] """, re.VERBOSE)
_WEB_ADDRESS = re.compile(r"(?i)(?:https?:)?//\S+")
_TERM = re.compile(r"https?://(?:www\.)?schema\.org(?:/|\Z)")  # such as `InStock`, which names and loads nothing
_NAMING_KEYS = ("@context", "@type", "@vocab")
_IMAGE_KEYS = ("image", "logo", "photo", "thumbnail", "thumbnailUrl")
_URL_KEYS = (*_IMAGE_KEYS, "url", "contentUrl", "embedUrl", "sameAs", "item", "@id", "mainEntityOfPage")


def linked_by_data(source: str, start: int, end: int) -> Iterator[Loaded]:
    key, outer_keys = "", [""]
    for token in _TOKEN.finditer(source, start, end):
        if token[0] in ("{", "["):
            outer_keys.append(key)
        elif token[0] in ("}", "]"):
            key = outer_keys.pop() if len(outer_keys) > 1 else ""
        elif token["is_key"]:
            key = "@context" if outer_keys[-1] == "@context" else token["string"]
        elif key not in _NAMING_KEYS and "/" in token["string"]:
            value = _value_of(token["string"]).strip()
            is_url = _WEB_ADDRESS.fullmatch(value) or (key in _URL_KEYS and re.fullmatch(r"[^\s#]\S*", value))
            if is_url and not _TERM.match(value):
                is_image = key in _IMAGE_KEYS or (key in _URL_KEYS and outer_keys[-1] in _IMAGE_KEYS)
                yield Loaded(value, token.span("string"), "image" if is_image else "resource", ("json",))


def _value_of(written: str) -> str:
    try:
        return str(json.loads(f'"{written}"', strict=False))
    except ValueError:
        return written
