"""The rules, and what an audit reports."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._model import Location, Notice
from .._validation import restore_fields
from .._writing.editing import Edit

ERROR, WARNING = "error", "warning"


class Rule(NamedTuple):
    severity: str
    summary: str
    advice: str
    is_online: bool = False

    @property
    def is_off(self) -> bool:
        """Until it is enabled."""
        return self.severity == WARNING and not self.is_online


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
    "orphan": Rule(WARNING, "A page or image that no page and no navigation refers to", "Link to it, or delete it."),
    "dead-link": Rule(
        ERROR,
        "An external link that gives 404 or 410, or whose host does not exist",
        "Link to the page's new address or to an archived copy, or take the link out.",
        is_online=True,
    ),
    "moved-link": Rule(
        WARNING, "An external link that redirects for good", "Link to where it leads now.", is_online=True
    ),
    "unverified-link": Rule(
        WARNING,
        "An external link that fails in another way, which may pass",
        "Open it in a browser. If the site turns programs away, name it in ignore-urls.",
        is_online=True,
    ),
}


@dataclass(frozen=True)
class Finding:
    """One fault at one place. `fix` is the destination that `--fix` would write, a safe one. Secrets are masked."""

    rule: str
    message: str
    severity: str
    location: Location
    url: str | None
    fix: str | None = None

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        restore_fields(self, state)

    def __str__(self) -> str:
        return f"{self.location}: {self.rule}: {self.message}"


class Fix(NamedTuple):
    destination: str
    is_safe: bool  # it is known to be right, and not only likely


class Fault(NamedTuple):
    rule: str
    message: str
    fix: Fix | None = None  # where finding the fault has shown it too


class Unjudged(NamedTuple):
    """A link that may be right or wrong. `why` completes "3 not judged: …"."""

    why: str


class Flaw(NamedTuple):
    """A finding, with what only the baseline and `--fix` may see of it."""

    finding: Finding
    url: str | None = None  # not masked
    edit: Edit | None = None  # a safe one
    unsafe_edit: Edit | None = None  # it may go further than the safe one

    def edit_to_write(self, *, unsafe: bool) -> Edit | None:
        return (unsafe and self.unsafe_edit) or self.edit


@dataclass(slots=True)
class Report:
    flaws: list[Flaw] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)  # of the files that have an edit, as they were read
    checked: set[str] = field(default_factory=set)  # the absolute paths of the files that were looked at
    errors: list[Exception] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    unjudged: Counter[str] = field(default_factory=Counter)
    unread: Counter[str] = field(default_factory=Counter)  # documents, by their kind
    files: int = 0
    links: int = 0
    external: int = 0
    ignored: int = 0
    known: int = 0  # findings that the baseline hides
    fetched: int = 0  # of the external links

    @property
    def findings(self) -> list[Finding]:
        return [flaw.finding for flaw in self.flaws]

    def count(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)
