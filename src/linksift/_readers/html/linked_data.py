"""The URLs in JSON-LD, the data that a page carries for search engines. Much of it is not valid JSON."""

import re
from collections.abc import Iterator

from ..._model import Candidate
from ..._positions import Locate
from ..shared.json_strings import strings_in, value_of

_WEB_ADDRESS = re.compile(r"(?i)(?:https?:)?//\S+")
# Such as schema.org's `InStock` or the namespace of SVG, which name something and load nothing.
_NAME = re.compile(
    r"""\s*+ (?:https?:)?// (?:www\.)?
        (?: schema\.org | w3\.org/(?: 199\d | 200[0-4] | ns | XML/1998 ) | purl\.org/(?: dc | rss ) | ogp\.me/ns
          | xmlns\.com | ns\.adobe\.com | schemas\.(?: microsoft\.com | openxmlformats\.org | xmlsoap\.org )
          | sitemaps\.org/schemas | w3\.org/2005/Atom | search\.yahoo\.com/mrss ) (?: [/\#] | \s*+\Z )""",
    re.VERBOSE,
)
# Braces also stand around a GUID, or around JSON in a query.
_PLACEHOLDER = re.compile(r'\{(?!"|%22|[0-9a-fA-F-]{36}\})|<%|<[\w:]++>|%s\b|%\d\$|%%|\[\[\w')
NAMING_KEYS = ("@context", "@type", "@vocab", "$schema")
IMAGE_KEYS = ("image", "logo", "photo", "thumbnail", "thumbnailUrl")
_URL_KEYS = (*IMAGE_KEYS, "url", "contentUrl", "embedUrl", "sameAs", "item", "@id", "mainEntityOfPage")
_LOOKED_BACK = 6  # steps of a path, enough to pass the arrays between its last two keys


def linked_by_data(source: str, start: int, end: int, locate: Locate) -> Iterator[Candidate]:
    for path, span in strings_in(source, start, end):
        keys = ["", "", *(step for step in path[-_LOOKED_BACK:] if isinstance(step, str))]
        outer, key, written = keys[-2], keys[-1], source[slice(*span)]
        if "/" not in written or key in NAMING_KEYS or "@context" in keys:
            continue
        value = value_of(written).strip()
        is_url = _WEB_ADDRESS.fullmatch(value) or (key in _URL_KEYS and re.fullmatch(r"[^\s#]\S*", value))
        if is_url and not is_name_or_template(value):
            is_image = key in IMAGE_KEYS or (key in _URL_KEYS and outer in IMAGE_KEYS)
            yield Candidate(written, value, locate(*span), "image" if is_image else "resource", escapes=("json",))


def is_name_or_template(url: str) -> bool:
    """A template, such as `/search?q={term}`, leads nowhere until a program fills it in."""
    return bool(_NAME.match(url) or _PLACEHOLDER.search(url))
