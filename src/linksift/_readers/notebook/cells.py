"""The texts of a notebook's cells and outputs, each of which knows its place in the JSON as saved."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ..._errors import damaged
from ..._positions import Splice
from ..shared.json_strings import strings_in, value_of

_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\(?-i:u)....|\\.")
# Version 3 of the format has the short names.
_OUTPUT_KINDS = {
    **dict.fromkeys((("data", "text/html"), ("html",)), "html"),
    **dict.fromkeys((("data", "text/markdown"), ("markdown",)), "markdown"),
    **dict.fromkeys((("data", "text/plain"), ("text",), ("evalue",)), "text"),
    ("traceback",): "traceback",
}
_MAX_STEPS = 8  # of the path to any of those


@dataclass(slots=True)
class NotebookCell:
    number: int  # from 1
    kind: str = ""
    source: Splice = field(default_factory=Splice)
    outputs: dict[str | int, dict[str, Splice]] = field(default_factory=dict)  # by number, and then by kind


def cells_of(text: str) -> Iterator[NotebookCell]:
    try:
        if not isinstance(json.loads(text), dict):
            raise ValueError("it is no JSON object")
    except (ValueError, RecursionError) as error:
        raise damaged("the notebook", error) from None
    return _walked(text)


def _walked(text: str) -> Iterator[NotebookCell]:
    for number, (_, strings) in enumerate(groupby(_in_cells(text), lambda each: each[0]), 1):
        cell = NotebookCell(number)
        for _, path, (start, end) in strings:
            keys = tuple(step for step in path if isinstance(step, str))
            if keys == ("cell_type",):
                cell.kind = text[start:end]
            elif keys in (("source",), ("input",)):
                cell.source.add_rewritten(text, start, end, _ESCAPE, lambda escape: value_of(escape[0]))
            elif keys[:1] == ("outputs",) and (kind := _OUTPUT_KINDS.get(keys[1:])):
                output = cell.outputs.setdefault(path[1], defaultdict(Splice))[kind]
                output.add_rewritten(text, start, end, _ESCAPE, lambda escape: value_of(escape[0]))
                if kind == "traceback":  # its lines alone are saved without their ends
                    output.add("\n", end, end + 1)
        yield cell


def _in_cells(text: str) -> Iterator[tuple[list[str | int], list[str | int], tuple[int, int]]]:
    """For each string in a cell: the path to that cell, the path within it, and the span."""
    for path, span in strings_in(text, 0, len(text)):
        depth = 2 if path[0] == "worksheets" else 0  # version 3 keeps its cells there
        if path[depth : depth + 1] == ["cells"]:
            yield path[: depth + 2], path[depth + 2 : depth + _MAX_STEPS], span
