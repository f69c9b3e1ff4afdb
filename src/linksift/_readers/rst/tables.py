"""Tables that are drawn in the text: the cells of a grid, and the places where a change of length would break one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .lines import Line, lines_of

GRID_BORDER = re.compile(r"\+[-=][-=+]*\+\Z")
_SIMPLE_BORDER = re.compile(r"(?:=++ ++)++(?P<last>=++)\Z")


def cells_of(grid: list[Line]) -> Iterator[list[Line]]:
    """Each cell's lines. A bar parts two cells only below or above a corner, so `|name|` stays whole."""
    corners = {found.start() for line in grid if line.text[0] == "+" for found in re.finditer(r"\+", line.text)}
    open_cells: dict[int, list[Line]] = {}
    for line in grid:
        bars = [found.start() for found in re.finditer(r"[|+]", line.text) if found.start() in corners]
        for left, right in pairwise(dict.fromkeys([*bars, len(line.text) - 1])):
            if line.text[left] == "+" and not line.text[left + 1 : right].strip("-="):
                yield open_cells.pop(left, [])
            else:
                open_cells.setdefault(left, []).append(line.part(left + 1, right))
    yield from open_cells.values()


def aligned_spans(text: str) -> Iterator[tuple[int, int]]:
    """The rows of grids, and those of simple tables up to their last column, which may be of any width."""
    is_in_grid, width = False, 0
    for line, below in pairwise(lines_of(text + "\n")):
        is_in_grid = line.text.endswith(("-+", "=+")) or (is_in_grid and line.text.startswith(("|", "+")))
        if border := _SIMPLE_BORDER.match(line.text):
            width = line.indent + border.start("last") if below.text else 0
        elif is_in_grid:
            yield line.start, line.end
        elif line.indent < width < line.indent + len(line.text):
            yield line.start, line.start + width - line.indent
