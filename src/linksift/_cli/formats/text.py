"""Lines for people and pipes: distinct URLs, distinct hosts, or every occurrence with its place."""

from collections.abc import Iterable, Iterator
from typing import IO

from ..._results import Result, listed
from ..._secrets import mask
from ..terminal import printable
from . import Selection


def write(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    seen: set[str] = set()
    for result in results:
        lines = result.hosts if selection.hosts else list(_lines(result, selection))
        if not selection.locations:
            lines = [line for line in dict.fromkeys(lines) if line not in seen]
            seen.update(lines)
        stream.write("".join([f"{printable(line)}\n" for line in lines]))


def _lines(result: Result, selection: Selection) -> Iterator[str]:
    for _, found in listed(result, relative=selection.relative, rejected=selection.rejected):
        parts = [str(found.location), found.url] if selection.locations else [found.url]
        line = ": ".join(map(mask, parts) if found.reason or selection.redact else parts)
        yield f"{line} (rejected: {found.reason})" if found.reason else line
