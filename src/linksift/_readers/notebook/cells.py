"""The texts of a notebook's cells and outputs, each of which knows its place in the JSON as saved."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..._errors import damaged
from ..._positions import Splice

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_TOKEN = re.compile(rf"(?P<string>{_STRING.pattern})(?P<is_key>\s*+:)?|(?P<opens>[\[{{])|[\]}}]")
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\(?-i:u)....|\\.")
# Version 3 keeps its cells under `worksheets`, and has other names for code and for the kinds of output.
_CELL_PATHS = (("cells",), ("worksheets", "cells"))
_SOURCE_KEYS = (("source",), ("input",))
_OUTPUT_KINDS = {
    **dict.fromkeys((("data", "text/html"), ("html",)), "html"),
    **dict.fromkeys((("data", "text/markdown"), ("markdown",)), "markdown"),
    **dict.fromkeys((("data", "text/plain"), ("text",), ("evalue",)), "text"),
    ("traceback",): "traceback",
}
_MAX_KEYS = 5  # on the way to any of those


@dataclass(slots=True)
class NotebookCell:
    number: int  # from 1
    kind: str = ""
    source: Splice = field(default_factory=Splice)
    outputs: list[dict[str, Splice]] = field(default_factory=list)  # each in the kinds in which it is saved


def cells_of(text: str) -> Iterator[NotebookCell]:
    """The json module gives no offsets, so it only checks the text, whose strings and brackets are then walked."""
    try:
        if not isinstance(json.loads(text), dict):
            raise ValueError("it is no JSON object")
    except (ValueError, RecursionError) as error:
        raise damaged("the notebook", error) from None
    return _walked(text)


def _walked(text: str) -> Iterator[NotebookCell]:
    keys: list[str] = []
    has_key: list[bool] = []  # for each open bracket
    cell, output = NotebookCell(1), defaultdict[str, Splice](Splice)
    for token in _TOKEN.finditer(text):
        if token["opens"]:
            has_key.append(False)
        elif token["is_key"]:
            if has_key[-1]:
                keys.pop()  # the one before it in the same object
            keys.append(token["string"][1:-1].replace("\\/", "/"))
            has_key[-1] = True
        elif token.start("string") >= 0:
            inner = _within_cell(keys) or ()
            if inner == ("cell_type",):
                cell.kind = token["string"][1:-1]
            elif inner in _SOURCE_KEYS:
                _add_decoded(cell.source, text, token)
            elif inner[:1] == ("outputs",) and inner[1:] in _OUTPUT_KINDS:
                _add_decoded(output[_OUTPUT_KINDS[inner[1:]]], text, token)
                if inner[1] == "traceback":  # its lines alone are saved without their ends
                    output["traceback"].add("\n", token.end() - 1, token.end())
        elif has_key.pop():
            keys.pop()
            if _within_cell(keys) == ("outputs",):
                cell.outputs.append(dict(output))
                output.clear()
            elif _within_cell(keys) == ():
                yield cell
                cell = NotebookCell(cell.number + 1)


def _within_cell(keys: list[str]) -> tuple[str, ...] | None:
    path = tuple(keys[: _MAX_KEYS + 1])
    return next((path[len(start) :] for start in _CELL_PATHS if path[: len(start)] == start), None)


def _add_decoded(splice: Splice, text: str, string: re.Match[str]) -> None:
    splice.add_rewritten(
        text, string.start() + 1, string.end() - 1, _ESCAPE, lambda escape: json.loads(f'"{escape[0]}"')
    )
