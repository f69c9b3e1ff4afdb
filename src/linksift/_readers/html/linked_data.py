"""The URLs in JSON-LD, the data that a page carries for search engines. Much of it is not valid JSON."""

import re
from collections.abc import Iterator

from ..._model import Candidate
from ..._positions import Locate
from ..shared.json_strings import strings_in, value_of

_WEB_ADDRESS = re.compile(r"(?i)(?:https?:)?//\S+")
_TERM = re.compile(r"https?://(?:www\.)?schema\.org(?:/|\Z)")  # such as `InStock`, which names and loads nothing
_NAMING_KEYS = ("@context", "@type", "@vocab")
_IMAGE_KEYS = ("image", "logo", "photo", "thumbnail", "thumbnailUrl")
_URL_KEYS = (*_IMAGE_KEYS, "url", "contentUrl", "embedUrl", "sameAs", "item", "@id", "mainEntityOfPage")
_LOOKED_BACK = 6  # steps of a path, enough to pass the arrays between its last two keys


def linked_by_data(source: str, start: int, end: int, locate: Locate) -> Iterator[Candidate]:
    for path, span in strings_in(source, start, end):
        keys = ["", "", *(step for step in path[-_LOOKED_BACK:] if isinstance(step, str))]
        outer, key, written = keys[-2], keys[-1], source[slice(*span)]
        if "/" not in written or key in _NAMING_KEYS or "@context" in keys:
            continue
        value = value_of(written).strip()
        is_url = _WEB_ADDRESS.fullmatch(value) or (key in _URL_KEYS and re.fullmatch(r"[^\s#]\S*", value))
        if is_url and not _TERM.match(value):
            is_image = key in _IMAGE_KEYS or (key in _URL_KEYS and outer in _IMAGE_KEYS)
            yield Candidate(written, value, locate(*span), "image" if is_image else "resource", escapes=("json",))
