"""The report of `check`: a row for each finding, and one for each link or file that was not checked."""

from collections.abc import Iterator
from typing import IO, Any

from ...._audit.findings import ERROR
from ...._audit.report import Report
from ...._audit.rules.rule import Problem
from ...._model import Location
from ...._records import Record
from ...._secrets import mask
from ...terminal import counted
from .page import Content, shown, write_page
from .quoting import Quote, quote_at

_PLACES = ("line", "column", "page", "part", "paragraph", "sheet", "cell", "slide")
_CSV_FIELDS = ("source", *_PLACES, "rule", "status", "url", "message", "fix", "fixed_by", "quote")
_FIELDS = ("document", "place", "causes", "mark_from", "mark_to", *_CSV_FIELDS)
_MAY_HOLD_SECRETS = ("place", "source", "part", "sheet", "url", "message", "fix")
_NOT_CHECKED = "not-checked"


def write_findings(report: Report, stream: IO[str], *, command: str, redact: bool, fixed: int, is_online: bool) -> None:
    content = Content("check", command, _FIELDS, _CSV_FIELDS, {}, not_checked=list(_without_rows(report, is_online)))
    content.summary = f"Looked at {counted(report.links, 'link')} in {counted(report.files, 'file')}."
    if fixed:
        content.summary += f" Fixed {counted(fixed, 'link')}; this is what remains."
    if report.known:
        content.summary += f" The baseline hides {counted(report.known, 'finding')}."
    write_page(_rows(report, content, redact), content, stream)


def _rows(report: Report, content: Content, redact: bool) -> Iterator[list[Any]]:
    numbers: dict[str | None, int] = {}
    for at, record in _records(report, content):
        quote = quote_at(at, report.texts.get(at.source or "", ""), record.get("url") or "", redact=redact)
        record |= at._asdict() | {"place": str(at) if at.source else ""} | _marked(quote)
        if redact:
            record |= {name: mask(record[name]) for name in _MAY_HOLD_SECRETS if record.get(name)}
        record["document"] = numbers.setdefault(at.source, len(numbers))
        if len(content.documents) < len(numbers):
            content.documents.append({"source": shown(record["source"]), "notices": []})
        yield [record.get(name) for name in _FIELDS]


def _records(report: Report, content: Content) -> Iterator[tuple[Location, Record]]:
    """Adds the words for each cause to `content`."""
    for problem in report.problems:
        rule, weight = problem.rule, "alarm" if problem.rule.severity == ERROR else "caution"
        content.causes[rule.name] = rule.name, f"{rule.summary}. {rule.advice}", weight
        yield problem.location, _finding(problem)
    content.causes["unread"] = "Not read or written", "It gave an error, so it was not checked, or not fixed.", "alarm"
    for error in report.errors:
        source = getattr(error, "filename", None) or getattr(error, "_source", None)
        message = getattr(error, "strerror", None) or str(error).removeprefix(f"{source}: ")
        yield Location(source and str(source)), {"status": _NOT_CHECKED, "causes": "unread", "message": message}
    for at, url, reason in report.omissions:
        why = reason if url is not None else f"file not read: {reason}"
        cause = f"why-{why.replace(' ', '-')}"
        content.causes[cause] = why, "", "gap"
        yield at, {"status": _NOT_CHECKED, "causes": cause, "url": url, "message": why}


def _finding(problem: Problem) -> Record:
    fix, rule = problem.fix() or problem.fix(unsafe=True), problem.rule
    hint = f"; did you mean `{problem.meant}`?" if problem.meant and not fix else ""
    return {
        "causes": rule.name,
        "rule": rule.name,
        "status": rule.severity,
        "url": problem.url,
        "message": problem.message + hint,
        "fix": fix and fix.destination,
        "fixed_by": fix and ("--fix" if fix.is_safe else "--fix --unsafe-fixes"),
    }


def _marked(quote: Quote) -> Record:
    """A script counts in UTF-16."""
    before, link = (len(str(shown(each)).encode("utf-16-le", "surrogatepass")) // 2 for each in quote[:2])
    return {"quote": "".join(quote), "mark_from": before, "mark_to": before + link}


def _without_rows(report: Report, is_online: bool) -> Iterator[str]:
    if unasked := report.external - report.fetched:
        why = "for which no request was made" if is_online else "since --online was not given"
        yield f"{counted(unasked, 'external link')}, {why}."
    if report.ignored:
        yield f"{counted(report.ignored, 'link')} that the settings ignore."
    for format, count in report.unchecked_within.most_common():
        yield f"Links from one place to another within {counted(count, f'{format} file')}."
