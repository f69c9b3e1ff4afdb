"""The rows of `--documents` as a page without any script."""

from collections import Counter
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import IO

from ..._records import SUMMARY_NAMES, Record
from ..terminal import printable

_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>linksift documents</title>
<style>{style}
table {{ table-layout: auto; }} th, td {{ width: auto !important; }}
th, td:not(:first-child, :last-child) {{ white-space: nowrap; }} section {{ margin-top: 1em; }}
</style>
<h1>linksift documents</h1>
<div id="totals">{totals}</div>
<section><table>
<thead><tr>{headings}</tr></thead>
<tbody>
{rows}</tbody>
</table></section>
</html>
"""
_STYLES = {"unread": "alarm", "partly-read": "alarm", "read": "", "skipped": "soft"}  # in the order of the page


def write_table(summaries: Iterable[Record], stream: IO[str]) -> None:
    rows = sorted(summaries, key=lambda row: list(_STYLES).index(row["status"]))
    counts = Counter(row["status"] for row in rows)
    totals = (
        f'<div class="{style if counts[status] else ""}"><b>{counts[status]:,}</b>{status}</div>'
        for status, style in _STYLES.items()
    )
    stream.write(
        _PAGE.format(
            style=files(__package__).joinpath("report.css").read_text("utf-8"),
            totals="".join(totals),
            headings="".join(f"<th>{name.capitalize()}</th>" for name in SUMMARY_NAMES),
            rows="".join(map(_line, rows)),
        )
    )


def _line(row: Record) -> str:
    texts = {name: escape(printable("" if value is None else str(value))) for name, value in row.items()}
    styles = {"status": _STYLES[row["status"]], "message": "soft"}
    cells = (f'<td class="{styles.get(name, "")}">{text}</td>' for name, text in texts.items())
    return f"<tr>{''.join(cells)}</tr>\n"
