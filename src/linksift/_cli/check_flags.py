"""The flags and the help of `linksift check`."""

from .._audit.rules import RULES
from .._audit.rules.rule import Rule
from .._audit.settings import FLAGS
from .._declarations import Topic
from .._validation import path, positive
from .arguments import ASKING, NO_CACHE, Parser, output_format
from .formats.findings import WRITERS

_DESCRIPTION = (
    "Find broken and unwanted links in Markdown, reStructuredText, HTML and notebooks.\n"
    "Office files and PDFs are checked if you name them, or with --office.\n"
    "Nothing is fetched without --online."
)


def _line_for(name: str, rule: Rule) -> str:
    if rule.is_online:
        return f"  {name:23}{rule.summary} (online)"
    return f"  {name:23}{rule.summary}{' (off)' if rule.is_off else ''}"


_RULE_LINES = "\n".join(_line_for(name, rule) for name, rule in RULES.items())
_EPILOG = f"""\
rules:
{_RULE_LINES}

examples:
  linksift check README.md docs/
  linksift check docs/ --require-https --deny-domain staging.example.com
  linksift check --enable-rule not-judged     list what could not be checked
  linksift check --fix                        fix links to files that were moved
  linksift check --baseline known.json --update-baseline
  linksift check -o findings.html             a report for a browser
  linksift check -f github

Flags override [tool.linksift] in pyproject.toml, or linksift.toml. In a document,
<!-- linksift-disable-next-line --> silences the block below it.

exit status: 0 no errors; 1 errors found, or with --strict warnings;
             2 a wrong call, or an input could not be read"""


_FLAGS = FLAGS | {
    # What only the command has. A setting belongs in `Settings`.
    "output_format": output_format([*WRITERS, "html"]),
    "output": Topic.OUTPUT.one("FILE", path, "write here", flags="-o --output"),
    "redact": Topic.OUTPUT.toggle("mask passwords and tokens in the HTML report (default); other formats always do"),
    "quiet": Topic.OUTPUT.switch("no warnings and no summary", flags="-q --quiet"),
    "verbose": Topic.OUTPUT.switch("name the settings files and the generators", flags="-v --verbose"),
    "update_baseline": Topic.FIXING.switch("write all present findings to that file"),
    "prune_baseline": Topic.FIXING.switch("take out of it the findings that are gone, and add none"),
    "fix": Topic.FIXING.switch("fix the links whose right destination is certain"),
    "diff": Topic.FIXING.switch("write those fixes as a patch, and change nothing"),
    "unsafe_fixes": Topic.FIXING.switch("add the likely ones to --fix and --diff; look over the result"),
    "config": Topic.SETTINGS.one("FILE", path, "read settings from here instead of looking for them"),
    "force_exclude": Topic.SETTINGS.switch("leave out named files that are hidden, ignored or no pages; for hooks"),
    **ASKING,
    "no_cache": NO_CACHE,
    "jobs": Topic.LIMITS.one("N", positive, "processes (default: one per core, for many pages)", flags="-j --jobs"),
}


def parser() -> Parser:
    paths, usage = "files, folders or globs (default: this folder)", "linksift check [options] [PATH ...]"
    return Parser(_FLAGS, paths, prog="linksift check", usage=usage, description=_DESCRIPTION, epilog=_EPILOG)
