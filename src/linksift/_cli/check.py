"""`linksift check`: settings from a file and from flags, the findings, and one summary line."""

import os
import sys
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any, TextIO

from .._audit.auditing import Audit
from .._audit.baseline import Baseline
from .._audit.findings import ERROR, WARNING
from .._audit.fixes.rounds import Plan, plan_fixes
from .._audit.fixes.writing import Draft
from .._audit.pages.kinds import is_page
from .._audit.pages.read_ahead import read_quickly
from .._audit.report import Report
from .._audit.rules.online import asking_once
from .._audit.settings import Settings
from .._audit.stored import find_stored, load_stored
from .._batch.workforce import automatic_jobs
from .._errors import LinksiftError
from .._secrets import mask
from .arguments import Parser
from .formats.findings import WRITERS
from .formats.patch import patch_lines
from .online import Asker
from .output import Output
from .terminal import DONE, FINDINGS, TROUBLE, complain, counted, printable, say, until_reader_leaves


def run(given: dict[str, Any], parser: Parser) -> int:
    paths, output, unsafe = given.get("paths") or ["."], Output(given.get("output")), "unsafe_fixes" in given
    try:
        file, stored = _stored(given.get("config"), paths)
        settings = Settings._from(stored | given)
        _refuse_contradictions(given, settings, output)
        baseline = _baseline(settings.baseline, is_updated="update_baseline" in given)
        home = "" if "exclude" in given else os.path.dirname(file)
        jobs = given.get("jobs", automatic_jobs())
        reader = partial(read_quickly, jobs=jobs, uses_cache="no_cache" not in given)
        asker = Asker(settings.policy, given) if settings.online else None
    except (ImportError, TypeError, ValueError) as error:
        parser.error(str(error))
    output.refuse_to_destroy()
    probe = asker and asking_once(asker)

    def audited(drafts: Mapping[str, bytes], *, updates_baseline: bool = False) -> Report:
        report = (audit := Audit(settings, paths, home, probe, reader, drafts)).run()
        if baseline and updates_baseline and not report.errors:
            baseline.update(report, audit.covers)
        if baseline:
            baseline.hide_in(report, audit.covers)
        return report

    fixed, failures = _fix(plan_fixes(audited({}), audited, unsafe=unsafe)) if "fix" in given else (0, [])
    report = audited({}, updates_baseline="update_baseline" in given and not failures)
    plan = plan_fixes(report, audited, unsafe=unsafe) if "diff" in given else Plan([], failures)
    report.errors += plan.failures
    if report.errors and not report.files:
        output.keep_earlier()
    _write(report, plan.drafts, given, output)
    for failure in report.errors:
        complain(failure)
    if "quiet" not in given:
        for notice in report.notices:
            say(f"warning: {notice}")
        say(_summary(report, fixed, settings.online))
    return _exit_status(report, settings.strict)


def _exit_status(report: Report, is_strict: bool) -> int:
    if report.errors:
        return TROUBLE
    has_warnings = report.problems or report.notices
    return FINDINGS if report.count(ERROR) or (is_strict and has_warnings) else DONE


def _refuse_contradictions(given: dict[str, Any], settings: Settings, output: Output) -> None:
    if output.path and is_page(output.path):
        raise ValueError(f"-o would write findings over the page {output.path}; choose a .txt, .json or .sarif file")
    if "diff" in given and given.keys() & {"fix", "update_baseline"}:
        raise ValueError("--diff changes nothing, so it goes with neither --fix nor --update-baseline")
    if "update_baseline" in given and not settings.baseline:
        raise ValueError("--update-baseline needs a file to write: give --baseline FILE, or the setting `baseline`")


def _baseline(path: str | None, *, is_updated: bool) -> Baseline | None:
    if path is None:
        return None
    return Baseline.load_or_begin(path) if is_updated else Baseline.load(path)


def _fix(plan: Plan) -> tuple[int, list[Exception]]:
    """The number of links that were fixed, and why some files were not."""
    fixed, failures = 0, list(plan.failures)
    for draft in plan.drafts:
        try:
            draft.write()
            fixed += draft.links
        except (OSError, LinksiftError) as error:
            failures.append(error)
    return fixed, failures


def _write(report: Report, drafts: list[Draft], given: dict[str, Any], output: Output) -> None:
    """With `--diff`, standard output has the patch alone, and standard error the findings that it leaves."""
    by_extension = os.path.splitext(output.path or "")[1][1:].lower()
    write = WRITERS[given.get("output_format") or (by_extension if by_extension in WRITERS else "text")]
    with until_reader_leaves(sys.stdout):
        if output.path or "diff" not in given:
            with output.opened() as stream:
                write(report.problems, stream)
        if "diff" in given:
            _write_patch(drafts, sys.stdout)
        sys.stdout.flush()
        if "diff" in given and not output.path:
            write([each for each in report.problems if not each.fix(unsafe="unsafe_fixes" in given)], sys.stderr)


def _write_patch(drafts: list[Draft], stream: TextIO) -> None:
    """A terminal gets it for reading, masked and without controls. Any change would keep it from applying."""
    if not stream.isatty():
        stream.buffer.writelines(patch_lines(drafts))
        return
    for line in patch_lines(drafts):
        stream.write(printable(mask(line.decode(errors="replace").rstrip("\r\n")).expandtabs()) + "\n")


def _stored(config: str | None, paths: list[str]) -> tuple[str, dict[str, Any]]:
    """The settings that lie nearest above the documents, else above the current folder."""
    if config:
        return config, load_stored(config) or {}
    return find_stored(os.path.commonpath([os.path.abspath(path) for path in paths])) or find_stored(".") or ("", {})


def _summary(report: Report, fixed: int, is_online: bool) -> str:
    counts = [counted(count, severity) for severity in (ERROR, WARNING) if (count := report.count(severity))]
    parts = [
        f"{', '.join(counts) or 'no errors'} in {counted(report.links, 'link')} of {counted(report.files, 'file')}"
    ]
    if fixed:
        parts.append(f"{fixed:,} mended")
    if fixable := sum(bool(problem.fix()) for problem in report.problems):
        parts.append(f"{fixable:,} can be mended with --fix")
    if likely := sum(not problem.fix() and bool(problem.fix(unsafe=True)) for problem in report.problems):
        parts.append(f"{likely:,} {'more' if fixable else 'can be mended'} with --fix --unsafe-fixes")
    if report.known:
        parts.append(f"{report.known:,} known from the baseline")
    if is_online:
        parts.append(f"{report.fetched:,} of {report.external:,} external asked about")
    elif report.external:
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
