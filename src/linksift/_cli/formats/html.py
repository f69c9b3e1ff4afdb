"""One self-contained page. The records travel as JSON, and the page's script shows them only as text."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import IO

from ..._model import Location
from ..._results import Record, Result
from ..._urls.hosts import site_of
from ..terminal import printable
from . import Selection
from .jsonl import as_json


def write(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    page, style, script = (
        files(__package__).joinpath(f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = page.replace("@DIGEST@", digest).replace("/*STYLE*/", style).replace("/*SCRIPT*/", script)
    before, after = page.split("@DATA@")
    sources: set[str | None] = set()

    def counting() -> Iterator[Result]:
        for result in results:
            sources.add(result.source)
            yield result

    stream.write(before + '{"rows":[')
    for index, record in enumerate(selection.records(counting())):
        # No `<` in the data, so that no document can close the script element.
        stream.write("," * (index > 0) + as_json(_row(record)).replace("<", "\\u003c") + "\n")
    stream.write(f'],"documents":{len(sources)}}}{after}')


def _row(record: Record) -> list[object]:
    """In the order that `report.js` unpacks."""
    place = str(Location(*(record[name] for name in Location._fields)))
    texts = (
        record["url"],
        record["host"] and site_of(record["host"]),
        record["text"],
        place,
        record["reason"],
        record["message"],
    )
    return [record["status"], *(printable(text or "") for text in texts), record["flags"]]
