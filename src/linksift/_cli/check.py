"""`linksift check`: settings from a file and from flags, the findings, and one summary line."""

import gc
import os
import re
import sys
from collections import Counter
from collections.abc import Mapping
from functools import cache, partial
from typing import Any, TextIO

from .._audit.auditing import Audit, Request
from .._audit.findings import ERROR, WARNING
from .._audit.fixes.rounds import Plan, plan_fixes
from .._audit.fixes.writing import Draft
from .._audit.office import OFFICE_KINDS, office_kind
from .._audit.pages.kinds import is_html, is_page
from .._audit.pages.read_ahead import read_quickly
from .._audit.report import Report
from .._audit.rules.rule import Problem, Rule
from .._audit.site.outcomes import NotChecked
from .._audit.stored import StoredSettings
from .._batch.workforce import automatic_jobs
from .._errors import EncryptedError, LimitError, LinksiftError
from .._model import Notice
from .._secrets import mask
from .._warnings import CODES
from .arguments import Parser
from .formats.findings import WRITERS, Writer
from .formats.patch import patch_lines
from .online import Asker
from .output import Output
from .terminal import DONE, FINDINGS, TROUBLE, complain, counted, printable, say, until_reader_leaves

# Extraction's advice names options that `check` lacks.
_ADVICE = {
    r"give the encoding if that is wrong": "save it as UTF-8",
    r"raise Limits\.\w+ or \S+ to read it": "exclude it",
    r"give its password \(.*?\)": "exclude it, or check a copy without the password",
    r"ocr=True or --ocr": "linksift FILE --ocr",
}
_FOR_WANT_OF_ROUTES = (
    NotChecked.UNKNOWN_ROOT,
    NotChecked.OTHER_ADDRESSES,
    NotChecked.OTHER_GENERATORS_ANCHORS,
    NotChecked.COMPONENT,
)
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # pages are kept to the end, so Python's 700 would search them again and again
_FEW = 4  # links, which are not worth a setting
_MUCH_UNCHECKED = 1 / 5  # of the internal links; past it, a line that began with "no errors" would mislead


def run(given: dict[str, Any], parser: Parser) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    output, unsafe = Output(given.get("output")), "unsafe_fixes" in given
    stored = StoredSettings(given, given.get("config"))
    try:
        _refuse_contradictions(given, output)
        output.refuse_to_destroy()
        request = _request(given, stored, output)

        def audited(drafts: Mapping[str, bytes]) -> Report:
            return _audited(request, drafts, given, changes_baseline=False)[1]

        fixed, failures = _fix(plan_fixes(audited({}), audited, unsafe=unsafe)) if "fix" in given else (0, [])
        audit, report = _audited(request, {}, given, changes_baseline=not failures)
        plan = plan_fixes(report, audited, unsafe=unsafe) if "diff" in given else Plan([], failures)
    except (ImportError, ValueError) as error:
        parser.error(str(error))
    report.errors += plan.failures
    for failure in report.errors:
        if isinstance(failure, LimitError | EncryptedError):
            failure.args = (_with_own_advice(failure.args[0]),)
    if report.errors and not report.files:
        output.keep_earlier()
    if "verbose" in given:
        _say_what_was_used(report, stored)
    warnings = [_as_problem(notice) for notice in stored.notices + report.notices]
    is_plain = _format_of(given, output) == "text" and not output.path
    # In plain text a warning that cannot fail the run stays on standard error.
    aside = [each for each in warnings if is_plain and not audit.settings_at(each.location).strict]
    report.problems += [each for each in warnings if each not in aside]
    _write(report, plan.drafts, given, output, _writer(report, fixed, given, output, parser))
    for failure in report.errors:
        complain(failure)
    if "quiet" not in given:
        for warning in aside if is_plain else warnings:
            say(f"warning: {warning.finding()}")
        say(_summary(report, fixed, "online" in given))
    if report.errors:
        return TROUBLE
    fails = (each.rule.severity == ERROR or audit.settings_at(each.location).strict for each in report.problems)
    return FINDINGS if any(fails) else DONE


def _request(given: dict[str, Any], stored: StoredSettings, output: Output) -> Request:
    reader = partial(read_quickly, jobs=given.get("jobs", automatic_jobs()), uses_cache="no_cache" not in given)
    prober_for = cache(lambda settings: Asker(settings.policy, given))

    def excludes(path: str, is_folder: bool) -> bool:
        """An earlier report is no page of the project."""
        return stored.excludes(path, is_folder) or output.is_same_file(path)

    return Request(given.get("paths") or ["."], stored.of, excludes, prober_for, reader, "force_exclude" in given)


def _audited(
    request: Request, drafts: Mapping[str, bytes], given: dict[str, Any], *, changes_baseline: bool
) -> tuple[Audit, Report]:
    audit = Audit(request, drafts)
    report = audit.run()
    updates, prunes = "update_baseline" in given, "prune_baseline" in given
    if (updates or prunes) and not any(settings.baseline for settings in audit.all_settings):
        flag = "--update-baseline" if updates else "--prune-baseline"
        raise ValueError(f"{flag} needs a file to write: give --baseline FILE, or the setting `baseline`")
    audit.apply_baselines(may_be_absent=updates, writes=changes_baseline and (updates or prunes), only_prunes=prunes)
    return audit, report


def _refuse_contradictions(given: dict[str, Any], output: Output) -> None:
    is_report = _format_of(given, output) == "html"
    if is_report and "diff" in given and not output.path:
        raise ValueError("--diff writes its patch to standard output, so the HTML report needs -o")
    if output.path and is_page(output.path) and not (is_report and is_html(output.path)):
        raise ValueError(f"-o would write findings over the page {output.path}; choose a .txt, .json or .sarif file")
    if output.path and office_kind(output.path):
        raise ValueError(
            f"-o would write findings over the document {output.path}; choose a .txt, .json or .sarif file"
        )
    if "diff" in given and given.keys() & {"fix", "update_baseline", "prune_baseline"}:
        raise ValueError("--diff changes nothing, so it goes with neither --fix nor a change to the baseline")
    if given.keys() >= {"update_baseline", "prune_baseline"}:
        raise ValueError("--update-baseline accepts new findings and --prune-baseline does not; give one of them")


def _say_what_was_used(report: Report, stored: StoredSettings) -> None:
    for files, count in Counter(map(stored.files_of, sorted(report.checked))).items():
        say(f"settings of {counted(count, 'file')}: {' and '.join(map(os.path.relpath, files)) or 'the defaults'}")
    for (generator, marker), count in report.sites.items():
        say(
            f"generator of {counted(count, 'page')}: {generator}"
            + (f", from {os.path.relpath(marker)}" if marker else "")
        )


def _as_problem(notice: Notice) -> Problem:
    """So that every output format shows it."""
    code = CODES[notice.code]
    return Problem(
        Rule(notice.code, WARNING, code.title, code.meaning), notice.location, _with_own_advice(notice.message)
    )


def _with_own_advice(message: str) -> str:
    for pattern, advice in _ADVICE.items():
        message = re.sub(pattern, advice, message)
    return message


def _format_of(given: dict[str, Any], output: Output) -> str:
    by_extension = os.path.splitext(output.path or "")[1][1:].lower()
    if by_extension in ("html", "htm"):
        return str(given.get("output_format", "html"))
    return given.get("output_format") or (by_extension if by_extension in WRITERS else "text")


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


def _writer(report: Report, fixed: int, given: dict[str, Any], output: Output, parser: Parser) -> Writer:
    if (format := _format_of(given, output)) != "html":
        return WRITERS[format]
    from .formats.html.check import write_findings

    command, redact, is_online = parser.command_line(), given.get("redact", True), "online" in given
    return lambda _, stream: write_findings(
        report, stream, command=command, redact=redact, fixed=fixed, is_online=is_online
    )


def _write(report: Report, drafts: list[Draft], given: dict[str, Any], output: Output, write: Writer) -> None:
    """With `--diff`, standard output has the patch alone, and standard error the findings that it leaves."""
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


def _summary(report: Report, fixed: int, is_online: bool) -> str:
    severities = Counter(problem.rule.severity for problem in report.problems)
    counts = [counted(severities[each], each) for each in (ERROR, WARNING) if severities[each]]
    parts = [
        f"{', '.join(counts) or 'no errors'} in {counted(report.links, 'link')} of {counted(report.files, 'file')}"
    ]
    if fixed:
        parts.append(f"{fixed:,} fixed")
    if fixable := sum(bool(problem.fix()) for problem in report.problems):
        parts.append(f"{fixable:,} can be fixed with --fix")
    if likely := sum(not problem.fix() and bool(problem.fix(unsafe=True)) for problem in report.problems):
        parts.append(f"{likely:,} {'more' if fixable else 'can be fixed'} with --fix --unsafe-fixes")
    if report.known:
        parts.append(f"{report.known:,} known from the baseline")
    if is_online:
        parts.append(f"{report.fetched:,} of {report.external:,} external asked about")
        parts += [f"--reach-private asks about {report.private:,} more"] if report.private else []
    elif report.external:
        parts.append(f"{report.external:,} external, not fetched")
    if report.ignored:
        parts.append(f"{report.ignored:,} ignored")
    if report.unchecked:
        unchecked, internal = report.unchecked.total(), report.links - report.external - report.ignored
        if unchecked > internal * _MUCH_UNCHECKED:
            parts.insert(
                0, f"{unchecked:,} of {counted(internal, 'internal link')} not checked ({_by_count(report.unchecked)})"
            )
        else:
            parts.append(f"{unchecked:,} not checked ({_by_count(report.unchecked)})")
        if sum(report.unchecked[why.value] for why in _FOR_WANT_OF_ROUTES) > max(_FEW, internal * _MUCH_UNCHECKED):
            parts.append("say where the pages are served, as in --route /docs/=content/docs")
    if report.unread:
        parts.append(f"{counted(report.unread.total(), 'document')} not read ({_by_count(report.unread)})")
    if office := sum(report.unread[kind] for kind in set(OFFICE_KINDS.values())):
        parts.append(
            f"--office reads {office:,} of them"
            if office < report.unread.total()
            else f"--office reads {'it' if office == 1 else 'them'}"
        )
    if within := report.unchecked_within:
        parts.append(f"links within {counted(within.total(), 'file')} not checked ({_by_count(within)})")
    if report.errors:
        parts.append(f"{counted(len(report.errors), 'input')} not read")
    return "; ".join(parts)


def _by_count(counts: Counter[str]) -> str:
    return ", ".join(f"{what}: {count:,}" for what, count in counts.most_common())
