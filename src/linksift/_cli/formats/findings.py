"""The output formats of `check`."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from ..._audit.findings import ERROR, RULES, Finding
from ..terminal import printable, wants_colour
from .json import write_array

_BOLD, _RED, _YELLOW, _PLAIN = "\x1b[1m", "\x1b[31m", "\x1b[33m", "\x1b[0m"
# GitHub's workflow commands: a message ends at a line end, and a property also at `:` or `,`.
_MESSAGE_ESCAPES = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | {ord(":"): "%3A", ord(","): "%2C"}


def _text(findings: list[Finding], stream: IO[str]) -> None:
    has_colour = wants_colour(stream)
    for finding in findings:
        place, rule = printable(str(finding.location)), finding.rule
        if has_colour:
            place, rule = (
                _BOLD + place + _PLAIN,
                (_RED if finding.severity == ERROR else _YELLOW) + rule + _PLAIN,
            )
        stream.write(f"{place}: {rule}: {printable(finding.message)}\n")


def _json(findings: list[Finding], stream: IO[str]) -> None:
    write_array(map(_record, findings), stream)


def _record(finding: Finding) -> dict[str, Any]:
    place = {name: getattr(finding.location, name) for name in ("source", "line", "column", "start", "end")}
    return place | {name: getattr(finding, name) for name in ("rule", "severity", "message", "url")}


def _github(findings: list[Finding], stream: IO[str]) -> None:
    for finding in findings:
        at = finding.location
        properties = {"file": _path(finding), "line": at.line, "col": at.column, "title": finding.rule}
        listed = ",".join(
            f"{name}={str(value).translate(_PROPERTY_ESCAPES)}" for name, value in properties.items() if value
        )
        stream.write(printable(f"::{finding.severity} {listed}::{finding.message.translate(_MESSAGE_ESCAPES)}") + "\n")


def _sarif(findings: list[Finding], stream: IO[str]) -> None:
    from ... import __version__

    rules = [
        {
            "id": name,
            "shortDescription": {"text": rule.summary},
            "defaultConfiguration": {"level": rule.severity},
        }
        for name, rule in RULES.items()
    ]
    run = {
        "tool": {"driver": {"name": "linksift", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_sarif_result, findings)),
    }
    json.dump(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]},
        stream,
        indent=2,
    )
    stream.write("\n")


def _sarif_result(finding: Finding) -> dict[str, Any]:
    at, path = finding.location, _path(finding)
    place: dict[str, Any] = {
        "artifactLocation": {"uri": Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))}
    }
    if at.line:
        place["region"] = {"startLine": at.line, "startColumn": at.column}
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(RULES).index(finding.rule),
        "level": finding.severity,
        "message": {"text": finding.message},
        "locations": [{"physicalLocation": place}],
    }


def _path(finding: Finding) -> str:
    """Relative to the current folder if it lies below, since that is what a code host matches."""
    path = Path(os.path.abspath(finding.location.source or ""))
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


WRITERS: dict[str, Callable[[list[Finding], IO[str]], None]] = {
    "text": _text,
    "json": _json,
    "github": _github,
    "sarif": _sarif,
}
