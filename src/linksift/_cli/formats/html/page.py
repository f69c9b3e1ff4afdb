"""What a job found goes in, and out comes the page. Rows are written as they come, so none need be held."""

import base64
import hashlib
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from importlib.resources import files
from typing import IO, Any

from .... import __version__
from ...terminal import printable
from ..json import as_json
from .causes import Cause

# In this order they make one script.
_SCRIPTS = ("data", "address", "elements", "overview", "tables", "handover", "main")


@dataclass
class Content:
    """All but the rows. It is read after the last row, so it may be filled while they pass."""

    job: str  # the name of its layout
    command: str
    fields: tuple[str, ...]  # of each row, in order; the scripts rely on `document`, `place`, `causes` and `status`
    csv_fields: tuple[str, ...]
    causes: dict[str, Cause]
    documents: list[dict[str, Any]] = field(default_factory=list)
    summary: str = ""
    not_checked: list[str] = field(default_factory=list)  # sentences on what has no rows
    conditions: set[str] = field(default_factory=set)  # those that hold, of what the layout asks with `when`
    first_view: str | None = None


def write_page(rows: Iterable[Iterable[Any]], content: Content, stream: IO[str]) -> None:
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = _asset("page.html").replace("@DIGEST@", digest).replace("/*STYLE*/", _asset("style.css"))
    before, after = page.replace("/*SCRIPT*/", script).split("@DATA@")
    stream.write(before + '{"rows":[')
    for index, row in enumerate(rows):
        values = list(map(shown, row))
        while values[-1] == "":
            values.pop()
        stream.write(f"{',' if index else ''}{_json(values)}\n")
    stream.write("]," + _json(_described(content)).removeprefix("{") + after)


def shown(value: str | int | list[str] | None) -> str | int:
    """The value as a cell of CSV would have it."""
    if isinstance(value, int):
        return value
    return printable(" ".join(value) if isinstance(value, list) else value) if value else ""


def _described(content: Content) -> dict[str, Any]:
    return {
        "layout": tomllib.loads(_asset(f"{content.job}.toml")),
        "fields": content.fields,
        "csvFields": content.csv_fields,
        "documents": content.documents,
        "causes": {
            name: dict(zip(("title", "sentence", "weight"), cause, strict=True))
            for name, cause in content.causes.items()
        },
        "made": datetime.now().astimezone().strftime("%Y-%m-%d at %H:%M (UTC%z)"),
        "version": __version__,
        "command": printable(content.command),
        "summary": printable(content.summary),
        "notChecked": content.not_checked,
        "conditions": sorted(content.conditions),
        "firstView": content.first_view,
    }


def _json(value: object) -> str:
    """Without a `<`, so that no document can close the script element."""
    return as_json(value, separators=(",", ":")).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
