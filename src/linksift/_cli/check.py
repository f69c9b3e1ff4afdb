"""`linksift check`: settings from a file and from flags, the findings, and one summary line."""

import os
import sys
from typing import Any

from .._audit.auditing import Audit
from .._audit.findings import ERROR, RULES, WARNING, Report
from .._audit.settings import KEYS, SITES, Settings, find_stored, load_stored
from .arguments import Flags, Parser, add_host_rules, picked
from .formats.findings import WRITERS
from .output import Output
from .terminal import DONE, FINDINGS, TROUBLE, complain, counted, say

_DESCRIPTION = "Find broken and unwanted links in Markdown and HTML documentation. Nothing is fetched."
_RULE_LINES = "\n".join(
    f"  {name:21}{rule.summary}{' (off)' * (rule.severity == WARNING)}" for name, rule in RULES.items()
)
_EPILOG = f"""\
rules:
{_RULE_LINES}

examples:
  linksift check README.md docs/
  linksift check docs/ --require-https --deny-domain staging.example.com
  linksift check -f github

Flags override [tool.linksift] in pyproject.toml, or linksift.toml. In a document,
<!-- linksift-disable-next-line --> silences the line below it.

exit status: 0 no errors; 1 errors found; 2 a wrong call, or an input could not be read"""


def run(words: list[str]) -> int:
    parser = _parser()
    given = parser.given(words)
    paths, output = given.get("paths") or ["."], Output(given.get("output"))
    try:
        file, stored = _stored(given.get("config"), paths)
        settings = Settings.from_keys(stored | picked(given, KEYS))
        if any(map(output.is_same_file, paths)):
            raise ValueError(f"{output.path} is both an input and the output; choose another file for -o")
        audit = Audit(settings, home="" if "exclude" in given else os.path.dirname(file))
    except (TypeError, ValueError) as error:
        parser.error(str(error))
    report = audit.run(paths)
    by_extension = os.path.splitext(output.path or "")[1][1:].lower()
    with output as stream:
        WRITERS[given.get("output_format") or (by_extension if by_extension in WRITERS else "text")](
            report.findings, stream
        )
    sys.stdout.flush()
    for failure in report.errors:
        complain(failure)
    if "quiet" not in given:
        for notice in report.notices:
            say(f"warning: {notice}")
        say(_summary(report))
    return TROUBLE if report.errors else FINDINGS if report.count(ERROR) else DONE


def _parser() -> Parser:
    parser = Parser("linksift check", "linksift check [options] [PATH ...]", _DESCRIPTION, _EPILOG)
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files, folders or globs (default: this folder)")
    flags = Flags(parser, "output")
    flags.add("-f", "--output-format", choices=list(WRITERS), help="default: text, or by the extension of -o")
    flags.add("-o", "--output", metavar="FILE", help="write here")
    flags.add("-q", "--quiet", action="store_true", help="no warnings and no summary")
    flags = Flags(parser, "settings")
    flags.value("--config", "FILE", "read settings from here instead of looking for them")
    flags.value("--root", "FOLDER", "what a leading / means")
    flags.add("--site", choices=SITES, help="how paths and anchors are served (default: detected)")
    flags.repeatable("--exclude", "PATTERN", "leave out paths, written as in .gitignore", dest="exclude")
    flags.repeatable("--ignore-url", "REGEX", "do not judge links in which this is found")
    flags.repeatable("--ignore-rule", "RULE", "switch a rule off")
    flags.repeatable("--enable-rule", "RULE", "switch a rule on")
    flags = Flags(parser, "policy")
    flags.toggle("--require-https", "report http:// links, except to this machine")
    add_host_rules(flags)
    return parser


def _stored(config: str | None, paths: list[str]) -> tuple[str, dict[str, Any]]:
    """The settings that lie nearest above the documents, else above the current folder."""
    if config:
        return config, load_stored(config) or {}
    return find_stored(os.path.commonpath([os.path.abspath(path) for path in paths])) or find_stored(".") or ("", {})


def _summary(report: Report) -> str:
    faults = [counted(count, severity) for severity in (ERROR, WARNING) if (count := report.count(severity))]
    summary = (
        f"{', '.join(faults) or 'no errors'} in {counted(report.links, 'link')} of {counted(report.files, 'file')}"
    )
    if report.unjudged:
        reasons = ", ".join(f"{why}: {count:,}" for why, count in report.unjudged.most_common())
        summary += f"; {report.unjudged.total():,} not judged ({reasons})"
    return summary + (f"; {counted(len(report.errors), 'input')} not read" if report.errors else "")
