"""The strings of JSON, with their places. The json module gives no offsets, and stops at the first mistake."""

import json
import re
from collections.abc import Iterator

_TOKEN = re.compile(r""" " (?P<string> (?: [^"\\]++ | \\. )*+ ) "? (?P<is_key> \s*+ : )? | [\[\]{}] """, re.VERBOSE)


def strings_in(text: str, start: int, end: int) -> Iterator[tuple[list[str | int], tuple[int, int]]]:
    """The path to each string that is a value, and its span without the quotes.

    A path has a key for each object, and for each array the number of objects and arrays so far in it. It is one
    list that changes as the walk goes on.
    """
    path: list[str | int] = []
    for token in _TOKEN.finditer(text, start, end):
        if token[0] in ("{", "["):
            if path and isinstance(path[-1], int):
                path[-1] += 1
            path.append(0)
        elif token[0] in ("}", "]"):
            del path[-1:]
        elif token["is_key"]:
            path[-1:] = [value_of(token["string"])]
        else:
            yield path, token.span("string")


def value_of(written: str) -> str:
    """Of what stands between the quotes. With a wrong escape in it, that is left as it is."""
    try:
        return str(json.loads(f'"{written}"', strict=False)) if "\\" in written else written
    except ValueError:
        return written
