"""The rules, and what an audit reports."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from .._model import Location, Notice

ERROR, WARNING = "error", "warning"


class Rule(NamedTuple):
    severity: str
    summary: str
    advice: str


# Warnings are off until enabled.
RULES = {
    "missing-file": Rule(
        ERROR,
        "A link or image whose file is not there, or differs in letter case",
        "Correct the path, or add the file. If a build writes it, name it in .gitignore or ignore-urls.",
    ),
    "missing-anchor": Rule(
        ERROR,
        "A fragment that its Markdown or HTML target lacks",
        "Link to the heading as it is now, or give the heading its old id.",
    ),
    "undefined-reference": Rule(
        ERROR, "A reference link with no definition", "Define the label, or escape the brackets if they are no link."
    ),
    "invalid-url": Rule(
        ERROR, "A destination that does not parse", "Correct the URL, or put it in a code span if it is an example."
    ),
    "unsafe-scheme": Rule(
        ERROR,
        "A link that runs code or opens a file on the reader's machine",
        "Link to a web address or to a file of the repository.",
    ),
    "secret": Rule(
        ERROR,
        "A password or token in a URL",
        "Revoke the secret, since the history keeps it, and take it out of the link.",
    ),
    "policy": Rule(
        ERROR,
        "A domain, port, pattern or private host that the policy forbids",
        "Link elsewhere, or change the policy in the settings.",
    ),
    "insecure-scheme": Rule(ERROR, "An http link, where https is required", "Write https:// if the site serves it."),
    "unused-definition": Rule(WARNING, "A link definition that nothing refers to", "Delete the definition, or use it."),
    "tracking-parameter": Rule(WARNING, "A tracking parameter in a URL", "Delete the parameter."),
    "not-judged": Rule(
        WARNING,
        "A link that could not be judged, or a document of a kind that is not read",
        "Check it by hand. Setting root, site or site-url often lets it be judged.",
    ),
}


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault at one place. Secrets are masked in `message` and `url`."""

    rule: str
    message: str
    severity: str
    location: Location
    url: str | None

    def __str__(self) -> str:
        return f"{self.location}: {self.rule}: {self.message}"


class Fault(NamedTuple):
    rule: str
    message: str


class Unjudged(NamedTuple):
    """A link that may be right or wrong. `why` completes "3 not judged: …"."""

    why: str


@dataclass(slots=True)
class Report:
    findings: list[Finding] = field(default_factory=list)
    errors: list[Exception] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    unjudged: Counter[str] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)  # documents, by their kind
    files: int = 0
    links: int = 0
    external: int = 0
    ignored: int = 0

    def count(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)
