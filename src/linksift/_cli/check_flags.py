"""The flags and the help of `linksift check`."""

from .._audit.findings import RULES, Rule
from .._audit.settings import SITES
from .arguments import Flags, Parser, add_host_rules, add_online
from .formats.findings import WRITERS

_DESCRIPTION = "Find broken and unwanted links in Markdown, HTML and notebooks.\nNothing is fetched without --online."


def _line_for(name: str, rule: Rule) -> str:
    if rule.is_online:
        return f"  {name:21}{rule.summary} (online)"
    return f"  {name:21}{rule.summary}{' (off)' if rule.is_off else ''}"


_RULE_LINES = "\n".join(_line_for(name, rule) for name, rule in RULES.items())
_EPILOG = f"""\
rules:
{_RULE_LINES}

examples:
  linksift check README.md docs/
  linksift check docs/ --require-https --deny-domain staging.example.com
  linksift check --enable-rule not-judged     list what could not be judged
  linksift check --fix                        mend links to files that were moved
  linksift check --baseline known.json --update-baseline
  linksift check -f github

Flags override [tool.linksift] in pyproject.toml, or linksift.toml. In a document,
<!-- linksift-disable-next-line --> silences the line below it.

exit status: 0 no errors; 1 errors found, or with --strict warnings;
             2 a wrong call, or an input could not be read"""


def parser() -> Parser:
    parser = Parser("linksift check", "linksift check [options] [PATH ...]", _DESCRIPTION, _EPILOG)
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files, folders or globs (default: this folder)")
    flags = Flags(parser, "output")
    flags.add("-f", "--output-format", choices=list(WRITERS), help="default: text, or by the extension of -o")
    flags.add("-o", "--output", metavar="FILE", help="write here")
    flags.add("-q", "--quiet", action="store_true", help="no warnings and no summary")
    flags = Flags(parser, "mending and adopting")
    flags.switch("--fix", "mend the links whose right destination is certain")
    flags.switch("--diff", "write those fixes as a patch, and change nothing")
    flags.switch("--unsafe-fixes", "add the likely ones to --fix and --diff; look over the result")
    flags.value("--baseline", "FILE", "known findings, which do not count")
    flags.switch("--update-baseline", "write all present findings to that file")
    flags = Flags(parser, "settings")
    flags.value("--config", "FILE", "read settings from here instead of looking for them")
    flags.value("--root", "FOLDER", "what a leading / means")
    flags.value("--site", "NAME", f"{', '.join(SITES)} (default: detected)", choices=SITES)
    flags.value("--site-url", "URL", "where the site is served; links into it are judged as local ones")
    flags.value("--repo-url", "URL", "the repository's address; links to its files are judged as local ones")
    flags.repeatable("--exclude", "PATTERN", "leave out paths, written as in .gitignore", dest="exclude")
    flags.repeatable("--ignore-url", "REGEX", "do not judge links in which this is found")
    flags.repeatable("--ignore-rule", "RULE", "switch a rule off")
    flags.repeatable("--enable-rule", "RULE", "switch a rule on")
    flags.toggle("--strict", "fail on warnings too")
    flags = Flags(parser, "policy")
    flags.toggle("--require-https", "report http:// links, except to this machine")
    add_host_rules(flags)
    flags = Flags(parser, "network, cache and workers")
    add_online(flags)
    flags.add("-j", "--jobs", metavar="N", type=int, help="worker processes (default: one per core, for many pages)")
    return parser
