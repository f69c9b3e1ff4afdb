"""Lines for people and pipes: distinct URLs, distinct hosts, every occurrence with its place, or documents."""

from collections.abc import Iterable, Iterator
from typing import IO

from ..._online.status import MOVED
from ..._records import Record
from ..._results import Result, listed
from ..._secrets import mask, mask_label
from ..._urls.mentions import PREFIX
from ..._urls.verdicts import RELATIVE
from ..terminal import counted, printable
from . import Selection


def write_text(results: Iterable[Result], stream: IO[str], selection: Selection) -> None:
    if selection.documents:
        stream.writelines(f"{printable(_line_of_summary(row))}\n" for row in selection.records(results))
        return
    seen: set[str] = set()
    for result in results:
        lines = result.hosts if selection.hosts else list(_lines(result, selection))
        if not selection.locations:
            lines = [line for line in dict.fromkeys(lines) if line not in seen]
            seen.update(lines)
        stream.write("".join([f"{printable(line)}\n" for line in lines]))


def _lines(result: Result, selection: Selection) -> Iterator[str]:
    for kind, found in listed(result, relative=selection.relative, rejected=selection.rejected):
        parts = [str(found.location), found.url] if selection.locations else [found.url]
        line = ": ".join(map(mask, parts) if found.reason or selection.redact else parts)
        line += f" (rejected: {found.reason})" if found.reason else ""
        line += " (relative)" if selection.all and kind == RELATIVE else ""
        if ways := sorted(flag.removeprefix(PREFIX) for flag in found._candidate.flags if flag.startswith(PREFIX)):
            line += f" (mention: {', '.join(ways)})"
        if selection.status_of and not found.reason:
            status = selection.status_of(found)
            detail = f"to {mask(status.moved_to or '')}" if status.state == MOVED else status.message
            line += f" ({status.state}: {detail})" if detail else f" ({status.state})"
        if selection.locations and found.context:
            line += f" “{mask_label(found.context, found.url)}”"
        yield line


def _line_of_summary(row: Record) -> str:
    """`a.pdf: partly-read, 3 links, 1 rejected (a.pdf:page 2: this page is a picture…)`"""
    counts = [counted(row["links"], "link")] if row["format"] else []
    counts += [f"{row[kind]:,} {kind}" for kind in ("relative", "rejected") if row[kind]]
    line = f"{row['source']}: {', '.join([row['status'], *counts])}"
    return f"{line} ({row['message']})" if row["message"] else line
