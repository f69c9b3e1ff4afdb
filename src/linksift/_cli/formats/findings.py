"""The output formats of `check`, but for its report, which is in `html`."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from ..._audit.findings import ERROR, Finding
from ..._audit.paths import read_text
from ..._audit.rules import RULES
from ..._audit.rules.rule import Problem, Rule
from ..._errors import LinksiftError
from ..._git.asking import top_of
from ..._model import Location
from ..._positions import Locator
from ..terminal import printable, say, wants_colour
from .json import write_array

_MAX_RESULTS = 25_000  # in one run of SARIF; GitHub refuses a file with more
_OFFICE_PLACES = ("page", "part", "paragraph", "sheet", "cell", "slide")
_BOLD, _RED, _YELLOW, _PLAIN = "\x1b[1m", "\x1b[31m", "\x1b[33m", "\x1b[0m"
# GitHub's workflow commands: a message ends at a line end, and a property also at `:` or `,`.
_MESSAGE_ESCAPES = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | {ord(":"): "%3A", ord(","): "%2C"}


def _text(problems: list[Problem], stream: IO[str]) -> None:
    has_colour = wants_colour(stream)
    for finding in map(Problem.finding, problems):
        place, rule = printable(str(finding.location)), finding.rule
        if has_colour:
            colour = _RED if finding.severity == ERROR else _YELLOW
            place, rule = _BOLD + place + _PLAIN, colour + rule + _PLAIN
        stream.write(f"{place}: {rule}: {printable(finding.message)}\n")


def _json(problems: list[Problem], stream: IO[str]) -> None:
    write_array((_record(problem.finding()) for problem in problems), stream)


def _record(finding: Finding) -> dict[str, Any]:
    place = {name: getattr(finding.location, name) for name in ("source", "line", "column", "start", "end")}
    facts = {name: getattr(finding, name) for name in ("rule", "severity", "message", "url", "fix")}
    return place | facts | {name: getattr(finding.location, name) for name in _OFFICE_PLACES}


def _placed_message(finding: Finding) -> str:
    """A code host shows only files and lines, so the message names a page, a paragraph, a cell or a slide."""
    at = finding.location
    place = "" if at.line else str(at._replace(source="_")).partition(":")[2]
    return f"{place}: {finding.message}" if place else finding.message


def _github(problems: list[Problem], stream: IO[str]) -> None:
    for finding in map(Problem.finding, problems):
        at = finding.location
        properties = {"file": _path(finding), "line": at.line, "col": at.column, "title": finding.rule}
        listed = ",".join(
            f"{name}={str(value).translate(_PROPERTY_ESCAPES)}" for name, value in properties.items() if value
        )
        message = _placed_message(finding).translate(_MESSAGE_ESCAPES)
        stream.write(printable(f"::{finding.severity} {listed}::{message}") + "\n")


def _sarif(problems: list[Problem], stream: IO[str]) -> None:
    from ... import __version__

    rules = RULES | {problem.rule.name: problem.rule for problem in problems}
    kept = sorted(problems, key=lambda each: each.rule.severity != ERROR)[:_MAX_RESULTS]
    run: dict[str, Any] = {
        "tool": {
            "driver": {"name": "linksift", "version": __version__, "rules": list(map(_described, rules.values()))}
        },
        "columnKind": "unicodeCodePoints",
        "results": list(_sarif_results(kept, list(rules))),
    }
    if len(kept) < len(problems):
        note = f"{len(problems) - len(kept):,} findings were cut, since GitHub takes at most {_MAX_RESULTS:,}"
        notification = {"level": "warning", "message": {"text": note}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notification]}]
        say(f"warning: {note}")
    json.dump(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]},
        stream,
        indent=2,
    )
    stream.write("\n")


def _described(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": f"{rule.summary}."},
        "help": {"text": rule.advice},
        "defaultConfiguration": {"level": rule.severity},
    }


def _sarif_results(problems: list[Problem], rules: list[str]) -> Iterator[dict[str, Any]]:
    """A fingerprint holds no line and no hint, so it outlasts edits elsewhere. Equal ones are numbered."""
    seen: Counter[str] = Counter()
    for problem in problems:
        finding, subject = problem.finding(), problem.subject
        path = _path(finding)
        digest = hashlib.sha256(json.dumps([finding.rule, path, subject]).encode()).hexdigest()[:32]
        seen[digest] += 1
        place: dict[str, Any] = {
            "artifactLocation": {"uri": Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))}
        }
        if finding.location.line:
            place["region"] = _region(finding.location)
        message = _placed_message(finding).replace("{", "{{").replace("}", "}}")  # `{0}` would be an argument
        yield {
            "ruleId": finding.rule,
            "ruleIndex": rules.index(finding.rule),
            "level": finding.severity,
            "message": {"text": message},
            "locations": [{"physicalLocation": place}],
            "partialFingerprints": dict.fromkeys(
                ("linksift/v1", "primaryLocationLineHash"), f"{digest}:{seen[digest]}"
            ),
        }


def _region(at: Location) -> dict[str, int | None]:
    region = {"startLine": at.line, "startColumn": at.column}
    if at.end is not None and (locator := _locator_of(at.source or "")):
        end = locator.locate(at.end, at.end)
        region |= {"endLine": end.line, "endColumn": end.column}
    return region


@lru_cache(maxsize=1)  # findings come file by file
def _locator_of(source: str) -> Locator | None:
    try:
        return Locator(read_text(source), source) if os.path.isfile(source) else None
    except (OSError, LinksiftError):
        return None


def _path(finding: Finding) -> str:
    """From the top of its repository, since that is what a code host matches; without one, from the current folder."""
    path = Path(os.path.abspath(finding.location.source or ""))
    # A submodule's file is named from the repository in which the command runs.
    here = top_of(os.getcwd())
    top = here if here and path.is_relative_to(here) else top_of(str(path)) or os.getcwd()
    return (path.relative_to(top) if path.is_relative_to(top) else path).as_posix()


Writer = Callable[[list[Problem], IO[str]], None]
WRITERS: dict[str, Writer] = {
    "text": _text,
    "json": _json,
    "github": _github,
    "sarif": _sarif,
}
