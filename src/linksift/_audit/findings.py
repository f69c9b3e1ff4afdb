"""What `check` gives its callers."""

from dataclasses import dataclass

from .._model import Location
from .._validation import restore_fields

ERROR, WARNING = "error", "warning"


@dataclass(frozen=True)
class Finding:
    """One problem at one place. `fix` is the destination that `--fix` would write, a safe one. Secrets are masked."""

    rule: str
    message: str
    severity: str
    location: Location
    url: str | None
    fix: str | None = None

    __setstate__ = restore_fields

    def __str__(self) -> str:
        return f"{self.location}: {self.rule}: {self.message}"
