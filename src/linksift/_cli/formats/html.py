"""One self-contained page. The records travel as JSON, and the page's script shows them only as text."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import IO, NamedTuple

from ..._records import Record, location_of
from ..._results import Result
from ..terminal import printable
from . import Selection
from .documents import write_table
from .jsonl import as_json


class _Row(NamedTuple):
    """What the page shows of a record. `report.js` reads the fields by these names, which are sent once."""

    status: str
    url: str
    domain: str
    text: str
    place: str
    reason: str
    message: str
    flags: list[str]


def write(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    if selection.documents:
        write_table(selection.records(results), stream)
        return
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

    stream.write(f'{before}{{"fields":{as_json(_Row._fields)},"rows":[')
    for index, record in enumerate(selection.records(counting())):
        # No `<` in the data, so that no document can close the script element.
        row = as_json(_row(record)).replace("<", "\\u003c")
        stream.write(f",{row}\n" if index else f"{row}\n")
    stream.write(f'],"documents":{len(sources)}}}{after}')


def _row(record: Record) -> _Row:
    return _Row(
        status=record["status"],
        url=_shown(record["url"]),
        domain=_shown(record["domain"]),
        text=_shown(record["text"]),
        place=_shown(str(location_of(record))),
        reason=_shown(record["reason"]),
        message=_shown(record["message"]),
        flags=record["flags"],
    )


def _shown(text: str | None) -> str:
    return printable(text or "")
