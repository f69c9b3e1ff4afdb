"""A Jupyter notebook's Markdown cells, with every destination at its place in the JSON as saved."""

import json
import re
from collections.abc import Iterator

from .._errors import damaged
from .._model import Candidate, Location, Outline, Reading
from .._options import Options
from .._pipeline.decoding import decode
from .._pipeline.document import Document
from .._positions import Locator, Splice
from .markdown import read_parsed
from .markdown.parsing import Parse

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_TOKEN = re.compile(rf"(?P<string>{_STRING.pattern})(?P<is_key>\s*+:)?|(?P<opens>[\[{{])|[\]}}]")
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\(?-i:u)....|\\.")
# The keys that lead to a cell. Version 3 keeps its cells under `worksheets`.
_CELL_PATHS = (["cells"], ["worksheets", "cells"])


def read(document: Document, options: Options) -> Reading:
    text, encoding, warnings = decode(document)
    try:
        if not isinstance(json.loads(text), dict):
            raise ValueError("it is no JSON object")
    except (ValueError, RecursionError) as error:
        raise damaged("the notebook", error) from None
    locator = Locator(text, document.source)
    cells = [_read_cell(cell, text, locator, document, options) for cell in _markdown_cells(text)]
    found: list[Candidate] = [candidate for cell in cells for candidate in cell.candidates]

    def outline() -> Outline:
        whole = Outline()
        for cell in cells:
            whole.extend(cell.outline())
        return whole

    return Reading(found, warnings + [each for cell in cells for each in cell.warnings], encoding, outline=outline)


def _read_cell(cell: Splice, text: str, locator: Locator, document: Document, options: Options) -> Reading:
    def locate(start: int, end: int) -> Location:
        return locator.locate(*cell.source_span(start, end))

    return read_parsed(Parse(cell.text(), document.dialect or "github", text, locate), document.source, options)


def _markdown_cells(text: str) -> Iterator[Splice]:
    """`text` is valid JSON. The json module gives no offsets, so its strings and brackets are walked here."""
    keys: list[str | None] = []  # for each open bracket, the latest key in it
    cell, kind = Splice(), ""
    for token in _TOKEN.finditer(text):
        if token["opens"]:
            keys.append(None)
        elif token["is_key"]:
            keys[-1] = token["string"].strip('"')
        elif token["string"]:
            *path, key = [key for key in keys if key is not None]
            if path in _CELL_PATHS and key == "source":
                _add_decoded(cell, text, token.start() + 1, token.end() - 1)
            elif path in _CELL_PATHS and key == "cell_type":
                kind = token["string"].strip('"')
        elif keys.pop() is not None and [key for key in keys if key is not None] in _CELL_PATHS:
            if kind == "markdown":
                yield cell
            cell, kind = Splice(), ""


def _add_decoded(cell: Splice, text: str, start: int, end: int) -> None:
    for escape in _ESCAPE.finditer(text, start, end):
        cell.add(text[start : escape.start()], start, escape.start())
        cell.add(json.loads(f'"{escape[0]}"'), *escape.span())
        start = escape.end()
    cell.add(text[start:end], start, end)
