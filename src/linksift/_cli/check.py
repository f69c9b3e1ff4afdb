"""`linksift check`: settings from a file and from flags, the findings, and one summary line."""

import os
import sys
from collections import Counter
from typing import Any

from .._audit.auditing import Audit
from .._audit.findings import ERROR, WARNING, Report
from .._audit.pages import is_page
from .._audit.settings import KEYS, Settings
from .._audit.stored import find_stored, load_stored
from .arguments import Parser, picked
from .formats.findings import WRITERS
from .output import Output
from .terminal import DONE, FINDINGS, TROUBLE, complain, counted, say, silence


def run(given: dict[str, Any], parser: Parser) -> int:
    paths, output = given.get("paths") or ["."], Output(given.get("output"))
    try:
        file, stored = _stored(given.get("config"), paths)
        settings = Settings.from_keys(stored | picked(given, KEYS))
        if output.path and is_page(output.path):
            raise ValueError(
                f"-o would write findings over the page {output.path}; choose a .txt, .json or .sarif file"
            )
        audit = Audit(settings, paths, home="" if "exclude" in given else os.path.dirname(file))
    except (TypeError, ValueError) as error:
        parser.error(str(error))
    report = audit.run()
    by_extension = os.path.splitext(output.path or "")[1][1:].lower()
    write = WRITERS[given.get("output_format") or (by_extension if by_extension in WRITERS else "text")]
    try:
        with output as stream:
            write(report.findings, stream)
        sys.stdout.flush()
    except BrokenPipeError:  # `| head` has seen enough, which mends no link
        silence(sys.stdout)
    for failure in report.errors:
        complain(failure)
    if "quiet" not in given:
        for notice in report.notices:
            say(f"warning: {notice}")
        say(_summary(report))
    has_failed = report.count(ERROR) or (settings.strict and (report.findings or report.notices))
    return TROUBLE if report.errors else FINDINGS if has_failed else DONE


def _stored(config: str | None, paths: list[str]) -> tuple[str, dict[str, Any]]:
    """The settings that lie nearest above the documents, else above the current folder."""
    if config:
        return config, load_stored(config) or {}
    return find_stored(os.path.commonpath([os.path.abspath(path) for path in paths])) or find_stored(".") or ("", {})


def _summary(report: Report) -> str:
    faults = [counted(count, severity) for severity in (ERROR, WARNING) if (count := report.count(severity))]
    parts = [
        f"{', '.join(faults) or 'no errors'} in {counted(report.links, 'link')} of {counted(report.files, 'file')}"
    ]
    if report.external:
        parts.append(f"{report.external:,} external, not fetched")
    if report.ignored:
        parts.append(f"{report.ignored:,} ignored")
    if report.unjudged:
        parts.append(f"{report.unjudged.total():,} not judged ({_by_count(report.unjudged)})")
    if report.unread:
        parts.append(f"{counted(report.unread.total(), 'document')} not read ({_by_count(report.unread)})")
    if report.errors:
        parts.append(f"{counted(len(report.errors), 'input')} not read")
    return "; ".join(parts)


def _by_count(counts: Counter[str]) -> str:
    return ", ".join(f"{what}: {count:,}" for what, count in counts.most_common())
